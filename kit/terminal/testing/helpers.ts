import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { matchers, startTerminal } from '../core.ts';

expect.extend(matchers);

/** Long, since a test that passes does not wait it out. */
export const timeout = 30_000;

export const here = (name) => fileURLToPath(new URL(name, import.meta.url));

export function closed(one) {
  onTestFinished(() => one.close());
  return one;
}

export async function bash(script, options = {}) {
  return closed(await startTerminal('bash', ['-c', script], { timeout, ...options }));
}

/** The screen after `printf` of this text. */
export async function printed(text, options) {
  const terminal = await bash(`printf '${text}'`, options);
  await terminal.waitForExit();
  return terminal;
}

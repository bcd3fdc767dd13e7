import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/*
 * Playwright hands the variables that a setup project has set in `process.env` to the projects that depend on it. A
 * token among them is good only on the stack where it was made, so each stack keeps its own values.
 */

/** A shorter value may be part of a header by chance. */
const SHORTEST_TOKEN = 8;

/** The values from another stack that this process was started with, by their variables' names. */
const inherited = new Map<string, string>();

const fileIn = (stackDir: string): string => join(stackDir, '.setup-variables.json');

function variablesOf(stackDir: string): Record<string, string> {
  return existsSync(fileIn(stackDir)) ? JSON.parse(readFileSync(fileIn(stackDir), 'utf8')) : {};
}

/** Saves the variables that differ from `before` with the stack. */
export function saveSetupVariables(stackDir: string, before: NodeJS.ProcessEnv): void {
  const changed = Object.entries(process.env).filter(([name, value]) => value !== before[name]);
  const all = { ...variablesOf(stackDir), ...Object.fromEntries(changed) };
  if (changed.length > 0) writeFileSync(fileIn(stackDir), JSON.stringify(all), { mode: 0o600 });
}

export function forgetSetupVariables(stackDir: string): void {
  rmSync(fileIn(stackDir), { force: true });
}

/** Gives this process the values that setup projects have set on the stack. */
export function useSetupVariables(stackDir: string): void {
  for (const [name, value] of Object.entries(variablesOf(stackDir))) {
    if (!inherited.has(name)) inherited.set(name, process.env[name] ?? '');
    process.env[name] = value;
  }
}

/** The config and `test.use` are evaluated before a worker has its stack, so their headers hold the inherited values. */
export function withStacksTokens(headers: Record<string, string>): Record<string, string> {
  const tokens = [...inherited].filter(([, token]) => token.length >= SHORTEST_TOKEN);
  const renew = (header: string): string =>
    tokens.reduce((text, [name, token]) => text.replaceAll(token, () => process.env[name] ?? token), header);
  // Playwright itself reports a header that is no string.
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name, typeof value === 'string' ? renew(value) : value]),
  );
}

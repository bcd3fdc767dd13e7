import { BlockedError } from '../../blocked-error.ts';
import { type Invocation, withArgs } from '../../project-process.ts';
import type { RunContext } from '../../run-context.ts';

const CAN_BE_HEADLESS = ['chrome', 'chromium', 'chrome-canary', 'edge', 'firefox'];

export function isBrowserList(arg: string): boolean {
  return /^(all|chrome|chromium|chrome-canary|edge|firefox|safari|opera|remote|path|browserstack|saucelabs)([:, ]|$)/.test(
    arg,
  );
}

/** Picks one of the browsers that TestCafe finds, preferably one that can run headless. */
export async function pickBrowser(bin: Invocation, context: RunContext): Promise<string> {
  const { output } = await context.capture(withArgs(bin, ['--list-browsers']));
  const found = output.split(/\s+/);
  const name = [...CAN_BE_HEADLESS, 'safari'].find((candidate) => found.includes(candidate));
  const fix = 'Install Chrome, Chromium, Edge or Firefox.';
  if (!name) throw new BlockedError('TestCafe finds no browser.', fix, { kind: 'browser', output });
  // Chromium refuses to start as root with its sandbox.
  return process.getuid?.() === 0 && /chrom|edge/.test(name) ? `${name} --no-sandbox` : name;
}

/** Sets the mode in `name[:path][:headless][:emulation…][ --arguments]`, if the browser has a headless mode. */
export function withHeadless(browser: string, headless: boolean): string | undefined {
  const [, name = '', modes = '', args = ''] = /^([\w-]+)(.*?)(\s+-.*)?$/s.exec(browser) ?? [];
  if (!CAN_BE_HEADLESS.includes(name)) return undefined;
  const windowed = modes.replace(':headless', '');
  if (!headless) return name + windowed + args.replace(/\s+--?headless\S*/, '');
  return name + windowed.replace(/:emulation.*|:\w+=.*|$/, ':headless$&') + args;
}

import { Blocked } from '../../blocked.ts';
import { extended, type Invocation } from '../../invocation.ts';
import type { Session } from '../../session.ts';

const CAN_BE_HEADLESS = ['chrome', 'chromium', 'chrome-canary', 'edge', 'firefox'];

export function isBrowserList(arg: string): boolean {
  return /^(all|chrome|chromium|chrome-canary|edge|firefox|safari|opera|remote|path|browserstack|saucelabs)([:, ]|$)/.test(
    arg,
  );
}

/** The first that TestCafe finds, preferring one that can do without a window. */
export async function pickBrowser(bin: Invocation, session: Session): Promise<string> {
  const { output } = await session.ask(extended(bin, ['--list-browsers']));
  const found = output.split(/\s+/);
  const name = [...CAN_BE_HEADLESS, 'safari'].find((candidate) => found.includes(candidate));
  if (!name)
    throw new Blocked('TestCafe finds no browser.', 'Install Chrome, Chromium, Edge or Firefox.', {
      kind: 'browser',
      output,
    });
  // Chromium refuses to start as root with its sandbox.
  return process.getuid?.() === 0 && /chrom|edge/.test(name) ? `${name} --no-sandbox` : name;
}

/** Rewrites `name[:path][:headless][:emulation…][ --arguments]`. Nothing, for a browser that has no such mode. */
export function withHeadless(browser: string, headless: boolean): string | undefined {
  const [, name = '', modes = '', args = ''] = /^([\w-]+)(.*?)(\s+-.*)?$/s.exec(browser) ?? [];
  if (!CAN_BE_HEADLESS.includes(name)) return undefined;
  const windowed = modes.replace(':headless', '');
  if (!headless) return name + windowed + args.replace(/\s+--?headless\S*/, '');
  return name + windowed.replace(/:emulation.*|:\w+=.*|$/, ':headless$&') + args;
}

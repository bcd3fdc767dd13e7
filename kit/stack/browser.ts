import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { findProgram, findPrograms, packageFile, plainError } from '../common/index.ts';

/** The headless shell runs an empty test in about half the time of the full browser. */
const HEADLESS_SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const FULL_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome'];
const FIXED_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];
/** The snap is the last choice, because a snap cannot read the temporary files that a test makes for it. */
const SNAP = '/snap/bin/chromium';
const LARGEST_SCRIPT = 100_000;

export interface Browser {
  executablePath: string;
  isPlaywrights: boolean;
}

/** Finds a Chromium: the one that `E2E_BROWSER` names, or else Playwright's own, or else one on the system. */
export function findBrowser(headless: boolean): Browser | undefined {
  const chosen = process.env.E2E_BROWSER;
  if (chosen) {
    if (findProgram([resolve(chosen)])) return { executablePath: chosen, isPlaywrights: false };
    throw plainError(`E2E_BROWSER is "${chosen}", which is not a program. Give the full path of a Chromium.`);
  }
  // Playwright takes long to load, and most commands that import this part do without it.
  const fullBrowser: string = createRequire(packageFile('package.json'))('@playwright/test').chromium.executablePath();
  const own = [...(headless ? playwrightsShells(fullBrowser) : []), fullBrowser];
  const names = [...(headless ? HEADLESS_SHELLS : []), ...FULL_BROWSERS];
  const unconfined = findPrograms([...own, ...names, ...FIXED_PLACES]).find((path) => !startsSnap(path));
  const executablePath = unconfined ?? findProgram([SNAP]);
  return executablePath ? { executablePath, isPlaywrights: own.includes(executablePath) } : undefined;
}

/** Playwright only tells where its full browser is. The shell of the same revision lies beside it. */
function playwrightsShells(fullBrowser: string): string[] {
  const [, cache, revision] = /^(.*[\\/])chromium-(\d+)[\\/]/.exec(fullBrowser) ?? [];
  const folder = `${cache}chromium_headless_shell-${revision}`;
  if (!existsSync(join(folder, 'INSTALLATION_COMPLETE'))) return [];
  const names = ['chrome-headless-shell', 'chrome-headless-shell.exe', 'headless_shell'];
  return readdirSync(folder).flatMap((platform) => names.map((name) => join(folder, platform, name)));
}

/** Ubuntu's `chromium-browser` is a script that starts the snap, and it exists even where the snap is not installed. */
function startsSnap(path: string): boolean {
  if (basename(realpathSync(path)) === 'snap') return true;
  return statSync(path).size < LARGEST_SCRIPT && readFileSync(path).includes(SNAP);
}

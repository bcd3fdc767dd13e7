import { mustRun, run, SetupError, say, step, succeeds, throwIfInterrupted, tool } from './shell.mjs';
import { installSystemPackages, isRoot } from './system-packages.mjs';

/** @param {string[]} args */
const playwright = (...args) => tool('@playwright/test', 'playwright', ...args);

/** @param {boolean} headless */
export async function ensureBrowser(headless) {
  /** @type {typeof import('../../kit/stack/browser.ts')} */
  const { findBrowser } = await import(new URL('../../dist/stack/browser.js', import.meta.url).href);
  if (!findBrowser(headless)) await step("Downloading Playwright's browser", () => download(headless));
  if (!findBrowser(headless)) {
    const names = {
      apt: [headless ? 'chromium-headless-shell' : 'chromium'],
      dnf: ['chromium'],
      brew: ['--cask', 'google-chrome'],
    };
    await installSystemPackages('A browser', names, 'Or set E2E_BROWSER to the path of a Chromium.');
  }

  const found = findBrowser(headless);
  if (!found) throw new SetupError('No browser was found. Set E2E_BROWSER to the path of a Chromium.');
  if (process.platform === 'linux' && !succeeds([found.executablePath, '--version'])) await installLibraries(found);
}

/** @param {boolean} headless */
async function download(headless) {
  let output = '';
  const code = await run(playwright('install', ...(headless ? ['--only-shell'] : []), 'chromium'), {
    quiet: true,
    onFailure: (text) => {
      output = text;
    },
  });
  throwIfInterrupted();
  if (code === 0) return;
  // Playwright repeats the cause, with a stack trace, for each of its attempts.
  say(`  ${/^Error: .*/m.exec(output)?.[0] ?? output.trim()}`);
  say("  Playwright's browser cannot be downloaded here, so the system's will do.");
}

/** @param {{ executablePath: string, isPlaywrights: boolean }} browser */
async function installLibraries({ executablePath, isPlaywrights }) {
  if (!isPlaywrights)
    throw new SetupError(`${executablePath} does not start. Set E2E_BROWSER to the path of another Chromium.`);
  const advice =
    "The browser's system libraries are missing. Install them with:\n\n  sudo npx playwright install-deps chromium\n";
  if (!isRoot) throw new SetupError(advice);
  await step("The browser's libraries are missing. Running as root, so installing system packages", () =>
    mustRun(playwright('install-deps', 'chromium'), advice),
  );
}

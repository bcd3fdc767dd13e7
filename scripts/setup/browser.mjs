import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { mustRun, readJson, root, run, SetupError, say, step, succeeds, throwIfInterrupted, tool } from './shell.mjs';
import { installSystemPackages, isRoot } from './system-packages.mjs';

const OTHER_BROWSER = 'Or set E2E_BROWSER to the path of a Chromium.';

/** @param {string[]} args */
const playwright = (...args) => tool('@playwright/test', 'playwright', ...args);

/** @param {boolean} headless */
export async function ensureBrowser(headless) {
  /** @type {typeof import('../../kit/stack/browser.ts')} */
  const { findBrowser } = await import(new URL('../../dist/stack/browser.js', import.meta.url).href);
  const find = () => {
    const browser = findBrowser(headless);
    // A snap cannot read the frames that the suite writes for its camera.
    return browser?.executablePath.startsWith('/snap/') && !process.env.E2E_BROWSER ? undefined : browser;
  };
  if (!find()) await step("Downloading Playwright's browser", () => download(headless));
  if (!find()) await installFromSystem(headless);

  const found = find();
  if (!found) throw new SetupError('No browser was found. Set E2E_BROWSER to the path of a Chromium.');
  if (process.platform === 'linux' && !succeeds([found.executablePath, '--version'])) await installLibraries(found);
  return found.executablePath;
}

/**
 * The search loads all of Playwright, so a browser that has worked with this version is trusted while it exists.
 * @param {boolean} headless
 */
export async function ensureBrowserOnce(headless) {
  const { version } = readJson(join(root, 'node_modules/@playwright/test/package.json'));
  const { E2E_BROWSER, PLAYWRIGHT_BROWSERS_PATH } = process.env;
  const request = JSON.stringify([version, headless, E2E_BROWSER, PLAYWRIGHT_BROWSERS_PATH]);
  const record = join(root, 'node_modules/.cache/checked-browser');
  const [checkedFor, path = ''] = existsSync(record) ? readFileSync(record, 'utf8').split('\n') : [];
  if (checkedFor === request && existsSync(path)) return;
  const found = await ensureBrowser(headless);
  mkdirSync(dirname(record), { recursive: true });
  writeFileSync(record, `${request}\n${found}`);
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

/** @param {boolean} headless */
async function installFromSystem(headless) {
  const release = existsSync('/etc/os-release') ? readFileSync('/etc/os-release', 'utf8') : '';
  if (/^ID(_LIKE)?=.*\bubuntu\b/m.test(release)) {
    throw new SetupError(
      "A browser is missing, and Ubuntu's Chromium is a snap, which cannot read the suite's files. " +
        `Install Google Chrome from its .deb.\n${OTHER_BROWSER}`,
    );
  }
  const names = {
    apt: [headless ? 'chromium-headless-shell' : 'chromium'],
    dnf: ['chromium'],
    brew: ['--cask', 'google-chrome'],
  };
  await installSystemPackages('A browser', names, OTHER_BROWSER);
}

/** @param {{ executablePath: string, isPlaywrights: boolean }} browser */
async function installLibraries({ executablePath, isPlaywrights }) {
  if (!isPlaywrights)
    throw new SetupError(`${executablePath} does not start. Set E2E_BROWSER to the path of another Chromium.`);
  // Playwright can install them only with apt. Elsewhere the system's Chromium brings the same ones.
  if (!succeeds(['apt-get', '--version']))
    return installSystemPackages('Chromium, whose libraries the browser needs,', { apt: [], dnf: ['chromium'] });
  // It calls sudo itself, under which a Node from nvm would not be found.
  const advice =
    "The browser's system libraries are missing. Install them with:\n\n  npx playwright install-deps chromium\n";
  if (!isRoot) throw new SetupError(advice);
  await step("The browser's libraries are missing. Running as root, so installing system packages", () =>
    mustRun(playwright('install-deps', 'chromium'), advice),
  );
}

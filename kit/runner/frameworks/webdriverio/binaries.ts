import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { findProgram } from '../../../common/index.ts';
import { BlockedError } from '../../blocked-error.ts';
import { pathsUnder } from '../../project/files.ts';
import { BROWSERS, type BrowserKind, browsersIn, isProvided, kindOf, type WdioConfig } from './config.ts';

/** For each entry of `browsersIn`, the paths of the browser and the driver that its capabilities do not name. */
export type Binaries = { browser?: string; driver?: string }[];

const INSTALLED = {
  chrome: {
    names: ['google-chrome-stable', 'google-chrome', 'chrome', 'Google Chrome', 'chromium', 'chromium-browser'],
    folders: ['/Applications/Google Chrome.app/Contents/MacOS', 'C:\\Program Files\\Google\\Chrome\\Application'],
  },
  firefox: {
    names: ['firefox', 'firefox-esr'],
    folders: ['/Applications/Firefox.app/Contents/MacOS', 'C:\\Program Files\\Mozilla Firefox'],
  },
};

/** Finds the installed browsers and drivers. WebdriverIO would download each one whose path it is not given. */
export function findBinaries(config: WdioConfig): Binaries {
  const cache = config.cacheDir ?? process.env.WEBDRIVER_CACHE_DIR ?? tmpdir();
  const cached = (name: string): string[] => [cache, ...pathsUnder(join(cache, name)).reverse()];
  // A program in node_modules with a driver's name is only a downloader.
  const onPath = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));

  const findDriver = (kind: BrowserKind): string => {
    const name = kind === 'edge' ? 'msedgedriver' : BROWSERS[kind].driver;
    const chosen = process.env[`${BROWSERS[kind].driver.toUpperCase()}_PATH`];
    return chosen || (findProgram([name], [...onPath, ...cached(name)]) ?? missing(name));
  };
  const findBrowser = (kind: keyof typeof INSTALLED, version: string | undefined): string => {
    const { names, folders } = INSTALLED[kind];
    const isPinned = /^\d/.test(version ?? '');
    const downloaded = cached(kind).filter((folder) => !isPinned || folder.includes(`-${version}`));
    const installed = isPinned
      ? undefined
      : (kind === 'chrome' && process.env.CHROME_PATH) || findProgram(names, [...onPath, ...folders]);
    return (
      installed ??
      findProgram([kind, 'Google Chrome for Testing'], downloaded) ??
      missing(`${kind} ${version ?? ''}`.trim())
    );
  };

  return browsersIn(config.capabilities).map((browser) => {
    const kind = kindOf(browser);
    if (!kind || isProvided(config, browser)) return {};
    const { options, driver } = BROWSERS[kind];
    const named = [browser[options]?.binary, browser[`wdio:${driver}Options`]?.binary];
    const gone = named.find((path) => path && /^(\/|\w:)/.test(path) && !existsSync(path));
    const fix = 'Correct its binary in the capabilities.';
    if (gone) throw new BlockedError(`There is no browser or driver at ${gone}.`, fix, { kind: 'browser' });
    return {
      // WebdriverIO never downloads the Edge browser.
      browser: named[0] || kind === 'edge' ? undefined : findBrowser(kind, browser.browserVersion),
      driver: named[1] ? undefined : findDriver(kind),
    };
  });
}

function missing(name: string): never {
  throw new BlockedError(
    `WebdriverIO needs ${name}, which is not installed.`,
    'Install it, or let WebdriverIO download it by running the suite once with: npx wdio run',
    { kind: 'browser' },
  );
}

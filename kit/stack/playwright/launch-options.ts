import type { FullProject, PlaywrightWorkerOptions } from '@playwright/test';
import { findBrowser } from '../browser.ts';

type LaunchOptions = PlaywrightWorkerOptions['launchOptions'];

/** Falls back on a Chromium of the system, unless the config has chosen a browser. */
export function withFoundBrowser(options: LaunchOptions, browserName: string, project: FullProject): LaunchOptions {
  // Playwright's `headless` and `channel` fixtures depend on `launchOptions`, so they are read from the project.
  const { headless = options.headless ?? true, channel = options.channel } = project.use;
  if (browserName !== 'chromium' || channel || options.executablePath) return options;
  return { ...options, executablePath: findBrowser(headless && !process.env.PWDEBUG)?.executablePath };
}

import { createRequire } from 'node:module';
import { plainError } from './errors.ts';
import { readManifest } from './manifest.ts';
import { packageFile } from './paths.ts';

/** The first version of Playwright that has each API which the oldest supported version lacks. */
const SINCE = { screencast: '1.59', preprocess: '1.62', ariaSnapshotJSON: '1.63', credentialsList: '1.63' };

export type PlaywrightApi = keyof typeof SINCE;

export const UPGRADE_PLAYWRIGHT = 'npm install --save-dev @playwright/test@latest';

export const isOlder = (version: string, than: string): boolean =>
  version.localeCompare(than, 'en', { numeric: true }) < 0;

/** The version of the Playwright that the kit loads. It throws if there is none. */
export function playwrightVersion(): string {
  return createRequire(packageFile('package.json'))('@playwright/test/package.json').version;
}

/** The oldest version that the kit supports, and the newest that it was tried with, each as major and minor. */
export function supportedPlaywright(): { oldest: string; newest: string } {
  const { peerDependencies, devDependencies } = readManifest();
  const minorIn = (range: string): string => /\d+\.\d+/.exec(range)?.[0] ?? '';
  return {
    oldest: minorIn(peerDependencies['@playwright/test']),
    newest: minorIn(devDependencies['@playwright/test']),
  };
}

export function playwrightHas(api: PlaywrightApi): boolean {
  return !isOlder(playwrightVersion(), SINCE[api]);
}

/** Says that `purpose` needs a later Playwright, if the installed one lacks `api`, or without one is not supported. */
export function whyPlaywrightIsTooOld(purpose: string, api?: PlaywrightApi): string | undefined {
  const [installed, needed] = [playwrightVersion(), api ? SINCE[api] : supportedPlaywright().oldest];
  if (!isOlder(installed, needed)) return undefined;
  return `${purpose} needs Playwright ${needed} or later, and ${installed} is installed. To upgrade: ${UPGRADE_PLAYWRIGHT}`;
}

/** Throws what `whyPlaywrightIsTooOld` says. */
export function needPlaywright(purpose: string, api?: PlaywrightApi): void {
  const reason = whyPlaywrightIsTooOld(purpose, api);
  if (reason) throw plainError(reason);
}

import { mkdirSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { execa } from 'execa';
import { repository } from './recording.ts';

const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
/** Those of the run around us, which would change what the run inside prints or where. */
const UNSET = { CI: undefined, GITHUB_STEP_SUMMARY: undefined, SOUNDSTAGE_RUN: undefined, FORCE_COLOR: undefined };

/** Gives a folder Playwright and the built kit. */
export function installKit(dir) {
  mkdirSync(join(dir, 'node_modules'));
  symlinkSync(repository, join(dir, 'node_modules/soundstage'), 'junction');
  symlinkSync(join(repository, 'node_modules/@playwright'), join(dir, 'node_modules/@playwright'), 'junction');
  symlinkSync(join(repository, 'node_modules/.bin'), join(dir, 'node_modules/.bin'), 'junction');
}

export function runPlaywright(cwd, args, env = {}) {
  return execa(process.execPath, [cli, ...args], {
    cwd,
    env: { ...UNSET, ...env },
    all: true,
    reject: false,
    timeout: 180_000,
  });
}

export function runForReport(cwd, args, env) {
  const report = { PLAYWRIGHT_JSON_OUTPUT_FILE: join(cwd, 'report.json'), PWTEST_CACHE_DIR: join(cwd, 'cache') };
  return runPlaywright(cwd, ['test', '--reporter=json,dot', ...args], { E2E_RUNTIME: 'process', ...report, ...env });
}

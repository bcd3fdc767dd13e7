import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { mustRun, npm, readJson, root, run, SetupError, step, succeeds, throwIfInterrupted } from './shell.mjs';
import { installSystemPackages } from './system-packages.mjs';

const COMPILER = { apt: ['g++', 'make', 'python3'], dnf: ['gcc-c++', 'make', 'python3'] };
const FAILED = 'The packages could not be installed. The cause is in the output above.';

export async function ensurePackages() {
  const lock = readJson(join(root, 'package-lock.json'));
  if (!matchesManifests(lock)) {
    await step('Installing packages, because a package.json has changed', () => install('install'));
  } else if (!isInstalled(lock)) {
    await step('Installing packages (minutes, if SQLite has to be compiled)', () => install('ci'));
  }
  if (sqliteLoads()) return;
  await step('Building SQLite for this version of Node', () =>
    install('rebuild', 'better-sqlite3', '--ignore-scripts=false'),
  );
  if (!sqliteLoads()) throw new SetupError('better-sqlite3 does not load. Delete node_modules and try again.');
}

/** @param {string[]} args */
async function install(...args) {
  const command = npm(...args, '--include=dev', '--no-audit', '--no-fund');
  // Node's headers usually lie beside it, which saves a compile from having to download them.
  const prefix = join(process.execPath, '../..');
  const headers = existsSync(join(prefix, 'include/node/node.h')) && { npm_config_nodedir: prefix };
  const options = { env: { JOBS: 'max', ...headers } };
  if ((await run(command, options)) === 0) return;
  throwIfInterrupted();
  // better-sqlite3 is compiled when its prebuilt binary cannot be downloaded.
  const canCompile = ['c++', 'make', 'python3'].every((program) => succeeds([program, '--version']));
  if (canCompile) throw new SetupError(FAILED);
  await installSystemPackages('A C++ compiler', COMPILER);
  await mustRun(command, FAILED, options);
}

/** @typedef {{ packages: Record<string, Record<string, unknown>> }} Lock */

/** @param {Lock} lock */
function matchesManifests({ packages }) {
  return ['', ...readJson(join(root, 'package.json')).workspaces].every((folder) => {
    const manifest = readJson(join(root, folder, 'package.json'));
    return ['dependencies', 'devDependencies'].every((key) =>
      isDeepStrictEqual(manifest[key], packages[folder]?.[key]),
    );
  });
}

/**
 * Compares with npm's own record of what it installed, so an `npm install` by hand counts too.
 * @param {Lock} lock
 */
function isInstalled({ packages }) {
  const record = join(root, 'node_modules/.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = readJson(record).packages;
  return Object.entries(packages).every(
    ([path, { version, optional }]) =>
      !path || (optional && !installed[path]) || (installed[path]?.version === version && existsSync(join(root, path))),
  );
}

function sqliteLoads() {
  return succeeds([process.execPath, '--input-type=commonjs', '-e', "require('better-sqlite3')(':memory:')"]);
}

import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { mustRun, npm, readJson, root, SetupError, step } from './shell.mjs';
import { ensureSqlite } from './sqlite.mjs';

export async function ensurePackages() {
  const lock = readJson(join(root, 'package-lock.json'));
  if (!matchesManifests(lock)) {
    await step('Installing packages, because a package.json has changed', () => install('install'));
  } else if (!isInstalled(lock)) {
    await step('Installing packages', () => install('ci'));
  }
  await ensureSqlite();
}

/**
 * Only better-sqlite3 needs its install script, and `ensureSqlite` takes the place of that.
 * @param {'install' | 'ci'} command
 */
async function install(command) {
  const link = ['', ...readJson(join(root, 'package.json')).workspaces]
    .map((folder) => join(root, folder, 'node_modules'))
    .find((path) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink());
  if (link) throw new SetupError(`${link} is a link to another folder, which npm would empty. Remove the link.`);
  await mustRun(
    npm(command, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'),
    'The packages could not be installed. The cause is in the output above.',
  );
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
  // An `npm install` on a Node that Rolldown does not support leaves its binary out, without a word.
  if (!Object.keys(installed).some((path) => path.includes('@rolldown/binding-'))) return false;
  return Object.entries(packages).every(
    ([path, { version, optional }]) =>
      !path || (optional && !installed[path]) || (installed[path]?.version === version && existsSync(join(root, path))),
  );
}

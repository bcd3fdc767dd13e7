import { copyFileSync, existsSync, linkSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { mustRun, npm, readJson, root, step } from '../../scripts/setup/shell.mjs';

export const RELEASED = '87760e3';

/** Makes a checkout of the released commit in `folder`, unless one is there, and sets it up for its suite. */
export async function prepareReleased(folder: string): Promise<void> {
  const inFolder = (command: string[]): Promise<void> =>
    mustRun(command, `${RELEASED} could not be set up in ${folder}. The cause is in the output above.`, {
      cwd: folder,
      quiet: true,
    });
  if (!existsSync(folder)) {
    await step(`Making a checkout of ${RELEASED} in ${folder}`, async () => {
      mkdirSync(folder, { recursive: true });
      try {
        await inFolder(['git', '-C', root, 'archive', `--output=${join(folder, 'released.tar')}`, RELEASED]);
        await inFolder(['tar', '-xf', 'released.tar']);
        rmSync(join(folder, 'released.tar'));
        await installPackages(folder, inFolder);
      } catch (error) {
        // The next run would take half a checkout for a whole one.
        rmSync(folder, { recursive: true, force: true });
        throw error;
      }
    });
  }
  // With no test to run, this only builds what is stale, so that no measured run does.
  await inFolder(npm('run', 'e2e', '--', '--grep=^$', '--pass-with-no-tests', '--reporter=dot'));
}

/** Starts from this checkout's packages, so that npm fetches only those that differ and compiles nothing. */
async function installPackages(folder: string, inFolder: (command: string[]) => Promise<void>): Promise<void> {
  const { workspaces, devDependencies } = readJson(join(root, 'package.json'));
  for (const modules of ['.', ...workspaces].map((workspace) => join(workspace, 'node_modules'))) {
    if (existsSync(join(root, modules))) linkFiles(join(root, modules), join(folder, modules));
  }
  const sqlite = `better-sqlite3=${devDependencies['better-sqlite3']}`;
  await inFolder(npm('pkg', 'set', `devDependencies.${sqlite}`));
  await inFolder(npm('pkg', 'set', `dependencies.${sqlite}`, '--workspace=backend'));
  await inFolder(npm('install', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'));
}

/** Leaves out the caches and npm's record, which are written in place. npm replaces a package as a whole. */
function linkFiles(from: string, to: string, isTop = true): void {
  mkdirSync(to);
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (isTop && entry.name.startsWith('.') && entry.name !== '.bin') continue;
    if (entry.isDirectory()) linkFiles(source, target, false);
    else if (entry.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    else linkOrCopy(source, target);
  }
}

function linkOrCopy(source: string, target: string): void {
  try {
    linkSync(source, target);
  } catch {
    // The folder is on another disk.
    copyFileSync(source, target);
  }
}

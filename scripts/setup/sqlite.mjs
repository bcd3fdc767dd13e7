import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { abortsWithFaultyAddons, compilesFaultyAddons } from './node-version.mjs';
import { mustRun, npm, root, run, SetupError, step, succeeds, throwIfInterrupted, tool } from './shell.mjs';
import { installSystemPackages } from './system-packages.mjs';

const FOLDER = join(root, 'node_modules/better-sqlite3');
const COMPILER = { apt: ['g++', 'make', 'python3'], dnf: ['gcc-c++', 'make', 'python3'] };
/** better-sqlite3 calls this only if it was compiled with Node's faulty headers. */
const FAULTY_CALL = 'RemoveEnvironmentCleanupHook';
const NO_DOWNLOAD = `No prebuilt SQLite could be downloaded for Node ${process.versions.node}`;
const OTHER_NODE = 'Or use Node 24, 22 or 20 with access to github.com, which has their prebuilt SQLite.';

/** Gives better-sqlite3 a binary for this Node: the prebuilt one, or failing that, one that is compiled here. */
export async function ensureSqlite() {
  if (isUsable()) return;
  await step('Looking for a prebuilt SQLite', () =>
    run(tool('prebuild-install', 'prebuild-install'), { cwd: FOLDER, quiet: true }),
  );
  throwIfInterrupted();
  if (isUsable()) return;

  if (compilesFaultyAddons(process.versions.node)) {
    throw new SetupError(
      `${NO_DOWNLOAD}, and one that is compiled on Node 24.19 to 24.21 aborts at random. Install Node 24.18 or 22.`,
    );
  }
  await ensureCompiler();
  await step('Compiling SQLite, which takes minutes', compile);
  if (!isUsable()) throw new SetupError('better-sqlite3 does not load. Delete node_modules and try again.');
}

function isUsable() {
  if (!succeeds([process.execPath, '--input-type=commonjs', '-e', "require('better-sqlite3')(':memory:')"]))
    return false;
  const binary = join(FOLDER, 'build/Release/better_sqlite3.node');
  return !(abortsWithFaultyAddons(process.versions.node) && readFileSync(binary).includes(FAULTY_CALL));
}

/** On Windows, only node-gyp can tell whether there is one. */
async function ensureCompiler() {
  if (process.platform === 'win32') return;
  if (succeeds(['sh', '-c', `${process.env.CXX || 'c++'} --version && make --version && python3 --version`])) return;
  if (process.platform === 'darwin')
    throw new SetupError(
      `${NO_DOWNLOAD}, so it needs a C++ compiler. Install one with:\n\n  xcode-select --install\n\n${OTHER_NODE}`,
    );
  await installSystemPackages('A C++ compiler for SQLite', COMPILER, OTHER_NODE);
}

function compile() {
  // Node's headers usually lie beside it, which saves having to download them.
  const prefix = join(process.execPath, '../..');
  const headers = existsSync(join(prefix, 'include/node/node.h')) && { npm_config_nodedir: prefix };
  const tools = process.platform === 'win32' ? "Python and Visual Studio's C++ build tools" : 'a compiler for C++20';
  return mustRun(
    npm('rebuild', 'better-sqlite3', '--ignore-scripts=false'),
    `SQLite could not be compiled, which needs ${tools}. The cause is in the output above.\n${OTHER_NODE}`,
    { env: { JOBS: 'max', ...headers } },
  );
}

/* The npm scripts. Each sets up what it needs first, so this file and scripts/setup use no package. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ensureBrowser } from './setup/browser.mjs';
import { ALL_BUILDS, ensureBuilds } from './setup/builds.mjs';
import { ensureBusybox } from './setup/busybox.mjs';
import { ensureFfmpeg } from './setup/ffmpeg.mjs';
import { ensureImages, imageTag } from './setup/images.mjs';
import { ensureMariadb } from './setup/mariadb.mjs';
import { ensureOpenLdap } from './setup/openldap.mjs';
import { ensurePackages } from './setup/packages.mjs';
import { ensurePostgresql } from './setup/postgresql.mjs';
import { ensureRedis } from './setup/redis.mjs';
import { root, run, SetupError, say, succeeds, tool } from './setup/shell.mjs';
import { chooseRuntime, ensureStacks, runOverSuite, runSuite } from './setup/suite.mjs';
import { ensureTerminalPrograms } from './setup/terminal-programs.mjs';

const COULD_NOT_RUN = 2;
const TYPESCRIPT_PROJECTS = [
  '.',
  'kit',
  'kit/flow/elements/in-page',
  'kit/stack/evidence/in-page',
  'kit/service/page',
  'frontend',
  'bench',
];

/** @param {string[]} command */
const show = (command) => run(command, { ownsOutput: true });

/**
 * Runs the jobs until one fails, and returns that one's exit code.
 * @param {(() => Promise<number | undefined>)[]} jobs
 */
async function inTurn(jobs) {
  for (const job of jobs) {
    const code = await job();
    if (code) return code;
  }
  return 0;
}

/** @satisfies {Record<string, (args: string[]) => Promise<number | undefined>>} */
const commands = {
  async start(args) {
    await ensureBuilds(['backend', 'frontend']);
    return show([process.execPath, 'backend/dist/main.js', ...args]);
  },

  async build() {
    await ensureBuilds(ALL_BUILDS);
    say('All builds are up to date.');
    return 0;
  },

  async prepare() {
    await ensureBuilds(['kit']);
    return 0;
  },

  lint: (args) => show(tool('@biomejs/biome', 'biome', 'check', '--error-on-warnings', ...args)),

  async typecheck() {
    await ensureBuilds(['kit']);
    return inTurn(
      TYPESCRIPT_PROJECTS.map((project) => () => show(tool('typescript', 'tsc', '--noEmit', '-p', project))),
    );
  },

  async unit(args) {
    await ensureBuilds(ALL_BUILDS);
    await ensureBrowser(true);
    await ensureBusybox();
    await ensureFfmpeg();
    await ensureMariadb();
    await ensureOpenLdap();
    await ensurePostgresql();
    await ensureRedis();
    return show(tool('vitest', 'vitest', 'run', ...args));
  },

  e2e: runSuite,

  coverage(args) {
    // The backend cannot be measured in a container.
    Object.assign(process.env, { E2E_COVERAGE: '1', AINVENTORY_SOURCE_MAPS: '1', E2E_RUNTIME: 'process' });
    return runSuite(args);
  },

  async terminal(args) {
    await ensureBuilds(['kit', 'backend', 'frontend']);
    await ensureBrowser(true);
    await ensureTerminalPrograms();
    return show(tool('@playwright/test', 'playwright', 'test', '--config=e2e/terminal', ...args));
  },

  async stacks() {
    await ensureBuilds(['kit']);
    await ensureStacks();
    return 0;
  },

  /** @returns {Promise<number>} */
  test: (args) => {
    const checks = /** @type {const} */ ([
      ['Lint', 'lint'],
      ['Types', 'typecheck'],
      ['Unit tests', 'unit'],
      ['Terminal tests', 'terminal'],
      ['Compiled flows', 'checkFlows'],
      ['End-to-end suite', 'e2e'],
    ]);
    return inTurn(
      checks.map(([title, name]) => () => {
        say(`\n== ${title}`);
        return commands[name](name === 'e2e' ? args : []);
      }),
    );
  },

  async images() {
    if (!succeeds(['docker', 'version'])) throw new SetupError('No Docker engine answers. Start Docker.');
    if (!(await ensureImages())) say(`The images are up to date, with the tag ${imageTag()}.`);
    return 0;
  },

  stability: (args) => runOverSuite('scripts/suite/stability.ts', args),

  mutants(args) {
    // Docker would need new images for each mutant.
    process.env.E2E_RUNTIME = 'process';
    return runOverSuite('scripts/suite/mutation/main.ts', args);
  },

  benchE2e: (args) => runOverSuite('bench/e2e.ts', args),

  benchFlow: (args) => runOverSuite('bench/flow.ts', args),

  checkFlows: (args) => runOverSuite('scripts/flows/check.ts', args),

  async benchTerminal(args) {
    await ensureBuilds(['kit']);
    return show(tool('tsx', 'tsx', 'bench/terminal.ts', ...args));
  },

  async benchState(args) {
    await ensureMariadb();
    await ensureOpenLdap();
    await ensurePostgresql();
    await ensureRedis();
    return show(tool('tsx', 'tsx', 'scripts/state/main.ts', ...args));
  },

  benchScan: (args) => show(tool('tsx', 'tsx', 'bench/scan.ts', ...args)),

  benchRepair: (args) => show(tool('tsx', 'tsx', 'bench/repair.ts', ...args)),

  async benchTriage(args) {
    await ensureBuilds(['kit']);
    await ensureBrowser(true);
    return show(tool('tsx', 'tsx', 'bench/triage/main.ts', ...args));
  },

  async benchApp(args) {
    await ensureBuilds(['kit', 'backend', 'frontend']);
    await ensureBrowser(true);
    return show(tool('tsx', 'tsx', 'bench/app.ts', ...args));
  },

  async benchAgent(args) {
    await ensureBuilds(['kit', 'backend', 'frontend']);
    await ensureBrowser(true);
    return show(tool('tsx', 'tsx', 'bench/agent.ts', ...args));
  },

  async soundstage(args) {
    await ensureBuilds(['kit']);
    if (args[0] === 'run') await ensureBrowser(true);
    if (args[0] === 'run' || args[0] === 'up') await ensureStacks();
    return show([process.execPath, 'dist/cli/main.js', ...args]);
  },

  async checkInstall(args) {
    await ensureBuilds(['kit']);
    await ensureBrowser(true);
    if ((args.length === 0 || args.includes('postgres')) && (await chooseRuntime()) === 'process')
      await ensurePostgresql();
    return show(tool('tsx', 'tsx', 'scripts/install/check.ts', ...args));
  },

  checkLive: () => show(tool('tsx', 'tsx', 'scripts/live/main.ts')),

  async report(args) {
    if (!existsSync(join(root, 'playwright-report')))
      throw new SetupError('There is no report yet. Run npm run e2e first.');
    return show(tool('@playwright/test', 'playwright', 'show-report', ...args));
  },
};

const [name = '', ...args] = process.argv.slice(2);
try {
  if (!Object.hasOwn(commands, name))
    throw new SetupError(`Give one of these commands: ${Object.keys(commands).join(', ')}.`);
  // npm itself calls `prepare`, at the end of an install, and the images install their own packages.
  if (name !== 'prepare' && name !== 'images') await ensurePackages();
  process.exitCode = await commands[/** @type {keyof typeof commands} */ (name)](args);
} catch (error) {
  say(`\n${error instanceof Error ? error.message : error}`);
  process.exitCode = COULD_NOT_RUN;
}

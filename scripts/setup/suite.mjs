import { ensureBrowser, ensureBrowserOnce } from './browser.mjs';
import { ensureBuilds } from './builds.mjs';
import { ensureImages } from './images.mjs';
import { ensureOpenLdap } from './openldap.mjs';
import { run, SetupError, tool } from './shell.mjs';

/** The kit must be built. */
export async function chooseRuntime() {
  /** @type {typeof import('../../kit/stack/choose-runtime.ts')} */
  const kit = await import(new URL('../../dist/stack/choose-runtime.js', import.meta.url).href);
  return kit.chooseRuntime();
}

/** Sets up what the stacks need on the chosen runtime, and returns its name. The kit must be built. */
export async function ensureStacks() {
  const runtime = await chooseRuntime();
  if (runtime === 'process' && process.platform === 'win32')
    throw new SetupError('On Windows the stacks need Docker. Start Docker Desktop, or run the suite in WSL.');
  if (runtime === 'docker') await ensureImages();
  else await ensureOpenLdap().then(() => ensureBuilds(['backend', 'frontend', 'services']));
  return runtime;
}

/** @param {string[]} args For `playwright test`. */
export async function runSuite(args) {
  const command = tool('@playwright/test', 'playwright', 'test', ...args);
  await ensureBuilds(['kit']);
  if (args.some((arg) => ['--list', '--help', '-h'].includes(arg))) return run(command, { ownsOutput: true });

  const headless = !args.some((arg) => ['--headed', '--debug', '--ui'].includes(arg));
  if (!headless && process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new SetupError(
      'There is no display for a visible browser. Put xvfb-run before the command to use a virtual one.',
    );
  }
  await ensureBrowserOnce(headless);
  return run(command, { env: { E2E_RUNTIME: await ensureStacks(), E2E_IS_SET_UP: '1' }, ownsOutput: true });
}

/**
 * Sets up as for the suite, and starts a TypeScript program that runs it.
 * @param {string} program
 * @param {string[]} args
 */
export async function runOverSuite(program, args) {
  await ensureBuilds(['kit']);
  await ensureBrowser(true);
  const env = { E2E_RUNTIME: await ensureStacks(), E2E_IS_SET_UP: '1' };
  return run([process.execPath, '--import=tsx', program, ...args], { env, ownsOutput: true });
}

import { spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

const HEARTBEAT_MS = 15_000;
const PARENT_CHECK_MS = 250;
/** The exit code after Ctrl-C. */
export const INTERRUPTED = 130;
/** The exit code on Windows of a program that does not handle Ctrl-C. */
const STATUS_CONTROL_C_EXIT = 0xc000013a;

/** Taken once, because npm can also end between two programs. */
const firstLineage = lineageOf();
let wasSignalled = false;

/** Set-up cannot go on. The message says what to do. */
export class SetupError extends Error {}

/**
 * On standard error, like all output of the set-up, so that a reporter's JSON has standard output to itself.
 * @param {string} message
 */
export function say(message) {
  process.stderr.write(`${message}\n`);
}

/**
 * Announces a piece of work and how long it took.
 * @param {string} title
 * @param {() => Promise<unknown>} work
 */
export async function step(title, work) {
  throwIfInterrupted();
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  const heartbeat = setInterval(() => say(`  still at work after ${seconds().toFixed(0)} s`), HEARTBEAT_MS);
  say(`> ${title}`);
  await work().finally(() => clearInterval(heartbeat));
  say(`  done in ${seconds().toFixed(1)} s`);
}

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd] In place of the project's root.
 * @property {NodeJS.ProcessEnv} [env]
 * @property {boolean} [ownsOutput] It writes to standard output, which the set-up leaves alone.
 * @property {boolean} [quiet] Its output is only shown when it fails.
 * @property {(output: string) => void} [onFailure] Gets that output, in place of standard error.
 */

/**
 * Runs a program and resolves with its exit code. After an interruption, none is started.
 * @param {string[]} command
 * @param {RunOptions} [options]
 * @returns {Promise<number>}
 */
export function run([program = '', ...args], { cwd = root, env, ownsOutput, quiet, onFailure } = {}) {
  if (isInterrupted()) return Promise.resolve(INTERRUPTED);
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : ['inherit', ownsOutput ? 1 : 2, 2],
  });
  /** @type {Buffer[]} */
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => output.push(chunk));
  const stopForwarding = forwardSignals(child);
  return new Promise((resolve) => {
    child.once('error', () => resolve(127));
    child.once('close', (code, signal) => {
      if (code !== 0 && onFailure) onFailure(Buffer.concat(output).toString());
      else if (code !== 0) process.stderr.write(Buffer.concat(output));
      if (code === STATUS_CONTROL_C_EXIT) resolve(INTERRUPTED);
      else resolve(signal ? 128 + constants.signals[signal] : (code ?? 1));
    });
  }).finally(stopForwarding);
}

/**
 * Passes on every way of being told to stop as Ctrl-C, after which Playwright tears down and reports.
 * @param {import('node:child_process').ChildProcess} child
 */
function forwardSignals(child) {
  const interrupt = () => {
    wasSignalled = true;
    // On Windows this would kill the child before its report, and the console has already sent it Ctrl-C.
    if (process.platform !== 'win32') child.kill('SIGINT');
  };
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  for (const signal of signals) process.on(signal, interrupt);
  const watch = setInterval(() => {
    if (!hasNpmEnded()) return;
    clearInterval(watch);
    interrupt();
  }, PARENT_CHECK_MS);
  return () => {
    clearInterval(watch);
    for (const signal of signals) process.off(signal, interrupt);
  };
}

function isInterrupted() {
  return wasSignalled || hasNpmEnded();
}

/** Keeps a program that was told to stop from being taken for one that does not work. */
export function throwIfInterrupted() {
  if (isInterrupted()) throw new SetupError('Interrupted.');
}

/** A signal to npm goes no further than the shell between npm and us, and SIGKILL not even there. */
function hasNpmEnded() {
  return Boolean(process.env.npm_lifecycle_event) && lineageOf() !== firstLineage;
}

/** Our parent, and where that is npm's shell, its parent too. It changes when one of them ends. */
function lineageOf() {
  try {
    const [, npmPid] = /\(sh\) \S (\d+)/.exec(readFileSync(`/proc/${process.ppid}/stat`, 'utf8')) ?? [];
    return `${process.ppid} ${npmPid}`;
  } catch {
    return String(process.ppid);
  }
}

/**
 * @param {string[]} command
 * @param {string} advice What to say when it fails.
 * @param {RunOptions} [options]
 */
export async function mustRun(command, advice, options) {
  if ((await run(command, options)) === 0) return;
  throwIfInterrupted();
  throw new SetupError(advice);
}

/**
 * Runs a program silently, to find something out.
 * @param {string[]} command
 */
export function succeeds([program = '', ...args]) {
  return spawnSync(program, args, { cwd: root, stdio: 'ignore' }).status === 0;
}

/**
 * The command for an installed package's program. It needs no shell, so it is the same on every platform.
 * @param {string} name
 * @param {string} program
 * @param {string[]} args
 */
export function tool(name, program, ...args) {
  const folder = join(root, 'node_modules', name);
  const { bin } = readJson(join(folder, 'package.json'));
  return [process.execPath, join(folder, typeof bin === 'string' ? bin : bin[program]), ...args];
}

/** @param {string[]} args */
export function npm(...args) {
  const cli = process.env.npm_execpath;
  return cli?.endsWith('npm-cli.js') ? [process.execPath, cli, ...args] : ['npm', ...args];
}

/** @param {string} path */
export function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

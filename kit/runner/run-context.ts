import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { debugLog, describeExit, endsWithin, messageOf, temporaryPath } from '../common/index.ts';
import type { ProcessResult } from '../triage/index.ts';
import { BlockedError } from './blocked-error.ts';
import { Interruption } from './interruption.ts';
import { type Invocation, type OutputStreams, ProjectProcess } from './project-process.ts';
import type { RunSettings } from './settings.ts';

/** The time that an interrupted framework gets to write its results and tear down. */
const TEARDOWN_MS = 30_000;
const CAPTURE_TIMEOUT_MS = 60_000;
/** These variables keep tools from installing anything by themselves. The user's own values override them. */
const NO_DOWNLOADS = {
  COREPACK_ENABLE_NETWORK: '0',
  COREPACK_ENABLE_AUTO_PIN: '0',
  npm_config_yes: 'false', // npx
  npm_config_update_notifier: 'false',
  pnpm_config_verify_deps_before_run: 'false',
  SE_OFFLINE: 'true', // Selenium Manager
  SE_AVOID_STATS: 'true',
  GOPROXY: 'off',
  GOTOOLCHAIN: 'local',
};

/** The settings, processes, temporary files and time limit of one run. */
export class RunContext {
  readonly settings: RunSettings;
  readonly interruption = new Interruption();
  /** Each run has a new folder, so that an earlier run's results cannot be mistaken for its own. */
  readonly tempDir = mkdtempSync(join(tmpdir(), 'soundstage-run-'));
  readonly notes: string[] = [];
  readonly #removals = [temporaryPath(this.tempDir)];
  readonly #streams: OutputStreams;
  #deadline: number | undefined;

  constructor(settings: RunSettings, streams: OutputStreams) {
    this.settings = settings;
    this.#streams = streams;
  }

  print(message: string): void {
    this.#streams.stderr.write(`${message}\n`);
  }

  /** Adds a note to the report, where it is still in view after the tests' output. */
  note(message: string): void {
    this.notes.push(message);
  }

  /** Writes a hidden config into a folder of the project, for as long as the run lasts. Returns its path. */
  writeTemporaryConfig(dir: string, extension: string, content: string): string {
    const path = join(dir, `.${basename(this.tempDir)}${extension}`);
    try {
      writeFileSync(path, content, { flag: 'wx' });
    } catch (error) {
      throw new BlockedError(`Cannot write a temporary config: ${messageOf(error)}.`, 'Make its folder writable.');
    }
    this.#removals.push(temporaryPath(path));
    return path;
  }

  start(invocation: Invocation, streams?: OutputStreams): ProjectProcess {
    this.interruption.throwIfRequested();
    return new ProjectProcess({ ...invocation, env: { ...NO_DOWNLOADS, ...process.env, ...invocation.env } }, streams);
  }

  /** Runs a short program for its output, and then stops all that it has started. */
  async capture(invocation: Invocation): Promise<ProcessResult> {
    const child = this.start(invocation);
    const inTime = await endsWithin(CAPTURE_TIMEOUT_MS, Promise.race([child.exited, this.interruption.requested]));
    await child.stop();
    this.interruption.throwIfRequested();
    return { ...resultOf(child), ...(!inTime && { output: `It had not ended after ${CAPTURE_TIMEOUT_MS / 1000} s.` }) };
  }

  /**
   * Runs tests and shows their output. All calls together share `E2E_TIMEOUT`. A framework that `hasOwnTimeout` has
   * been given that limit, and is left to end by itself.
   */
  async runTests(invocation: Invocation, { hasOwnTimeout = false } = {}): Promise<ProcessResult> {
    const timeoutMs = this.settings.timeoutSeconds * 1000;
    this.#deadline ??= performance.now() + timeoutMs;
    const colour = 'isTTY' in this.#streams.stdout &&
      !process.env.NO_COLOR && { FORCE_COLOR: process.env.FORCE_COLOR ?? '1' };
    debugLog('runner', `running the tests with ${basename(invocation.program)} in ${invocation.cwd}`);
    const env = { ...colour, SOUNDSTAGE_RUN: '1', ...invocation.env };
    const child = this.start({ ...invocation, env }, this.#streams);

    const end = Promise.race([child.exited, this.interruption.requested]);
    const inTime = await endsWithin(Math.max(0, this.#deadline - performance.now()), end);
    if (inTime && resultOf(child).exitCode !== undefined) {
      await child.stopGroup();
    } else {
      if (!inTime) this.print(`Ending the tests, which have used up E2E_TIMEOUT (${this.settings.timeoutSeconds} s).`);
      if (inTime || !hasOwnTimeout) child.tree.signalGroup('SIGINT');
      await endsWithin(TEARDOWN_MS, Promise.race([child.exited, this.interruption.repeated]));
      await child.stop();
    }
    debugLog('runner', `the tests ${inTime && child.exit ? describeExit(child.exit) : 'ran out of time'}`);
    return { ...resultOf(child), ...(!inTime && { timedOutAfter: timeoutMs }) };
  }

  close(): void {
    for (const remove of this.#removals) remove();
  }
}

/** A program has no exit code if it still runs, could not be started, or was ended by a signal. */
function resultOf({ exit, startFailure, output }: ProjectProcess): ProcessResult {
  if (exit?.signal) return { exitCode: undefined, signal: exit.signal, output };
  return { exitCode: startFailure ? undefined : exit?.code, output };
}

import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { endsWithin, messageOf, temporaryPath } from '../common/index.ts';
import type { RunResults } from '../triage/index.ts';
import { Blocked } from './blocked.ts';
import { Interruption } from './interruption.ts';
import type { Invocation } from './invocation.ts';
import { NO_DOWNLOADS } from './no-downloads.ts';
import { type Echo, ProjectProcess } from './project-process.ts';
import type { Settings } from './settings.ts';

export type Ending = NonNullable<RunResults['process']>;

/** For a framework to write its results and tear down, once it has been interrupted. */
const WIND_DOWN_MS = 30_000;
const QUESTION_MS = 60_000;

/** What one run has of the machine: its processes, its temporary files and its time. */
export class Session {
  readonly settings: Settings;
  readonly interruption = new Interruption();
  /** New for each run, so that no earlier result can be taken for this run's. */
  readonly scratch = mkdtempSync(join(tmpdir(), 'soundstage-run-'));
  readonly notes: string[] = [];
  readonly #removals = [temporaryPath(this.scratch)];
  readonly #echo: Echo;
  #deadline: number | undefined;

  constructor(settings: Settings, echo: Echo) {
    this.settings = settings;
    this.#echo = echo;
  }

  say(message: string): void {
    this.#echo.stderr.write(`${message}\n`);
  }

  /** For the report, where it is still in view after the tests' output. */
  note(message: string): void {
    this.notes.push(message);
  }

  /** Writes a hidden config into a folder of the project, for as long as the run lasts. Returns its path. */
  lendConfig(dir: string, ending: string, content: string): string {
    const path = join(dir, `.${basename(this.scratch)}${ending}`);
    try {
      writeFileSync(path, content, { flag: 'wx' });
    } catch (error) {
      throw new Blocked(`Cannot write a temporary config: ${messageOf(error)}.`, 'Make its folder writable.');
    }
    this.#removals.push(temporaryPath(path));
    return path;
  }

  start(invocation: Invocation, echo?: Echo): ProjectProcess {
    this.interruption.check();
    return new ProjectProcess({ ...invocation, env: { ...NO_DOWNLOADS, ...invocation.env } }, echo);
  }

  /** Runs a short program for its answer, and leaves nothing of it running. */
  async ask(invocation: Invocation): Promise<Ending> {
    const child = this.start(invocation);
    const inTime = await endsWithin(QUESTION_MS, Promise.race([child.exited, this.interruption.asked]));
    await child.stop();
    this.interruption.check();
    return { ...endingOf(child), ...(!inTime && { output: `It had not ended after ${QUESTION_MS / 1000} s.` }) };
  }

  /**
   * Runs tests in view. All calls together get `E2E_TIMEOUT`. A framework that `keepsTime` has been given that limit,
   * and is left to end by itself.
   */
  async runTests(invocation: Invocation, { keepsTime = false } = {}): Promise<Ending> {
    const timeoutMs = this.settings.timeoutSeconds * 1000;
    this.#deadline ??= performance.now() + timeoutMs;
    const colour = 'isTTY' in this.#echo.stdout &&
      !process.env.NO_COLOR && { FORCE_COLOR: process.env.FORCE_COLOR ?? '1' };
    const child = this.start({ ...invocation, env: { ...colour, SOUNDSTAGE_RUN: '1', ...invocation.env } }, this.#echo);

    const end = Promise.race([child.exited, this.interruption.asked]);
    const inTime = await endsWithin(Math.max(0, this.#deadline - performance.now()), end);
    if (inTime && endingOf(child).exitCode !== undefined) {
      await child.stopGroup();
    } else {
      if (!inTime) this.say(`Ending the tests, which have used up E2E_TIMEOUT (${this.settings.timeoutSeconds} s).`);
      if (inTime || !keepsTime) child.tree.signalGroup('SIGINT');
      await endsWithin(WIND_DOWN_MS, Promise.race([child.exited, this.interruption.insisted]));
      await child.stop();
    }
    return { ...endingOf(child), ...(!inTime && { timedOutAfter: timeoutMs }) };
  }

  close(): void {
    for (const remove of this.#removals) remove();
  }
}

/** A program has no exit code if it still runs, could not be started, or was ended by a signal. */
function endingOf({ exit, startFailure, output }: ProjectProcess): Ending {
  if (exit?.signal) return { exitCode: undefined, signal: exit.signal, output };
  return { exitCode: startFailure ? undefined : exit?.code, output };
}

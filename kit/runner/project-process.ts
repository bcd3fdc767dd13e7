import type { Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { npmRunPathEnv } from 'npm-run-path';
import { collectTail, ManagedProcess } from '../common/index.ts';
import type { Invocation } from './invocation.ts';

const KEPT_CHARACTERS = 64_000;
/** Compose, or a stack's supervisor, needs this long to remove its containers. */
const GRACE_MS = 15_000;

/** The streams that show a program's output to the user. */
export interface Echo {
  stdout: Writable;
  stderr: Writable;
}

/** A program of the user's project: its app or its test framework. */
export class ProjectProcess extends ManagedProcess {
  readonly #tail: () => string;

  constructor({ program, args = [], cwd, env, shell }: Invocation, echo?: Echo) {
    // Its input stays open, because several development servers quit when their input ends.
    super(shell ? program : [program, ...args], {
      cwd,
      env: npmRunPathEnv({ cwd, env: { ...process.env, ...env }, addExecPath: false }),
      graceMs: GRACE_MS,
    });
    this.#tail = collectTail(KEPT_CHARACTERS, this.stdout, this.stderr);
    for (const name of ['stdout', 'stderr'] as const) this[name].on('data', (text) => echo?.[name].write(text));
  }

  /** The end of what it has printed, or the reason why it could not be started. */
  get output(): string {
    return this.startFailure ?? stripVTControlCharacters(this.#tail());
  }
}

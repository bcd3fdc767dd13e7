import type { Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { npmRunPathEnv } from 'npm-run-path';
import { collectTail, ManagedProcess } from '../common/index.ts';

export interface Invocation {
  program: string;
  args?: string[];
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** Whether `program` is a whole command line for a shell. */
  shell?: boolean;
}

export function withArgs(base: Invocation, args: string[], env: NodeJS.ProcessEnv = {}): Invocation {
  return { ...base, args: [...(base.args ?? []), ...args], env: { ...base.env, ...env } };
}

const KEPT_CHARACTERS = 64_000;
/** Compose, or a stack's supervisor, needs this long to remove its containers. */
const GRACE_MS = 15_000;

/** The streams that show a program's output to the user. */
export interface OutputStreams {
  stdout: Writable;
  stderr: Writable;
}

/** A program of the user's project: its app or its test framework. */
export class ProjectProcess extends ManagedProcess {
  readonly #tail: () => string;

  constructor({ program, args = [], cwd, env, shell }: Invocation, streams?: OutputStreams) {
    // The program's input stays open, because several development servers quit when it ends.
    super(shell ? program : [program, ...args], {
      cwd,
      env: npmRunPathEnv({ cwd, env, addExecPath: false }),
      graceMs: GRACE_MS,
    });
    this.#tail = collectTail(KEPT_CHARACTERS, this.stdout, this.stderr);
    for (const name of ['stdout', 'stderr'] as const) this[name].on('data', (text) => streams?.[name].write(text));
  }

  /** The end of the program's output, or the reason why it could not be started. */
  get output(): string {
    return this.startFailure ?? stripVTControlCharacters(this.#tail());
  }
}

export function lastLines(output: string, count: number): string[] {
  const lines = output.split(/[\r\n]+/).filter((line) => line.trim());
  return lines.slice(-count);
}

/** The end of a program's output, marked as a quotation for the report. */
export function quoteLastLines(output: string): string[] {
  return lastLines(output, 15).map((line) => `│ ${line}`);
}

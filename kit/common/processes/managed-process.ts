import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { constants } from 'node:os';
import { basename } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { debugLog, ignoreError } from '../debug.ts';
import { codeOf } from '../errors.ts';
import { deferred, endsWithin } from '../waiting.ts';
import { canRun } from './find-program.ts';
import { type Command, markedCommand } from './process-mark.ts';
import { IS_WINDOWS } from './process-table.ts';
import { ProcessTree } from './process-tree.ts';

const COMMAND_NOT_FOUND = 127;
/** The exit code on Windows of a program that does not handle Ctrl-C. */
const STATUS_CONTROL_C_EXIT = 0xc000013a;
/** How long to wait for the last output. A daemon can keep the pipes open for good. */
const LAST_OUTPUT_MS = 500;

export interface Exit {
  /** If a signal ended the program, this is 128 plus the signal's number, as in a shell. */
  code: number;
  signal?: string;
}

export interface ProcessOptions {
  cwd: string;
  /** The whole environment. Nothing else is inherited. */
  env: NodeJS.ProcessEnv;
  uid?: number;
  gid?: number;
  /** The time that `stop` leaves between SIGTERM and SIGKILL. Default: none. */
  graceMs?: number;
  /** Kills the first process when it aborts. */
  signal?: AbortSignal;
  /** An existing tree for the program to join, in place of one that it leads. */
  tree?: ProcessTree;
}

export function describeExit({ code, signal }: Partial<Exit>): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}

/** A program on pipes, in a process group of its own. */
export class ManagedProcess {
  readonly tree: ProcessTree;
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Resolves when the first process has ended, or could not be started. Its output may still be on the way. */
  readonly exited: Promise<Exit>;
  /** How the first process ended, or undefined while it runs. */
  exit: Exit | undefined;
  /** The reason, if the program could not be started. */
  startFailure: string | undefined;
  readonly #closed = deferred();

  /** A string is a line for the shell. A list is a program with its arguments. */
  constructor(command: string | Command, { graceMs, tree, ...options }: ProcessOptions) {
    this.tree = tree ?? new ProcessTree(graceMs);
    const child = startMarked(command, options, this.tree);
    const name = typeof command === 'string' ? 'a shell' : basename(command[0]);
    if (child.pid && !tree) {
      this.tree.setLeader(child.pid);
      debugLog('process', `started ${name} as pid ${child.pid} in ${options.cwd}`);
    }
    this.stdin = child.stdin.on('error', ignoreError(`writing to ${name}`));
    this.stdout = child.stdout.setEncoding('utf8');
    this.stderr = child.stderr.setEncoding('utf8');
    child.once('close', () => this.#closed.resolve());

    this.exited = new Promise<Exit>((resolve) => {
      child.once('exit', (code, signal) => resolve(exitOf(code, signal)));
      child.on('error', (error) => {
        // Node also reports an abort here. The program is then killed, and its exit follows.
        if (child.pid) return ignoreError(`running ${name}`)(error);
        const program = typeof command === 'string' ? command : command[0];
        this.startFailure = `cannot run ${program} in ${options.cwd}: ${codeOf(error)}`;
        resolve({ code: COMMAND_NOT_FOUND });
      });
    }).then((exit) => {
      this.exit = exit;
      if (!tree) {
        this.tree.leaderExited();
        debugLog('process', this.startFailure ?? `${name} (pid ${child.pid}) ${describeExit(exit)}`);
      }
      return exit;
    });
  }

  /** Resolves when the first process has ended and its output has been read. */
  async finished(): Promise<Exit> {
    const exit = await this.exited;
    await endsWithin(LAST_OUTPUT_MS, this.#closed.promise);
    // On a busy machine the timer can come before output that is already in the pipes.
    await letOthersRun();
    return exit;
  }

  /** Ends the program with all that it has started. */
  async stop(): Promise<void> {
    await this.tree.stop();
    await this.#closePipes();
  }

  /** Kills what is left in the program's group, and spares what it detached on purpose, such as a kept stack. */
  async stopGroup(): Promise<void> {
    this.tree.signalGroup('SIGKILL');
    this.tree.release();
    await this.#closePipes();
  }

  async #closePipes(): Promise<void> {
    await this.finished();
    for (const stream of [this.stdin, this.stdout, this.stderr]) stream.destroy();
  }
}

function startMarked(
  command: string | Command,
  options: Omit<ProcessOptions, 'graceMs' | 'tree'>,
  tree: ProcessTree,
): ChildProcessWithoutNullStreams {
  const isLine = typeof command === 'string';
  const plain: Command = !isLine ? command : IS_WINDOWS ? [command] : ['/bin/sh', '-c', command];
  // A program that is not there stays unmarked, so that the error is about that program.
  const [program, ...args] = canRun(plain[0], options.cwd, options.env.PATH) ? markedCommand(plain, tree.mark) : plain;
  return spawn(program, args, {
    ...options,
    env: { ...options.env, ...tree.env },
    shell: isLine && IS_WINDOWS,
    killSignal: 'SIGKILL',
    detached: !IS_WINDOWS,
    // A hidden console of its own would keep Ctrl-C from reaching it.
    windowsHide: false,
  }) as ChildProcessWithoutNullStreams;
}

function exitOf(code: number | null, signal: NodeJS.Signals | null): Exit {
  const name = code === STATUS_CONTROL_C_EXIT ? 'SIGINT' : signal;
  return name ? { code: 128 + constants.signals[name], signal: name } : { code: code ?? 0 };
}

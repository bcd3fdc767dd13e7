import type { Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import {
  deferred,
  endsWithin,
  IS_WINDOWS,
  membersOf,
  newMark,
  type ProcessTree,
  signalGroup,
  stopTree,
  treeOf,
} from '../../common/index.ts';
import type { Invocation } from './invocation.ts';
import { GRACE_MS, type Keeper } from './keeper.ts';

export interface Exit {
  exitCode: number | undefined;
  signal?: string;
}

export interface Echo {
  stdout: Writable;
  stderr: Writable;
}

const KEPT_CHARACTERS = 64_000;
/** The exit code on Windows of a program that does not handle Ctrl-C. */
const STATUS_CONTROL_C_EXIT = 0xc000013a;

/** A program in a process group of its own, so that it can be ended together with its children. */
export class Child {
  readonly exited: Promise<Exit>;
  readonly #closed: Promise<unknown>;
  readonly #tree: ProcessTree | undefined;
  readonly #release: () => void;
  #output = '';
  #exit: Exit | undefined;

  constructor({ program, args = [], cwd, env, shell }: Invocation, keeper: Keeper, echo?: Echo) {
    const mark = newMark();
    const subprocess = execa(program, args, {
      cwd,
      shell,
      env: { ...env, [mark]: '1' },
      preferLocal: true,
      localDir: cwd,
      detached: !IS_WINDOWS,
      // By default it would get a hidden console of its own on Windows, which Ctrl-C does not reach.
      windowsHide: false,
      // Several development servers quit when their input ends.
      stdin: 'pipe',
      buffer: false,
      reject: false,
      cleanup: false,
    });
    const exited = deferred<Exit>();
    this.exited = exited.promise.then((exit) => {
      this.#exit = exit;
      return exit;
    });
    this.#tree = subprocess.pid ? treeOf(subprocess.pid, mark) : undefined;
    const unwatch = this.#tree && keeper.watch(this.#tree);
    this.#release = () => {
      unwatch?.();
      for (const stream of [subprocess.stdin, subprocess.stdout, subprocess.stderr]) stream.destroy();
    };

    for (const name of ['stdout', 'stderr'] as const) {
      subprocess[name].setEncoding('utf8').on('data', (text: string) => {
        this.#output = (this.#output + text).slice(-KEPT_CHARACTERS);
        echo?.[name].write(text);
      });
    }
    subprocess.once('exit', (code, signal) =>
      exited.resolve(
        code === STATUS_CONTROL_C_EXIT
          ? { exitCode: undefined, signal: 'SIGINT' }
          : { exitCode: code ?? undefined, ...(signal && { signal }) },
      ),
    );
    this.#closed = subprocess.then(({ code }) => {
      if (!this.#tree) this.#output = `Cannot run ${program} in ${cwd}: ${code}`;
      exited.resolve({ exitCode: undefined });
    });
  }

  /** How its first process has ended, if it has. */
  get exit(): Exit | undefined {
    return this.#exit;
  }

  /** The end of what it has printed. */
  get output(): string {
    return stripVTControlCharacters(this.#output);
  }

  hasProcesses(): boolean {
    return this.#tree !== undefined && membersOf(this.#tree).length > 0;
  }

  /** As Ctrl-C would. */
  interrupt(): void {
    if (this.#tree) signalGroup(this.#tree, 'SIGINT');
  }

  /** Ends it with all that it has started. */
  async stop(): Promise<void> {
    // Windows knows a tree only by its first process, whose id may be another's by now.
    if (this.#tree && !(IS_WINDOWS && this.#exit)) await stopTree(this.#tree, GRACE_MS);
    await this.letGo();
  }

  /** Ends what is left in its group, and spares what it has set free on purpose, such as a kept stack. */
  async letGo(): Promise<void> {
    if (this.#tree) signalGroup(this.#tree, 'SIGKILL');
    // A daemon could keep the pipes open for good.
    await endsWithin(1000, this.#closed);
    this.#release();
  }
}

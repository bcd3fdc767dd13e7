import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { constants } from 'node:os';
import { deferred, endsWithin, killTree, type ProcessTree, treeOf } from '../../common/index.ts';
import type { Exit, Launch } from './program.ts';

const KEPT_CHARACTERS = 4000;
const COMMAND_NOT_FOUND = 127;

/** A program on pipes, in a process group of its own. */
export class PipedProgram {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves once its output is read as well. */
  readonly exited: Promise<Exit>;
  readonly #tree: ProcessTree | undefined;
  #errors = '';

  constructor(program: string, args: readonly string[], { cwd, env, mark }: Launch, shell = false) {
    const child = spawn(program, args, { cwd, env, shell, detached: process.platform !== 'win32', windowsHide: true });
    const [exited, closed] = [deferred<Exit>(), deferred()];
    this.child = child;
    this.exited = exited.promise;
    this.#tree = child.pid ? treeOf(child.pid, mark) : undefined;
    child.stdout.setEncoding('utf8');
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#errors = (this.#errors + text).slice(-KEPT_CHARACTERS);
    });
    // It is free not to read its input.
    child.stdin.on('error', () => {});
    child.once('close', () => closed.resolve());
    child.once('error', (error) => {
      this.#errors += error.message;
      exited.resolve({ code: COMMAND_NOT_FOUND });
    });
    child.once('exit', async (code, signal) => {
      // A child of its own may keep the pipes open.
      await endsWithin(500, closed.promise);
      await new Promise((resolve) => setImmediate(resolve));
      exited.resolve(signal ? { code: 128 + constants.signals[signal], signal } : { code: code ?? 0 });
    });
  }

  /** The end of its standard error, as a paragraph for a message. */
  get errorNote(): string {
    return this.#errors.trim() ? `\n\nIts standard error:\n${this.#errors.trimEnd()}` : '';
  }

  async kill(): Promise<void> {
    if (this.#tree) await killTree(this.#tree);
    await this.exited;
    for (const stream of this.child.stdio) stream?.destroy();
  }
}

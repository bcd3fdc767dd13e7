import type { EventEmitter } from 'node:events';
import { readSync, writeSync } from 'node:fs';
import { constants } from 'node:os';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as pause } from 'node:timers/promises';
import { type IPty, spawn } from '@lydell/node-pty';
import PQueue from 'p-queue';
import { codeOf, type Exit, IS_WINDOWS, ignoreError } from '../../common/index.ts';
import type { LaunchOptions } from '../launch.ts';
import type { Size } from '../screen/emulator.ts';

/** This is more than the kernel buffers for a terminal. */
const READ_AT_ONCE = 128 * 1024;

export interface PtyEvents {
  output(text: string): void;
  exit(exit: Exit): void;
}

/** Wraps node-pty, which on Unix loses the end of a program's output and hangs on a long input. */
export class Pty {
  readonly #pty: IPty;
  /** The terminal's file descriptor. Windows has none. */
  readonly #fd: number | undefined;
  readonly #buffer = Buffer.allocUnsafe(READ_AT_ONCE);
  readonly #writes = new PQueue({ concurrency: 1 });
  #isOpen = true;

  constructor(program: string, args: readonly string[], { cwd, env }: LaunchOptions, size: Size, events: PtyEvents) {
    const options = { cwd, env, cols: size.columns, rows: size.rows, ...(!IS_WINDOWS && { encoding: null }) };
    // node-pty's types leave out the descriptor and the socket's events.
    const pty = spawn(program, [...args], options) as IPty & Pick<EventEmitter, 'on'> & { fd: number };
    this.#pty = pty;
    this.#fd = IS_WINDOWS ? undefined : pty.fd;

    const decoder = new StringDecoder();
    pty.onData((data) => events.output(decoder.write(data) + decoder.write(this.#readRest())));
    // The descriptor is closed after any of these events, and another file may soon get its number.
    for (const event of ['end', 'error', 'close']) {
      pty.on(event, () => {
        this.#isOpen = false;
      });
    }
    pty.onExit(({ exitCode, signal }) => {
      const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
      events.exit(signal ? { code: 128 + signal, signal: name } : { code: exitCode });
    });
  }

  get pid(): number {
    return this.#pty.pid;
  }

  /** Writes after all earlier writes. Resolves with false if the program stopped reading for longer than `timeout`. */
  write(text: string, timeout: number): Promise<boolean> {
    return this.#writes.add(() => this.#writeAll(Buffer.from(text), timeout));
  }

  resize({ columns, rows }: Size): void {
    if (this.#isOpen) this.#pty.resize(columns, rows);
  }

  /**
   * Reads all waiting output. After a hang-up, Node stops at the first short read, but a terminal gives 4 kB at a time.
   */
  #readRest(): Buffer {
    let size = 0;
    try {
      for (let more = 1; this.#fd !== undefined && this.#isOpen && more > 0 && size < READ_AT_ONCE; size += more)
        more = readSync(this.#fd, this.#buffer, size, READ_AT_ONCE - size, null);
    } catch (error) {
      // EAGAIN means that there is no more output for now, and EIO that the program has ended.
      if (!/^(EAGAIN|EIO)$/.test(codeOf(error) ?? '')) ignoreError('reading from a terminal')(error);
    }
    return this.#buffer.subarray(0, size);
  }

  /** Writes without blocking. Node's own write blocks, while the program may be waiting for its echo to be read. */
  async #writeAll(bytes: Buffer, timeout: number): Promise<boolean> {
    if (this.#fd === undefined) this.#pty.write(bytes.toString());
    let progressAt = performance.now();
    for (let done = 0; this.#fd !== undefined && this.#isOpen && done < bytes.length; ) {
      try {
        done += writeSync(this.#fd, bytes, done);
        progressAt = performance.now();
      } catch (error) {
        if (codeOf(error) !== 'EAGAIN') return ignoreError('writing to a terminal')(error) ?? true;
        if (timeout > 0 && performance.now() - progressAt > timeout) return false;
        await pause(1);
      }
    }
    return true;
  }
}

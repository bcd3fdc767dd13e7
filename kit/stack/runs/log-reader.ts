import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { codeOf } from '../../common/index.ts';
import { olderLogOf } from '../supervisor/log-file.ts';

export interface LogLine {
  service: string;
  /** ISO 8601, so it sorts as text. */
  time: string;
  text: string;
}

/** Reads a service's log piece by piece, each time from where it stopped, and on into the file after a full one. */
export class LogReader {
  readonly #service: string;
  readonly #path: string;
  /** The open files, oldest first. Only the last can still grow. */
  readonly #files: number[] = [];
  readonly #decoder = new StringDecoder();
  readonly #buffer = Buffer.alloc(64 * 1024);
  #unfinished = '';

  constructor(service: string, path: string) {
    this.#service = service;
    this.#path = path;
  }

  *lines(): Generator<LogLine> {
    if (this.#openIfNew(this.#path, this.#files.length))
      this.#openIfNew(olderLogOf(this.#path), this.#files.length - 1);
    for (const file of this.#files) yield* this.#linesOf(file);
    for (const finished of this.#files.splice(0, this.#files.length - 1)) closeSync(finished);
  }

  close(): void {
    for (const file of this.#files) closeSync(file);
  }

  *#linesOf(file: number): Generator<LogLine> {
    for (let size = readSync(file, this.#buffer); size > 0; size = readSync(file, this.#buffer)) {
      const lines = (this.#unfinished + this.#decoder.write(this.#buffer.subarray(0, size))).split('\n');
      this.#unfinished = lines.pop() ?? '';
      for (const line of lines) {
        const space = line.indexOf(' ');
        yield { service: this.#service, time: line.slice(0, space), text: line.slice(space + 1) };
      }
    }
  }

  #openIfNew(path: string, position: number): boolean {
    let file: number;
    try {
      file = openSync(path, 'r');
    } catch (error) {
      // There is no older file until the first is full, and none at all once the stack is removed.
      if (codeOf(error) === 'ENOENT') return false;
      throw error;
    }
    const isNew = this.#files.every((open) => fstatSync(open).ino !== fstatSync(file).ino);
    if (isNew) this.#files.splice(position, 0, file);
    else closeSync(file);
    return isNew;
  }
}

/** The new lines of all readers, in the order of their times. */
export function* inOrder(readers: LogReader[]): Generator<LogLine> {
  const heads = readers.map((reader) => reader.lines()).map((rest) => ({ rest, next: rest.next() }));
  for (;;) {
    const [first] = heads
      .filter(({ next }) => !next.done)
      .sort((a, b) => a.next.value.time.localeCompare(b.next.value.time));
    if (!first) return;
    yield first.next.value;
    first.next = first.rest.next();
  }
}

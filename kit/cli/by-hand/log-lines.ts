import { closeSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

export interface LogLine {
  service: string;
  /** ISO 8601, so it sorts as text. */
  time: string;
  text: string;
}

/** Reads a service's log piece by piece, each time from where it stopped. */
export class LogReader {
  readonly #service: string;
  readonly #file: number;
  readonly #decoder = new StringDecoder();
  readonly #buffer = Buffer.alloc(64 * 1024);
  #unfinished = '';

  constructor(service: string, path: string) {
    this.#service = service;
    this.#file = openSync(path, 'r');
  }

  *lines(): Generator<LogLine> {
    for (let size = this.#read(); size > 0; size = this.#read()) {
      const lines = (this.#unfinished + this.#decoder.write(this.#buffer.subarray(0, size))).split('\n');
      this.#unfinished = lines.pop() ?? '';
      for (const line of lines) {
        const space = line.indexOf(' ');
        yield { service: this.#service, time: line.slice(0, space), text: line.slice(space + 1) };
      }
    }
  }

  close(): void {
    closeSync(this.#file);
  }

  #read(): number {
    return readSync(this.#file, this.#buffer);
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

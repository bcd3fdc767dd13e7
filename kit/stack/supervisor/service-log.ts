import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';

const TAIL_LINES = 15;
/** The first line of an error, which a long trace or a dumped object pushes out of the tail. */
const HEADLINE = /^(?:[\w.$]*(?:error|exception)\b.*:|panic:|fatal\b)/i;
const TAIL_LINE_LENGTH = 400;
const EXCERPT_BYTES = 1024 * 1024;

/** One service's log file. Each line starts with the time at which it arrived. */
export class ServiceLog {
  readonly #file: number;
  readonly #tail: string[] = [];
  #headline: string | undefined;
  #size: number;
  #mark: number;
  #closed = false;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.#file = openSync(path, 'a+');
    this.#size = this.#mark = fstatSync(this.#file).size;
  }

  add(line: string): void {
    const start = line.slice(0, TAIL_LINE_LENGTH);
    if (this.#tail.push(start) > TAIL_LINES) this.#tail.shift();
    if (HEADLINE.test(start)) this.#headline = start;
    this.#write(line);
  }

  /** Adds a line of our own, such as a fault or the start of a test. */
  note(text: string): void {
    this.#write(`--- ${text}`);
  }

  mark(): void {
    this.#mark = this.#size;
    this.#headline = undefined;
  }

  /** What was logged since the mark, or the last megabyte of it. */
  excerpt(): string {
    const start = Math.max(this.#mark, this.#size - EXCERPT_BYTES);
    const bytes = Buffer.alloc(this.#size - start);
    readSync(this.#file, bytes, 0, bytes.length, start);
    return bytes.toString();
  }

  tail(): string[] {
    const last = [...this.#tail];
    return this.#headline === undefined || last.includes(this.#headline) ? last : [this.#headline, '…', ...last];
  }

  close(): void {
    this.#closed = true;
    closeSync(this.#file);
  }

  #write(line: string): void {
    if (this.#closed) return;
    const bytes = Buffer.from(`${new Date().toISOString()} ${line}\n`);
    appendFileSync(this.#file, bytes);
    this.#size += bytes.length;
  }
}

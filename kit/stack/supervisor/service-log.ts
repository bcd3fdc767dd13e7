import { type Redact, redactor } from '../../common/index.ts';
import { LogFile, stamped, withoutStamp } from './log-file.ts';

const TAIL_LINES = 15;
const TAIL_LINE_LENGTH = 400;
const EXCERPT_BYTES = 1024 * 1024;
const BATCH_LENGTH = 64 * 1024;

/** One service's log: its files, the running test's part of it, and its last lines. */
export class ServiceLog {
  readonly #file: LogFile;
  readonly #tail: string[] = [];
  readonly #copies = new Set<LogFile>();
  /** Lines that arrive together are written together. */
  #batch = '';
  #sinceMark: Buffer[] = [];
  #bytesSinceMark = 0;
  /** The first lines since the mark, and the size of all that has been logged since. */
  #start: Buffer[] = [];
  #allBytes = 0;
  #closed = false;
  readonly #secrets = new Set<string>();
  #redact: Redact | undefined;

  constructor(path: string) {
    this.#file = new LogFile(path);
  }

  /** Masks these secrets too in the files and the last lines, also in what was logged before. */
  hide(secrets: string[]): void {
    if (secrets.every((secret) => this.#secrets.has(secret))) return;
    for (const secret of secrets) this.#secrets.add(secret);
    this.#redact = redactor([...this.#secrets]);
    if (!this.#closed) for (const file of [this.#file, ...this.#copies]) file.rewrite(this.#redact);
  }

  add(line: string): void {
    if (this.#tail.push(line.slice(0, TAIL_LINE_LENGTH)) > TAIL_LINES) this.#tail.shift();
    this.#write(line);
  }

  /** Adds a line of our own, such as a fault or the start of a test. */
  note(text: string): void {
    this.#write(`--- ${text}`);
  }

  /** Begins the part of the log that `excerpt` returns. */
  mark(): void {
    this.#flush();
    this.#sinceMark = [];
    this.#bytesSinceMark = 0;
    this.#start = [];
    this.#allBytes = 0;
  }

  /** The lines that were logged since the mark, up to the last megabyte of them. */
  excerpt(): string {
    this.#flush();
    const bytes = Buffer.concat(this.#sinceMark);
    const excess = bytes.length - EXCERPT_BYTES;
    return bytes.toString('utf8', excess > 0 ? bytes.indexOf('\n', excess - 1) + 1 : 0);
  }

  /** The excerpt, after up to a megabyte of the first lines that it lacks. A flood often follows the error that matters. */
  startAndExcerpt(): string {
    const excerpt = this.excerpt();
    const lacking = this.#allBytes - Buffer.byteLength(excerpt);
    return lacking > 0 ? Buffer.concat(this.#start).toString('utf8', 0, lacking) + excerpt : excerpt;
  }

  /** Copies the log to a second path, and writes to both from now on. */
  copyTo(path: string): void {
    this.#flush();
    const copy = new LogFile(path);
    this.#file.copyTo(copy);
    this.#copies.add(copy);
  }

  /** Writes the lines from now on to a further path too. Returns the function that ends that. */
  alsoWriteTo(path: string): () => void {
    if (this.#closed) return () => {};
    this.#flush();
    const copy = new LogFile(path);
    this.#copies.add(copy);
    return () => {
      this.#flush();
      if (this.#copies.delete(copy)) copy.close();
    };
  }

  tail(): string[] {
    return this.#tail.map((line) => this.masked(line));
  }

  /** What the service has said since the mark and since it was last started, without times, notes and secrets. */
  linesOfLastStart(): string[] {
    const lines = this.masked(this.excerpt()).split('\n').slice(0, -1).map(withoutStamp);
    const start = lines.findLastIndex((line, index) => index < lines.length - 1 && line.startsWith('--- exited with'));
    return lines.slice(start + 1).filter((line) => !line.startsWith('--- '));
  }

  /** The text without the secrets that this log hides. */
  masked(text: string): string {
    return this.#redact?.(text) ?? text;
  }

  close(): void {
    this.#flush();
    this.#closed = true;
    for (const file of [this.#file, ...this.#copies]) file.close();
    this.#copies.clear();
  }

  #write(line: string): void {
    if (this.#closed) return;
    if (!this.#batch) queueMicrotask(() => this.#flush());
    this.#batch += stamped(line);
    if (this.#batch.length >= BATCH_LENGTH) this.#flush();
  }

  #flush(): void {
    if (!this.#batch) return;
    const bytes = Buffer.from(this.#batch);
    const stored = this.#redact ? Buffer.from(this.#redact(this.#batch)) : bytes;
    this.#batch = '';
    for (const file of [this.#file, ...this.#copies]) file.append(stored);
    if (this.#allBytes < EXCERPT_BYTES) this.#start.push(bytes);
    this.#allBytes += bytes.length;
    this.#sinceMark.push(bytes);
    this.#bytesSinceMark += bytes.length;
    if (this.#bytesSinceMark < 4 * EXCERPT_BYTES) return;
    // One more byte than the excerpt holds tells whether it starts with a whole line.
    this.#bytesSinceMark = EXCERPT_BYTES + 1;
    this.#sinceMark = [Buffer.concat(this.#sinceMark).subarray(-this.#bytesSinceMark)];
  }
}

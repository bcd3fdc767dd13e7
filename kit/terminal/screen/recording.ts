import type { Size } from './emulator.ts';

export const RECORDED_CHARACTERS = 1_000_000;
/** Each event counts as this many characters, in addition to its text. */
const OVERHEAD = 32;

type Event = [seconds: number, kind: 'o' | 'r', data: string];

/** The end of a program's output, as asciicast v2. What is typed is left out, since it may be a password. */
export class Recording {
  readonly #begin = performance.now();
  readonly #timestamp = Math.floor(Date.now() / 1000);
  readonly #events: Event[] = [];
  #size: Size;
  #weight = 0;
  #cutAt: number | undefined;

  constructor(size: Size) {
    this.#size = size;
  }

  output(text: string): void {
    this.#add('o', text);
  }

  resize({ columns, rows }: Size): void {
    this.#add('r', `${columns}x${rows}`);
  }

  toAsciicast(title: string): string {
    const { columns: width, rows: height } = this.#size;
    const header = { version: 2, width, height, timestamp: this.#timestamp, title, env: { TERM: 'xterm-256color' } };
    const cut = this.#cutAt === undefined ? [] : [[0, 'm', 'Earlier output was dropped']];
    const events = this.#events.map(([at, ...rest]) => [Number((at - (this.#cutAt ?? 0)).toFixed(6)), ...rest]);
    return [header, ...cut, ...events].map((line) => `${JSON.stringify(line)}\n`).join('');
  }

  #add(kind: Event[1], data: string): void {
    this.#events.push([(performance.now() - this.#begin) / 1000, kind, data]);
    this.#weight += data.length + OVERHEAD;
    while (this.#weight > RECORDED_CHARACTERS && this.#events.length > 1) {
      const [at, dropped, text] = this.#events.shift() as Event;
      this.#weight -= text.length + OVERHEAD;
      this.#cutAt = at;
      if (dropped !== 'r') continue;
      const [columns = 0, rows = 0] = text.split('x').map(Number);
      this.#size = { columns, rows };
    }
  }
}

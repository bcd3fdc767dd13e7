import type { Stream } from 'node:stream';

/** Collects the last `length` characters of a program's output. Returns a function that gives them. */
export function collectTail(length: number, ...streams: Stream[]): () => string {
  let tail = '';
  for (const stream of streams) {
    stream.on('data', (text: string | Buffer) => {
      tail = (tail + text).slice(-length);
    });
  }
  return () => tail;
}

import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';

/** The last `limit` bytes of a file. One that is gone gives nothing: a report can outlive its attachments. */
export function readEnd(path: string, limit: number): { text: string; isWhole: boolean } | undefined {
  let file: number | undefined;
  try {
    if (!statSync(path).isFile()) return undefined;
    file = openSync(path, 'r');
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(size, limit));
    readSync(file, bytes, 0, bytes.length, size - bytes.length);
    return { text: bytes.toString(), isWhole: size <= limit };
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

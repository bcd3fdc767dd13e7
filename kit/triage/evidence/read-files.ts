import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { ignoreError } from '../../common/index.ts';

const MAX_SOURCE_BYTES = 2 * 1024 * 1024;
const MAX_LOG_BYTES = 256 * 1024;
const MAX_LINE_LENGTH = 8000;
const TIMESTAMP = /^(\d{4}-\d\d-\d\dT[\d:.]+Z) /;

export interface LogLine {
  /** The time in milliseconds since 1970. */
  time: number;
  text: string;
}

/** The lines at the end of a log that start with an ISO time. */
export function readLog(path: string): LogLine[] {
  return (readEnd(path, MAX_LOG_BYTES)?.text.split('\n') ?? []).flatMap((line) => {
    const time = TIMESTAMP.exec(line)?.[1];
    return time ? [{ time: Date.parse(time), text: line.slice(time.length + 1, MAX_LINE_LENGTH) }] : [];
  });
}

/** The lines of a source file. A file that is missing or too large has none. */
export function readSourceLines(path: string): string[] {
  const content = readEnd(path, MAX_SOURCE_BYTES);
  return content?.isWhole ? content.text.trimEnd().split(/\r?\n/) : [];
}

/** The last `limit` bytes of a file, or undefined if it cannot be read. A report can outlive its attachments. */
function readEnd(path: string, limit: number): { text: string; isWhole: boolean } | undefined {
  let file: number | undefined;
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return undefined;
    file = openSync(path, 'r');
    const bytes = Buffer.alloc(Math.min(stats.size, limit));
    readSync(file, bytes, 0, bytes.length, stats.size - bytes.length);
    return { text: bytes.toString(), isWhole: stats.size <= limit };
  } catch (error) {
    return ignoreError(`reading ${path}`)(error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

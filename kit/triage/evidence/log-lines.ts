import { readEnd } from '../files.ts';

const READ_BYTES = 256 * 1024;
const LINE_LENGTH = 8000;
const TIMED = /^(\d{4}-\d\d-\d\dT[\d:.]+Z) /;

export interface LogLine {
  /** In milliseconds since 1970. */
  time: number;
  text: string;
}

/** The lines that start with an ISO time, from the end of a log. */
export function readLog(path: string): LogLine[] {
  return (readEnd(path, READ_BYTES)?.text.split('\n') ?? []).flatMap((line) => {
    const time = TIMED.exec(line)?.[1];
    return time ? [{ time: Date.parse(time), text: line.slice(time.length + 1, LINE_LENGTH) }] : [];
  });
}

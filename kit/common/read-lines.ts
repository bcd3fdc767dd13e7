import type { Readable } from 'node:stream';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { codeOf, messageOf } from './errors.ts';

export const LONGEST_LINE = 250_000;
const CUT_MARK = ` [line cut after ${LONGEST_LINE} characters]`;

/**
 * Hands on each line of a program's output, and resolves after the last. A line ends with LF, CRLF or CR. One that is
 * too long is handed on as soon as it reaches the limit, with a mark, and its rest is dropped. It never rejects
 * because of the stream: a failed read becomes the last line.
 */
export async function readLines(input: Readable, onLine: (line: string) => void): Promise<void> {
  let line = '';
  let isCut = false;
  let isAfterReturn = false;
  for await (const text of piecesOf(input)) {
    const parts = text.slice(isAfterReturn && text.startsWith('\n') ? 1 : 0).split(/\r\n?|\n/);
    isAfterReturn = text.endsWith('\r');
    for (const [index, part] of parts.entries()) {
      if (index > 0) {
        if (!isCut) onLine(line);
        line = '';
        isCut = false;
      }
      if (isCut) continue;
      line += part;
      isCut = line.length > LONGEST_LINE;
      if (isCut) onLine(line.slice(0, LONGEST_LINE) + CUT_MARK);
    }
    // A program that prints without a pause would otherwise keep timers and sockets from being served.
    await letOthersRun();
  }
  if (line && !isCut) onLine(line);
}

async function* piecesOf(input: Readable): AsyncGenerator<string> {
  try {
    yield* input.setEncoding('utf8');
  } catch (error) {
    // Destroying the stream is how its owner stops the reading.
    if (codeOf(error) !== 'ERR_STREAM_PREMATURE_CLOSE') yield `\n[the output broke off: ${messageOf(error)}]`;
  }
}

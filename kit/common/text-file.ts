import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { codeOf, messageOf } from './errors.ts';
import { shortPath } from './paths.ts';

const BY_BYTE_ORDER_MARK: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** Reads UTF-8, or the UTF-16 that PowerShell writes, with LF as the line ending. `kind` names the file in errors. */
export function readTextFile(path: string, kind: string): string {
  const unreadable = (cause: string): Error => new Error(`Cannot read the ${kind} ${shortPath(path)}: ${cause}.`);
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw unreadable(codeOf(error) === 'ENOENT' ? 'it does not exist' : messageOf(error));
  }
  const decoder = new TextDecoder(BY_BYTE_ORDER_MARK[bytes.toString('hex', 0, 2)] ?? 'utf-8');
  const lines = decoder.decode(bytes).split(/\r\n?|\n/);
  const garbled = isUtf8(bytes) ? -1 : lines.findIndex((line) => line.includes('\uFFFD'));
  if (garbled >= 0) throw unreadable(`it is not UTF-8, from line ${garbled + 1} on. Save it as UTF-8`);
  return lines.join('\n');
}

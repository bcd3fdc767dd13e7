import { readFileSync } from 'node:fs';
import { codeOf, messageOf } from './errors.ts';
import { shortPath } from './paths.ts';

/** Reads UTF-8, or the UTF-16 that PowerShell writes. `kind` names the file in errors. */
export function readTextFile(path: string, kind: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'it does not exist' : messageOf(error);
    throw new Error(`Cannot read the ${kind} ${shortPath(path)}: ${cause}.`);
  }
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw new Error(`Cannot read the ${kind} ${shortPath(path)}: it is not UTF-8. Save it as UTF-8.`);
  }
}

import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { readTextFile, shortPath } from '../../common/index.ts';

export interface FileChange {
  /** The absolute path of the file. */
  path: string;
  /** The file's text when it was read, or undefined if it did not exist. */
  before: string | undefined;
  after: string;
}

/** Writes all files to temporary names and then renames them. Saves none if one has changed since it was read. */
export function saveFiles(changes: FileChange[]): void {
  const moves: [string, string][] = [];
  try {
    for (const { path, before, after } of changes) {
      const exists = existsSync(path);
      if ((exists ? readTextFile(path, 'file') : undefined) !== before)
        throw new Error(`${shortPath(path)} has changed meanwhile, so nothing is saved. Run this again.`);
      const place = exists ? realpathSync(path) : path;
      const draft = `${place}.${process.pid}.tmp`;
      const text = exists && readFileSync(place).includes('\r\n') ? after.replaceAll('\n', '\r\n') : after;
      mkdirSync(dirname(place), { recursive: true });
      moves.push([draft, place]);
      writeFileSync(draft, text, { mode: exists ? statSync(place).mode : undefined, flush: true });
    }
    for (const [draft, place] of moves) renameSync(draft, place);
  } finally {
    for (const [draft] of moves) rmSync(draft, { force: true });
  }
}

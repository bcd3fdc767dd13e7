import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

export interface Size {
  files: number;
  bytes: number;
}

/**
 * Whether a folder holds more than `limit`, not counting the paths that `isLeftOut` picks. Counting stops at the limit.
 */
export function exceeds(folder: string, limit: Size, isLeftOut: (path: string) => boolean): boolean {
  const size = { files: 0, bytes: 0 };
  const pending = [folder];
  for (const parent of pending) {
    for (const name of readdirSync(parent)) {
      const path = join(parent, name);
      const stats = !isLeftOut(path) && lstatSync(path, { throwIfNoEntry: false });
      if (!stats) continue;
      if (stats.isDirectory()) pending.push(path);
      size.bytes += stats.size;
      if (++size.files > limit.files || size.bytes > limit.bytes) return true;
    }
  }
  return false;
}

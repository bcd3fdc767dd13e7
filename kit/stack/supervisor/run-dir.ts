import { accessSync, constants, mkdtempSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const RUN_DIR_PREFIX = 'soundstage-';
const MEMORY = '/dev/shm';
const ROOM_NEEDED = 1024 ** 3;

/** Makes a folder for a run's data. It is in memory where there is room, so that no write waits for a disk. */
export function makeRunDir(): string {
  return mkdtempSync(join(!process.env.TMPDIR && hasRoomInMemory() ? MEMORY : tmpdir(), RUN_DIR_PREFIX));
}

/** The folders in which `makeRunDir` makes its folders. */
export function runDirParents(): string[] {
  return process.env.TMPDIR ? [tmpdir()] : [MEMORY, tmpdir()];
}

function hasRoomInMemory(): boolean {
  try {
    accessSync(MEMORY, constants.W_OK);
    const { bavail, bsize } = statfsSync(MEMORY);
    return bavail * bsize >= ROOM_NEEDED;
  } catch {
    // Only Linux has this folder.
    return false;
  }
}

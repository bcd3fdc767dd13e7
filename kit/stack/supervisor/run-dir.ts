import { accessSync, constants, mkdtempSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../common/index.ts';

export const RUN_DIR_PREFIX = 'soundstage-';
const MEMORY = '/dev/shm';
const ROOM_NEEDED = 1024 ** 3;

/** Makes a folder for a run's data. It is in memory where there is room, so that no write waits for a disk. */
export function makeRunDir(): string {
  // Only Linux has the folder in memory.
  const isInMemory = !process.env.TMPDIR && attempt(`looking at ${MEMORY}`, hasRoomInMemory);
  return mkdtempSync(join(isInMemory ? MEMORY : tmpdir(), RUN_DIR_PREFIX));
}

/** The folders in which `makeRunDir` makes its folders. */
export function runDirParents(): string[] {
  return process.env.TMPDIR ? [tmpdir()] : [MEMORY, tmpdir()];
}

function hasRoomInMemory(): boolean {
  accessSync(MEMORY, constants.W_OK);
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize >= ROOM_NEEDED;
}

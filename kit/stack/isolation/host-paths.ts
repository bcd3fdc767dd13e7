import { realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { codeOf } from '../../common/index.ts';

/** Whether `path` is `folder`, or lies in it. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

export function isInsideAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => isInside(path, folder));
}

/** The path without symbolic links, as far as it exists. Two mounts can reach one folder by different paths. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    // The path does not exist, or this user may not look at it, so its parent is tried.
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

/** The path's stats, or undefined if it does not exist or lies in a folder that this user may not enter. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/**
 * Whether the path is known not to exist. A path that this user may not look at counts as present, since the engine may
 * still find it.
 */
export function isAbsent(path: string): boolean {
  try {
    statSync(path);
    return false;
  } catch (error) {
    return codeOf(error) !== 'EACCES';
  }
}

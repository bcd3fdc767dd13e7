import { realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { attempt, codeOf } from '../../common/index.ts';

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
  // If the path does not exist, or this user may not look at it, its parent is tried.
  const real = attempt(`resolving ${path}`, () => realpathSync.native(path));
  return real ?? (dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path)));
}

/** The path's stats, or undefined if it does not exist or lies in a folder that this user may not enter. */
export function statOf(path: string): Stats | undefined {
  return attempt(`looking at ${path}`, () => statSync(path, { throwIfNoEntry: false }));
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

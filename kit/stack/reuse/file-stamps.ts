import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { attempt } from '../../common/index.ts';
import { realPathOf, statOf } from '../isolation/host-paths.ts';
import { mayHoldSources } from './source-paths.ts';

export const MOST_FILES = 200_000;
/** Beyond these sizes, a file that is written again with the same content counts as changed. */
const LARGEST_HASHED_FILE = 8 * 1024 ** 2;
const MOST_HASHED_BYTES = 256 * 1024 ** 2;
/** Each package manager rewrites one of these when it installs, and Prisma generates its client there. */
const IN_NODE_MODULES = ['.package-lock.json', '.modules.yaml', '.yarn-state.yml', '.yarn-integrity', '.prisma'];
/** `node_modules`, or the folder of a scope in it. */
const PACKAGES_FOLDER = /[\\/]node_modules([\\/]@[^\\/]+)?$/;

interface FileStamp {
  size: number;
  mode: number;
  /** The kernel sets this time at every write, so no tool can put it back. */
  changedAt: number;
  inode: number;
  hash?: string;
  /** Where a link to a folder leads. */
  target?: string;
}

export type FileStamps = Map<string, FileStamp>;

/** Stamps these files, and those in these folders that are not left out. Returns undefined if they are too many. */
export function stampFiles(
  paths: string[],
  isLeftOut: (path: string, isFolder: boolean) => boolean,
): FileStamps | undefined {
  const stamps: FileStamps = new Map();
  const queue = new Set(paths.map(realPathOf));
  for (const path of queue) {
    if (queue.size > MOST_FILES) return undefined;
    const stats = statOf(path);
    if (stats?.isFile())
      stamps.set(path, { size: stats.size, mode: stats.mode, changedAt: stats.ctimeMs, inode: stats.ino });
    if (!stats?.isDirectory()) continue;
    const isPackages = PACKAGES_FOLDER.test(path);
    for (const entry of attempt(`listing ${path}`, () => readdirSync(path, { withFileTypes: true })) ?? []) {
      const inner = path + sep + entry.name;
      if (isLeftOut(inner, entry.isDirectory())) continue;
      if (!entry.isSymbolicLink()) {
        if (!isPackages || IN_NODE_MODULES.includes(entry.name) || PACKAGES_FOLDER.test(inner)) queue.add(inner);
        continue;
      }
      // A link to a file is stamped under its own name, so that it counts when it leads elsewhere.
      const target = realPathOf(inner);
      if (statOf(target)?.isFile()) queue.add(inner);
      else if (mayHoldSources(target) && !isLeftOut(target, true) && !(isPackages && isInstalled(entry.name, target))) {
        queue.add(target);
        // The old and the new target may both count already, so the link counts too.
        stamps.set(inner, { size: 0, mode: 0, changedAt: 0, inode: 0, target });
      }
    }
  }
  return stamps;
}

/** A link in `node_modules` leads to a package that is installed, or to one that somebody is working on. */
function isInstalled(name: string, target: string): boolean {
  return target.includes(`${sep}node_modules${sep}`) || name === 'soundstage' || /^[.@]/.test(name);
}

/** Adds the hashes by which a file that is only written again is told from one that has changed. */
export function withHashes(stamps: FileStamps, earlier: FileStamps | undefined): FileStamps {
  let bytes = 0;
  for (const [path, stamp] of stamps) {
    if (stamp.target) continue;
    const known = earlier?.get(path);
    if (known?.hash && isUntouched(known, stamp)) stamp.hash = known.hash;
    else if (stamp.size <= LARGEST_HASHED_FILE && bytes < MOST_HASHED_BYTES) {
      bytes += stamp.size;
      stamp.hash = hashOf(path);
    }
  }
  return stamps;
}

/** The files that are new, gone or different. */
export function changedFiles(before: FileStamps, now: FileStamps): string[] {
  return writtenFiles(before, now).filter((path) => {
    const [old, present] = [before.get(path), now.get(path)];
    if (!old || !present) return true;
    return !old.hash || old.size !== present.size || old.mode !== present.mode || old.hash !== hashOf(path);
  });
}

/** The files that are new, gone or written, even with the same content. */
export function writtenFiles(before: FileStamps, now: FileStamps): string[] {
  return [...new Set([...now.keys(), ...before.keys()])].filter((path) => {
    const [old, present] = [before.get(path), now.get(path)];
    return !old || !present || !isUntouched(old, present);
  });
}

function isUntouched(one: FileStamp, other: FileStamp): boolean {
  if (one.target !== other.target) return false;
  return one.changedAt === other.changedAt && one.size === other.size && one.inode === other.inode;
}

function hashOf(path: string): string | undefined {
  return attempt(`reading ${path}`, () => createHash('sha256').update(readFileSync(path)).digest('base64'));
}

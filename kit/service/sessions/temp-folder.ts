import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import {
  identify,
  isRunning,
  killTree,
  listProcesses,
  newMark,
  type ProcessId,
  removePath,
  treeOf,
  withVariable,
} from '../../common/index.ts';

const PREFIX = 'soundstage_serve-';

/** What a server leaves outside its data folder, if it is killed. */
export interface TempFolder {
  dir: string;
  /** A variable that only its browsers have. */
  mark: string;
  server?: ProcessId;
}

/**
 * Removes what the last server has left, and makes this one's. It is not in the data folder, since the path of
 * Chromium's socket must be short.
 */
export async function claimTempFolder(db: Database): Promise<TempFolder> {
  const stored = db.prepare<[], string>(`SELECT value FROM server WHERE key = 'temp'`).pluck().get();
  const last: TempFolder | undefined = stored && JSON.parse(stored);
  // The data folder may be a copy of one that is in use.
  if (last && !(last.server && isRunning(last.server))) await clearTempFolder(last);
  const own = { dir: mkdtempSync(join(tmpdir(), PREFIX)), mark: newMark(), server: identify(process.pid) };
  db.prepare(`INSERT OR REPLACE INTO server VALUES ('temp', ?)`).run(JSON.stringify(own));
  return own;
}

/** A browser ends with its pipe to the server, unless it hangs. */
export async function clearTempFolder({ dir, mark }: TempFolder): Promise<void> {
  await killMarked(mark);
  if (basename(dir).startsWith(PREFIX)) removePath(dir);
}

/** Kills the processes that have this variable. Only Linux tells which those are. */
export async function killMarked(mark: string): Promise<void> {
  const [marked] = withVariable(listProcesses(), mark);
  if (marked) await killTree(treeOf(marked, mark));
}

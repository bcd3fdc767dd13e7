import { open } from 'node:fs/promises';
import Sqlite, { type Database } from 'better-sqlite3';

const PAGES_A_STEP = 100;
/** The two bytes of a database's header that are 2 in WAL mode, and otherwise 1. */
const JOURNAL_BYTES = [18, 20] as const;

/** A consistent copy in memory, which opens as one file. Requests wait for it, so it suits only a small database. */
export function bytesOfDatabase(source: Database): Buffer {
  return source.serialize().fill(1, ...JOURNAL_BYTES);
}

/** Writes a consistent copy that is one file, a few pages at a time. `path` must not exist. */
export async function copyDatabase(source: Database, path: string): Promise<void> {
  // It holds password hashes, and SQLite would make it readable to all.
  const file = await open(path, 'wx', 0o600);
  let isFlushing = false;
  const flushed = (): void => {
    isFlushing = false;
  };
  /** SQLite syncs once, at the end, and all requests wait for that. This leaves it little to do, and any error to find. */
  function progress(): number {
    if (!isFlushing) file.datasync().then(flushed, flushed);
    isFlushing = true;
    return PAGES_A_STEP;
  }
  await source.backup(path, { progress }).finally(() => file.close());
  const copy = new Sqlite(path);
  try {
    copy.pragma('journal_mode = DELETE');
  } finally {
    copy.close();
  }
}

import Sqlite, { type Database } from 'better-sqlite3';
import type { Db } from '../db/db.ts';

/** Reads from a backup, and leaves it as it is. Undefined if the file is gone or damaged, or lacks what is asked for. */
export function readStored<T>(path: string, read: (backup: Pick<Db, 'all'>) => T): T | undefined {
  let file: Database | undefined;
  try {
    const opened = new Sqlite(path, { readonly: true });
    file = opened;
    return read({ all: <Row>(sql: string, ...values: unknown[]) => opened.prepare(sql).all(...values) as Row[] });
  } catch (error) {
    if (error instanceof Sqlite.SqliteError) return undefined;
    throw error;
  } finally {
    file?.close();
  }
}

import Sqlite, { type Database } from 'better-sqlite3';
import type { Db } from './db.ts';
import { isSound } from './integrity.ts';
import { blamesTheFile } from './integrity-worker.js';
import { APPLICATION_ID, migrate, UnusableDatabase } from './migrate.ts';

const DEFINITIONS = 'SELECT sql FROM sqlite_schema ORDER BY name';
const COLUMNS = `
  SELECT part.type, part.name, field.name AS field FROM sqlite_schema AS part LEFT JOIN pragma_table_info(part.name) AS field
  WHERE part.name NOT LIKE 'sqlite%' ORDER BY part.name, field.cid`;

/** Checks and migrates a file that is to replace the live database, so that a bad one changes nothing. */
export async function prepareCandidate(db: Db, file: string): Promise<void> {
  withCandidate(file, (candidate) => {
    if (candidate.pragma('application_id', { simple: true }) === APPLICATION_ID) return;
    throw new UnusableDatabase('it is not a database of aInventory');
  });
  if (!(await isSound(file))) throw new UnusableDatabase('it is damaged');
  withCandidate(file, (candidate) => prepare(candidate, db));
}

function withCandidate(file: string, work: (candidate: Database) => void): void {
  const candidate = new Sqlite(file);
  try {
    work(candidate);
  } catch (error) {
    if (!blamesTheFile(error)) throw error;
    throw new UnusableDatabase(error.code === 'SQLITE_NOTADB' ? 'it is not a SQLite database' : 'it is damaged');
  } finally {
    candidate.close();
  }
}

function prepare(candidate: Database, live: Db): void {
  migrate(candidate);
  const agreeOn = (sql: string): boolean =>
    JSON.stringify(candidate.prepare(sql).all()) === JSON.stringify(live.all(sql));
  // The definitions are quicker to compare, but another program may have written the same tables in other words.
  if (!agreeOn(DEFINITIONS) && !agreeOn(COLUMNS))
    throw new UnusableDatabase('its tables are not those of its format version');
}

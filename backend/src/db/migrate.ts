import { readdirSync, readFileSync } from 'node:fs';
import { searchKey, sortKey } from '@ainventory/contract';
import type { Database } from 'better-sqlite3';

/** "aInv" in the file's header, which tells our databases from other SQLite files. */
export const APPLICATION_ID = 0x61496e76;

const folder = new URL('migrations/', import.meta.url);

/** Numbered SQL files. A released one is never edited: `user_version` says how many a database has had. */
const migrations = readdirSync(folder)
  .sort()
  .map((name) => readFileSync(new URL(name, folder), 'utf8'));

export class UnusableDatabase extends Error {}

/** Whether it is one of ours that `migrate` would change. */
export function isOutdated(database: Database): boolean {
  const version = database.pragma('user_version', { simple: true }) as number;
  return database.pragma('application_id', { simple: true }) === APPLICATION_ID && version < migrations.length;
}

/** Brings a new or older database to the current format. Refuses a foreign or newer one, untouched. */
export function migrate(database: Database): void {
  const version = database.pragma('user_version', { simple: true }) as number;
  const isEmpty = version === 0 && !database.prepare('SELECT 1 FROM sqlite_schema').get();
  if (!isEmpty && database.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
    throw new UnusableDatabase('it is not a database of aInventory');
  }
  if (version > migrations.length) {
    throw new UnusableDatabase(
      `it has format ${version}, and this aInventory reads up to ${migrations.length}. Upgrade aInventory first`,
    );
  }
  if (version === migrations.length) return;
  database.function('sort_key', { deterministic: true }, (text: string) => sortKey(text));
  database.function('search_key', { deterministic: true }, (text: string) => searchKey(text));
  database.transaction(() => {
    for (const sql of migrations.slice(version)) database.exec(sql);
    database.pragma(`application_id = ${APPLICATION_ID}`);
    database.pragma(`user_version = ${migrations.length}`);
  })();
}

import type { Db } from '../../db/db.ts';

/** The search triggers and the indexes that an import neither reads nor needs for uniqueness. */
const DEFERRABLE = `SELECT type, name, sql FROM sqlite_schema WHERE type = 'trigger' AND sql LIKE '%INTO item_search%'
  OR tbl_name = 'items' AND sql LIKE 'CREATE INDEX %' OR name = 'stock_by_location'`;

/**
 * Building indexes once is several times faster than keeping them up item by item, when a good part of the
 * catalogue is written. Call it in a transaction, so that no one sees the database without them.
 */
export function withIndexesDeferred(db: Db, itemsWritten: number, work: () => void): void {
  const { items } = db.get('SELECT count(*) AS items FROM items') as { items: number };
  const parts = itemsWritten * 10 > items ? db.all<{ type: string; name: string; sql: string }>(DEFERRABLE) : [];
  for (const { type, name } of parts) db.run(`DROP ${type} ${name}`);
  work();
  if (parts.length > 0) rebuildSearch(db);
  for (const { sql } of parts) db.run(sql);
}

/** With a large buffer, FTS5 writes a few long segments, and does not have to merge many short ones. */
function rebuildSearch(db: Db): void {
  const setBuffer = (megabytes: number): number =>
    db.run(`INSERT INTO item_search (item_search, rank) VALUES ('hashsize', ${megabytes * 1024 ** 2})`);
  setBuffer(32);
  db.run("INSERT INTO item_search (item_search) VALUES ('rebuild')");
  setBuffer(1);
}

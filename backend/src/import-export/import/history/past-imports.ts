import type { PastImport } from '@ainventory/contract';
import { type Db, now } from '../../../db/db.ts';
import { listCategories } from '../../../inventory/categories.ts';
import { readMeta } from '../../../inventory/revision.ts';

const MOST_LISTED = 20;

export function lastEntry(db: Db): number {
  return (db.get('SELECT coalesce(max(id), 0) AS id FROM audit') as { id: number }).id;
}

/** Runs `save`, and notes what it wrote, so that it can be undone. Call it in a transaction. */
export function recordImport(
  db: Db,
  { id, user, fileName, created, updated }: Pick<PastImport, 'id' | 'user' | 'fileName' | 'created' | 'updated'>,
  save: () => void,
): void {
  const [entry, { revision }] = [lastEntry(db), readMeta(db)];
  const known = new Set(listCategories(db).map((category) => category.id));
  save();
  db.run(
    `INSERT INTO imports (id, at, user_name, file_name, created, updated, first_entry, last_entry, first_revision,
       last_revision, new_categories) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [id, now(), user, fileName, created, updated],
    [entry + 1, lastEntry(db), revision + 1, readMeta(db).revision],
    JSON.stringify(listCategories(db).filter((category) => !known.has(category.id))),
  );
}

/** The latest ones, newest first. */
export function listImports(db: Db): PastImport[] {
  return db.all<PastImport>(
    `SELECT id, at, user_name AS user, file_name AS fileName, created, updated, undone_at AS undoneAt, undone_by AS undoneBy
     FROM imports ORDER BY seq DESC LIMIT ${MOST_LISTED}`,
  );
}

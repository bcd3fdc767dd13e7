import { randomUUID } from 'node:crypto';
import { type Location, nameKey, printedCode, splitPath } from '@ainventory/contract';
import type { Db } from '../db/db.ts';
import { nextRevision } from './revision.ts';

const SELECT = 'SELECT id, code, name, parent_id AS parentId, kind FROM locations';

export function findLocation(db: Db, id: string): Location | undefined {
  return db.get<Location>(`${SELECT} WHERE id = ?`, id);
}

export function findLocationByCode(db: Db, code: string): Location | undefined {
  return db.get<Location>(`${SELECT} WHERE code = ?`, code);
}

export function locationsChanged(db: Db, after: number, upTo: number): Location[] {
  return db.all<Location>(`${SELECT} WHERE revision > ? AND revision <= ?`, after, upTo);
}

export function saveLocation(db: Db, { id, name, parentId, kind }: Omit<Location, 'code'>): void {
  db.run(
    `INSERT INTO locations VALUES (@id, @code, @parentId, @name, @key, @kind, @revision)
     ON CONFLICT (id) DO UPDATE SET parent_id = @parentId, name = @name, name_key = @key, kind = @kind, revision = @revision`,
    { id, code: printedCode('location', id), parentId, name, key: nameKey(name), kind, revision: nextRevision(db) },
  );
}

function findChild(db: Db, parentId: string | null, name: string): Location | undefined {
  return db.get<Location>(`${SELECT} WHERE parent_id IS ? AND name_key = ?`, parentId, nameKey(name));
}

/** The location at a path such as `Lab / Drawer 3`, if it exists. */
export function findLocationAt(db: Db, path: string): Location | undefined {
  const [outermost = '', ...inner] = splitPath(path);
  return inner.reduce((parent, name) => parent && findChild(db, parent.id, name), findChild(db, null, outermost));
}

/** The id of the location at a path. Missing steps are made. */
export function locationAt(db: Db, path: string): string | null {
  return splitPath(path).reduce<string | null>((parentId, name) => {
    const known = findChild(db, parentId, name);
    if (known) return known.id;
    const id = randomUUID();
    saveLocation(db, { id, name, parentId, kind: 'place' });
    return id;
  }, null);
}

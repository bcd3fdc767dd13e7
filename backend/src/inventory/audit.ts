import { isDeepStrictEqual } from 'node:util';
import {
  type AuditEntry,
  type Late,
  type StockDetails,
  searchKey,
  toThousandths,
  type User,
} from '@ainventory/contract';
import { type Db, now } from '../db/db.ts';

export type Actor = Pick<User, 'id' | 'name'>;
export type Changes = AuditEntry['changes'];

export interface NewEntry extends StockDetails {
  action: string;
  actor: Actor;
  changes: Changes;
  operationId?: string;
  deviceId?: string;
  deviceAt?: string;
  revision?: number;
  itemId?: string;
  itemName?: string;
  locationId?: string | null;
  before?: number;
  after?: number;
  reverses?: number;
  late?: Late;
}

/** Call it in the transaction of the change that it records. */
export function recordEntry(db: Db, entry: NewEntry): void {
  const { actor, itemName, note, recipient, lot, serial, expiry } = entry;
  const { place, location, user, category, backup } = entry.changes;
  const words: unknown[] = [actor.name, itemName, note, recipient, lot, serial];
  for (const change of entry.operationId ? [place, location] : [place, location, user, category, backup]) {
    if (change) words.push(change.before, change.after);
  }
  const thousandths = (quantity: number | undefined): number | null =>
    quantity === undefined ? null : toThousandths(quantity);
  db.run(
    `INSERT INTO audit (at, action, user_id, user_name, operation_id, device_id, device_at, revision, item_id, item_name,
       location_id, quantity_before, quantity_after, changes, reverses, late, note, recipient, lot, serial, expiry, search_text)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [now(), entry.action, actor.id, actor.name],
    [entry.operationId, entry.deviceId, entry.deviceAt, entry.revision, entry.itemId, itemName, entry.locationId],
    [thousandths(entry.before), thousandths(entry.after), JSON.stringify(entry.changes), entry.reverses],
    JSON.stringify(entry.late),
    [note, recipient, lot, serial, expiry].map((text) => text || null),
    searchKey(words.filter(Boolean).join(' ')),
  );
  // The notes that the server gives its own operations, as in an import, are nothing that a person would scan.
  if (!entry.operationId) return;
  for (const term of [note, recipient, serial]) {
    if (term) db.run('INSERT OR IGNORE INTO audit_terms VALUES (?, last_insert_rowid())', searchKey(term));
  }
}

/** Records something that is no operation, such as a change of settings. Only admins see these. */
export function recordEvent(db: Db, actor: Actor, action: string, before: object = {}, after: object = {}): void {
  recordEntry(db, { actor, action, changes: changesBetween(before, after) });
}

export function changesBetween(before: object, after: object): Changes {
  const [old, next] = [before, after] as [Record<string, unknown>, Record<string, unknown>];
  const changes: Changes = {};
  function compare(field: string): void {
    const [was, is] = [old[field] ?? null, next[field] ?? null];
    if (was === is || (was !== null && isDeepStrictEqual(was, is))) return;
    changes[field] = { before: was, after: is };
  }
  for (const field in old) compare(field);
  for (const field in next) if (!(field in old)) compare(field);
  return changes;
}

import { type Draft, type ItemRecord, type OperationOf, Rejection } from '@ainventory/contract';
import type { Db } from '../db/db.ts';
import type { Sender } from './apply-operation.ts';

/**
 * A count replaces the quantity, so it would erase what others added, took or moved after its device
 * last saw the item. That is for a person to settle. Of two counts, the later simply wins.
 */
export function checkCount(db: Db, item: ItemRecord, count: Draft<OperationOf<'stock.count'>>, sender: Sender): void {
  if (count.seenRevision === undefined) return;
  const other = db.get<{ name: string; action: string }>(
    `SELECT user_name AS name, action FROM audit
     WHERE item_id IN (SELECT value FROM json_each(?)) AND revision > ? AND (user_id != ? OR device_id IS NOT ?)
       AND (action IN ('stock.adjust', 'stock.move', 'item.merge')
         OR action = 'item.create' AND quantity_after != quantity_before
         OR action = 'item.update' AND changes -> 'location' IS NOT NULL)
     ORDER BY id DESC LIMIT 1`,
    [idsOf(item), count.seenRevision, sender.actor.id, sender.deviceId],
  );
  if (!other) return;
  const deed =
    { 'item.merge': 'merged the item', 'item.update': 'moved the item' }[other.action] ?? 'changed the stock';
  throw new Rejection('conflict', `${other.name} ${deed} after this count of ${count.quantity} began.`);
}

/** Two people can both see a mistake and both undo it. Only the first counts, and none once a count has corrected it. */
export function checkReversal(db: Db, item: ItemRecord, entryId: number): void {
  const itemId = db.get<{ id: string }>('SELECT item_id AS id FROM audit WHERE id = ?', entryId)?.id;
  if (!itemId || ![item.id, ...item.aliases].includes(itemId)) {
    throw new Rejection('invalid', "The change to undo is not in this item's history.");
  }
  const earlier = db.get<{ name: string }>('SELECT user_name AS name FROM audit WHERE reverses = ?', entryId);
  if (earlier) throw new Rejection('conflict', `${earlier.name} has undone this change already.`);
  const counter = db.get<{ name: string }>(
    `SELECT user_name AS name FROM audit WHERE item_id IN (SELECT value FROM json_each(?)) AND id > ? AND action = 'stock.count'
       AND NOT EXISTS (SELECT 1 FROM audit AS undo WHERE undo.reverses = audit.id)`,
    [idsOf(item), entryId],
  );
  if (counter)
    throw new Rejection('conflict', `${counter.name} has counted the item since, so there is nothing to undo.`);
}

function idsOf(item: ItemRecord): string {
  return JSON.stringify([item.id, ...item.aliases]);
}

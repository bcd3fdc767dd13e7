import {
  type Booking,
  type ItemPart,
  type Moment,
  type Place,
  Rejection,
  type StockOperation,
  type StoredCheckpoint,
  sum,
} from '@ainventory/contract';
import type { StoredLedger } from '../inventory/stored-ledger.ts';
import type { OperationContext } from './apply-operation.ts';

/** The audit entry of a change that is being undone. */
export interface Undone {
  itemId: string;
  revision: number;
  place: Place;
  /** What it added to the item's total, and for a move, how much it moved. */
  difference: number;
  moved: number | null;
}

/** Two people can both see a mistake and both undo it. Only the first counts. */
export function findUndone(
  { db, sender }: OperationContext,
  item: ItemPart,
  undo: StockOperation,
  entryId: number,
): Undone {
  const entry = db.get<Undone>(
    `SELECT item_id AS itemId, revision, location_id AS place, (quantity_after - quantity_before) / 1000.0 AS difference,
       changes ->> '$.moved.after' AS moved
     FROM audit WHERE id = ?`,
    entryId,
  );
  const isMirrored = undo.type === 'stock.adjust' ? entry?.difference === -undo.delta : entry?.moved === undo.quantity;
  // After a restore, the number in a device's queue can be that of another change.
  if (!entry || ![item.id, ...item.aliases].includes(entry.itemId) || (sender.deviceId && !isMirrored))
    throw new Rejection('invalid', "The change to undo is not in this item's history.");
  const earlier = db.get<{ name: string }>('SELECT user_name AS name FROM audit WHERE reverses = ?', entryId);
  if (earlier) throw new Rejection('conflict', `${earlier.name} has undone this change already.`);
  return entry;
}

/**
 * An undo says that a change never happened, so it is booked at that change's moment. Once one of its places has
 * been counted, the mistake is corrected already. `legs` are the undo's places, each with what it adds there.
 */
export function bookUndo(
  undone: Undone,
  legs: [Place, number][],
  made: Moment,
  ledger: StoredLedger,
  booking: Booking,
): void {
  const original = ledger.entryOf(undone.place, undone.revision);
  const since = original?.moment ?? made;
  const refuseIfCounted = (checkpoints: StoredCheckpoint[]): void => {
    const count = checkpoints.find(
      ({ kind, moment }) =>
        kind === 'count' && moment.revision !== undone.revision && booking.order(made, moment) !== 'before',
    );
    if (count) throw new Rejection('conflict', `${count.by} has counted the item since, so there is nothing to undo.`);
  };
  for (const place of new Set([undone.place, ...legs.map(([at]) => at)]))
    refuseIfCounted(booking.surroundings(place, { ...since, duration: 0 }).later);

  for (const [place, amount] of legs) {
    if (original?.kind !== 'count') {
      const moment = ledger.entryOf(place, undone.revision) ? since : made;
      booking.move(place, amount, moment, legs.length > 1 ? 'move' : 'adjust');
    } else if (original.found !== null && place === undone.place && sum(amount, undone.difference) === 0) {
      booking.withdraw({ ...original, found: original.found });
    } else booking.move(place, amount, made);
  }
  refuseIfCounted(booking.includedBy);
}

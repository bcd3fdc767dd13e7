import {
  type ItemPart,
  isMeasure,
  isSameUnit,
  type Moment,
  Rejection,
  type StockOperation,
} from '@ainventory/contract';
import type { Db } from '../db/db.ts';
import type { OperationStep } from './store-item.ts';

/** A device that is online sends a change within this time, and has loaded what was stored before it. */
const ONLINE_MS = 60_000;

/** An entry of the audit log that changed an item's unit. */
interface UnitChange {
  id: number;
  at: string;
  revision: number;
  deviceId: string | null;
  oldUnit: string;
}

/** Refuses an amount that a device entered in another unit than the item has now: 480 m must not become 480 rolls. */
export function checkUnit(step: OperationStep, item: ItemPart, operation: StockOperation, made: Moment): void {
  const meant = step.timing?.unit ?? unitOnOlderDevice(step, item, operation, made);
  if (meant === undefined || isSameUnit(meant, item.unit)) return;
  // Pieces can be given a name, such as "boxes", which leaves their number as it is.
  if (meant === '' && !isMeasure(item.unit) && !wasRecountedInNewUnit(step.context.db, item)) return;
  throw new Rejection(
    'conflict',
    `This was entered in ${meant || 'pieces'}, and the item is now counted in ${item.unit || 'pieces'}. Enter it again in that unit.`,
  );
}

/**
 * An older app does not send the unit. This is the one that the item had before the first change of it that the device
 * may have missed, or undefined if it has missed none.
 */
function unitOnOlderDevice(
  step: OperationStep,
  item: ItemPart,
  operation: StockOperation,
  made: Moment,
): string | undefined {
  const { db, sender, time } = step.context;
  if (!sender.deviceId) return undefined;
  const seenRevision = operation.type === 'stock.count' ? operation.seenRevision : undefined;
  const hasSyncedSince = ({ id }: UnitChange): boolean =>
    db.get(
      'SELECT 1 FROM audit WHERE id > ? AND device_id = ? AND at < ? LIMIT 1',
      id,
      sender.deviceId,
      new Date(time.now - time.offset - ONLINE_MS).toISOString(),
    ) !== undefined;
  const isKnown = (change: UnitChange): boolean => {
    if (seenRevision !== undefined) return seenRevision >= change.revision;
    const isOnline = time.now - made.latest < ONLINE_MS;
    return (isOnline && made.latest - time.offset >= Date.parse(change.at)) || hasSyncedSince(change);
  };

  const changes = unitChanges(db, item);
  const lastKnown = changes.findLastIndex((change) => change.deviceId === sender.deviceId || isKnown(change));
  return changes[lastKnown + 1]?.oldUnit;
}

function wasRecountedInNewUnit(db: Db, item: ItemPart): boolean {
  const sql = `SELECT 1 FROM audit WHERE item_id = ? AND id > ? AND action = 'stock.count' AND quantity_before != quantity_after`;
  const change = unitChanges(db, item).at(-1);
  return change !== undefined && db.get(sql, item.id, change.id) !== undefined;
}

/** The oldest first. */
function unitChanges(db: Db, item: ItemPart): UnitChange[] {
  return db.all<UnitChange>(
    `SELECT id, at, revision, device_id AS deviceId, coalesce(changes ->> '$.unit.before', '') AS oldUnit
     FROM audit INDEXED BY unit_changes
     WHERE item_id = ? AND action = 'item.update' AND changes -> 'unit' IS NOT NULL ORDER BY id`,
    item.id,
  );
}

import { type AuditEntry, type Draft, type ItemRecord, sum } from '@ainventory/contract';

/** Returns the operation that undoes a change of stock. The log keeps both the change and its undo. */
export function reversalOf(entry: AuditEntry, item: ItemRecord): Draft | undefined {
  if (!entry.action.startsWith('stock.') || entry.reverses || entry.reversedBy || entry.late?.countedBy)
    return undefined;
  const { lot, serial, expiry, changes } = entry;
  const common = {
    itemId: item.id,
    reverses: entry.id,
    lot: lot ?? undefined,
    serial: serial ?? undefined,
    expiry: expiry ?? undefined,
  };
  if (entry.action === 'stock.move') {
    const from = changes.placeId?.after as string | null;
    return {
      type: 'stock.move',
      ...common,
      quantity: Number(changes.moved?.after),
      locationId: from,
      toLocationId: entry.locationId,
    };
  }
  const delta = sum(entry.before ?? 0, -(entry.after ?? 0));
  // The stock may have moved to another place since. The undo then takes it from there.
  const locationId = delta < 0 && item.stock.length === 1 ? undefined : entry.locationId;
  return delta === 0 ? undefined : { type: 'stock.adjust', ...common, delta, locationId };
}

/**
 * Returns whether a later count of one of the entry's places has corrected it, so that the server would refuse an undo.
 * A count that arrived late may have been made before the entry, so the server judges that case.
 */
export function isCountedSince(entry: AuditEntry, all: AuditEntry[]): boolean {
  const places = [entry.locationId, entry.changes.placeId?.after];
  return all
    .filter(({ id, itemId }) => id > entry.id && itemId === entry.itemId)
    .some(
      ({ action, locationId, reversedBy, late }) =>
        action === 'stock.count' && places.includes(locationId) && !reversedBy && !late,
    );
}

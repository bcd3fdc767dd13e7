import { type AuditEntry, type Draft, type ItemRecord, sum } from '@ainventory/contract';

/** The operation that undoes a change of stock. The log keeps both, so nothing is ever edited away. */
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
  // All of it may have moved to another place since. What is taken back then comes from there.
  const locationId = delta < 0 && item.stock.length === 1 ? undefined : entry.locationId;
  return delta === 0 ? undefined : { type: 'stock.adjust', ...common, delta, locationId };
}

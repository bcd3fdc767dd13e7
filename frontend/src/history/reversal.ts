import { type AuditEntry, type Catalog, type Draft, type ItemRecord, pathOf, sum } from '@ainventory/contract';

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
 * `all` is newest first. Where a late count may have been made before the entry, the server judges.
 */
export function isCountedSince(entry: AuditEntry, all: AuditEntry[], catalog: Catalog): boolean {
  const places = [entry.locationId, entry.changes.placeId?.after as string | null | undefined];
  for (const later of all.filter(({ id, itemId }) => id > entry.id && itemId === entry.itemId).reverse()) {
    const { action, locationId, changes, reversedBy } = later;
    // After a merge or a removal, the stock is counted in the place that it went to.
    if (action.startsWith('location.') && places.some((id) => id && pathOf(id, catalog) === changes.place?.before))
      places.push(locationId);
    if (action === 'stock.count' && places.includes(locationId) && !reversedBy && isMadeAfter(later, entry))
      return true;
  }
  return false;
}

/** An entry's `madeAt` can be up to this much too late if it has no `madeAfter`. */
const UNSTATED_DOUBT_MS = 60_000;

function isMadeAfter({ late }: AuditEntry, earlier: AuditEntry): boolean {
  if (!late) return true;
  if (!late.madeAt) return false;
  const earliest = late.madeAfter ? Date.parse(late.madeAfter) : Date.parse(late.madeAt) - UNSTATED_DOUBT_MS;
  return earliest > Date.parse(earlier.late?.madeAt ?? earlier.at);
}

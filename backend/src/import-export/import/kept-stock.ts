import { type ItemRecord, isMeasure, totalOf, unitKey } from '@ainventory/contract';
import { placeKey } from '../places.ts';
import { totalOfLots } from './cells.ts';
import type { Entry } from './entries.ts';
import { isNameWithAdditions } from './look-alikes.ts';
import { quoted, RowProblem } from './problems.ts';

/**
 * What a row without the item's id says about a stored item. Stock in another place is more of the item, and no move.
 * Another spelling of its unit is no change, and neither is its name without the variant that an import added.
 */
export function aboutStored(entry: Entry, item: ItemRecord): Entry {
  if (entry.id === item.id || (entry.id && entry.exported)) return entry;
  const hasPlacedStock = item.locationId !== null && item.stock.some((line) => line.locationId === item.locationId);
  const isMoreStock = hasPlacedStock && !entry.isAllStock && entry.lots.length > 0;
  const isSameUnit = entry.unit !== undefined && unitKey(entry.unit) === unitKey(item.unit);
  return {
    ...entry,
    name: isNameWithAdditions(item.name, entry) ? undefined : entry.name,
    location: isMoreStock ? undefined : entry.location,
    unit: isSameUnit ? undefined : entry.unit,
  };
}

/**
 * Refuses a new unit while an amount in the old one would stay, since 30 m would become 30 cm.
 * `isCounted` says that the entry's quantities replace the stored ones.
 */
export function checkNewUnit(
  unit: string | undefined,
  entry: Entry,
  item: ItemRecord,
  isCounted: boolean,
  pathOf: (locationId: string | null) => string,
): void {
  if (!unit || unitKey(unit) === unitKey(item.unit)) return;
  const { lots } = entry;
  const total = totalOf(item);
  // Giving a unit to stock that had none only names it, unless the row shows that it measures something else.
  if (!item.unit && !(isMeasure(unit) && lots.length > 0 && totalOfLots(lots) !== total)) return;

  const named = new Set(lots.map(({ path }) => placeKey(path)));
  const isTotal = entry.isAllStock || (item.stock.length === 1 && named.has(''));
  const isReplaced =
    isCounted &&
    lots.length > 0 &&
    (isTotal || item.stock.every((line) => named.has(placeKey(pathOf(line.locationId)))));
  const change = `The unit of ${quoted(item.name)} would change from ${item.unit ? quoted(item.unit) : 'none'} to ${quoted(unit)}`;
  const asBefore = item.unit ? `Give the row in ${quoted(item.unit)}` : 'Leave the unit out';
  if (total > 0 && !isReplaced) {
    throw new RowProblem(
      `${change}, while its stock of ${total} is kept. ${asBefore}, or give all of its stock and overwrite quantities.`,
    );
  }
  if (item.unit && item.minimum && entry.minimum === undefined) {
    throw new RowProblem(
      `${change}, while its minimum of ${item.minimum} is kept. ${asBefore}, or give a new minimum.`,
    );
  }
}

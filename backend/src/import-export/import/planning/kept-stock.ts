import { type ItemRecord, isSameUnit, totalOf, unitKey } from '@ainventory/contract';
import { quoted, RowProblem } from '../problems.ts';
import type { Entry } from '../reading/entries.ts';
import { isNameWithAdditions } from './look-alikes.ts';

/**
 * Removes from a row the values that only seem to change the stored item: a place that holds further stock, another
 * spelling of its unit, and its name without the variant that an import added. A row with the item's id stays as it is.
 */
export function withoutSeemingChanges(entry: Entry, item: ItemRecord): Entry {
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

/** What a row that gives an item a new unit says about its amounts. */
export interface NewAmounts {
  /** The row has all of the stock, and it replaces what is stored. */
  replacesStock: boolean;
  /** The row has all of the stock, with the numbers that are stored. */
  repeatsStock: boolean;
  replacesMinimum: boolean;
}

/**
 * Refuses a new unit while an amount in the old one would stay, since 30 m would become 30 cm, or 500 pieces 500 rolls.
 */
export function checkNewUnit(item: ItemRecord, unit: string | undefined, amounts: NewAmounts): void {
  if (!unit || isSameUnit(unit, item.unit)) return;
  const total = totalOf(item);
  // A row that has the same numbers only names the unit of stock that had none.
  if (!item.unit && (amounts.repeatsStock || total === 0)) return;

  const change = `The unit of ${quoted(item.name)} would change from ${item.unit ? quoted(item.unit) : 'none'} to ${quoted(unit)}`;
  const asBefore = item.unit ? `Give the row in ${quoted(item.unit)}` : 'Leave the unit out';
  if (total > 0 && !amounts.replacesStock) {
    throw new RowProblem(
      `${change}, while its stock of ${total} is kept. ${asBefore}, or give all of its stock and overwrite quantities.`,
    );
  }
  if (item.minimum && !amounts.replacesMinimum) {
    throw new RowProblem(
      `${change}, while its minimum of ${item.minimum} is kept. ${asBefore}, or give a new minimum.`,
    );
  }
}

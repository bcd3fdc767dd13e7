import { sum } from '@ainventory/contract';
import { type Lot, totalOfLots } from '../reading/cells.ts';
import type { Entry } from '../reading/entries.ts';

/** An amount to count. A place that holds stock is given by its id too, because two places can have the same path. */
export interface Count extends Lot {
  locationId?: string | null;
}

interface Outcome {
  counts: Count[];
  total: number;
  problem?: string;
}

/** The counts that bring the `held` stock to what the entry says. Those that lower it come first. */
export function countsFor(entry: Entry, held: Count[], usualPlace: string, keyOf: (path: string) => string): Outcome {
  const total = totalOfLots(held);
  let { lots } = entry;
  const [only] = lots;
  if (only && isTotal(entry) && !(entry.isAllStock && held.length > 1)) {
    if (only.quantity === total) return { counts: [], total };
    if (held.length > 1) {
      return {
        counts: [],
        total,
        problem: `The stock is in ${held.length} places. Say which one the quantity is for.`,
      };
    }
    lots = [{ ...only, path: held[0]?.path ?? usualPlace }];
  }
  return only ? countsToReach(lots, held, entry.isAllStock, keyOf) : { counts: [], total };
}

/** Whether the entry gives an amount for all of the `held` stock. */
export function coversAllStock(entry: Entry, held: Count[], keyOf: (path: string) => string): boolean {
  const named = new Set(entry.lots.map(({ path }) => keyOf(path)));
  return named.size > 0 && (entry.isAllStock || isTotal(entry) || held.every(({ path }) => named.has(keyOf(path))));
}

/** A quantity with no place is the item's total. */
function isTotal({ lots, location }: Entry): boolean {
  return lots.length === 1 && !lots[0]?.path && !location;
}

/**
 * The counts that turn the `held` stock into `lots`. With `isAllStock`, the places that `lots` does not name are
 * emptied.
 */
export function countsToReach(
  lots: Lot[],
  held: Count[],
  isAllStock: boolean,
  keyOf: (path: string) => string,
): Outcome {
  const places = new Map<string, { wanted?: Lot; lines: Count[] }>();
  for (const wanted of lots) places.set(keyOf(wanted.path), { wanted, lines: [] });
  for (const line of held) {
    const place = places.get(keyOf(line.path));
    if (place) place.lines.push(line);
    else if (isAllStock) places.set(keyOf(line.path), { lines: [line] });
  }

  const steps = [...places.values()].flatMap(({ wanted, lines }) => {
    const quantity = wanted?.quantity ?? 0;
    if (quantity === totalOfLots(lines)) return [];
    const [first = { path: wanted?.path ?? '', quantity: 0 }, ...others] = lines;
    return [first, ...others].map((line) => {
      const count = { ...line, quantity: line === first ? quantity : 0 };
      return { count, delta: sum(count.quantity, -line.quantity) };
    });
  });
  return {
    counts: steps.sort((a, b) => a.delta - b.delta).map(({ count }) => count),
    total: steps.reduce((after, { delta }) => sum(after, delta), totalOfLots(held)),
  };
}

import type { ImportField, ImportReport } from '@ainventory/contract';
import { BASELINE_FIELDS, type Baseline, digestOf, placeDigest, readBaseline } from '../../baseline.ts';
import { EXPORT_COLUMNS } from '../../export-items.ts';
import type { Group } from '../planning/match.ts';
import { RowProblem } from '../problems.ts';
import { type Lot, totalOfLots } from '../reading/cells.ts';
import type { Entry } from '../reading/entries.ts';

/**
 * A row of an export, with what it held when the export was made. The baseline is undefined if its cell is gone or
 * damaged.
 */
export interface ExportRow {
  entry: Entry;
  baseline: Baseline | undefined;
}

/** The fields that the file has a column for. A cell can only be cleared in one of these. */
export type Columns = Set<ImportField | null>;

/** A baseline that has slipped into another item's row, as by sorting only some of the columns, is not used. */
export function exportRowOf(entry: Entry): ExportRow {
  const baseline = readBaseline(entry.exported?.baseline);
  return { entry, baseline: baseline?.itemId === entry.id ? baseline : undefined };
}

/**
 * Where the ID column was deleted, the baselines still say which item each row is. An emptied ID asks for a new item,
 * unless the row has the name and codes that it was exported with, and no other row stands for the original.
 */
export function fillInIds(entries: Entry[], hasIdColumn: boolean): void {
  const taken = new Set(entries.map(({ id }) => id));
  for (const entry of entries) {
    const baseline = entry.id ? undefined : readBaseline(entry.exported?.baseline);
    if (!baseline || (hasIdColumn && (taken.has(baseline.itemId) || !hasSameIdentity(entry, baseline)))) continue;
    entry.id = baseline.itemId;
    taken.add(entry.id);
  }
}

function hasSameIdentity(entry: Entry, baseline: Baseline): boolean {
  const hasSameBarcodes = entry.barcodes.map(digestOf).join() === baseline.barcodes.join();
  return hasSameBarcodes && isUnedited(entry, baseline, 'name') && isUnedited(entry, baseline, 'partNumber');
}

function isUnedited(entry: Entry, { fields }: Baseline, field: 'name' | 'partNumber'): boolean {
  return fields[BASELINE_FIELDS.indexOf(field)] === digestOf(entry[field] ?? '');
}

/** Whether the titles are those of an export, although too few of its columns are left to recognise it by. */
export function isPartOfExport(columns: ImportReport['columns']): boolean {
  return (
    columns.some(({ field }) => field === 'id') &&
    columns.every(({ field, title }) => !field || title === EXPORT_COLUMNS[field].title)
  );
}

/**
 * A row that was copied, renamed and left without an ID is a new item, however much it has in common with the original.
 */
export function splitOffCopies(group: Group): Group[] {
  const isCopy = (entry: Entry): boolean => {
    const baseline = entry.id ? undefined : readBaseline(entry.exported?.baseline);
    return baseline !== undefined && baseline.itemId === group.itemId && !isUnedited(entry, baseline, 'name');
  };
  const copies = group.entries.filter(isCopy);
  if (copies.length === 0) return [group];
  const [first, ...others] = group.entries.filter((entry) => !copies.includes(entry));
  return [
    ...(first ? [{ ...group, entries: [first, ...others] } satisfies Group] : []),
    ...copies.map((copy): Group => ({ entries: [copy] })),
  ];
}

export function byPlace(lots: Lot[], keyOf: (path: string) => string): Map<string, Lot> {
  const places = new Map<string, Lot>();
  for (const lot of lots) {
    const earlier = places.get(keyOf(lot.path));
    places.set(keyOf(lot.path), earlier ? { ...earlier, quantity: totalOfLots([earlier, lot]) } : lot);
  }
  return places;
}

export function isAsExported(lots: Lot[], { stock }: Baseline): boolean {
  const places = [...byPlace(lots, placeDigest)].filter(([, { quantity }]) => quantity > 0);
  return places.length === stock.size && places.every(([place, { quantity }]) => stock.get(place) === quantity);
}

export function exportedTotal({ stock }: Baseline): number {
  return totalOfLots([...stock.values()].map((quantity) => ({ path: '', quantity })));
}

/** The row's list of places, unless only its Quantity was edited. Throws if the two cells contradict each other. */
export function listThatCounts({ exported }: Entry, baseline: Baseline | undefined): Lot[] | undefined {
  const { quantity, stock } = exported ?? {};
  if (!stock || quantity === undefined || quantity === totalOfLots(stock)) return stock;
  if (baseline && quantity === exportedTotal(baseline)) return stock;
  if (baseline && stock.length === 1 && isAsExported(stock, baseline)) return undefined;
  throw new RowProblem(
    `The quantity is ${quantity}, but the stock by place adds up to ${totalOfLots(stock)}. Correct the amount of each place in "Stock by place".`,
  );
}

/**
 * Takes a row's stock from Quantity if only that was edited. It is for rows that do not match a stored item by their
 * ID.
 */
export function withEditedLots(entry: Entry): Entry {
  const { baseline, quantity = 0, stock } = entry.exported ?? {};
  if (!baseline || !stock || listThatCounts(entry, readBaseline(baseline))) return entry;
  return { ...entry, lots: stock.map(({ path }) => ({ path, quantity })) };
}

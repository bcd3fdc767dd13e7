import { newItem, sum, unitKey } from '@ainventory/contract';
import { placeKey } from '../../places.ts';
import { type Messages, quoted, RowProblem } from '../problems.ts';
import { type Lot, valid } from '../reading/cells.ts';
import { thingKey, variantLines } from '../reading/details.ts';
import type { Entry } from '../reading/entries.ts';
import type { Source } from '../reading/sources.ts';
import { withAdditions } from './look-alikes.ts';
import type { Group } from './match.ts';

/** Rows that differ in one of these cannot be the same item. */
const DEFINING = { name: 'name', partNumber: 'part number', unit: 'unit' } as const;

/** Makes one entry of an item's rows, with one lot for each place. */
export function combine(group: Group, source: Source, warnings: Messages): Entry {
  const { entries } = group;
  const [first, ...others] = entries;
  if (others.length === 0 && first.lots.length < 2) return withVariantAndName(first, group);

  const whole: Entry = { ...first, barcodes: entries.flatMap((entry) => entry.barcodes) };
  for (const entry of others) addFields(whole, entry, warnings);
  const descriptions = new Set(entries.flatMap(({ description }) => description ?? []));
  if (descriptions.size > 0) whole.description = asDescription([...descriptions]);

  const lots = new Map<string, Lot & { row: number }>();
  for (const { row, lots: ofRow } of entries) {
    for (const { path, quantity } of ofRow) {
      const earlier = lots.get(placeKey(path));
      if (earlier && earlier.row !== row && !source.hasLots) {
        throw new RowProblem(
          `Row ${earlier.row} has the same item in the same place. Add the two up in one row, or remove one.`,
          row,
        );
      }
      lots.set(placeKey(path), { path, row, ...earlier, quantity: sum(quantity, earlier?.quantity ?? 0) });
    }
  }
  return withVariantAndName({ ...whole, lots: [...lots.values()] }, group);
}

/**
 * Adds the row's variant to its description, and gives a new item its full name. A stored item keeps its name and
 * description if the row has none.
 */
function withVariantAndName(entry: Entry, { itemId, additions }: Group): Entry {
  const lines = variantLines(entry.details);
  if (lines.length === 0 && !additions && !entry.standInName) return entry;
  const { description } = entry;
  const name = entry.name ?? entry.standInName;
  return {
    ...entry,
    name: itemId ? entry.name : name && withAdditions(name, additions),
    description:
      description || (!itemId && lines.length > 0) ? asDescription([description ?? [], lines].flat()) : description,
  };
}

function asDescription(lines: string[]): string {
  const text = lines.join('\n');
  return valid(newItem.shape.description, text, text) ?? '';
}

function addFields(whole: Entry, entry: Entry, warnings: Messages): void {
  for (const field of Object.keys(DEFINING) as (keyof typeof DEFINING)[]) {
    const [kept, given] = [whole[field], entry[field]];
    const keyOf = field === 'unit' ? unitKey : thingKey;
    if (kept && given && keyOf(kept) !== keyOf(given)) {
      throw new RowProblem(
        `Row ${whole.row} is the same item, but has the ${DEFINING[field]} ${quoted(kept)}, not ${quoted(given)}. Make them agree, or give each its own barcode and ID.`,
        entry.row,
      );
    }
    if (kept && given && kept !== given && field !== 'unit') {
      warnings.add(entry.row, `Row ${whole.row} is taken for the same item, and its spelling ${quoted(kept)} is used.`);
    }
    whole[field] ??= given;
  }
  whole.minimum ??= entry.minimum;
  if (entry.minimum !== undefined && entry.minimum !== whole.minimum) {
    warnings.add(entry.row, `Row ${whole.row} is the same item, and differs in "minimum". The first is used.`);
  }
  // Stock that one of the rows has in use must not be hidden.
  if (whole.archived !== false) whole.archived = entry.archived ?? whole.archived;
  whole.otherPartNumbers ??= entry.otherPartNumbers;
  whole.category ??= entry.category;
  whole.location ??= entry.location;
}

import { barcodeKey, type ImportOptions } from '@ainventory/contract';
import type { Db } from '../../../db/db.ts';
import { barcodeOwnerId, presentIdOf } from '../../../inventory/items.ts';
import { type Findings, quoted } from '../problems.ts';
import { thingKey } from '../reading/details.ts';
import type { Entry } from '../reading/entries.ts';
import { OWN_EXPORT, type Source } from '../reading/sources.ts';
import { addVariantsToNames, divideLookAlikes } from './look-alikes.ts';
import { matchAssets, matchLoosely, storedItems } from './loose-match.ts';

/** The rows of one item, and the stored item that they mean. */
export interface Group {
  entries: [Entry, ...Entry[]];
  itemId?: string;
  /** The values that set it apart from other rows with its name. They are added to the name of a new item. */
  additions?: string[];
  /** Other rows have the same name and codes, and differ in these columns. A field or a heading is undefined here. */
  dividedBy?: (number | undefined)[];
}

/**
 * Finds the item of each row: by id, then barcode, part number and name. Each way is tried for the whole
 * file before the next, so that a loose match never takes an item that another row names exactly.
 */
export function matchEntries(
  db: Db,
  entries: Entry[],
  source: Source,
  findings: Findings,
  sameName?: ImportOptions['sameName'],
): Group[] {
  const alike = new Map<string, Group>();
  for (const entry of entries) {
    const itemId = exactMatch(db, entry);
    const key = itemId ? `item ${itemId}` : identityOf(entry, source);
    const group = alike.get(key);
    if (group) group.entries.push(entry);
    else alike.set(key, { entries: [entry], itemId });
  }
  const groups = [...alike.values()].flatMap((group) => divideLookAlikes(group, sameName, findings));
  addVariantsToNames(groups);

  const open = groups.filter(({ itemId }) => !itemId);
  const free = open.length > 0 ? storedItems(db).filter(({ id }) => !alike.has(`item ${id}`)) : [];
  const problems = (source.hasAssets ? matchAssets : matchLoosely)(open, free, sameName);
  if (sameName !== 'separate') findMergedAway(db, open, problems);
  for (const [{ entries }, problem] of problems) findings.errors.add(entries[0].row, problem);
  return groups.filter((group) => !problems.has(group));
}

/** A row of an item that was merged into another would bring it back, and its stock would count twice. */
function findMergedAway(db: Db, groups: Group[], problems: Map<Group, string>): void {
  const rows = db.all<{ part: string; name: string }>(
    'SELECT other_part_numbers.part_number AS part, name FROM other_part_numbers JOIN items ON items.id = item_id',
  );
  const survivors = new Map(rows.map(({ part, name }) => [thingKey(part), name]));
  for (const group of survivors.size > 0 ? groups : []) {
    const { partNumber = '' } = group.entries[0];
    const survivor = survivors.get(thingKey(partNumber));
    if (group.itemId || survivor === undefined) continue;
    problems.set(
      group,
      `The item with the part number ${quoted(partNumber)} was merged into ${quoted(survivor)}. Remove the row, or add its quantity to that item's row. For a new item, send sameName=separate.`,
    );
  }
}

function exactMatch(db: Db, { id, barcodes }: Entry): string | undefined {
  const found = id === undefined ? undefined : presentIdOf(db, id);
  return found ?? barcodes.map((barcode) => barcodeOwnerId(db, barcodeKey(barcode))).find(Boolean);
}

/** Rows with the same identity are one item, unless their other cells tell them apart. */
function identityOf({ row, id, barcodes: [barcode], name = '', partNumber = '' }: Entry, source: Source): string {
  if (id && source === OWN_EXPORT) return `id ${id}`;
  if (barcode) return `barcode ${barcodeKey(barcode)}`;
  return name || partNumber ? `name ${thingKey(partNumber)}\n${thingKey(name)}` : `row ${row}`;
}

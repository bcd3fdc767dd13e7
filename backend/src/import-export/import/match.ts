import { barcodeKey, type ImportOptions, nameKey, unitKey } from '@ainventory/contract';
import type { Db } from '../../db/db.ts';
import { presentIdOf } from '../../inventory/items.ts';
import { detailAt, thingKey, variantLines } from './details.ts';
import type { Entry } from './entries.ts';
import {
  addVariantsToNames,
  divideLookAlikes,
  furtherValues,
  isNameWithAdditions,
  SAY_WHICH,
  variantValues,
  withAdditions,
} from './look-alikes.ts';
import { type Findings, quoted } from './problems.ts';
import { OWN_EXPORT, type Source } from './sources.ts';

/** With more stored items than this under one key, a row is not held against each. */
const MOST_CANDIDATES = 200;

/** The rows of one item, and the stored item that they mean. */
export interface Group {
  entries: [Entry, ...Entry[]];
  itemId?: string;
  /** What tells it from others of its name in the file. A new item has it added to its name. */
  additions?: string[];
  /** Other rows have the same name and codes, and differ in these columns. A field or a heading is undefined here. */
  dividedBy?: (number | undefined)[];
}

/** What the looser matches go by. The name and the part number are keys. */
interface Traits {
  name: string;
  part: string;
  hasBarcode: boolean;
  category: string;
  description: string;
  unit: string;
}

interface Stored extends Traits {
  id: string;
  shownName: string;
  archived: number;
}

/** One way to match. A group matches the items whose key is among its keys. */
interface Rule {
  by: string;
  keyOf(item: Stored): string;
  /** `extendedNames` are those that some stored item has with an addition. */
  keysOf(row: Traits, group: Group, extendedNames: Set<string | undefined>): string[];
  /** A further condition on an item that has the key. */
  fits?(item: Stored, entry: Entry): boolean;
}

const codeOf = ({ part, hasBarcode }: Traits): string => `${part || hasBarcode}`;
const detailsOf = ({ category, unit, description }: Traits): string =>
  `${nameKey(category)}\n${unitKey(unit)}\n${nameKey(description)}`;

/** Of `Shirt (S, red)`, the keys of `Shirt (S` and of `Shirt`. */
function withFirstAddition({ shownName }: Stored): RegExpExecArray | null {
  return shownName.endsWith(')') ? /^(.*) \([^(]*?(?=, |\)$)/.exec(nameKey(shownName)) : null;
}

const RULES: Rule[] = [
  // Rows that only their details tell apart find their own items again.
  {
    by: 'all of its details',
    keyOf: (item) => `${codeOf(item)}\n${item.name}\n${detailsOf(item)}`,
    keysOf: (row, { entries: [{ name = '' }], additions }) =>
      additions ? [`${row.part || false}\n${thingKey(withAdditions(name, additions))}\n${detailsOf(row)}`] : [],
  },
  {
    by: 'name and variant',
    keyOf: (item) => `${item.part}\n${withFirstAddition(item)?.[0]}`,
    keysOf: ({ part }, { entries: [entry] }, extendedNames) => {
      const name = nameKey(entry.name ?? '');
      const values = extendedNames.has(name) ? furtherValues(entry) : [];
      return values.map((value) => `${part}\n${name} (${value.split(', ')[0]}`);
    },
    fits: (item, entry) =>
      isNameWithAdditions(item.shownName, entry) && !(item.hasBarcode && entry.barcodes.length > 0),
  },
  {
    by: 'name and part number',
    keyOf: (item) => `${codeOf(item)}\n${item.name}`,
    keysOf: ({ name, part }) => [`${part || false}\n${name}`],
  },
  { by: 'part number', keyOf: ({ part }) => part, keysOf: ({ part }) => (part ? [part] : []) },
  {
    by: 'name and a further part number',
    keyOf: ({ part, name }) => `${part}\n${name}`,
    keysOf: ({ name }, { entries: [{ details }] }) =>
      (details?.columns ?? [])
        .map(({ kind, column }) => (kind === 'number' ? thingKey(detailAt(details, column)) : ''))
        .flatMap((part) => (part ? `${part}\n${name}` : [])),
  },
  // A name alone does not make one item of two that have different part numbers or barcodes.
  {
    by: 'name',
    keyOf: ({ name, part, hasBarcode }) => `${Boolean(part)} ${hasBarcode} ${name}`,
    keysOf: ({ name, part, hasBarcode }) =>
      (part ? [false] : [false, true]).flatMap((withPart) =>
        (hasBarcode ? [false] : [false, true]).map((withBarcode) => `${withPart} ${withBarcode} ${name}`),
      ),
  },
];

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
  let free = open.length > 0 ? storedItems(db).filter(({ id }) => !alike.has(`item ${id}`)) : [];
  // An item with another tag is another asset, however alike the two are.
  if (source.hasAssets) free = free.filter(({ hasBarcode }) => !hasBarcode);
  const problems = free.length > 0 ? matchLoosely(open, free, sameName) : new Map<Group, string>();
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
  return found ?? barcodes.map((barcode) => ownerOf(db, barcodeKey(barcode))).find(Boolean);
}

export function ownerOf(db: Db, key: string): string | undefined {
  return db.get<{ id: string }>('SELECT item_id AS id FROM barcodes WHERE key = ?', key)?.id;
}

/** Rows with the same identity are one item, unless their other cells tell them apart. */
function identityOf({ row, id, barcodes: [barcode], name = '', partNumber = '' }: Entry, source: Source): string {
  if (id && source === OWN_EXPORT) return `id ${id}`;
  if (barcode) return `barcode ${barcodeKey(barcode)}`;
  return name || partNumber ? `name ${thingKey(partNumber)}\n${thingKey(name)}` : `row ${row}`;
}

function storedItems(db: Db): Stored[] {
  const items = db.all<Stored>(
    `SELECT items.id, items.name AS shownName, part_number AS part, description, unit, archived,
       coalesce(categories.name, '') AS category, EXISTS (SELECT 1 FROM barcodes WHERE item_id = items.id) AS hasBarcode
     FROM items LEFT JOIN categories ON categories.id = category_id`,
  );
  for (const item of items) {
    Object.assign(item, { name: thingKey(item.shownName), part: thingKey(item.part), hasBarcode: !!item.hasBarcode });
  }
  return items;
}

/** Gives each group the one item that fits, an archived one only if no other does. Returns why some get no answer. */
function matchLoosely(groups: Group[], items: Stored[], sameName: ImportOptions['sameName']): Map<Group, string> {
  const problems = new Map<Group, string>();
  const doubts = new Map<Group, { item: Stored; difference: string }[]>();
  const taken = new Set<Stored>();
  const extendedNames = new Set(items.map((item) => withFirstAddition(item)?.[1]));
  let open = groups.map((group) => ({ group, row: traitsOf(group.entries[0]) }));
  for (const rule of RULES) {
    const keyed = open.map(({ group, row }) => ({ group, row, keys: rule.keysOf(row, group, extendedNames) }));
    const buckets = new Map(keyed.flatMap(({ keys }) => keys.map((key): [string, Stored[]] => [key, []])));
    if (buckets.size === 0) continue;
    for (const item of items) if (!taken.has(item)) buckets.get(rule.keyOf(item))?.push(item);

    for (const { group, row, keys } of keyed) {
      const [entry] = group.entries;
      const isCrowded = keys.some((key) => (buckets.get(key)?.length ?? 0) > MOST_CANDIDATES);
      const candidates = isCrowded ? [] : [...new Set(keys)].flatMap((key) => buckets.get(key) ?? []);
      const fitting = candidates.filter((item) => {
        if (taken.has(item) || rule.fits?.(item, entry) === false) return false;
        if (sameName === 'one' || rule === RULES[0]) return true;
        if (isOtherVariant(item, entry)) {
          group.additions ??= variantValues(entry);
          return false;
        }
        const difference = differenceOf(item, row, group, Boolean(rule.fits));
        if (difference) doubts.set(group, [...(doubts.get(group) ?? []), { item, difference }]);
        return !difference;
      });
      const inUse = fitting.filter(({ archived }) => !archived);
      const [item, other] = inUse.length > 0 ? inUse : fitting;
      if (other || isCrowded) {
        const shown = quoted((rule.by.includes('part') ? entry.partNumber : undefined) ?? entry.name ?? '');
        const by = rule === RULES[0] ? 'name' : rule.by;
        problems.set(
          group,
          `Several items match ${shown} by ${by}. Merge them, or add the barcode or ID of the one that is meant.`,
        );
      } else if (item) {
        group.itemId = item.id;
        taken.add(item);
      }
    }
    open = open.filter(({ group }) => !group.itemId && !problems.has(group));
  }

  for (const { group } of sameName ? [] : open) {
    const doubt = doubts.get(group)?.find(({ item }) => !taken.has(item));
    if (!doubt) continue;
    problems.set(
      group,
      `The stored item ${quoted(doubt.item.shownName)} may be another thing: ${doubt.difference}. Give the row its own name, or the item's barcode or ID, ${SAY_WHICH}.`,
    );
  }
  return problems;
}

function traitsOf(entry: Entry): Traits {
  const { name = '', partNumber = '', barcodes, category = '', unit = '' } = entry;
  const description = [entry.description ?? [], variantLines(entry.details)].flat().join('\n');
  return {
    name: thingKey(name),
    part: thingKey(partNumber),
    hasBarcode: barcodes.length > 0,
    category,
    description,
    unit,
  };
}

/** Whether the item's description has a line such as `Size: S` that the row gives another value. */
function isOtherVariant({ description }: Stored, { details }: Entry): boolean {
  const lines = variantLines(details).map(nameKey);
  const stored = lines.length > 0 ? description.split('\n').map(nameKey) : [];
  return lines.some(
    (line) => !stored.includes(line) && stored.some((other) => other.startsWith(line.slice(0, line.indexOf(': ') + 2))),
  );
}

/** Why an item with the row's name or part number may still be another thing. */
function differenceOf(item: Stored, row: Traits, group: Group, hasAdditions: boolean): string | undefined {
  const [entry] = group.entries;
  const hasSamePart = row.part !== '' && row.part === item.part;
  const lines = variantLines(entry.details);
  const isItsVariant = hasAdditions || (lines.length > 0 && lines.every((line) => item.description.includes(line)));
  const isOneOfSeveral = group.dividedBy && !isItsVariant && Boolean(group.additions?.length);
  if (isOneOfSeveral)
    return `the file has several of that name, and this one is ${quoted(group.additions?.join(', ') ?? '')}`;
  // A part number is enough, unless the name has nothing in common either.
  if (hasSamePart && (!row.name || row.name.split(' ').some((word) => item.name.split(' ').includes(word))))
    return undefined;

  if (row.category && item.category && nameKey(row.category) !== nameKey(item.category)) {
    return `its category is ${quoted(item.category)}, and the row's ${quoted(row.category)}`;
  }
  const [given, stored] = [
    entry.description ?? '',
    lines.reduce((text, line) => text.replace(line, ''), item.description),
  ];
  // Words that were added to a description, or taken from its ends, leave it one of the same thing.
  if (nameKey(given).includes(nameKey(stored)) || nameKey(stored).includes(nameKey(given))) return undefined;
  return `its description is ${quoted(item.description)}, and the row's ${quoted(given)}`;
}

import { type ImportOptions, nameKey, unitKey } from '@ainventory/contract';
import type { Db } from '../../../db/db.ts';
import { quoted } from '../problems.ts';
import { detailAt, thingKey, variantLines } from '../reading/details.ts';
import type { Entry } from '../reading/entries.ts';
import { furtherValues, isNameWithAdditions, SAME_NAME_HINT, variantValues, withAdditions } from './look-alikes.ts';
import type { Group } from './match.ts';

/* Matches rows that have no known id or barcode to stored items, by their part numbers and names. */

/** With more stored items than this under one key, a row is ambiguous, and is not compared with each. */
const MOST_CANDIDATES = 200;

/** What a row and an item are compared by. The name and the part number are in the form of `thingKey`. */
interface MatchKeys {
  name: string;
  part: string;
  hasBarcode: boolean;
  category: string;
  description: string;
  unit: string;
}

interface Candidate extends MatchKeys {
  id: string;
  shownName: string;
  archived: number;
}

/** One way to match. A group matches the items whose key is among its keys. */
interface Rule {
  by: string;
  keyOf(item: Candidate): string;
  /** `extendedNames` are those that some stored item has with an addition. */
  keysOf(row: MatchKeys, group: Group, extendedNames: Set<string | undefined>): string[];
  /** A further condition on an item that has the key. */
  fits?(item: Candidate, entry: Entry): boolean;
}

const codeOf = ({ part, hasBarcode }: MatchKeys): string => `${part || hasBarcode}`;
const detailsOf = ({ category, unit, description }: MatchKeys): string =>
  `${nameKey(category)}\n${unitKey(unit)}\n${nameKey(description)}`;

/** For `Shirt (S, red)`, the match is the key of `Shirt (S`, and its group is the key of `Shirt`. */
function withFirstAddition({ shownName }: Candidate): RegExpExecArray | null {
  return shownName.endsWith(')') ? /^(.*) \([^(]*?(?=, |\)$)/.exec(nameKey(shownName)) : null;
}

/** With this rule, rows that differ only in their details each find their own item again. */
const BY_ALL_DETAILS: Rule = {
  by: 'all of its details',
  keyOf: (item) => `${codeOf(item)}\n${item.name}\n${detailsOf(item)}`,
  keysOf: (row, { entries: [{ name = '' }], additions }) =>
    additions ? [`${row.part || false}\n${thingKey(withAdditions(name, additions))}\n${detailsOf(row)}`] : [],
};

/** The strictest first. */
const RULES: Rule[] = [
  BY_ALL_DETAILS,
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

export function storedItems(db: Db): Candidate[] {
  const items = db.all<Candidate>(
    `SELECT items.id, items.name AS shownName, part_number AS part, description, unit, archived,
       coalesce(categories.name, '') AS category, EXISTS (SELECT 1 FROM barcodes WHERE item_id = items.id) AS hasBarcode
     FROM items LEFT JOIN categories ON categories.id = category_id`,
  );
  for (const item of items) {
    Object.assign(item, { name: thingKey(item.shownName), part: thingKey(item.part), hasBarcode: !!item.hasBarcode });
  }
  return items;
}

/**
 * Gives each group the one item that fits, an archived one only if no other does. Returns an error for each group in
 * doubt.
 */
export function matchLoosely(
  groups: Group[],
  items: Candidate[],
  sameName: ImportOptions['sameName'],
): Map<Group, string> {
  const problems = new Map<Group, string>();
  if (items.length === 0) return problems;
  const doubts = new Map<Group, { item: Candidate; difference: string }[]>();
  const taken = new Set<Candidate>();
  const extendedNames = new Set(items.map((item) => withFirstAddition(item)?.[1]));
  let open = groups.map((group) => ({ group, row: matchKeysOf(group.entries[0]) }));
  for (const rule of RULES) {
    const keyed = open.map(({ group, row }) => ({ group, row, keys: rule.keysOf(row, group, extendedNames) }));
    const buckets = new Map(keyed.flatMap(({ keys }) => keys.map((key): [string, Candidate[]] => [key, []])));
    if (buckets.size === 0) continue;
    for (const item of items) if (!taken.has(item)) buckets.get(rule.keyOf(item))?.push(item);

    for (const { group, row, keys } of keyed) {
      const [entry] = group.entries;
      const isCrowded = keys.some((key) => (buckets.get(key)?.length ?? 0) > MOST_CANDIDATES);
      const candidates = isCrowded ? [] : [...new Set(keys)].flatMap((key) => buckets.get(key) ?? []);
      const fitting = candidates.filter((item) => {
        if (taken.has(item) || rule.fits?.(item, entry) === false) return false;
        if (sameName === 'one' || rule === BY_ALL_DETAILS) return true;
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
        const by = rule === BY_ALL_DETAILS ? 'name' : rule.by;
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
      `The stored item ${quoted(doubt.item.shownName)} may be another thing: ${doubt.difference}. Give the row its own name, or the item's barcode or ID, ${SAME_NAME_HINT}.`,
    );
  }
  return problems;
}

/** Like `matchLoosely`, but a row with a tag never matches an item with another tag, however alike the two are. */
export function matchAssets(
  groups: Group[],
  items: Candidate[],
  sameName: ImportOptions['sameName'],
): Map<Group, string> {
  const isTagged = ({ entries: [entry] }: Group): boolean => entry.barcodes.length > 0;
  const problems = matchLoosely(
    groups.filter(isTagged),
    items.filter(({ hasBarcode }) => !hasBarcode),
    sameName,
  );
  const taken = new Set(groups.map(({ itemId }) => itemId));
  const others = matchLoosely(
    groups.filter((group) => !isTagged(group)),
    items.filter(({ id }) => !taken.has(id)),
    sameName,
  );
  return new Map([...problems, ...others]);
}

function matchKeysOf(entry: Entry): MatchKeys {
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
function isOtherVariant({ description }: Candidate, { details }: Entry): boolean {
  const lines = variantLines(details).map(nameKey);
  const stored = lines.length > 0 ? description.split('\n').map(nameKey) : [];
  return lines.some(
    (line) => !stored.includes(line) && stored.some((other) => other.startsWith(line.slice(0, line.indexOf(': ') + 2))),
  );
}

/** Why an item with the row's name or part number may still be another thing. */
function differenceOf(item: Candidate, row: MatchKeys, group: Group, hasAdditions: boolean): string | undefined {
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
  // A description that contains the other is taken to describe the same thing.
  if (nameKey(given).includes(nameKey(stored)) || nameKey(stored).includes(nameKey(given))) return undefined;
  return `its description is ${quoted(item.description)}, and the row's ${quoted(given)}`;
}

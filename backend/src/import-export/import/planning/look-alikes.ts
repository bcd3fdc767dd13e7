import { type ImportOptions, MAX_NAME, nameKey, unitKey } from '@ainventory/contract';
import { type Findings, quoted } from '../problems.ts';
import { type DetailColumn, detailAt, thingKey } from '../reading/details.ts';
import type { Entry } from '../reading/entries.ts';
import type { Group } from './match.ts';

export const SAME_NAME_HINT = 'or choose what rows with the same name are (sameName=one or sameName=separate)';
const DATE = /^\d{1,4}([./-])\d{1,2}\1\d{2,4}(\b|T)/;

/** Whether rows are one item, separate items, or need a person's answer. */
type Meaning = 'one' | 'separate' | 'doubt';

/** Something that two rows can differ in. */
interface Trait {
  title: string;
  kind: DetailColumn['kind'] | 'field';
  column?: number;
  read(entry: Entry): string;
}

/** The order in which traits divide rows, from the surest sign of another thing to the weakest. */
const ORDER: Trait['kind'][] = ['variant', 'field', 'distinction', 'number', 'unknown', 'hint', 'lot'];

const FIELDS: Trait[] = [
  { title: 'category', kind: 'field', read: ({ category = '' }) => category },
  { title: 'description', kind: 'field', read: ({ description = '' }) => description },
  { title: 'unit', kind: 'field', read: ({ unit = '' }) => unitKey(unit) },
  { title: 'heading', kind: 'unknown', read: ({ section = '' }) => section },
];

function traitsOf({ details }: Entry): Trait[] {
  const columns = (details?.columns ?? []).map(({ column, title, kind }) => ({
    title,
    kind,
    column,
    read: (entry: Entry) => detailAt(entry.details, column),
  }));
  return [...FIELDS, ...columns];
}

/** What a difference in a trait makes of rows that have the same name and codes. */
function meaningOf({ title, kind }: Trait, values: string[], group: Group): Meaning {
  const [{ barcodes, partNumber }] = group.entries;
  const hasBarcode = barcodes.length > 0 || group.itemId !== undefined;
  if (kind === 'lot' || (kind === 'unknown' && values.every((value) => DATE.test(value)))) return 'one';
  if (!hasBarcode && !partNumber) return kind === 'hint' ? 'doubt' : 'separate';
  // Both descriptions are kept, and two units are refused when the rows are combined.
  if (kind === 'hint' || (kind === 'field' && title !== 'category')) return 'one';
  return !hasBarcode && (kind === 'variant' || kind === 'distinction' || kind === 'number') ? 'separate' : 'doubt';
}

/**
 * Divides rows with the same name and codes into the things that they are. Rows that differ and still are one item get
 * a warning, and rows that could be either an error.
 */
export function divideLookAlikes(group: Group, sameName: ImportOptions['sameName'], findings: Findings): Group[] {
  const { entries } = group;
  const [first] = entries;
  if (entries.length === 1) return [group];

  const canDivide = first.barcodes.length === 0 && group.itemId === undefined;
  const traits = traitsOf(first);
  const meaningIn = (part: Group, trait: Trait): Meaning | undefined => {
    if (!differenceIn(part.entries, trait)) return undefined;
    if (sameName === 'one') return 'one';
    if (sameName === 'separate' && canDivide && trait.kind !== 'lot') return 'separate';
    return meaningOf(trait, part.entries.map(trait.read).filter(Boolean), part);
  };

  // Each trait divides only the rows that the surer ones have left together, so that names get no needless additions.
  let parts = [group];
  for (const trait of traits.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))) {
    parts = parts.flatMap((part) => (meaningIn(part, trait) === 'separate' ? divide(part, trait) : part));
  }
  return parts.filter((part) => {
    const doubtful = traits.find((trait) => meaningIn(part, trait) === 'doubt');
    const shown = doubtful ?? traits.find((trait) => differenceIn(part.entries, trait, true));
    const [one, other] = (shown && differenceIn(part.entries, shown, !doubtful)) ?? [];
    if (!shown || !one || !other) return true;
    const values = `${shown.title} is ${quoted(shown.read(one))} there, and ${quoted(shown.read(other))} here`;
    if (doubtful) {
      const fix = canDivide
        ? `Make the rows agree, give each its own name, ${SAME_NAME_HINT}`
        : 'Make the rows agree, give each its own barcode, or choose that they are one item (sameName=one)';
      findings.errors.add(other.row, `Row ${one.row} may be the same item, but ${values}. ${fix}.`);
    } else {
      findings.warnings.add(other.row, `Row ${one.row} is taken for the same item, though ${values}.`);
    }
    return !doubtful;
  });
}

/**
 * Two rows that differ in a trait. A row with no size differs from one with a size. Other empty cells divide nothing.
 */
function differenceIn(
  entries: Entry[],
  { kind, read }: Trait,
  countsEmpty = kind === 'variant',
): [Entry, Entry] | undefined {
  if (entries.length < 2) return undefined;
  const [one, ...others] = countsEmpty ? entries : entries.filter(read);
  const other = one && others.find((entry) => thingKey(read(entry)) !== thingKey(read(one)));
  return one && other && [one, other];
}

function divide(group: Group, trait: Trait): Group[] {
  const parts = new Map<string, Group>();
  for (const entry of group.entries) {
    const value = trait.read(entry);
    // An item shows its fields, and its variant is added to its name later.
    const isShown = trait.kind === 'field' || trait.kind === 'variant' || !value;
    const additions = [...(group.additions ?? []), ...(isShown ? [] : [value])];
    const part = parts.get(thingKey(value));
    if (part) part.entries.push(entry);
    else
      parts.set(thingKey(value), {
        entries: [entry],
        additions,
        dividedBy: [...(group.dividedBy ?? []), trait.column],
      });
  }
  return [...parts.values()];
}

/** Where several things in a file have one name, a new item gets its variant added: `Shirt (S, red)`. */
export function addVariantsToNames(groups: Group[]): void {
  if (!groups[0]?.entries[0].details?.columns.some(({ kind }) => kind === 'variant')) return;
  const counts = new Map<string, number>();
  const nameOf = ({ entries: [{ name = '' }] }: Group): string => nameKey(name);
  for (const group of groups) counts.set(nameOf(group), (counts.get(nameOf(group)) ?? 0) + 1);
  for (const group of groups) {
    if (counts.get(nameOf(group)) === 1) continue;
    group.additions = [...variantValues(group.entries[0]), ...(group.additions ?? [])];
  }
}

export function variantValues({ details }: Entry): string[] {
  const variants = details?.columns.filter(({ kind }) => kind === 'variant') ?? [];
  return variants.map(({ column }) => detailAt(details, column)).filter(Boolean);
}

export function withAdditions(name: string, additions: string[] = []): string {
  const longer = `${name} (${additions.join(', ')})`;
  return additions.length > 0 && longer.length <= MAX_NAME ? longer : name;
}

/** Whether a stored name is the row's, with additions that are all among the row's further cells. */
export function isNameWithAdditions(stored: string, entry: Entry): boolean {
  const [key, start] = [nameKey(stored), `${nameKey(entry.name ?? '')} (`];
  if (!key.startsWith(start) || !key.endsWith(')')) return false;
  const own = new Set(furtherValues(entry).flatMap((value) => value.split(', ')));
  return key
    .slice(start.length, -1)
    .split(', ')
    .every((addition) => own.has(addition));
}

/** The keys of all that could have been added to a row's name. */
export function furtherValues(entry: Entry): string[] {
  const traits = traitsOf(entry).filter(({ kind }) => kind !== 'field' && kind !== 'lot');
  return traits.map((trait) => nameKey(trait.read(entry))).filter(Boolean);
}

import { isDamaged, labelOf, paddedCells, plainText, type Row } from '../../table/table.ts';
import { levelOf } from './columns.ts';
import type { Table } from './read-table.ts';
import type { ItemRow } from './rows.ts';
import { titleKey } from './titles.ts';
import { hasTotalLabel } from './totals.ts';

/** A heading such as "-- Tools --", "2. Tools", "[Tools]" or "Tools:". */
const DECORATED = /^([-=*#–—]{2,} ?|# ?|\d{1,2}[.)] )\p{L}.*$|^\[.+\]$|:$/u;

/** Whether the row has exactly one filled cell. */
function isLone(row: Row): boolean {
  return !isDamaged(row) && row.cells.findIndex((cell) => cell !== '') === row.cells.length - 1;
}

/** A name alone, with no size or code in it, above a row that has a quantity. */
export function mayBeHeading(row: Row, next: Row | undefined, { mapping }: Table): boolean {
  const isNameAlone = mapping[row.cells.length - 1] === 'name' && isLone(row) && !/\d/.test(labelOf(row));
  return isNameAlone && (next?.cells[mapping.indexOf('quantity')] ?? '') !== '';
}

export interface HeadingPlace {
  name: string;
  level: number;
}

/**
 * The place in a heading such as "Shelf A", "Room 101" or "Location: Van", if it can hold the places in the columns.
 */
export function placeInHeading(row: Row, { header: { keys, source }, mapping }: Table): HeadingPlace | undefined {
  const label = labelOf(row).replace(/^[-=*#–—[\s]+|[-=*#–—:\]\s]+$/g, '');
  const [, word, named] = /^(\p{L}+)(?: #?(?:\p{Lu}?-?\d+\p{L}?|\p{Lu})|: *(.+))$/u.exec(label) ?? [];
  const level = word ? levelOf(titleKey(word), source) : -1;
  const columns = keys.filter((_, column) => mapping[column] === 'location');
  const isOutermost = columns.every((key) => levelOf(key, source) > level);
  const hasOneQuantity = mapping.filter((field) => field === 'quantity').length < 2;
  if (level < 0 || !isOutermost || !hasOneQuantity || mapping[row.cells.length - 1] === 'category') return undefined;
  return { name: named && (named.length < 3 || /^\d+$/.test(named)) ? `${word} ${named}` : (named ?? label), level };
}

/**
 * A heading is a row with one cell, above a fuller row. An item that nobody has counted looks the same, so there must
 * be a further sign: how it is written, where it stands, or that such rows divide the whole table.
 */
export function findHeadings(rows: Row[], table: Table): Set<Row> {
  const { mapping } = table;
  const fieldOf = (row: Row): unknown => mapping[row.cells.length - 1];
  const lone = rows.flatMap((row, at) => (isLone(row) && /\p{L}/u.test(labelOf(row)) ? [at] : []));
  const full = lone.length > 0 ? rows.filter((row) => !isLone(row) && !hasTotalLabel(row)) : [];
  if (full.length === 0) return new Set();

  const isCapitals = (text: string): boolean => /^\p{Lu}[\p{Lu} &/,'-]{3,}(\(.*\))?$/u.test(text);
  const nameOf = ({ cells }: Row): string => plainText(cells[mapping.indexOf('name')]);
  const hasSmallLetters = full.some((row) => /\p{Ll}/u.test(nameOf(row)));
  const followsGap = (at: number): boolean => at > 0 && rows[at - 1]?.number !== (rows[at]?.number ?? 0) - 1;
  const hasOtherGaps = rows.some((row, at) => followsGap(at) && !isLone(row));
  const leadsFullRow = (at: number): boolean => at + 1 < rows.length && !isLone(rows[at + 1] as Row);
  const isCounted = ({ cells }: Row): boolean => (cells[mapping.indexOf('quantity')] ?? '') !== '';
  const isDetailed = (row: Row): boolean => row.cells.filter((cell) => cell !== '').length > 2;
  const holdsForMost = (test: (row: Row) => boolean): boolean => full.filter(test).length > full.length / 2;
  const startsLone = lone[0] === 0 && leadsFullRow(0) && holdsForMost(isCounted);
  const isDivided = startsLone && (holdsForMost(isDetailed) || (lone.length > 1 && lone.every(leadsFullRow)));
  const lastFull = rows.lastIndexOf(full.at(-1) as Row);

  const headings = lone.filter((at) => {
    const row = rows[at] as Row;
    const [label, field] = [labelOf(row), fieldOf(row)];
    if (at > lastFull) return false;
    if (field === 'category' || field === 'location' || !field || row.isMergedAcross || DECORATED.test(label))
      return true;
    if (placeInHeading(row, table)) return true;
    // A size or a code, as in "Screw 4x30", is the mark of an item.
    if (/\d/.test(label.replace(/\(.*\)$/, '')) && (field !== 'name' || !followsGap(at))) return false;
    return (
      (isCapitals(label) && hasSmallLetters) || (leadsFullRow(at) && (isDivided || (followsGap(at) && !hasOtherGaps)))
    );
  });
  return new Set(headings.map((at) => rows[at] as Row));
}

/** A heading in the column of the category or the place holds for the rows below it that have none. */
export function underHeading(heading: Row, row: Row, { mapping }: Table): ItemRow {
  const column = heading.cells.length - 1;
  const isValue = mapping[column] === 'category' || mapping[column] === 'location';
  if (!isValue) return { ...row, section: labelOf(heading) };
  const cells = paddedCells(row, column + 1);
  cells[column] ||= labelOf(heading);
  return { ...row, cells };
}

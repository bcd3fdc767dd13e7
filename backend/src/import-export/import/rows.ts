import { isKnownUnit, PATH_SEPARATOR, splitAmount, sum } from '@ainventory/contract';
import { plainText, type Row } from '../table/table.ts';
import { levelOf } from './columns.ts';
import { readingsOf } from './numbers.ts';
import { type Messages, quoted } from './problems.ts';
import { programRows } from './program-rows.ts';
import type { Table } from './read-table.ts';
import { OWN_EXPORT } from './sources.ts';
import { CURRENCY, titleKey } from './titles.ts';

const TOTAL_WORD =
  '(grand |sub[ -]?|sous-)?(totals?|totale|totaal|totalt|totaux)|sum|summa|suma|somme|(zwischen|gesamt|end)?summe|(ins)?gesamt|razem|celkem|toplam|yhteensä|итого|всего|合计|总计|合計|小計';
const HAS_TOTAL_WORD = new RegExp(TOTAL_WORD, 'i');
const TOTAL = new RegExp(`^(${TOTAL_WORD})( (items|qty|quantity|stock|value|général|general))? ?:?$`, 'i');
const NAMED_TOTAL = new RegExp(`^(${TOTAL_WORD})[ :]| (${TOTAL_WORD}):?$`, 'i');
const DECORATED = /^([-=*#–—]{2,} ?|# ?|\d{1,2}[.)] )\p{L}.*$|^\[.+\]$|:$/u;
const MOST_NOTES = 3;

/** A row of an item, with the heading of the section that it is in. */
export interface ItemRow extends Row {
  section?: string;
  /** The place that the headings above it name. */
  place?: string;
}

/** The rows below the header, without what a report has between and after its items. */
export function itemRows(table: Table, warnings: Messages): ItemRow[] {
  const { header, body, mapping } = table;
  const notes = notesBelow(body);
  const rows = programRows(body, table).filter((row) => {
    if (isDamaged(row)) return true;
    const label = labelOf(row);
    const isRule = /^[-–—=_*`~]+$/.test(label) && !/[\p{L}\d]/u.test(row.cells.join());
    if (notes.includes(row)) warnings.add(row.number, `${quoted(label)} is taken for a note, and left out.`);
    return !repeats(header.titles, row) && !isRule && !notes.includes(row);
  });

  const headings = header.source.name ? new Set() : findHeadings(rows, table);
  const totals = new RunningTotals(table);
  const items: ItemRow[] = [];
  let heading: Row | undefined;
  let places: HeadingPlace[] = [];
  for (const [at, row] of rows.entries()) {
    if (totals.isTotal(row, row === rows.at(-1))) {
      warnings.add(row.number, `${quoted(labelOf(row))} is taken for a total, and left out.`);
    } else if (headings.has(row)) {
      heading = row;
      totals.startSection(labelOf(row));
      const field = mapping[row.cells.length - 1];
      const place = placeInHeading(row, table);
      places = place ? [...places.filter(({ level }) => level < place.level), place] : [];
      const given = place ? 'location' : field;
      const use = given === 'category' || given === 'location' ? `the ${given} of the rows below it` : 'left out';
      warnings.add(row.number, `${quoted(labelOf(row))} is taken for a heading, and is ${use}.`);
    } else {
      totals.add(row);
      if (places.length > 0) items.push({ ...row, place: places.map(({ name }) => name).join(PATH_SEPARATOR) });
      else items.push(heading ? under(heading, row, table) : row);
      if (!header.source.name && mayBeHeading(row, rows[at + 1], table)) {
        warnings.add(
          row.number,
          `${quoted(labelOf(row))} is taken for an item with no stock. If it is a heading, end it with a colon.`,
        );
      }
    }
  }
  return items;
}

function isDamaged({ problem, cells }: Row): boolean {
  return Boolean(problem) || cells.some((cell) => typeof cell === 'object');
}

function hasId({ cells }: Row, { mapping }: Table): boolean {
  return Boolean(cells[mapping.indexOf('id')]);
}

function labelOf({ cells }: Row): string {
  return plainText(cells.find((cell) => cell !== ''));
}

function repeats(titles: string[], { cells }: Row): boolean {
  const [first = ''] = titles;
  return plainText(cells.at(-1)) === titles.at(-1) && titleKey(plainText(cells[0])) === titleKey(first);
}

/** The last few rows, where they are set apart by an empty one, and alone in having a single cell. */
function notesBelow(body: Row[]): Row[] {
  const start = body.findLastIndex(({ cells }) => cells.length !== 1) + 1;
  const [above, notes] = [body[start - 1], body.slice(start)];
  const isSetApart = above && above.number + 1 !== notes[0]?.number;
  return isSetApart && notes.length <= MOST_NOTES ? notes : [];
}

function isLone(row: Row): boolean {
  return !isDamaged(row) && row.cells.findIndex((cell) => cell !== '') === row.cells.length - 1;
}

/** A name alone, with no size or code in it, above a row that has a quantity. */
function mayBeHeading(row: Row, next: Row | undefined, { mapping }: Table): boolean {
  const isNameAlone = mapping[row.cells.length - 1] === 'name' && isLone(row) && !/\d/.test(labelOf(row));
  return isNameAlone && (next?.cells[mapping.indexOf('quantity')] ?? '') !== '';
}

interface HeadingPlace {
  name: string;
  level: number;
}

/** The place in a heading such as "Shelf A", "Room 101" or "Location: Van", if it can hold the places in the columns. */
function placeInHeading(row: Row, { header: { keys, source }, mapping }: Table): HeadingPlace | undefined {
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
function findHeadings(rows: Row[], table: Table): Set<Row> {
  const { mapping } = table;
  const fieldOf = (row: Row): unknown => mapping[row.cells.length - 1];
  const lone = rows.flatMap((row, at) => (isLone(row) && /\p{L}/u.test(labelOf(row)) ? [at] : []));
  const isTotal = (row: Row): boolean => TOTAL.test(labelOf(row)) || NAMED_TOTAL.test(labelOf(row));
  const full = lone.length > 0 ? rows.filter((row) => !isLone(row) && !isTotal(row)) : [];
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
function under(heading: Row, row: Row, { mapping }: Table): ItemRow {
  const column = heading.cells.length - 1;
  const isValue = mapping[column] === 'category' || mapping[column] === 'location';
  if (!isValue) return { ...row, section: labelOf(heading) };
  const cells = Array.from({ length: Math.max(column + 1, row.cells.length) }, (_, at) => row.cells[at] ?? '');
  cells[column] ||= labelOf(heading);
  return { ...row, cells };
}

/** Tells "Total fasteners" from an item such as "Total station" by whether the rows above are fasteners, or add up to it. */
class RunningTotals {
  readonly #table: Table;
  readonly #column: number;
  readonly #rows: Row[] = [];
  #sectionStart = 0;
  #heading = '';
  /** The sum of the first rows, for each number of them that has been needed. */
  readonly #sums = [0];

  constructor(table: Table) {
    this.#table = table;
    this.#column = table.mapping.indexOf('quantity');
  }

  add(row: Row): void {
    this.#rows.push(row);
  }

  startSection(heading = ''): void {
    this.#heading = heading;
    this.#sectionStart = this.#rows.length;
  }

  isTotal(row: Row, isLast: boolean): boolean {
    if (isDamaged(row) || (this.#table.header.source === OWN_EXPORT && hasId(row, this.#table))) return false;
    const mayBeTotal = isLast || row.cells.some((cell) => typeof cell === 'string' && HAS_TOTAL_WORD.test(cell));
    if (!mayBeTotal) return false;
    const isAmount = (text: string): boolean =>
      !/\p{L}/u.test(text.replace(CURRENCY, '')) || isKnownUnit(splitAmount(text).unit ?? text);
    const [label, ...words] = row.cells.map(plainText).filter((text) => !isAmount(text));

    const hasCode = this.#table.mapping.some(
      (field, at) =>
        (field === 'barcodes' || field === 'partNumber' || field === 'name') && (row.cells[at] ?? '') !== '',
    );
    const isTotal =
      label === undefined ? isLast && !hasCode && this.#addsUp(row, 1) : this.#isLabelled(row, label, words);
    if (isTotal) this.startSection();
    return isTotal;
  }

  #isLabelled(row: Row, label: string, otherWords: string[]): boolean {
    if (TOTAL.test(label)) return otherWords.length === 0 || this.#addsUp(row, 1);
    if (otherWords.length > 0 || !NAMED_TOTAL.test(label)) return false;
    const subject = titleKey(label.replace(NAMED_TOTAL, ''));
    const above = [this.#heading, ...(this.#rows.at(-1)?.cells ?? [])];
    return (
      above.some((cell) => titleKey(plainText(cell)) === subject) || this.#addsUp(row, /^sub|:$/i.test(label) ? 1 : 2)
    );
  }

  #addsUp(row: Row, leastRows: number): boolean {
    const [amount, count] = [this.#amountOf(row), this.#rows.length];
    for (const above of this.#rows.slice(this.#sums.length - 1)) {
      this.#sums.push(sum(this.#sums.at(-1) ?? 0, this.#amountOf(above) ?? 0));
    }
    return [0, this.#sectionStart].some(
      (start) => count - start >= leastRows && sum(this.#sums[count] ?? 0, -(this.#sums[start] ?? 0)) === amount,
    );
  }

  #amountOf({ cells }: Row): number | undefined {
    const cell = cells[this.#column];
    return typeof cell === 'number' ? cell : readingsOf(splitAmount(plainText(cell)).number, this.#table.decimal)[0];
  }
}

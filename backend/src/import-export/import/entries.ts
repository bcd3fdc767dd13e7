import {
  type ImportField,
  id as idSchema,
  isKnownUnit,
  nameKey,
  newItem,
  PATH_SEPARATOR,
  quantity,
  splitAmount,
  unitKey,
} from '@ainventory/contract';
import { remembering } from '../places.ts';
import { splitList } from '../table/list-cell.ts';
import type { Cell } from '../table/table.ts';
import { unmarkText } from '../table/text-mark.ts';
import {
  asCode,
  asFlag,
  asLots,
  asText,
  isPlaceholder,
  type Lot,
  readCell,
  tidied,
  totalOfLots,
  valid,
  withoutNumberFormat,
} from './cells.ts';
import { columnsTitled, placeColumns, placeInTitle } from './columns.ts';
import { type Details, detailColumns } from './details.ts';
import { fillDittos } from './dittos.ts';
import { fillGroupLabels } from './group-labels.ts';
import { fillMerged } from './merged-cells.ts';
import { readAmount } from './numbers.ts';
import { type Findings, quoted, RowProblem } from './problems.ts';
import { packsIn } from './quantity-column.ts';
import type { Table } from './read-table.ts';
import { shapeChecker } from './row-shape.ts';
import { type ItemRow, itemRows } from './rows.ts';
import { OWN_EXPORT } from './sources.ts';
import { DESCRIPTIONS, keysOf, remarkOf, WHAT_IT_IS } from './titles.ts';

/** Here a placeholder such as `n/a` would be taken for something that all its rows share. */
const SHARED = new Set<ImportField | null | undefined>(['partNumber', 'barcodes', 'location', 'category', 'unit']);

/** What is written in place of a quantity where a place does not carry a thing, and where none is left. */
const NOT_STOCKED = /^(not stocked|[-–—])$/i;
const NONE_LEFT = /^(none|nil|out of stock|sold out|empty|keine?|leer)$/i;
const MOST_NAME_LENGTH = 200;

/** What one row says. An empty cell says nothing, and is undefined here. */
export interface Entry {
  row: number;
  id?: string;
  name?: string;
  partNumber?: string;
  otherPartNumbers?: string[];
  description?: string;
  unit?: string;
  category?: string;
  location?: string;
  minimum?: number;
  archived?: boolean;
  barcodes: string[];
  lots: Lot[];
  /** The lots are all the stock that there is, and not only that of some places. */
  isAllStock: boolean;
  /** In a file with no names, what a new item is called. */
  standInName?: string;
  /** The heading above the row. */
  section?: string;
  details?: Details;
  /** The cells of an export that are compared one by one with what it held when it was made. */
  exported?: { baseline?: string; quantity?: number; stock?: Lot[] };
}

export function readEntries(table: Table, { errors, warnings }: Findings, tick: (done: number) => void): Entry[] {
  const read = entryReader(table);
  const checkShape = shapeChecker(table);
  const rows = fillMerged(itemRows(table, warnings), table.mapping);
  const isHandMade = !table.header.source.name;
  return (isHandMade ? fillGroupLabels(fillDittos(rows, table.mapping), table, warnings) : rows).flatMap(
    (row, index) => {
      tick(index);
      const entry = errors.catching(row.number, () => {
        checkShape(row);
        return read(row);
      });
      return entry ?? [];
    },
  );
}

function cleaned(given: Cell, field: ImportField | null | undefined): Cell {
  const cell = tidied(given);
  if ((SHARED.has(field) || field === 'minimum') && isPlaceholder(cell)) return '';
  if (field === 'quantity' && typeof cell === 'string' && NOT_STOCKED.test(cell)) return '';
  if (field === 'quantity' && typeof cell === 'string' && NONE_LEFT.test(cell)) return 0;
  return field === 'barcodes' ? withoutNumberFormat(cell) : cell;
}

/** The columns of a field, in the order in which they are read. Those of a variant are read apart. */
function columnsInOrder(field: ImportField, table: Table, variants: number[]): number[] {
  const { header, mapping } = table;
  const columns = mapping.flatMap((each, at) => (each === field && !variants.includes(at) ? [at] : []));
  const list = field === 'description' ? header.source.descriptions : header.source.titles[field];
  const likeliest = field === 'description' || field === 'partNumber' ? columnsTitled(list, header.keys) : [];
  return [...new Set([...likeliest.filter((column) => columns.includes(column)), ...columns])];
}

function asName(description: string | number): string {
  return asText(description).replace(/\s+/g, ' ').slice(0, MOST_NAME_LENGTH).trim();
}

/** Puts the steps of a place together. A step that already starts with those before it, is the path so far. */
function pathOfSteps(steps: (string | undefined)[]): string {
  return steps.reduce((path: string, step) => {
    if (!path || !step) return path || (step ?? '');
    return nameKey(step).startsWith(nameKey(path) + PATH_SEPARATOR) ? step : path + PATH_SEPARATOR + step;
  }, '');
}

function entryReader(table: Table): (row: ItemRow) => Entry {
  const { header, mapping, decimal } = table;
  const { titles, keys, source } = header;
  const further = source === OWN_EXPORT ? [] : detailColumns(table);
  const variants = further.filter(({ kind }) => kind === 'variant').map(({ column }) => column);
  const columnsOf = remembering((field: ImportField) => columnsInOrder(field, table, variants));
  const quantities = columnsOf('quantity');
  const levels = placeColumns(mapping, header);
  const placesInTitles = quantities.map((column) => {
    const isForPlace = quantities.length > 1 || source.quantityInPlace?.test(titles[column] ?? '');
    return isForPlace ? placeInTitle(titles[column] ?? '', source) : '';
  });
  const unitInTitle = quantities
    .map((column) => packsIn(titles[column] ?? '') ?? remarkOf(titles[column] ?? ''))
    .find(isKnownUnit);
  // A further column of the description is given its title, unless that says no more than "Notes".
  const labels = columnsOf('description').map((column, at) =>
    at === 0 || keysOf(`${DESCRIPTIONS} ${source.descriptions ?? ''}`).includes(keys[column] ?? '') || !titles[column]
      ? ''
      : `${titles[column]}: `,
  );
  const isDescribed = keysOf(WHAT_IT_IS).includes(keys[columnsOf('description')[0] ?? -1] ?? '');
  const hasStandInNames = !mapping.includes('name') && isDescribed && source !== OWN_EXPORT;

  const asPath = (text: string): string =>
    source.pathSeparator
      ? text
          .split(source.pathSeparator)
          .map((step) => step.trim())
          .filter(Boolean)
          .join(PATH_SEPARATOR)
      : text;
  const asPlace = remembering((cell: string | number) => valid(newItem.shape.location, asPath(asText(cell))) ?? '');
  const checkedPath = remembering((path: string) => valid(newItem.shape.location, path, path) ?? '');

  return ({ number, cells: given, section, place }) => {
    const cells = source === OWN_EXPORT ? given : given.map((cell, column) => cleaned(cell, mapping[column]));
    const read = <T>(columns: number[], convert: (cell: string | number) => T): (T | undefined)[] =>
      columns.map((column) => readCell(cells[column], titles[column] || `Column ${column + 1}`, convert));
    /** A value for each column of the field. */
    const all = <T>(field: ImportField, convert: (cell: string | number) => T): (T | undefined)[] =>
      read(columnsOf(field), convert);
    const first = <T>(field: ImportField, convert: (cell: string | number) => T): T | undefined =>
      all(field, convert).find((value) => value !== undefined);
    const text = (field: 'name' | 'partNumber' | 'unit' | 'category', convert = asText) =>
      first(field, (cell) => valid(newItem.shape[field], convert(cell)) ?? undefined);

    let unit = text('unit');
    const asAmount = (cell: string | number): number => {
      if (typeof cell === 'number') return valid(quantity, cell, cell);
      const written = unmarkText(cell);
      const amount = splitAmount(written);
      const isUnit = !amount.unit || isKnownUnit(amount.unit) || unitKey(amount.unit) === unitKey(unit ?? '');
      if (isUnit && amount.unit) {
        if (unit && unitKey(unit) !== unitKey(amount.unit)) {
          throw new RowProblem(
            `${quoted(written)} is not in the row's unit, ${quoted(unit)}. Give all of its amounts in one unit.`,
          );
        }
        // `5x` is a count, and no name of a unit.
        if (!/^[x×]$/i.test(amount.unit)) unit ??= amount.unit;
      }
      return valid(quantity, readAmount(isUnit ? amount.number : written, decimal, unit), cell);
    };

    const amounts = source.hasAssets && quantities.length === 0 ? [1] : all('quantity', asAmount);
    if (amounts.some((amount) => amount !== undefined)) unit ??= unitInTitle;
    const minimum = first('minimum', asAmount);
    const arePairs = quantities.length > 1;
    const inCells = arePairs ? all('location', asPlace) : [checkedPath(pathOfSteps([place, ...read(levels, asPlace)]))];
    const hasPlaces = levels.length > 0 || place !== undefined;
    const places = hasPlaces
      ? inCells
      : placesInTitles.map((path, at) => (amounts[at] ? checkedPath(path) : undefined));
    const listed = first('stock', asLots);
    const lots = amounts.flatMap((amount, at) =>
      amount === undefined ? [] : { path: (hasPlaces ? places[at] : placesInTitles[at]) ?? '', quantity: amount },
    );
    const baseline = first('baseline', asText);
    // In an edited export, one of the two may be as it was. The plan finds out which.
    if (!baseline && listed && lots.length > 0 && totalOfLots(listed) !== totalOfLots(lots)) {
      throw new RowProblem(
        `The quantity is ${totalOfLots(lots)}, but the stock by place adds up to ${totalOfLots(listed)}. Correct one, or empty it.`,
      );
    }
    const paragraphs = all('description', (cell) => valid(newItem.shape.description, asText(cell))).flatMap(
      (part, at) => (part === undefined ? [] : labels[at] + part),
    );
    const description = paragraphs.length > 0 ? [...new Set(paragraphs)].join('\n') : undefined;
    const partNumber = text('partNumber', asCode);
    // This refuses a size that a spreadsheet has turned into a date.
    read(variants, asText);
    return {
      row: number,
      id: first('id', (cell) => (source === OWN_EXPORT ? valid(idSchema, asText(cell)) : asText(cell))),
      name: text('name'),
      partNumber,
      otherPartNumbers: first('otherPartNumbers', (cell) =>
        valid(newItem.shape.otherPartNumbers, splitList(asCode(cell))),
      ),
      description: paragraphs.length > 1 ? valid(newItem.shape.description, description, description) : description,
      unit,
      category: text('category', (cell) => (source.pathSeparator === '->' ? asPath(asText(cell)) : asText(cell))),
      location: places.find(Boolean),
      minimum,
      archived: first('archived', asFlag),
      barcodes: all('barcodes', (cell) => valid(newItem.shape.barcodes, splitList(asCode(cell)))).flatMap(
        (list) => list ?? [],
      ),
      lots: listed ?? lots,
      isAllStock: source === OWN_EXPORT || listed !== undefined,
      standInName: hasStandInNames ? (first('description', asName) ?? partNumber) : undefined,
      section,
      details: further.length > 0 ? { columns: further, cells } : undefined,
      exported: source === OWN_EXPORT ? { baseline, quantity: amounts[0], stock: listed } : undefined,
    };
  };
}

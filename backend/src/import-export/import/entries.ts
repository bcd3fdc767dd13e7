import { type ImportField, id as idSchema, newItem, PATH_SEPARATOR, quantity } from '@ainventory/contract';
import { remembering } from '../places.ts';
import { splitList } from '../table/list-cell.ts';
import type { Cell, Row } from '../table/table.ts';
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
  withoutZeroDecimals,
} from './cells.ts';
import { fillMerged } from './merged-cells.ts';
import { readNumber } from './numbers.ts';
import { type Findings, RowProblem } from './problems.ts';
import type { Table } from './read-table.ts';
import { itemRows, shapeChecker } from './rows.ts';
import { OWN_EXPORT } from './sources.ts';

/** Here a placeholder such as `n/a` would be taken for something that all its rows share. */
const SHARED = new Set<ImportField | null | undefined>(['partNumber', 'barcodes', 'location', 'category', 'unit']);

/** What one row says. An empty cell says nothing, and is undefined here. */
export interface Entry {
  row: number;
  id?: string;
  name?: string;
  partNumber?: string;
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
  /** The cells of an export that are compared one by one with what it held when it was made. */
  exported?: { baseline?: string; quantity?: number; stock?: Lot[] };
}

export function readEntries(table: Table, { errors, warnings }: Findings, tick: (done: number) => void): Entry[] {
  const read = entryReader(table);
  const checkShape = shapeChecker(table);
  return fillMerged(itemRows(table, warnings), table.mapping).flatMap((row, index) => {
    tick(index);
    const entry = errors.catching(row.number, () => {
      checkShape(row);
      return read(row);
    });
    return entry ?? [];
  });
}

function cleaned(given: Cell, field: ImportField | null | undefined): Cell {
  const cell = tidied(given);
  if (SHARED.has(field) && isPlaceholder(cell)) return '';
  return field === 'barcodes' ? withoutZeroDecimals(cell) : cell;
}

function entryReader({ header: { titles, source }, mapping, decimal }: Table): (row: Row) => Entry {
  const columnsOf = remembering((field: ImportField) => mapping.flatMap((each, at) => (each === field ? [at] : [])));
  const asPath = (text: string): string =>
    source.pathSeparator
      ? text
          .split(source.pathSeparator)
          .map((step) => step.trim())
          .join(PATH_SEPARATOR)
      : text;
  const asPlace = remembering((cell: string | number) => valid(newItem.shape.location, asPath(asText(cell))) ?? '');
  const asAmount = (cell: string | number): number =>
    valid(quantity, typeof cell === 'number' ? cell : readNumber(unmarkText(cell), decimal), cell);

  return ({ number, cells: given }) => {
    const cells = source === OWN_EXPORT ? given : given.map((cell, column) => cleaned(cell, mapping[column]));
    /** A value for each column of the field. */
    const all = <T>(field: ImportField, convert: (cell: string | number) => T): (T | undefined)[] =>
      columnsOf(field).map((column) => readCell(cells[column], titles[column] || `Column ${column + 1}`, convert));
    const first = <T>(field: ImportField, convert: (cell: string | number) => T): T | undefined =>
      all(field, convert).find((value) => value !== undefined);
    const text = (field: 'name' | 'partNumber' | 'description' | 'unit' | 'category', convert = asText) =>
      first(field, (cell) => valid(newItem.shape[field], convert(cell)) ?? undefined);

    const places = all('location', asPlace);
    const amounts = source.hasAssets && !mapping.includes('quantity') ? [1] : all('quantity', asAmount);
    const listed = first('stock', asLots);
    const lots = amounts.flatMap((amount, at) =>
      amount === undefined ? [] : { path: places[at] ?? '', quantity: amount },
    );
    const baseline = first('baseline', asText);
    // In an edited export, one of the two may be as it was. The plan finds out which.
    if (!baseline && listed && lots.length > 0 && totalOfLots(listed) !== totalOfLots(lots)) {
      throw new RowProblem(
        `The quantity is ${totalOfLots(lots)}, but the stock by place adds up to ${totalOfLots(listed)}. Correct one, or empty it.`,
      );
    }
    return {
      row: number,
      id: first('id', (cell) => (source === OWN_EXPORT ? valid(idSchema, asText(cell)) : asText(cell))),
      name: text('name'),
      partNumber: text('partNumber', asCode),
      description: text('description'),
      unit: text('unit'),
      category: text('category', (cell) => (source.pathSeparator === '->' ? asPath(asText(cell)) : asText(cell))),
      location: places.find(Boolean),
      minimum: first('minimum', asAmount),
      archived: first('archived', asFlag),
      barcodes: all('barcodes', (cell) => valid(newItem.shape.barcodes, splitList(asCode(cell)))).flatMap(
        (list) => list ?? [],
      ),
      lots: listed ?? lots,
      isAllStock: source === OWN_EXPORT || listed !== undefined,
      exported: source === OWN_EXPORT ? { baseline, quantity: amounts[0], stock: listed } : undefined,
    };
  };
}

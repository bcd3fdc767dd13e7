import { ApiError } from '../../http/errors.ts';

const MAX_ROWS = 250_000;
const MAX_COLUMNS = 1000;
const MAX_CELLS = 20_000_000;
/** A spreadsheet can save all of its rows, also the empty ones. */
const LAST_ROW = 2 ** 20;
/** In characters. In a workbook it is the limit of one cell. */
export const MAX_ROW_LENGTH = 200_000;
/** For the header, and titles above it. */
export const HEAD_ROWS = 30;

/** Only a workbook has numbers, and cells whose content is of no use, such as `#N/A`. */
export type Cell = string | number | { problem: string; date?: string };

export interface Row {
  number: number;
  /** Up to the last one that is filled. */
  cells: Cell[];
  /** In a text file, the number of cells with the empty ones at its end. */
  width?: number;
  /** In a workbook, the last row of each column's cell that is merged downwards from here. */
  mergedDownTo?: Map<number, number>;
  /** In a workbook, one of its cells is merged with the next column's. */
  isMergedAcross?: boolean;
  /** In a text file, for a row of several lines: the cells of each line if its quotes were plain characters. */
  lines?: string[][];
  /** Why its cells cannot be trusted. */
  problem?: string;
}

export function badFile(message: string): ApiError {
  return new ApiError(400, 'bad-file', message);
}

export function failedFormula(shown: string): Cell {
  return { problem: `The cell shows ${shown} in place of a value.` };
}

export function pastLimit(amount: number, what: string): ApiError {
  return new ApiError(413, 'too-large', `The file has more than ${amount.toLocaleString('en')} ${what}. Split it up.`);
}

/** Gathers the rows that are not empty, and stops the reading as soon as a limit is passed. */
export class RowCollector {
  readonly rows: Row[] = [];
  #cells = 0;

  add(row: Row): void {
    if (row.number > LAST_ROW + 1) throw pastLimit(LAST_ROW, 'lines');
    row.cells.length = row.cells.findLastIndex((cell) => cell !== '') + 1;
    if (row.cells.length === 0 && !row.problem) return;
    checkWidth(row.cells.length);
    this.#cells += row.cells.length;
    if (this.#cells > MAX_CELLS) throw pastLimit(MAX_CELLS, 'cells');
    if (this.rows.push(row) > MAX_ROWS) throw pastLimit(MAX_ROWS, 'rows');
  }
}

export function checkWidth(columns: number): void {
  if (columns > MAX_COLUMNS) throw pastLimit(MAX_COLUMNS, 'columns');
}

export function plainText(cell: Cell | undefined): string {
  return typeof cell === 'object' ? '' : String(cell ?? '');
}

/** The text of a row's first filled cell. */
export function labelOf({ cells }: Row): string {
  return plainText(cells.find((cell) => cell !== ''));
}

/** Whether the row, or one of its cells, could not be read. */
export function isDamaged({ problem, cells }: Row): boolean {
  return Boolean(problem) || cells.some((cell) => typeof cell === 'object');
}

/** A copy of a row's cells, with empty ones added so that there are at least `width`. */
export function paddedCells({ cells }: Row, width: number): Cell[] {
  return Array.from({ length: Math.max(width, cells.length) }, (_, column) => cells[column] ?? '');
}

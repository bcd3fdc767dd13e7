import type { ImportField } from '@ainventory/contract';
import { plainText, type Row } from '../../table/table.ts';
import { RowProblem } from '../problems.ts';
import type { Table } from './read-table.ts';
import { OWN_EXPORT } from './sources.ts';

const ONE_LINE = new Set<ImportField | null | undefined>(['name', 'partNumber', 'location', 'category', 'unit']);
const WRITE_QUOTE = 'To write a quote itself, put the cell in quotes and double it, as in "Pipe 1/2""".';

/** Returns a check that throws for a row whose cells have slipped out of their columns. */
export function shapeChecker(table: Table): (row: Row) => void {
  const { header, body, mapping, separator } = table;
  const columns = header.titles.length;
  // Some programs end each row with a separator, but not the header.
  const narrowest = body.reduce((least, { width = 0 }) => Math.min(least, width), Number.POSITIVE_INFINITY);
  const usualWidth = Math.max(header.row.width ?? 0, narrowest);
  const hasSplitNumber = ({ cells }: Row): boolean =>
    mapping.some(
      (field, at) => (field === 'quantity' || field === 'minimum') && /^\d+,\d+$/.test(`${cells[at]},${cells[at + 1]}`),
    );

  return (row) => {
    const { cells, width = 0, problem, lines } = row;
    if (problem) throw new RowProblem(problem);
    if (lines && header.source !== OWN_EXPORT && hasSwallowedRows(row, lines, table)) {
      throw new RowProblem(
        `A quote opens in this row and closes ${lines.length - 1} ${lines.length > 2 ? 'lines' : 'line'} below, which makes one cell of several rows. Remove it. ${WRITE_QUOTE}`,
      );
    }
    if (separator && width < usualWidth && cells.includes(separator)) {
      throw new RowProblem(`Two lone quotes make one cell of two. Write their values out. ${WRITE_QUOTE}`);
    }
    if (cells.length <= columns && !(width > usualWidth && hasSplitNumber(row))) return;
    throw new RowProblem(
      `The row has ${Math.max(width, cells.length)} cells, but the header has ${columns}. Give each column a title, and put quotes around a cell that holds the separator.`,
    );
  };
}

/**
 * A stray quote and an inch sign further down make one valid cell. This detects that the lines in that cell look like
 * rows.
 */
function hasSwallowedRows({ cells }: Row, lines: string[][], { header, mapping, separator }: Table): boolean {
  const isInOneLineField = cells.some(
    (cell, column) =>
      ONE_LINE.has(mapping[column]) && plainText(cell).includes('\n') && plainText(cell).includes(separator),
  );
  if (isInOneLineField) return true;
  const columns = header.titles.length;
  if (lines.length < 2 || lines.some((line) => line.length < columns || line.length > (header.row.width ?? 0)))
    return false;
  const quantity = mapping.indexOf('quantity');
  return quantity < 0 ? columns > 2 : lines.every((line) => /^\s*(\d|$)/.test(line[quantity] ?? ''));
}

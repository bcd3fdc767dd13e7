import type { Cell, Row } from '../../table/table.ts';
import type { Mapping } from './columns.ts';

const DITTO = /^(-? ?("|""|''|,,|[〃”“„″]) ?-?|ditto|dito|dto\.|do\.|idem|(same )?as above|s\. ?o\.|wie oben|同上)$/i;

/** Gives each ditto mark the cell above it. */
export function fillDittos<R extends Row>(rows: R[], mapping: Mapping): R[] {
  const isDitto = (cell: Cell): boolean => typeof cell === 'string' && cell.length < 14 && DITTO.test(cell);
  const isInch = (cell: Cell, column: number): boolean => mapping[column] === 'unit' && /^["″”]$/.test(String(cell));
  const usesDittos = rows.some(({ cells }) => cells.some((cell, column) => isDitto(cell) && !isInch(cell, column)));
  let above: R | undefined;

  function filled(cell: Cell, column: number): Cell {
    if (!isDitto(cell)) return cell;
    const repeated = above?.cells[column] ?? '';
    if (isInch(cell, column) && !usesDittos) {
      return repeated === '' || repeated === cell
        ? cell
        : { problem: 'The mark " could mean inches, or the unit above it. Write the unit out.' };
    }
    return repeated === '' ? { problem: 'The ditto mark has nothing above it. Write the value out.' } : repeated;
  }

  return rows.map((row) => {
    above = row.cells.some(isDitto) ? { ...row, cells: row.cells.map(filled) } : row;
    return above;
  });
}

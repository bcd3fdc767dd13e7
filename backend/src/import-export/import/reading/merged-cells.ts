import type { Cell, Row } from '../../table/table.ts';
import type { Mapping } from './columns.ts';

/** Repeats a cell that is merged downwards in each of its rows. An amount would then count twice, so it is refused. */
export function fillMerged<R extends Row>(rows: R[], mapping: Mapping): R[] {
  const open = new Map<number, { cell: Cell; lastRow: number }>();
  return rows.map((row) => {
    const cells = open.size > 0 ? [...row.cells] : row.cells;
    for (const [column, { cell, lastRow }] of open) {
      if (lastRow < row.number) open.delete(column);
      else if ((cells[column] ?? '') === '') cells[column] = cell;
    }
    for (const [column, lastRow] of row.mergedDownTo ?? []) {
      const [field, cell = ''] = [mapping[column], row.cells[column]];
      if (cell === '') continue;
      const isAmount = field === 'quantity' || field === 'stock';
      const problem = `The cell is merged with row ${row.number}. Give each row its own amount.`;
      open.set(column, { cell: isAmount ? { problem } : cell, lastRow });
    }
    return cells === row.cells ? row : { ...row, cells };
  });
}

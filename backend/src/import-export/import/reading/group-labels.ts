import { type Cell, paddedCells, plainText } from '../../table/table.ts';
import { type Messages, quoted } from '../problems.ts';
import { placeColumns } from './columns.ts';
import type { Table } from './read-table.ts';
import type { ItemRow } from './rows.ts';

/** Under these titles an empty cell usually means "no place", so that the gaps alone show no groups. */
const PLAIN_TITLE = /^(location|place|category)$/;

/**
 * People often write a room or a category only in the first row of its group. This repeats it in the other rows, in a
 * file whose layout shows such groups. In any other file an empty cell stays empty.
 */
export function fillGroupLabels(rows: ItemRow[], table: Table, warnings: Messages): ItemRow[] {
  const { header, mapping } = table;
  const category = mapping.flatMap((field, column) => (field === 'category' ? column : []));
  const hasOnePlace = mapping.filter((field) => field === 'quantity').length < 2;
  return [hasOnePlace ? placeColumns(mapping, header) : [], category].reduce((filled, columns) => {
    if (!labelsGroups(rows, columns, table)) return filled;
    const [column = 0] = columns;
    warnings.add(
      rows.find((row) => cellAt(row, column) === '')?.number ?? 0,
      `${quoted(header.titles[column] ?? '')} is filled only in the first row of each group, and is used for the rows below it too. Write "-" in a row that has none.`,
    );
    return fillDown(filled, columns);
  }, rows);
}

function cellAt(row: ItemRow | undefined, column: number): Cell {
  return row?.cells[column] ?? '';
}

/** `columns` are the steps of one value, the outermost first. */
function labelsGroups(rows: ItemRow[], [column, ...inner]: number[], { header, mapping }: Table): boolean {
  if (column === undefined || cellAt(rows[0], column) === '') return false;
  const gaps = rows.filter((row) => cellAt(row, column) === '');
  if (gaps.length === 0) return false;
  const labels = rows.map((row) => plainText(cellAt(row, column))).filter((label) => /[\p{L}\d]/u.test(label));
  // Whoever repeats a value has no need to leave it out.
  if (new Set(labels).size < labels.length) return false;

  const isBeforeName = column < mapping.indexOf('name');
  const hasInnerStep = gaps.some((row) => inner.some((step) => cellAt(row, step) !== ''));
  const groupsWithGaps = rows.filter(
    (row, at) => cellAt(row, column) !== '' && rows[at + 1] && cellAt(rows[at + 1], column) === '',
  );
  const isRegular = gaps.length > 1 && groupsWithGaps.length >= labels.length / 2;
  return isBeforeName || hasInnerStep || (isRegular && !PLAIN_TITLE.test(header.keys[column] ?? ''));
}

/** A row takes from the row above the steps that come before its own first one. A heading ends a group. */
function fillDown(rows: ItemRow[], columns: number[]): ItemRow[] {
  let above: ItemRow | undefined;
  return rows.map((row) => {
    const cells = paddedCells(row, Math.max(...columns) + 1);
    for (const column of columns) {
      if (cells[column] !== '' || above?.section !== row.section) break;
      cells[column] = cellAt(above, column);
    }
    above = { ...row, cells };
    return above;
  });
}

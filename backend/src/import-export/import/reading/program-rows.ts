import { nameKey } from '@ainventory/contract';
import { paddedCells, plainText, type Row } from '../../table/table.ts';
import { columnsTitled } from './columns.ts';
import type { Table } from './read-table.ts';

/**
 * Makes one complete row for each item, where a program writes rows that are no items, or that leave out what the row
 * above has.
 */
export function programRows(rows: Row[], table: Table): Row[] {
  const { keys, source } = table.header;
  const { noItem, productTitle } = source;
  const isNoItem = ({ cells }: Row): boolean =>
    noItem !== undefined && nameKey(plainText(cells[keys.indexOf(noItem.title)])) === noItem.word;
  const items = noItem ? rows.filter((row) => !isNoItem(row)) : rows;
  if (productTitle) return withProductCells(items, table);
  return keys.includes('variantvalues') ? withVariantValues(items, keys.indexOf('variantvalues')) : items;
}

/** A shop names a product in its first row. Its further rows are variants, or only have a picture. */
function withProductCells(rows: Row[], { header: { keys, source }, mapping }: Table): Row[] {
  const [productColumn = 0] = columnsTitled(source.productTitle, keys);
  const shared = [...keys.keys()].filter(
    (column) =>
      mapping[column] === 'name' || mapping[column] === 'category' || /^option\dname$/.test(keys[column] ?? ''),
  );
  const firstRows = new Map<string, Row>();
  return rows.flatMap((row) => {
    const product = plainText(row.cells[productColumn]);
    const first = firstRows.get(product);
    if (!first && product) firstRows.set(product, row);
    if (!first || row.problem) return row;
    if (!row.cells.some((cell, column) => cell !== '' && mapping[column])) return [];
    const cells = paddedCells(row, keys.length);
    for (const column of shared) cells[column] ||= first.cells[column] ?? '';
    return { ...row, cells };
  });
}

/** Odoo gives each further value of a variant a row that has nothing else. */
function withVariantValues(rows: Row[], column: number): Row[] {
  const joined: Row[] = [];
  for (const row of rows) {
    const above = joined.at(-1);
    const isFurther = !row.problem && row.cells.every((cell, at) => (cell !== '') === (at === column));
    if (!above || !isFurther || above.cells.length <= column) joined.push(row);
    else {
      const values = `${plainText(above.cells[column])}, ${plainText(row.cells[column])}`;
      joined[joined.length - 1] = { ...above, cells: above.cells.with(column, values) };
    }
  }
  return joined;
}

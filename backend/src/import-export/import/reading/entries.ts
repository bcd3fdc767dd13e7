import type { Findings } from '../problems.ts';
import type { Lot } from './cells.ts';
import type { Details } from './details.ts';
import { fillDittos } from './dittos.ts';
import { EntryReader } from './entry-reader.ts';
import { fillGroupLabels } from './group-labels.ts';
import { fillMerged } from './merged-cells.ts';
import type { Table } from './read-table.ts';
import { shapeChecker } from './row-shape.ts';
import { itemRows } from './rows.ts';

/** The values of one row. An empty cell is undefined here. */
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
  /** Whether the lots are all of the item's stock, so that any other place is empty. */
  isAllStock: boolean;
  /** The name for a new item in a file that has no column of names. */
  standInName?: string;
  /** The heading above the row. */
  section?: string;
  details?: Details;
  /** The cells of an export that are compared one by one with what it held when it was made. */
  exported?: { baseline?: string; quantity?: number; stock?: Lot[] };
}

/** One entry for each row that is an item. A row that cannot be read gives an error instead. */
export function readEntries(table: Table, { errors, warnings }: Findings, tick: (done: number) => void): Entry[] {
  const reader = new EntryReader(table);
  const checkShape = shapeChecker(table);
  const rows = fillMerged(itemRows(table, warnings), table.mapping);
  const isHandMade = !table.header.source.name;
  return (isHandMade ? fillGroupLabels(fillDittos(rows, table.mapping), table, warnings) : rows).flatMap(
    (row, index) => {
      tick(index);
      const entry = errors.catching(row.number, () => {
        checkShape(row);
        return reader.read(row);
      });
      return entry ?? [];
    },
  );
}

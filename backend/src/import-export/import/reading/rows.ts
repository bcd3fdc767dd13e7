import { PATH_SEPARATOR } from '@ainventory/contract';
import { isDamaged, labelOf, plainText, type Row } from '../../table/table.ts';
import { type Messages, quoted } from '../problems.ts';
import { findHeadings, type HeadingPlace, mayBeHeading, placeInHeading, underHeading } from './headings.ts';
import { programRows } from './program-rows.ts';
import type { Table } from './read-table.ts';
import { titleKey } from './titles.ts';
import { RunningTotals } from './totals.ts';

const MOST_NOTES = 3;

/** A row of an item, with the heading of the section that it is in. */
export interface ItemRow extends Row {
  section?: string;
  /** The place that the headings above it name. */
  place?: string;
}

/** The rows below the header, without the headings, totals, rules and notes among them. */
export function itemRows(table: Table, warnings: Messages): ItemRow[] {
  const { header, body, mapping } = table;
  const notes = notesBelow(body);
  const rows = programRows(body, table).filter((row) => {
    if (isDamaged(row)) return true;
    const label = labelOf(row);
    const isRule = /^[-–—=_*`~]+$/.test(label) && !/[\p{L}\d]/u.test(row.cells.join());
    if (notes.includes(row)) warnings.add(row.number, `${quoted(label)} is taken for a note, and left out.`);
    return !repeatsHeader(header.titles, row) && !isRule && !notes.includes(row);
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
      else items.push(heading ? underHeading(heading, row, table) : row);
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

function repeatsHeader(titles: string[], { cells }: Row): boolean {
  const [first = ''] = titles;
  return plainText(cells.at(-1)) === titles.at(-1) && titleKey(plainText(cells[0])) === titleKey(first);
}

/** The notes below a table: up to three last rows that have only a first cell, and follow an empty row. */
function notesBelow(body: Row[]): Row[] {
  const start = body.findLastIndex(({ cells }) => cells.length !== 1) + 1;
  const [above, notes] = [body[start - 1], body.slice(start)];
  const isSetApart = above && above.number + 1 !== notes[0]?.number;
  return isSetApart && notes.length <= MOST_NOTES ? notes : [];
}

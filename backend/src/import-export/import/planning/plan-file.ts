import type { ImportOptions, ImportReport } from '@ainventory/contract';
import type { Db } from '../../../db/db.ts';
import { presentIdOf } from '../../../inventory/items.ts';
import { momentIn } from '../../baseline.ts';
import { pathFinder } from '../../places.ts';
import { type Edits, ExportMerger } from '../edited-export/export-merge.ts';
import { fillInIds, isPartOfExport, splitOffCopies, withEditedLots } from '../edited-export/export-rows.ts';
import { type Findings, RowProblem } from '../problems.ts';
import type { Entry } from '../reading/entries.ts';
import { OWN_EXPORT, type Source } from '../reading/sources.ts';
import { splitArrowPaths } from './arrow-paths.ts';
import { combine } from './combine.ts';
import { Conflicts } from './conflicts.ts';
import { type Group, matchEntries } from './match.ts';
import { type Change, Planner } from './plan.ts';
import { updateWarnings } from './update-warnings.ts';

export interface FileContent {
  entries: Entry[];
  source: Source;
  columns: ImportReport['columns'];
}

/** What the file does to each item that it names. An open conflict is planned as if the stored value were kept. */
export function planFile(
  db: Db,
  { entries, source, columns }: FileContent,
  options: ImportOptions,
  findings: Findings,
  ticker: (total: number) => (done: number) => void,
): { changes: Change[]; conflicts: Conflicts; variantColumns: Set<number | undefined> } {
  const { errors, warnings } = findings;
  const { overwriteQuantities } = options;
  const conflicts = new Conflicts(options);
  const planner = new Planner(db, overwriteQuantities ?? false);
  const fields = new Set(columns.map(({ field }) => field));
  const merger = new ExportMerger(db, { columns: fields, conflicts, overwriteQuantities });
  const pathOf = pathFinder(db);
  const isExport = source === OWN_EXPORT || isPartOfExport(columns);

  /**
   * The group's rows, one for each id that the item had in the export. Undefined if they are not matched by such ids.
   */
  function exportRowsOf({ entries: rows, itemId }: Group): Entry[] | undefined {
    const isByItsId = ({ id }: Entry): boolean => id !== undefined && (id === itemId || presentIdOf(db, id) === itemId);
    if (!isExport || !itemId || !rows.some(isByItsId)) return undefined;
    if (rows.every(isByItsId) && new Set(rows.map(({ id }) => id)).size === rows.length) {
      return rows.map((row) => (row.exported ? row : { ...row, exported: { quantity: row.lots[0]?.quantity } }));
    }
    if (rows.some(({ exported }) => exported?.baseline)) {
      throw new RowProblem(
        `Row ${rows[0].row} is the same item. To make a new item of a copied row, empty its ID and Barcodes. To add a place, use "Stock by place".`,
        rows.at(-1)?.row,
      );
    }
    if (source !== OWN_EXPORT) return undefined;
    const whole = combine({ entries: rows, itemId }, source, warnings);
    return [{ ...whole, id: itemId, exported: { stock: whole.lots.length > 0 ? whole.lots : undefined } }];
  }

  function planPlainRows(group: Group): Change {
    const rows = source === OWN_EXPORT ? group.entries.map(asEdited) : group.entries;
    const entry = combine({ ...group, entries: rows as Group['entries'] }, source, warnings);
    // With its id, an item keeps its printed code on another server.
    if (!group.itemId) return planner.create(entry, source === OWN_EXPORT ? entry.id : undefined);
    const update = planner.update(entry, group.itemId);
    for (const warning of updateWarnings(entry, update, pathOf)) warnings.add(entry.row, warning);
    return update;
  }

  function asEdited(entry: Entry): Entry {
    return merger.withPresentNames(withEditedLots(entry), momentIn(entry.exported?.baseline));
  }

  if (source === OWN_EXPORT) fillInIds(entries, fields.has('id'));
  else splitArrowPaths(db, entries);
  const matched = matchEntries(db, entries, source, findings, options.sameName);
  const groups = source === OWN_EXPORT ? matched.flatMap(splitOffCopies) : matched;
  const tick = ticker(groups.length);
  const steps = groups.flatMap((group, index): Edits | Group | [] => {
    if (isExport) tick(index);
    const step = errors.catching(group.entries[0].row, () => {
      const rows = exportRowsOf(group);
      if (!rows) return group;
      const edits = merger.merge(rows, group.itemId as string);
      planner.freeBarcodes(edits);
      return edits;
    });
    return step ?? [];
  });
  const changes = steps.flatMap((step, index) => {
    if (!isExport) tick(index);
    const change =
      'entries' in step
        ? errors.catching(step.entries[0].row, () => planPlainRows(step))
        : errors.catching(step.row, () => planner.edit(step));
    return change ?? [];
  });
  const variantColumns = new Set([
    ...groups.flatMap(({ dividedBy = [] }) => dividedBy),
    ...(entries[0]?.details?.columns ?? []).map(({ nameColumn }) => nameColumn),
  ]);
  return { changes, conflicts, variantColumns };
}

import type { ImportOptions, ImportProgress, ImportReport } from '@ainventory/contract';
import type { Db } from '../../db/db.ts';
import type { Actor } from '../../inventory/audit.ts';
import { pathFinder } from '../places.ts';
import { plainText } from '../table/table.ts';
import { checkMapping } from './columns.ts';
import { combine } from './combine.ts';
import { type Entry, readEntries } from './entries.ts';
import { matchEntries } from './match.ts';
import { type Change, changedFields, Planner } from './plan.ts';
import { Messages } from './problems.ts';
import { readTable } from './read-table.ts';
import { saveChanges } from './save.ts';
import { OWN_EXPORT, type Source } from './sources.ts';
import { surprisesOf } from './surprises.ts';

const PREVIEW_ITEMS = 20;
const EXAMPLE_ROWS = 100;
const PROGRESS_STEP = 1000;

export interface ImportJob {
  bytes: Uint8Array;
  options: ImportOptions;
  actor: Actor;
}

export interface ImportHost {
  /** It throws to cancel the import. */
  onProgress(progress: ImportProgress): void;
  /** Resolves once no one else writes. */
  beforeWriting(): Promise<void>;
}

type Layout = Pick<ImportReport, 'source' | 'sheets' | 'sheet' | 'headerRow' | 'columns'>;

/** Imports all of a file in one transaction, or nothing. */
export function importFile(db: Db, job: ImportJob, host: ImportHost): Promise<ImportReport> {
  return new FileImport(db, job, host).run();
}

class FileImport {
  readonly #db: Db;
  readonly #job: ImportJob;
  readonly #host: ImportHost;
  readonly #findings = { errors: new Messages(), warnings: new Messages() };

  constructor(db: Db, job: ImportJob, host: ImportHost) {
    this.#db = db;
    this.#job = job;
    this.#host = host;
  }

  async run(): Promise<ImportReport> {
    const { errors } = this.#findings;
    const { layout, entries, source } = await this.#read();
    if (this.#job.options.dryRun || errors.count > 0) {
      // A transaction that only reads sees one moment, and holds up no one.
      this.#db.run('BEGIN');
      try {
        return this.#report(layout, this.#plan(entries, source));
      } finally {
        this.#db.run('ROLLBACK');
      }
    }

    await this.#host.beforeWriting();
    const saved = errors.catching(layout.headerRow, () =>
      this.#db.transaction(() => {
        const changes = this.#plan(entries, source);
        const due = errors.count > 0 ? [] : changes.filter(hasEffect);
        saveChanges(this.#db, due, this.#job.actor, this.#ticker('saving', due.length));
        return changes;
      }),
    );
    return this.#report(layout, saved ?? []);
  }

  async #read(): Promise<{ layout: Layout; entries: Entry[]; source: Source }> {
    const { bytes, options } = this.#job;
    this.#ticker('reading', 0)(0);
    const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const table = await readTable(file, options, this.#findings.warnings);
    const { header, body, mapping, sheets, sheet } = table;
    const problem =
      header.row.problem ??
      checkMapping(mapping, header) ??
      table.question?.text ??
      (body.length ? undefined : 'There are no rows below the header.');
    if (problem) this.#findings.errors.add(header.row.number, problem);

    const examples = body.slice(0, EXAMPLE_ROWS);
    const columns = header.titles.map((title, at) => ({
      title: title.slice(0, 100),
      example: examples.map(({ cells }) => plainText(cells[at]).slice(0, 100)).find(Boolean) ?? '',
      field: mapping[at] ?? null,
      isInDoubt: table.question?.columns.includes(at) || undefined,
    }));
    return {
      layout: { source: header.source.name, sheets, sheet, headerRow: header.row.number, columns },
      entries: problem ? [] : readEntries(table, this.#findings, this.#ticker('reading', body.length)),
      source: header.source,
    };
  }

  #plan(entries: Entry[], source: Source): Change[] {
    const { errors, warnings } = this.#findings;
    const groups = matchEntries(this.#db, entries, source, this.#findings, this.#job.options.sameName);
    const planner = new Planner(this.#db, this.#job.options.overwriteQuantities ?? false);
    const pathOf = pathFinder(this.#db);
    const tick = this.#ticker('checking', groups.length);
    return groups.flatMap((group, index) => {
      tick(index);
      const change = errors.catching(group.entries[0].row, () => {
        const entry = combine(group, source, warnings);
        if (group.itemId) {
          const update = planner.update(entry, group.itemId);
          for (const surprise of surprisesOf(entry, update, pathOf)) warnings.add(entry.row, surprise);
          return update;
        }
        // With its id, an item keeps its printed code on another server.
        return planner.create(entry, source === OWN_EXPORT ? entry.id : undefined);
      });
      return change ?? [];
    });
  }

  #report(layout: Layout, planned: Change[]): ImportReport {
    const { errors, warnings } = this.#findings;
    const changes = errors.count > 0 ? [] : planned;
    const due = changes.filter(hasEffect);
    const created = due.filter(({ stored }) => !stored).length;
    return {
      created,
      updated: due.length - created,
      unchanged: changes.length - due.length,
      quantitiesKept: changes.filter(({ isQuantityKept }) => isQuantityKept).length,
      errors: errors.list(),
      errorCount: errors.count,
      warnings: warnings.list(),
      warningCount: warnings.count,
      ...layout,
      preview: due.slice(0, PREVIEW_ITEMS).map((change) => ({
        row: change.row,
        action: change.stored ? 'update' : 'create',
        changed: change.stored ? changedFields(change) : [],
        ...change.after,
      })),
    };
  }

  #ticker(stage: ImportProgress['stage'], total: number): (done: number) => void {
    return (done) => {
      if (done % PROGRESS_STEP === 0) this.#host.onProgress({ stage, done, total });
    };
  }
}

function hasEffect(change: Change): boolean {
  return !change.stored || changedFields(change).length > 0;
}

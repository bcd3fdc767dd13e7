import { randomUUID } from 'node:crypto';
import type { ImportOptions, ImportProgress, ImportReport } from '@ainventory/contract';
import type { Db } from '../../db/db.ts';
import { ApiError } from '../../http/errors.ts';
import type { Actor } from '../../inventory/audit.ts';
import { EXPORT_COLUMNS } from '../export-items.ts';
import { plainText } from '../table/table.ts';
import { recordImport } from './history/past-imports.ts';
import type { Conflicts } from './planning/conflicts.ts';
import type { Change } from './planning/plan.ts';
import { type FileContent, planFile } from './planning/plan-file.ts';
import { changedFields, type Preview, type PreviewPages, previewOf } from './preview.ts';
import { Messages, quoted } from './problems.ts';
import { checkMapping } from './reading/columns.ts';
import { type Entry, readEntries } from './reading/entries.ts';
import { readTable } from './reading/read-table.ts';
import type { Source } from './reading/sources.ts';
import { saveChanges } from './save.ts';

const EXAMPLE_ROWS = 100;
export const PROGRESS_STEP = 1000;

export interface ImportJob {
  bytes: Uint8Array;
  options: ImportOptions;
  actor: Actor;
}

export interface ImportHost {
  /** It throws to cancel the import. */
  onProgress(progress: ImportProgress): void;
  /** Resolves once all other writing has been paused. */
  beforeWriting(): Promise<void>;
}

export interface ImportOutcome {
  report: ImportReport;
  /** The pages of the preview. They are empty unless it was a dry run. */
  pages: PreviewPages;
  importId: string | undefined;
}

interface Plan {
  /** The changes that have an effect. There are none if the file has an error. */
  due: Change[];
  conflicts: Conflicts;
  preview: Preview;
  variantColumns: Set<number | undefined>;
  counts: Pick<ImportReport, 'created' | 'updated' | 'unchanged' | 'quantitiesKept'>;
}

type Layout = Pick<ImportReport, 'source' | 'sheets' | 'sheet' | 'headerRow' | 'columns'>;

/** Imports all of a file in one transaction, or nothing. */
export function importFile(db: Db, job: ImportJob, host: ImportHost): Promise<ImportOutcome> {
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

  async run(): Promise<ImportOutcome> {
    const { errors } = this.#findings;
    const { layout, ...read } = await this.#read();
    const content = { ...read, columns: layout.columns };
    if (this.#job.options.dryRun || errors.count > 0) {
      // A read-only transaction gives a consistent view, and blocks no writer.
      this.#db.run('BEGIN');
      try {
        return this.#outcome(layout, this.#plan(content));
      } finally {
        this.#db.run('ROLLBACK');
      }
    }

    await this.#host.beforeWriting();
    const outcome = errors.catching(layout.headerRow, () =>
      this.#db.transaction(() => {
        const plan = this.#plan(content);
        return this.#outcome(layout, plan, this.#save(plan));
      }),
    );
    return outcome ?? this.#outcome(layout, undefined);
  }

  async #read(): Promise<{ layout: Layout; entries: Entry[]; source: Source }> {
    const { bytes, options } = this.#job;
    this.#progressReporter('reading', 0)(0);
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
      entries: problem ? [] : readEntries(table, this.#findings, this.#progressReporter('reading', body.length)),
      source: header.source,
    };
  }

  #plan(content: FileContent): Plan {
    const { options } = this.#job;
    const { changes, conflicts, variantColumns } = planFile(this.#db, content, options, this.#findings, (total) =>
      this.#progressReporter('checking', total),
    );
    const hasNoErrors = this.#findings.errors.count === 0;
    const due = hasNoErrors ? changes.filter(hasEffect) : [];
    const created = due.filter(({ stored }) => !stored).length;
    return {
      due,
      conflicts,
      variantColumns,
      preview: previewOf(this.#db, due, conflicts.all, Boolean(options.dryRun)),
      counts: {
        created,
        updated: due.length - created,
        unchanged: hasNoErrors ? changes.length - due.length : 0,
        quantitiesKept: changes.filter(({ isQuantityKept }) => isQuantityKept).length,
      },
    };
  }

  /** Call it in the transaction in which the plan was made. Returns the import's id, if it changed anything. */
  #save({ due, conflicts, preview, counts }: Plan): string | undefined {
    const { options, actor } = this.#job;
    const { errors } = this.#findings;
    if (errors.count > 0) return undefined;
    if (options.previewId !== undefined && options.previewId !== preview.id) {
      throw new ApiError(
        409,
        'preview-outdated',
        'Items have changed since the preview, so nothing was imported. Look at the new preview.',
      );
    }
    for (const { row, name, field, stored, file, reason } of conflicts.open) {
      errors.add(
        row,
        `Conflict in "${EXPORT_COLUMNS[field].title}" of ${quoted(name)}: the file has ${quoted(file)}, and the server ${quoted(stored)}. ${reason} Settle it with conflicts=file or conflicts=stored.`,
      );
    }
    if (errors.count > 0 || due.length === 0) return undefined;
    const id = randomUUID();
    recordImport(this.#db, { id, user: actor.name, fileName: options.fileName ?? '', ...counts }, () =>
      saveChanges(this.#db, due, actor, this.#progressReporter('saving', due.length)),
    );
    return id;
  }

  #outcome(layout: Layout, plan: Plan | undefined, importId?: string): ImportOutcome {
    const { errors, warnings } = this.#findings;
    const validPlan = errors.count > 0 ? undefined : plan;
    const pages = plan?.preview.pages ?? { changes: [], conflicts: [] };
    const report = {
      ...(validPlan?.counts ?? { created: 0, updated: 0, unchanged: 0, quantitiesKept: 0 }),
      errors: errors.list(),
      errorCount: errors.count,
      warnings: warnings.list(),
      warningCount: warnings.count,
      ...layout,
      columns: layout.columns.map((column, at) =>
        !column.field && plan?.variantColumns.has(at) ? { ...column, isVariant: true } : column,
      ),
      preview: validPlan?.preview.firstChanges ?? [],
      conflicts: plan?.preview.firstConflicts ?? [],
      conflictCount: plan?.conflicts.all.length ?? 0,
      openConflicts: plan?.conflicts.open.length ?? 0,
      previewId: plan?.preview.id ?? '',
      pages: { changes: validPlan ? pages.changes.length : 0, conflicts: pages.conflicts.length },
    };
    return { report, pages, importId };
  }

  #progressReporter(stage: ImportProgress['stage'], total: number): (done: number) => void {
    return (done) => {
      if (done % PROGRESS_STEP === 0) this.#host.onProgress({ stage, done, total });
    };
  }
}

function hasEffect(change: Change): boolean {
  return !change.stored || changedFields(change).length > 0;
}

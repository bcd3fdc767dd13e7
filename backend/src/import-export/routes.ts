import {
  conflictChoice,
  type ImportProgress,
  importField,
  importProgress,
  importReport,
  MAX_IMPORT_BYTES,
  type PreviewItem,
  pastImport,
  previewList,
  previewPage,
  undoReport,
} from '@ainventory/contract';
import type { FastifyError } from 'fastify';
import * as z from 'zod';
import { asDownload, withTransferFile } from '../backups/transfer.ts';
import { now } from '../db/db.ts';
import type { App, Context } from '../http/context.ts';
import { ApiError, notFound, replyWithError } from '../http/errors.ts';
import { exportItems } from './export-items.ts';
import type { ImportJob } from './import/file-import.ts';
import { listImports } from './import/history/past-imports.ts';
import type { UndoJob } from './import/history/undo.ts';
import { ImportThread } from './import/import-thread.ts';
import { KeptPreviews } from './import/kept-previews.ts';
import { badFile } from './table/table.ts';
import { XLSX_TYPE } from './table/write-xlsx.ts';

/** The number of imports that may run or wait. Each holds its file in memory. */
const MAX_IMPORTS = 8;

/** `?dryRun` alone means yes. */
const flag = z.stringbool({ truthy: ['true', '1', 'yes', ''], falsy: ['false', '0', 'no'] }).optional();

const keys = z
  .string()
  .transform((list) => list.split(','))
  .optional();

// Strict, because a misspelt `dryRun` must not import.
const importQuery = z.strictObject({
  dryRun: flag,
  overwriteQuantities: flag,
  conflicts: conflictChoice.optional(),
  useFile: keys,
  keepStored: keys,
  previewId: z.string().optional(),
  fileName: z.string().max(255).optional(),
  columns: z
    .string()
    .transform((list) => list.split(',').map((field) => field.trim() || null))
    .pipe(z.array(importField.nullable()))
    .optional(),
  headerRow: z.coerce.number().int().min(1).optional(),
  sheet: z.string().optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  sameName: z.enum(['one', 'separate']).optional(),
  encoding: z.string().refine(isEncoding, 'Give an encoding such as utf-8, windows-1250 or shift_jis.').optional(),
});

interface Running {
  userId: string;
  progress: ImportProgress;
  cancel: AbortController;
}

export function importExportRoutes(app: App, context: Context): void {
  const { db, writes } = context;
  const imports = new Set<Running>();
  app.addHook('preClose', async () => {
    for (const { cancel } of imports) cancel.abort();
  });
  const thread = new ImportThread(context);
  app.addHook('onClose', () => thread.close());

  const previews = new KeptPreviews();

  async function run<Job extends ImportJob | UndoJob>(job: Job, cancel = new AbortController()) {
    if (imports.size >= MAX_IMPORTS) throw new ApiError(503, 'busy', 'Many imports are waiting. Try again shortly.');
    const running: Running = { userId: job.actor.id, progress: { stage: 'waiting', done: 0, total: 0 }, cancel };
    imports.add(running);
    try {
      return await thread.run(job, (progress) => Object.assign(running, { progress }), cancel.signal);
    } finally {
      imports.delete(running);
    }
  }

  void app.register(async (scope: App) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    scope.setErrorHandler((error: FastifyError, request, reply) =>
      replyWithError(error.code === 'FST_ERR_CTP_BODY_TOO_LARGE' ? fileTooLarge() : error, request, reply),
    );
    scope.post(
      '/api/import',
      {
        config: { access: 'member', takesTurn: true },
        bodyLimit: MAX_IMPORT_BYTES,
        schema: {
          summary: 'Import the CSV, TSV or xlsx file in the body: all of it, or nothing',
          consumes: ['application/octet-stream'],
          querystring: importQuery,
          response: { 200: importReport },
        },
      },
      async ({ body, headers, query, user }, reply) => {
        if (!(body instanceof Buffer) || headers['content-type']?.startsWith('multipart/')) {
          throw badFile('Send the file itself as the body, as curl does with --data-binary @FILE.');
        }
        const cancel = new AbortController();
        // No one waits for this preview any more. An import goes on, since its sender may have left for good.
        if (query.dryRun) reply.raw.once('close', () => cancel.abort());
        const job = { bytes: body, options: query, actor: { id: user.id, name: user.name } };
        const { report, pages, importId } = await run(job, cancel);
        if (query.dryRun) previews.keep(user.id, report.previewId, pages);
        if (importId) void reply.header('import-id', importId);
        return report;
      },
    );
  });

  app.get(
    '/api/import/progress',
    {
      config: { access: 'member' },
      schema: { summary: 'How far your latest import is', response: { 200: importProgress } },
    },
    ({ user }) => {
      const running = [...imports].findLast(({ userId }) => userId === user.id);
      if (!running) throw notFound('import under way');
      return running.progress;
    },
  );

  app.get(
    '/api/import/previews/:id/:list',
    {
      config: { access: 'member' },
      schema: {
        summary: 'A page of the changes or the conflicts of your dry run',
        params: z.object({ id: z.string(), list: previewList }),
        querystring: z.object({ page: z.coerce.number().int().min(1).default(1) }),
        response: { 200: previewPage },
      },
    },
    ({ params, query, user }) => {
      const entries = previews.entries<PreviewItem>(user.id, params.id, params.list, query.page);
      if (!entries)
        throw new ApiError(404, 'not-found', 'The server has no such page of a preview. Check the file again.');
      return { entries };
    },
  );

  app.get(
    '/api/imports',
    {
      config: { access: 'member' },
      schema: {
        summary: 'The latest imports, newest first',
        response: { 200: z.object({ imports: z.array(pastImport) }) },
      },
    },
    () => ({ imports: listImports(db) }),
  );

  app.post(
    '/api/imports/:id/undo',
    {
      config: { access: 'member', takesTurn: true },
      schema: {
        summary: 'Undo an import, except for what others have changed since',
        params: z.object({ id: z.string() }),
        response: { 200: undoReport },
      },
    },
    ({ params, user }) => run({ undo: params.id, actor: { id: user.id, name: user.name } }),
  );

  for (const [format, type] of [
    ['csv', 'text/csv; charset=utf-8'],
    ['xlsx', XLSX_TYPE],
  ] as const) {
    app.get(
      `/api/export.${format}`,
      { config: { access: 'viewer' }, schema: { summary: `Every item, as ${format}` } },
      // The export is written to a file first, so that a slow download neither uses memory nor blocks other jobs.
      (_request, reply) =>
        withTransferFile(db, async (file) => {
          await writes.inTurn(() => exportItems(db.path, format, file));
          return asDownload(reply, file, `ainventory-${now().slice(0, 10)}.${format}`, type);
        }),
    );
  }
}

function fileTooLarge(): ApiError {
  const message = `The file is larger than ${MAX_IMPORT_BYTES / 1024 ** 2} MB. Split it into files that each have the header row, or use xlsx, which is smaller.`;
  return new ApiError(413, 'too-large', message);
}

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

import { type ImportProgress, importField, importProgress, importReport, MAX_IMPORT_BYTES } from '@ainventory/contract';
import * as z from 'zod';
import { asDownload, withTransferFile } from '../backups/transfer.ts';
import { now } from '../db/db.ts';
import type { App, Context } from '../http/context.ts';
import { ApiError, notFound } from '../http/errors.ts';
import { exportItems } from './export-items.ts';
import { runInWorker } from './import/run-in-worker.ts';
import { badFile } from './table/table.ts';
import { XLSX_TYPE } from './table/write-xlsx.ts';

/** Each holds its file in memory while it waits. */
const MAX_IMPORTS = 8;

/** `?dryRun` alone means yes. */
const flag = z.stringbool({ truthy: ['true', '1', 'yes', ''], falsy: ['false', '0', 'no'] }).optional();

// Strict, because a misspelt `dryRun` must not import.
const importQuery = z.strictObject({
  dryRun: flag,
  overwriteQuantities: flag,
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

  void app.register(async (scope: App) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    scope.post(
      '/api/import',
      {
        config: { access: 'member', takesTurn: true },
        bodyLimit: MAX_IMPORT_BYTES,
        schema: {
          summary: 'Import the CSV, TSV or xlsx file in the body: all of it, or nothing',
          querystring: importQuery,
          response: { 200: importReport },
        },
      },
      async ({ body, headers, query, user }, reply) => {
        if (!(body instanceof Buffer) || headers['content-type']?.startsWith('multipart/')) {
          throw badFile('Send the file itself as the body, as curl does with --data-binary @FILE.');
        }
        if (imports.size >= MAX_IMPORTS)
          throw new ApiError(503, 'busy', 'Many imports are waiting. Try again shortly.');
        const cancel = new AbortController();
        const running: Running = { userId: user.id, progress: { stage: 'waiting', done: 0, total: 0 }, cancel };
        // No one waits for this preview any more. An import goes on, since its sender may have left for good.
        if (query.dryRun) reply.raw.once('close', () => cancel.abort());
        const job = { bytes: body, options: query, actor: { id: user.id, name: user.name } };
        imports.add(running);
        try {
          return await runInWorker(context, job, (progress) => Object.assign(running, { progress }), cancel.signal);
        } finally {
          imports.delete(running);
        }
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

  for (const [format, type] of [
    ['csv', 'text/csv; charset=utf-8'],
    ['xlsx', XLSX_TYPE],
  ] as const) {
    app.get(
      `/api/export.${format}`,
      { config: { access: 'viewer' }, schema: { summary: `Every item, as ${format}` } },
      // Through a file, so that a slow download holds neither memory nor the turn.
      (_request, reply) =>
        withTransferFile(db, async (file) => {
          await writes.inTurn(() => exportItems(db.path, format, file));
          return asDownload(reply, file, `ainventory-${now().slice(0, 10)}.${format}`, type);
        }),
    );
  }
}

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

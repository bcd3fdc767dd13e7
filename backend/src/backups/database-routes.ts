import * as z from 'zod';
import { type Db, now } from '../db/db.ts';
import type { App } from '../http/context.ts';
import { tooLarge } from '../http/errors.ts';
import type { Backups } from './backups.ts';
import { answerRestore, restoreSchema } from './restore-request.ts';
import { asDownload, nameDownload, withTransferFile } from './transfer.ts';

const MAX_RESTORE_BYTES = 8 * 1024 ** 3;

/** The live database as a whole: its size, a snapshot that the server does not keep, and a restore from an upload. */
export function databaseRoutes(app: App, db: Db, backups: Backups): void {
  const config = { access: 'admin', takesTurn: true } as const;

  const count = z.number();
  const status = z.object({ bytes: count, items: count, photos: count, auditEntries: count, format: count });
  app.get(
    '/api/admin/database/status',
    { config, schema: { summary: 'The size and content of the database', response: { 200: status } } },
    () =>
      status.parse(
        db.get(
          `SELECT page_count * page_size AS bytes, user_version AS format, (SELECT count(*) FROM items) AS items,
           (SELECT count(*) FROM photos) AS photos, (SELECT count(*) FROM audit) AS auditEntries
         FROM pragma_page_count, pragma_page_size, pragma_user_version`,
        ),
      ),
  );

  app.get(
    '/api/admin/database',
    { config, schema: { summary: 'Download a consistent snapshot' } },
    async (_request, reply) => {
      const name = `ainventory-${now().slice(0, 10)}.db`;
      const bytes = db.copyIfSmall();
      if (bytes) {
        nameDownload(reply, name);
        return bytes;
      }
      return withTransferFile(db, async (file) => {
        await db.copyTo(file);
        return asDownload(reply, file, name);
      });
    },
  );

  void app.register(async (scope: App) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', (_request, _body, done) => done(null));
    scope.put(
      '/api/admin/database',
      {
        config,
        schema: {
          summary: 'Replace all data with the snapshot in the body',
          consumes: ['application/octet-stream'],
          ...restoreSchema,
        },
      },
      async (request, reply) => {
        if (Number(request.headers['content-length']) > MAX_RESTORE_BYTES) throw tooLarge(MAX_RESTORE_BYTES);
        await answerRestore(backups, limited(request.raw), 'an uploaded file', request, reply);
      },
    );
  });
}

async function* limited(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_RESTORE_BYTES) throw tooLarge(MAX_RESTORE_BYTES);
    yield chunk;
  }
}

import { createReadStream } from 'node:fs';
import { backup, backupList } from '@ainventory/contract';
import * as z from 'zod';
import type { App, Context } from '../http/context.ts';
import { Backups } from './backups.ts';
import { databaseRoutes } from './database-routes.ts';
import { answerRestore, restoreSchema } from './restore-request.ts';
import { Schedule } from './schedule.ts';
import { asDownload, sweepTransferFiles } from './transfer.ts';

export function backupRoutes(app: App, context: Context): void {
  const { db, log, writes } = context;
  const url = '/api/admin/backups';
  const config = { access: 'admin', takesTurn: true } as const;
  const params = z.object({ id: z.string() });
  const backups = new Backups(context);
  const schedule = new Schedule(context, backups);

  sweepTransferFiles(db);
  app.addHook('onListen', async () => {
    backups.sweep().catch((error) => log.error(error));
    schedule.start();
  });
  app.addHook('onClose', async () => {
    await schedule.stop();
    // A backup whose caller has left is still finished, and a cancelled import rolled back.
    await writes.inTurn(async () => {});
  });

  app.get(
    url,
    { config, schema: { summary: 'The backups on the server', response: { 200: backupList } } },
    async () => {
      const due = await schedule.dueAt();
      return {
        backups: await backups.list(),
        nextAt: due === undefined ? null : new Date(Math.max(due, Date.now())).toISOString(),
        failure: backups.failure,
      };
    },
  );

  app.post(
    url,
    { config, schema: { summary: 'Take a backup, and answer when it is checked', response: { 200: backup } } },
    (request) => backups.take('manual', request.user),
  );

  app.get(`${url}/:id`, { config, schema: { summary: 'Download a backup', params } }, async (request, reply) => {
    const { id, path } = await backups.find(request.params.id);
    return asDownload(reply, path, id);
  });

  app.delete(`${url}/:id`, { config, schema: { summary: 'Delete a backup', params } }, async (request, reply) => {
    await backups.remove(request.params.id, request.user);
    return reply.status(204).send();
  });

  app.post(
    `${url}/:id/restore`,
    { config, schema: { summary: 'Replace all data with a backup', params, ...restoreSchema } },
    async (request, reply) => {
      const { id, path } = await backups.find(request.params.id);
      await answerRestore(backups, createReadStream(path), id, request, reply);
    },
  );

  databaseRoutes(app, db, backups);
}

import { extraction, extractionMode, id, MAX_PHOTO_BYTES, MAX_WAITING_PHOTOS, type User } from '@ainventory/contract';
import * as z from 'zod';
import type { App, Context } from '../http/context.ts';
import { ApiError, notFound } from '../http/errors.ts';
import { addJob, deleteJob, findJob, type Job, unfinishedJobs, updateJob } from './jobs.ts';
import { isBlurred } from './photo/blur.ts';
import { preparePhoto } from './photo/prepare.ts';
import { readPhoto } from './photo/store.ts';
import { ExtractionQueue } from './queue.ts';

/** How long a poll is held open for the answer; well below the browser's 10 s. */
const POLL_MS = 5000;

export function extractionRoutes(app: App, context: Context): void {
  const { db, settings } = context;
  const queue = new ExtractionQueue(context);
  const config = { access: 'member' } as const;
  const params = z.object({ id });
  app.addHook('onReady', async () => queue.advance());
  app.addHook('preClose', async () => queue.cancelAll());

  function ownJob(jobId: string, user: User): Job {
    const job = findJob(db, jobId);
    if (job?.userId !== user.id) throw notFound('extraction');
    return job;
  }

  function requireRoom(user: User): void {
    if (unfinishedJobs(db).filter((job) => job.userId === user.id).length < MAX_WAITING_PHOTOS) return;
    throw new ApiError(
      429,
      'too-many',
      `${MAX_WAITING_PHOTOS} of your photos are waiting to be read. Try again later.`,
    );
  }

  app.get(
    '/api/extractor',
    {
      config,
      schema: { summary: 'Whether a provider has a key', response: { 200: z.object({ ready: z.boolean() }) } },
    },
    () => {
      const { values, secrets } = settings.read('ai');
      return { ready: Boolean(secrets[`${values.provider}Key`]) };
    },
  );

  void app.register(async (scope: App) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    scope.put(
      '/api/extractions/:id',
      {
        config,
        bodyLimit: MAX_PHOTO_BYTES,
        schema: {
          summary: 'Start reading the photo in the body. A repeat changes nothing',
          consumes: ['application/octet-stream'],
          params,
          querystring: z.object({
            mode: extractionMode.default('items'),
            allowBlurred: z.stringbool().default(false),
            userId: z.string().optional().describe('Who took the photo. It is refused under another sign-in'),
          }),
          response: { 202: extraction },
        },
      },
      async ({ params, query, body, user }, reply) => {
        if (query.userId !== undefined && query.userId !== user.id) {
          throw new ApiError(401, 'signed-out', 'This photo was taken by someone else, who must sign in to send it.');
        }
        if (!findJob(db, params.id)) {
          requireRoom(user);
          const jpeg = await preparePhoto((body as Buffer | undefined) ?? Buffer.alloc(0));
          if (!query.allowBlurred && (await isBlurred(jpeg))) {
            throw new ApiError(422, 'blurred', 'The photo is blurred or too dark. Take another, or send it anyway.');
          }
          if (!findJob(db, params.id)) addJob(db, { id: params.id, userId: user.id, mode: query.mode }, jpeg);
          queue.advance();
        }
        return reply.status(202).send(ownJob(params.id, user));
      },
    );
  });

  app.get(
    '/api/extractions/:id',
    {
      config,
      schema: {
        summary: 'An extraction. With wait=true, the reply is held for up to 5 s while it is unfinished',
        params,
        querystring: z.object({ wait: z.stringbool().default(false) }),
        response: { 200: extraction },
      },
    },
    async ({ params, query, user }) => {
      const { status } = ownJob(params.id, user);
      if (query.wait && (status === 'waiting' || status === 'running')) await queue.untilEnded(params.id, POLL_MS);
      return ownJob(params.id, user);
    },
  );

  app.post(
    '/api/extractions/:id/retry',
    { config, schema: { summary: 'Run a failed extraction again', params, response: { 202: extraction } } },
    ({ params, user }, reply) => {
      if (ownJob(params.id, user).status === 'failed') updateJob(db, params.id, { status: 'waiting' });
      queue.advance();
      reply.status(202);
      return ownJob(params.id, user);
    },
  );

  app.delete(
    '/api/extractions/:id',
    {
      config,
      schema: {
        summary: "Discard an extraction, and its photo unless an item has it. An admin may discard anyone's",
        params,
      },
    },
    ({ params, user }, reply) => {
      const job = findJob(db, params.id);
      if (job && (job.userId === user.id || user.role === 'admin')) {
        queue.cancel(job);
        deleteJob(db, job);
        queue.advance();
      }
      return reply.status(204).send();
    },
  );

  app.get(
    '/api/photos/:id',
    { config: { access: 'viewer' }, schema: { summary: 'A photo, as JPEG', params } },
    ({ params }, reply) => {
      const jpeg = readPhoto(db, params.id);
      if (!jpeg) throw notFound('photo');
      return reply.type('image/jpeg').header('cache-control', 'private, max-age=86400, immutable').send(jpeg);
    },
  );
}

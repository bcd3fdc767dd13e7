import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { afterEach, expect, test, vi } from 'vitest';
import { PhotoDb } from './photo-db.ts';
import { drop, follow, upload } from './photo-steps.ts';
import { progressOf } from './progress.ts';

afterEach(() => vi.unstubAllGlobals());

const job = { status: 'waiting' };
const refusal = (status) => Response.json({ error: { code: 'code', message: 'No.' } }, { status });

/** Runs a step against one reply. `meanwhile` changes the stored photo while the request is under way. */
async function run(step, state, response, meanwhile?) {
  const db = new PhotoDb({ indexedDB: new IDBFactory(), IDBKeyRange });
  const photo = { id: 'p', userId: 'pat', mode: 'boxes', allowBlurred: false, state };
  await db.photos.add({ ...photo });
  const calls = [];
  vi.stubGlobal('fetch', async (path, { method }) => {
    calls.push(`${method} ${path}`);
    if (meanwhile) await db.change(photo, meanwhile);
    return response;
  });
  const isDone = await step(db, photo, new AbortController().signal).then(
    () => true,
    () => false,
  );
  return { calls, isDone, photo: (await db.allOf('pat'))[0] };
}

test.each([
  [Response.json(job), true, { state: 'sent', extraction: job }],
  [refusal(422), true, { state: 'refused', refusal: { code: 'code', message: 'No.' } }],
  [refusal(500), true, { state: 'refused' }],
  [refusal(401), false, { state: 'queued' }],
  [refusal(429), false, { state: 'queued' }],
  [refusal(503), false, { state: 'queued' }],
  [new Response('<html>'), false, { state: 'queued' }],
])('an upload is made once, and only a lasting refusal ends it (%#)', async (response, isDone, photo) => {
  const calls = ['PUT /api/extractions/p?mode=boxes&userId=pat&allowBlurred=false'];
  expect(await run(upload, 'queued', response)).toMatchObject({ calls, isDone, photo });
});

test('a photo that is discarded during its upload stays discarded', async () => {
  expect((await run(upload, 'queued', Response.json(job), { state: 'discarded' })).photo.state).toBe('discarded');
});

test.each([
  [Response.json(job), true, { state: 'sent', extraction: job }],
  [refusal(404), true, { state: 'queued' }],
  [refusal(500), false, { state: 'sent' }],
  [new Response('<html>'), false, { state: 'sent' }],
])('a photo is sent again only if the server has lost it (%#)', async (response, isDone, photo) => {
  const calls = ['GET /api/extractions/p?wait=true'];
  expect(await run(follow, 'sent', response)).toMatchObject({ calls, isDone, photo });
});

test.each([
  [new Response(null, { status: 204 }), undefined],
  [new Response('<html>'), 'discarded'],
])('a discarded photo stays until the server has dropped it (%#)', async (response, state) => {
  const { calls, photo } = await run(drop, 'discarded', response);
  expect([calls, photo?.state]).toEqual([['DELETE /api/extractions/p'], state]);
});

test.each([
  ['queued', undefined, undefined, 'sending', 'held-up'],
  ['refused', undefined, undefined, 'refused', 'refused'],
  ['sent', 'waiting', null, 'reading', 'held-up'],
  ['sent', 'running', null, 'reading', 'held-up'],
  ['sent', 'done', undefined, 'reading', 'held-up'],
  ['sent', 'done', null, 'done', 'done'],
  ['sent', 'failed', 'CODE', 'failed', 'failed'],
])(
  'a %s photo whose job is %s and whose code is %s is %s, and behind an obstacle %s',
  (state, status, code, ...shown) => {
    const photo = { state, code, extraction: status && { status } };
    expect([progressOf(photo, undefined), progressOf(photo, 'No connection.')]).toEqual(shown);
  },
);

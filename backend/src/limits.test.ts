import { expect, test } from 'vitest';
import { stamped, testServer } from './testing/test-server.ts';

/* The limits that the manual states for the server and its API, each from both sides. */

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const create = (itemId, item = {}) => ({ type: 'item.create', itemId, item: { name: 'Part', ...item } });

test('an item can be at each limit, and not past it', async () => {
  const { sync } = await testServer();

  for (const [limit, draftWith, reason] of [
    [1e9, (quantity) => create(`q${quantity}`, { quantity }), 'Use at most 1,000,000,000.'],
    [
      50,
      (count) => create(`b${count}`, { barcodes: many(count, (at) => `${count}-${at}`) }),
      'Give at most 50 barcodes.',
    ],
    [200, (length) => create(`l${length}`, { barcodes: ['x'.repeat(length)] }), 'Use at most 200 characters.'],
    [10, (depth) => create(`p${depth}`, { location: many(depth, String).join(' / ') }), 'Use at most 10 levels.'],
    [64, (length) => create('i'.repeat(length)), 'Give an id of up to 64 letters, digits, "-" and "_".'],
  ]) {
    expect(await sync([draftWith(limit), draftWith(limit + 1)])).toMatchObject([
      { status: 'applied' },
      { status: 'rejected', code: 'invalid', reason: expect.stringContaining(reason) },
    ]);
  }
});

test('a batch has up to 1,000 operations, a page up to 1,000 items, and a search up to 8 words', async () => {
  const { call, get } = await testServer();
  const operations = many(1000, (at) => stamped(create(`i${at}`)));
  const search = (words) => get(`/api/items?q=${many(words, () => 'part').join('+')}`);

  expect((await call('POST', '/api/sync', { version: 1, operations })).body.results).toHaveLength(1000);
  expect((await get('/api/items?limit=1000')).items).toHaveLength(1000);
  expect((await get('/api/items?limit=1001')).error.fields).toEqual({ limit: 'Ask for at most 1000 at a time.' });
  expect((await search(8)).items).toHaveLength(50);
  expect((await search(9)).error.fields).toEqual({ q: 'Search for at most 8 words.' });
});

test('an upload of over 8 GB is refused before it is read', async () => {
  const { call } = await testServer();
  const announce = async (bytes) =>
    (await call('PUT', '/api/admin/database', Buffer.from('x'), { headers: { 'content-length': `${bytes}` } })).body
      .error;

  expect(await announce(8 * 1024 ** 3)).toMatchObject({ code: 'bad-backup' });
  expect(await announce(8 * 1024 ** 3 + 1)).toEqual({
    code: 'too-large',
    message: 'The request is larger than the limit of 8192 MB.',
  });
});

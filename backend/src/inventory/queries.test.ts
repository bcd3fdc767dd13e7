import { printedCode } from '@ainventory/contract';
import { expect, test } from 'vitest';
import { testServer } from '../testing/test-server.ts';
import { testStore } from '../testing/test-store.ts';
import { searchItems } from './search.ts';

const create = (itemId, item = {}) => ({ type: 'item.create', itemId, item: { name: itemId, ...item } });
const idsOf = ({ items }) => items.map(({ id }) => id);
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test('each limit of a query is accepted, and going beyond it names the cause', async () => {
  const { call } = await testServer();
  for (const [allowed, refused, message] of [
    ['items?limit=1000', 'items?limit=1001', 'Ask for at most 1000 at a time.'],
    ['items?limit=1', 'items?limit=0', '>=1'],
    [`items?q=${'a+'.repeat(8)}`, `items?q=${'a+'.repeat(9)}`, 'Search for at most 8 words.'],
    [`items?q=${'a'.repeat(200)}`, `items?q=${'a'.repeat(201)}`, '<=200'],
    ['items?q=abc%00d', 'items?cursor=WzFd', 'The cursor is not valid. Pass the "next" of the previous page.'],
    ['audit?from=2030-01-02T03:04:05%2B01:00', 'audit?from=today', 'Give a date or time in ISO 8601.'],
    [`lookup?code=${'a'.repeat(2000)}`, `lookup?code=${'a'.repeat(2001)}`, 'Use at most 2000 characters.'],
    ['lookup?code=a', 'lookup?code=+', 'Give a code.'],
  ]) {
    expect((await call('GET', `/api/${allowed}`)).status, allowed).toBe(200);
    const { status, body } = await call('GET', `/api/${refused}`);
    expect([status, Object.values(body.error.fields)], refused).toEqual([400, [expect.stringContaining(message)]]);
  }
  expect((await call('GET', '/api/items/unknown')).status).toBe(404);
});

test('a page has 50 entries, and a full last page names no next one', async () => {
  const { get } = await testServer({ operations: many(51, (number) => create(`item-${number}`)) });
  for (const [route, list] of [
    ['items', 'items'],
    ['audit', 'entries'],
  ]) {
    const first = await get(`/api/${route}`);
    const last = await get(`/api/${route}?limit=1&cursor=${first.next}`);
    const all = await get(`/api/${route}?limit=51`);

    expect([first[list].length, last.next, all.next]).toEqual([50, null, null]);
    expect([...first[list], ...last[list]]).toEqual(all[list]);
  }
});

test('an archived item leaves searches and its place, and a scan still finds it', async () => {
  const { get } = await testServer({
    operations: [
      { type: 'location.create', locationId: 'box', location: { name: 'Box' } },
      ...['old', 'new'].map((id) => create(id, { name: 'Rope', partNumber: id, locationId: 'box' })),
      { type: 'item.archive', itemId: 'old', archived: true },
    ],
  });
  for (const [query, ids] of Object.entries({
    items: ['new'],
    'items?q=rope&archived=': ['new'],
    'items?q=rope&archived=true': ['old'],
    'items?q=box&archived=true': ['old'],
    [`lookup?code=${printedCode('location', 'box')}`]: ['new'],
    'lookup?code=OLD': ['old'],
  }))
    expect(idsOf(await get(`/api/${query}`)), query).toEqual(ids);
});

test("a lookup prefers a barcode to a part number, and gives a merged item's newest 20 changes with the serial", async () => {
  const loan = (itemId, note) => ({ type: 'stock.adjust', itemId, delta: 1, serial: 'SN-1', note });
  const { get, sync } = await testServer({
    operations: [
      create('labelled', { barcodes: ['X-1', '4000000000013'] }),
      create('numbered', { partNumber: 'X-1' }),
      create('gone', { partNumber: 'G-1' }),
      create('kept', { partNumber: 'K-1' }),
      { type: 'item.merge', itemId: 'numbered', intoId: 'kept' },
    ],
  });
  await sync(many(21, (number) => loan('gone', `Loan ${number}`)));
  await sync([{ type: 'item.merge', itemId: 'gone', intoId: 'labelled' }]);
  const lookUp = (code) => get(`/api/lookup?${new URLSearchParams({ code })}`);

  expect(idsOf(await lookUp('x-1'))).toEqual(['labelled']);
  expect(idsOf(await lookUp('{pm:x-1}'))).toEqual(['kept', 'labelled']);
  for (const code of ['SN-1', '(01)04000000000013(21)SN-1']) {
    const found = await lookUp(code);
    expect(idsOf(found)).toEqual(['labelled']);
    expect(found.entries.map(({ note }) => note)).toEqual(many(20, (back) => `Loan ${20 - back}`));
  }
});

test('a search finds all of its items also where a word, a place or a category has thousands', () => {
  const bolt = (number) => [`bolt-${number}`, { name: `Bolt ${number}`, category: 'Steel', location: 'Hall' }];
  const { db } = testStore({
    ...Object.fromEntries(many(2001, bolt)),
    last: { name: 'Anchor bolt', category: 'Steel', location: 'Hall' },
    lamp: { name: 'Hall lamp', category: 'Steel' },
  });
  const first = (q) => idsOf(searchItems(db, { q, archived: false, limit: 2 }));

  for (const q of ['bolt', 'hall', 'steel hall', 'steel bolt']) expect(first(q), q).toEqual(['last', 'bolt-0']);
  expect([first('hall lamp'), first('steel hall lamp'), first('hall 2000')]).toEqual([
    ['lamp'],
    ['lamp'],
    ['bolt-2000'],
  ]);
});

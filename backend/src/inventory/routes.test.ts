import { printedCode } from '@ainventory/contract';
import { describe, expect, test } from 'vitest';
import { PASSWORD, testServer } from '../testing/test-server.ts';

const operations = [
  { type: 'location.create', locationId: 'box', location: { name: 'Box', kind: 'box' } },
  ...[
    { name: 'Écrou M6', partNumber: 'N-6', locationId: 'box', quantity: 1 },
    { name: 'Bolt "M6" 100%', partNumber: 'ABC-1', barcodes: ['4000000000013'] },
    { name: 'washer', description: 'for M6 bolts' },
  ].map((item, index) => ({ type: 'item.create', itemId: `item-${index}`, item })),
];

const names = ({ items }) => items.map((item) => item.name.split(' ')[0]);

test.each([
  ['', ['Bolt', 'Écrou', 'washer']],
  ['ecrou', ['Écrou']],
  ['m6 bolt', ['Bolt', 'washer']],
  ['000013', ['Bolt']],
  ['"m6"', ['Bolt']],
  ['%', ['Bolt']],
  ["' OR 1=1 --", []],
  ['bolt OR NEAR(*', []],
])('a search for %j finds %j', async (q, found) => {
  const { get } = await testServer({ operations });

  expect(names(await get(`/api/items?${new URLSearchParams({ q })}&limit=&cursor=`))).toEqual(found);
});

test('items come in pages', async () => {
  const { get, call } = await testServer({ operations });
  const first = await get('/api/items?limit=2');
  const second = await get(`/api/items?limit=2&cursor=${first.next}`);

  expect([names(first), names(second), second.next]).toEqual([['Bolt', 'Écrou'], ['washer'], null]);
  expect((await call('GET', '/api/items?cursor=nonsense')).status).toBe(400);
});

test.each([
  ['010400000000001310AB7', ['Bolt'], { gtin: '04000000000013', lot: 'AB7' }],
  ['[)>\x1e06\x1d1Pabc-1\x1dQ25', ['Bolt'], { partNumber: 'abc-1', quantity: 25 }],
  [printedCode('item', 'item-2').toLowerCase(), ['washer'], {}],
  [printedCode('location', 'box'), ['Écrou'], {}],
  ['unknown', [], {}],
])('the code %j finds %j', async (code, found, label) => {
  const { get } = await testServer({ operations });
  const reply = await get(`/api/lookup?${new URLSearchParams({ code })}`);

  expect([names(reply), reply.label]).toEqual([found, label]);
});

test('only an admin sees sign-ins in the audit log', async () => {
  const { get, call } = await testServer();
  await call('POST', '/api/session', { username: 'viewer', password: PASSWORD }, { as: null });

  expect((await get('/api/audit')).entries).toMatchObject([{ action: 'session.start', user: 'viewer' }]);
  expect((await get('/api/audit', { as: 'member' })).entries).toEqual([]);
});

describe('with changes that carry details', () => {
  const take = (itemId, details) => ({ type: 'stock.adjust', itemId, delta: 1, ...details });
  const history = [
    ...operations,
    take('item-1', { recipient: 'Réception', serial: 'SN-1', note: 'Loan' }),
    take('item-2', { serial: 'SN-1' }),
    { type: 'stock.count', itemId: 'item-2', quantity: 5, note: 'Loan ended' },
  ];

  test.each([
    ['sn-1', ['washer', 'Bolt'], 2],
    ['reception', ['Bolt'], 1],
    ['Loan', ['Bolt'], 1],
    ['(01)04000000000013(21)SN-1', ['Bolt'], 1],
    ['(01)04000000000020(21)SN-1', [], 0],
    ['SN', [], 0],
  ])('a lookup of %j finds %j', async (code, found, entries) => {
    const reply = await (await testServer({ operations: history })).get(`/api/lookup?${new URLSearchParams({ code })}`);

    expect([names(reply), reply.entries.length]).toEqual([found, entries]);
  });

  test.each([
    ['q=loan', 2],
    ['q=bolt+RECEP', 1],
    ['q=%25&action=stock', 1],
    ['action=stock.count', 1],
    ['action=stock&itemId=item-2', 2],
    ['from=2000-01-01&to=2999-01-01T00:00:00Z', 7],
    ['to=2000-01-01', 0],
    ['from=2999-01-01', 0],
  ])('the audit log under %s has %i entries', async (query, entries) => {
    expect((await (await testServer({ operations: history })).get(`/api/audit?${query}`)).entries).toHaveLength(
      entries,
    );
  });
});

test('archived items are listed apart, and a lookup finds them', async () => {
  const { get } = await testServer({ operations: [...operations, { type: 'item.archive', itemId: 'item-1' }] });
  const replies = ['items', 'items?archived=true', 'lookup?code=4000000000013'].map((url) => get(`/api/${url}`));

  expect((await Promise.all(replies)).map(names)).toEqual([['Écrou', 'washer'], ['Bolt'], ['Bolt']]);
  expect(await get('/health', { as: null })).toEqual({ status: 'ok' });
});

test('a period of the audit log includes its start, and not its end', async () => {
  const { get } = await testServer({ operations });
  const [{ id, at }] = (await get('/api/audit')).entries;
  const idsUnder = async (query) => (await get(`/api/audit?${query}`)).entries.map((entry) => entry.id);

  expect(await idsUnder(`from=${at}`)).toContain(id);
  expect(await idsUnder(`to=${at}`)).not.toContain(id);
});

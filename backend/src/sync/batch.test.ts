import { describe, expect, test } from 'vitest';
import { stamped, testServer } from '../testing/test-server.ts';

const cable = {
  type: 'item.create',
  itemId: 'cable',
  item: { name: 'Cable', barcodes: ['012345678905'], quantity: 10 },
};
const adjust = (delta, rest = {}) => ({ type: 'stock.adjust', itemId: 'cable', delta, ...rest });

async function stocked() {
  const server = await testServer({ operations: [cable] });
  const statuses = async (...args) => (await server.sync(...args)).map((result) => result.status);
  return { ...server, statuses, quantity: async () => (await server.get('/api/items/cable')).quantity };
}

test('an item is made with its category and the path of its place', async () => {
  const { sync, get } = await testServer();
  const item = { name: 'Fuse', partNumber: 'F-1', quantity: 2.5, category: 'Parts', location: 'Lab / Drawer 3' };
  await sync([
    { type: 'item.create', itemId: 'a', item },
    { type: 'item.create', itemId: 'b', item: { ...item, category: 'parts', location: 'lab / drawer 3' } },
  ]);

  const [first, second] = (await get('/api/items')).items;
  expect(first).toMatchObject({
    ...item,
    stock: [{ locationId: first.locationId, location: 'Lab / Drawer 3', quantity: 2.5 }],
  });
  expect(second).toMatchObject({ categoryId: first.categoryId, locationId: first.locationId });
});

test('a repeat changes nothing, whatever the order of its keys, and other content under the same UUID is rejected', async () => {
  const { statuses, sync, quantity, get } = await stocked();
  const operation = stamped(adjust(5));
  const reordered = Object.fromEntries(Object.entries(operation).reverse());

  expect(await statuses([operation, operation, reordered, { ...operation, delta: 6 }])).toEqual([
    'applied',
    'duplicate',
    'duplicate',
    'rejected',
  ]);
  expect(await sync([{ ...operation, delta: 6 }])).toMatchObject([
    { code: 'id-reused', reason: 'This UUID was used for an operation with other content. Use a new one.' },
  ]);
  expect(await quantity()).toBe(15);
  expect((await get('/api/audit?itemId=cable')).entries).toMatchObject([
    { action: 'stock.adjust', user: 'member', operationId: operation.id, before: 10, after: 15 },
    { action: 'item.create', before: 0, after: 10 },
  ]);
});

test("a script may repeat a rejected operation, but a device's rejection is final", async () => {
  const { statuses } = await stocked();
  const [ofScript, ofDevice] = [stamped(adjust(-20)), stamped(adjust(-20))];
  await statuses([ofScript]);
  await statuses([ofDevice, adjust(100)], { deviceId: 'phone' });

  expect(await statuses([ofScript, ofDevice])).toEqual(['applied', 'rejected']);
});

test.each([
  [adjust(-11), 'Cannot take 11: only 10 in stock.'],
  [adjust(null), 'delta: Enter a number.'],
  [adjust(1e300), 'delta: Use at most 1,000,000,000.'],
  [adjust(0.0001), 'delta: Use at most three decimals.'],
  [adjust(1, { locationId: 'nowhere' }), 'The server has no such location.'],
  [adjust(1, { itemId: 'other' }), 'The server has no such item.'],
  [adjust(1, { id: 'not-a-uuid' }), 'id: Give a UUID.'],
  [adjust(1, { notes: 'typo' }), 'Unrecognized key: "notes"'],
  [{ type: 'stock.steal' }, 'type: Give a known type of operation.'],
  [{ ...cable, item: { name: 'Twin' } }, 'An item with this id exists. Use a new id.'],
])('%o is rejected, and the operations beside it apply', async (operation, reason) => {
  const { sync, quantity } = await stocked();

  expect(await sync([operation, adjust(1)])).toMatchObject([{ status: 'rejected', reason }, { status: 'applied' }]);
  expect(await quantity()).toBe(11);
});

test.each([
  [{ operations: [] }, 400, 'Give the protocol version.'],
  [{ version: 1 }, 400, 'Give a list of operations.'],
  [{ version: 2, operations: [] }, 409, 'Update the app'],
  [{ version: 1, operations: Array(1001).fill(adjust(1)) }, 400, 'at most 1000 operations'],
  [{ version: 1, userId: 'colleague', operations: [stamped(adjust(1))] }, 401, 'made by someone else'],
])('a whole batch can be refused (%#)', async (batch, status, message) => {
  const { call, quantity } = await stocked();

  expect(await call('POST', '/api/sync', batch)).toMatchObject({
    status,
    body: { error: { message: expect.stringContaining(message) } },
  });
  expect(await quantity()).toBe(10);
});

describe('a count', () => {
  const me = { as: 'member', deviceId: 'phone' };

  test.each([
    ["a colleague's adjustment", adjust(-3), { as: 'colleague' }, 'rejected', 7],
    ['an adjustment on my other device', adjust(-3), { ...me, deviceId: 'laptop' }, 'rejected', 7],
    [
      'a colleague has moved the item',
      { type: 'item.update', itemId: 'cable', fields: { location: 'Box' } },
      { as: 'colleague' },
      'rejected',
      10,
    ],
    [
      'a colleague has renamed it',
      { type: 'item.update', itemId: 'cable', fields: { name: 'Lead' } },
      { as: 'colleague' },
      'applied',
      20,
    ],
    ['my own adjustment', adjust(-3), me, 'applied', 20],
    ["a colleague's count", { type: 'stock.count', itemId: 'cable', quantity: 1 }, { as: 'colleague' }, 'applied', 20],
  ])('after %s', async (_, other, sender, status, result) => {
    const { statuses, get, quantity } = await stocked();
    const { revision } = await get('/api/items/cable');
    await statuses([other], sender);

    expect(
      await statuses([{ type: 'stock.count', itemId: 'cable', quantity: 20, seenRevision: revision }], me),
    ).toEqual([status]);
    expect(await quantity()).toBe(result);
  });
});

test('a second item with the same barcode becomes more of the first, and its id goes on working', async () => {
  const { sync, get } = await stocked();
  const twin = {
    type: 'item.create',
    itemId: 'twin',
    item: { name: 'Twin', barcodes: ['0012345678905'], quantity: 4 },
  };

  expect(await sync([twin, adjust(1, { itemId: 'twin' })])).toMatchObject(
    Array(2).fill({ status: 'applied', itemId: 'cable' }),
  );
  expect((await get('/api/items')).items).toMatchObject([
    { id: 'cable', name: 'Cable', quantity: 15, aliases: ['twin'] },
  ]);
});

test('a merge keeps both histories and both printed codes', async () => {
  const { sync, get } = await stocked();
  await sync([{ type: 'item.create', itemId: 'lead', item: { name: 'Lead', barcodes: ['L'], quantity: 4 } }]);
  const { code } = await get('/api/items/lead');
  await sync([{ type: 'item.merge', itemId: 'lead', intoId: 'cable' }]);

  expect((await get(`/api/lookup?code=${code}`)).items).toMatchObject([
    { id: 'cable', quantity: 14, barcodes: ['012345678905', 'L'] },
  ]);
  const { entries } = await get('/api/audit?itemId=cable');
  expect(entries.map((entry) => entry.after - entry.before)).toEqual([0, 4, 10]);
});

test('an edit keeps both values in the audit log, which cannot be changed', async () => {
  const { sync, get, db } = await stocked();
  await sync([{ type: 'item.update', itemId: 'cable', fields: { name: 'Lead' } }]);

  expect((await get('/api/audit?limit=1')).entries[0].changes).toEqual({ name: { before: 'Cable', after: 'Lead' } });
  expect(() => db.run('DELETE FROM audit')).toThrow('cannot be edited');
  expect(() => db.run("UPDATE audit SET note = 'x'")).toThrow('cannot be edited');
});

test('a location cannot be put inside itself', async () => {
  const { sync } = await testServer();

  const results = await sync([
    { type: 'location.create', locationId: 'outer', location: { name: 'Outer' } },
    { type: 'location.create', locationId: 'inner', location: { name: 'Inner', parentId: 'outer' } },
    { type: 'location.update', locationId: 'outer', fields: { parentId: 'inner' } },
  ]);
  expect(results.at(-1).reason).toBe('A location cannot be inside itself.');
});

test('changes are read from a cursor, and from the start under another epoch', async () => {
  const { sync, get } = await stocked();
  const { epoch, cursor } = await get('/api/changes');
  await sync([{ type: 'item.create', itemId: 'new', item: { name: 'New' } }]);

  expect((await get(`/api/changes?epoch=${epoch}&cursor=${cursor}`)).items).toMatchObject([{ id: 'new' }]);
  expect((await get(`/api/changes?epoch=other&cursor=${cursor}`)).items).toHaveLength(2);
});

test('a change is undone once, however many try', async () => {
  const { sync, get, quantity } = await stocked();
  await sync([adjust(-4)]);
  const [{ id: reverses }] = (await get('/api/audit')).entries;

  expect(await sync([adjust(4, { reverses }), adjust(4, { reverses }), adjust(4, { reverses: 999 })])).toMatchObject([
    { status: 'applied' },
    { status: 'rejected', reason: 'member has undone this change already.' },
    { status: 'rejected', code: 'invalid' },
  ]);
  expect(await quantity()).toBe(10);
  expect((await get('/api/audit?limit=2')).entries).toMatchObject([{ reverses }, { reversedBy: reverses + 1 }]);
});

test('a change that a later count has corrected cannot be undone', async () => {
  const { sync, get, quantity } = await stocked();
  await sync([adjust(-3), { type: 'stock.count', itemId: 'cable', quantity: 10 }]);
  const [, { id: reverses }] = (await get('/api/audit')).entries;

  expect(await sync([adjust(3, { reverses })])).toMatchObject([{ status: 'rejected', code: 'conflict' }]);
  expect(await quantity()).toBe(10);
});

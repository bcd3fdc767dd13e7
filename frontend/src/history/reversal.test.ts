import { expect, test } from 'vitest';
import { testServer } from '../../../backend/src/testing/test-server.ts';
import { isCountedSince, reversalOf } from './reversal.ts';

const operations = [
  { type: 'location.create', locationId: 'box', location: { name: 'Box' } },
  { type: 'item.create', itemId: 'a', item: { name: 'A', quantity: 10, location: 'Shelf' } },
];

test.each([
  { type: 'stock.adjust', delta: -2.5 },
  { type: 'stock.adjust', delta: 3, locationId: 'box' },
  { type: 'stock.count', quantity: 14 },
  { type: 'stock.move', quantity: 10, toLocationId: 'box' },
])('undoing %o brings the stock back, and is not offered again', async (change) => {
  const { get, sync } = await testServer({ operations });
  const before = await get('/api/items/a');
  await sync([{ ...change, itemId: 'a' }]);
  await sync([reversalOf((await get('/api/audit')).entries[0], await get('/api/items/a'))]);

  const after = await get('/api/items/a');
  expect(after.stock).toEqual(before.stock);
  expect((await get('/api/audit?itemId=a')).entries.map((entry) => reversalOf(entry, after))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

const delivery = { id: 5, action: 'stock.adjust', itemId: 'a', locationId: 'box', before: 1, after: 4, changes: {} };
const itemIn = (...places) => ({ id: 'a', stock: places.map((locationId) => ({ locationId })) });

test.each([
  ['a delivery that has been moved on', {}, itemIn('van'), { delta: -3, locationId: undefined }],
  ['a delivery to one of two places', {}, itemIn('van', 'box'), { delta: -3, locationId: 'box' }],
  ['a take', { after: 0 }, itemIn('van'), { delta: 1, locationId: 'box' }],
])('the undo of %s names its place as needed, and keeps lot, serial and expiry', (_, fields, item, undo) => {
  const details = { lot: 'L7', serial: 'S1', expiry: '2030-01-02' };
  expect(reversalOf({ ...delivery, ...fields, ...details }, item)).toEqual({
    ...{ type: 'stock.adjust', itemId: 'a', reverses: 5 },
    ...undo,
    ...details,
  });
});

test('a count that found no difference has nothing to undo', () => {
  expect(reversalOf({ ...delivery, action: 'stock.count', after: 1 }, itemIn('box'))).toBeUndefined();
});

test.each([
  [{}, true],
  [{ locationId: 'van' }, true],
  [{ locationId: 'attic' }, false],
  [{ id: 5 }, false],
  [{ itemId: 'merged' }, false],
  [{ action: 'stock.adjust' }, false],
  [{ reversedBy: 7 }, false],
  [{ late: { offline: true } }, false],
])('a count with %j ends the undo of a move from the box to the van: %j', (fields, isCounted) => {
  const move = { ...delivery, action: 'stock.move', changes: { placeId: { after: 'van' } } };
  const count = { ...delivery, id: 6, action: 'stock.count', ...fields };
  expect(isCountedSince(move, [{ ...delivery, id: 7 }, count])).toBe(isCounted);
});

import { expect, test } from 'vitest';
import { stamped } from '../../../backend/src/testing/test-server.ts';
import { TestDevice } from '../testing/test-device.ts';

const failure = { code: 'conflict', reason: 'No.' };
const newItem = (itemId, item = {}) => ({ type: 'item.create', itemId, item: { name: 'New', ...item } });
const newPlace = (locationId, parentId) => ({
  type: 'location.create',
  locationId,
  location: { name: 'New', parentId },
});
const count = (locationId, itemId = 'old') => ({ type: 'stock.count', itemId, locationId, quantity: 1 });
const adjust = (delta, locationId, itemId = 'old') => ({ type: 'stock.adjust', itemId, locationId, delta });
const move = (locationId, toLocationId, itemId = 'old') => ({
  type: 'stock.move',
  itemId,
  locationId,
  toLocationId,
  quantity: 1,
});

/** A device whose outbox holds these drafts. One with a `failure` has been refused. */
async function holding(...drafts) {
  const device = new TestDevice(undefined, 'member');
  await device.db.outbox.bulkAdd(
    drafts.map(({ failure, ...draft }) => ({
      version: 1,
      userId: 'member',
      subject: '',
      operation: stamped(draft),
      failure,
    })),
  );
  return device;
}

test.each([
  [newItem('other', { locationId: 'box' }), 'held'],
  [newItem('other', { locationId: 'shelf' }), 'pending'],
  [{ type: 'item.update', itemId: 'new', fields: {} }, 'held'],
  [{ type: 'item.update', itemId: 'old', fields: { locationId: 'box' } }, 'held'],
  [{ type: 'item.update', itemId: 'old', fields: { locationId: null } }, 'pending'],
  [{ type: 'item.merge', itemId: 'new', intoId: 'old' }, 'held'],
  [{ type: 'item.merge', itemId: 'old', intoId: 'new' }, 'held'],
  [{ type: 'item.archive', itemId: 'new' }, 'held'],
  [{ type: 'barcode.add', itemId: 'old', barcode: 'B' }, 'pending'],
  [adjust(1, 'shelf', 'new'), 'held'],
  [adjust(1, 'box'), 'held'],
  [adjust(1, 'shelf'), 'pending'],
  [count('box'), 'held'],
  [move('box', 'shelf'), 'held'],
  [move('shelf', 'box'), 'held'],
  [move('shelf', 'van', 'new'), 'held'],
  [move('shelf', 'van'), 'pending'],
  [newPlace('bag', 'box'), 'held'],
  [newPlace('bag', 'shelf'), 'pending'],
  [{ type: 'location.update', locationId: 'box', fields: {} }, 'held'],
  [{ type: 'location.update', locationId: 'van', fields: { parentId: 'box' } }, 'held'],
  [{ type: 'location.merge', locationId: 'box', intoId: 'van' }, 'held'],
  [{ type: 'location.merge', locationId: 'van', intoId: 'box' }, 'held'],
  [{ type: 'location.remove', locationId: 'box' }, 'held'],
  [{ type: 'location.remove', locationId: 'van' }, 'pending'],
])('after the item "new" and the place "box" have failed, %j is %s', async (draft, state) => {
  const device = await holding({ ...newItem('new'), failure }, { ...newPlace('box'), failure }, draft);
  expect(await device.states()).toEqual(['failed', 'failed', state]);
});

test.each([
  ['a take', [adjust(-1, 'box')], ['held']],
  ['a move away', [move('box', 'van')], ['held']],
  ['a take from a place that is not named', [adjust(-1)], ['held']],
  ['a delivery', [adjust(1, 'box')], ['pending']],
  ['a take elsewhere', [adjust(-1, 'van')], ['pending']],
  ['a take of another item', [adjust(-1, 'box', 'other')], ['pending']],
  ['a take after a new count', [count('box'), adjust(-1, 'box')], ['pending', 'pending']],
  ['a take after a count elsewhere', [count('van'), adjust(-1, 'box')], ['pending', 'held']],
])('after a refused count, %s', async (_, drafts, states) => {
  const device = await holding({ ...count('box'), failure }, ...drafts);
  expect(await device.states()).toEqual(['failed', ...states]);
});

test.each([
  ['a count that was not looked at', { ...count('box'), failure: { code: 'forbidden', reason: 'No.' } }],
  ['a refused take', { ...adjust(-1, 'box'), failure }],
  ['a refused edit of the place', { type: 'location.update', locationId: 'box', fields: {}, failure }],
])('%s holds up no take', async (_, failed) => {
  expect(await (await holding(failed, adjust(-1, 'box'))).states()).toEqual(['failed', 'pending']);
});

test.each([
  ['discard', ['failed', 'held', 'pending']],
  ['retry', ['failed', 'held', 'pending', 'pending', 'pending', 'pending']],
])('to %s a failed place takes along all that hangs on it, and nothing else', async (action, states) => {
  const device = await holding(
    ...[{ ...newPlace('box'), failure }, newItem('new', { locationId: 'box' }), adjust(1, undefined, 'new')],
    ...[{ ...newItem('other'), failure }, adjust(1, undefined, 'other'), adjust(1, 'shelf')],
  );
  // An entry that has not failed, or has gone, cannot be settled.
  for (const key of [2, 6, 99]) await device.outbox[action](key);
  expect(await device.states()).toEqual(['failed', 'held', 'held', 'failed', 'held', 'pending']);

  await device.outbox[action](1);
  expect(await device.states()).toEqual(states);
});

test('only what waits when the connection is lost, or is made after that, is marked as offline', async () => {
  const device = await holding({ ...newItem('failed'), failure }, newItem('waiting'));
  const marks = async () => (await device.outbox.read()).entries.map(({ timing }) => timing.offline);
  await device.outbox.noteConnection(false);
  expect(await marks()).toEqual([undefined, undefined]);

  await device.outbox.noteConnection(true);
  await device.outbox.add(newItem('offline'));
  await device.outbox.noteConnection(false);
  await device.outbox.add(newItem('online'));
  expect(await marks()).toEqual([undefined, true, true, undefined]);
});

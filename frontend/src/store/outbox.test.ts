import { MAX_BATCH } from '@ainventory/contract';
import { expect, test } from 'vitest';
import { testServer } from '../../../backend/src/testing/test-server.ts';
import { Unreachable } from '../api/client.ts';
import { TestDevice } from '../testing/test-device.ts';
import { readQueue } from './outbox-entry.ts';
import { lookUp, search } from './queries.ts';

const create = (itemId, item = {}) => ({ type: 'item.create', itemId, item: { name: itemId, quantity: 10, ...item } });
const adjust = (itemId, delta) => ({ type: 'stock.adjust', itemId, delta });

async function connected(...operations) {
  const server = await testServer({ operations });
  const device = new TestDevice(server, 'member');
  await device.sync();
  const stock = async () => (await server.get('/api/items')).items.map((item) => `${item.name} ${item.quantity}`);
  return { server, device, stock };
}

const loseReplies = async (send) => {
  await send();
  throw new Unreachable();
};

test('drafts are queued together or not at all', async () => {
  const { device } = await connected(create('a'));

  await expect(device.outbox.add(adjust('a', -6), adjust('a', -6))).rejects.toMatchObject({
    index: 1,
    code: 'overdraw',
  });
  expect(await device.states()).toEqual([]);
});

test('a failed creation holds up what needs its item, and nothing else', async () => {
  const { server, device, stock } = await connected(create('a'));
  // The server takes the second barcode for another item's, which the device cannot know yet.
  await device.outbox.add(create('b', { barcodes: ['X', 'Y'] }), adjust('b', 1), adjust('a', 1));
  await server.sync([create('x', { barcodes: ['X'] }), create('y', { barcodes: ['Y'] })]);
  await device.sync();
  expect(await device.states()).toEqual(['failed', 'held']);
  expect(await stock()).toEqual(['a 11', 'x 10', 'y 10']);

  await server.sync([{ type: 'barcode.remove', itemId: 'y', barcode: 'Y' }]);
  await device.outbox.retry((await device.outbox.read()).entries[0].key);
  await device.sync();
  expect(await device.states()).toEqual([]);
  expect(await stock()).toEqual(['a 11', 'x 21', 'y 10']);
});

test("a removed user's changes that are taken over keep their time and count once, although the server has one of them", async () => {
  const { server, device, stock } = await connected(create('a'));
  await device.outbox.add(adjust('a', 1));
  device.carry = loseReplies;
  await expect(device.sync()).rejects.toThrow(Unreachable);
  await device.outbox.add(adjust('a', 2));
  await server.call('DELETE', '/api/admin/users/member');
  await device.db.forgetCatalog();

  Object.assign(device, { userId: 'admin', carry: (send) => send() }).restart();
  const { entries: queued } = await readQueue(device.db, 'member');
  await device.outbox.takeOver('member');
  expect((await device.outbox.read()).entries).toEqual(queued.map((entry) => ({ ...entry, userId: 'admin' })));
  await device.sync();
  expect([await stock(), await device.db.outbox.count()]).toEqual([['a 13'], 0]);
  expect((await server.get('/api/audit?action=stock')).entries).toMatchObject([{ user: 'admin' }, { user: 'member' }]);
});

test('after a lost reply, the change is not shown twice', async () => {
  const { device } = await connected(create('a'));
  await device.outbox.add(adjust('a', 5));
  device.carry = (send, kind) => (kind === 'push' ? loseReplies(send) : send());
  await expect(device.sync()).rejects.toThrow(Unreachable);

  expect(await device.items()).toMatchObject([{ quantity: 15, hasPending: true }]);
});

test('what a demoted user has queued is shown as failed, and applies once after a promotion', async () => {
  const { server, device, stock } = await connected(create('a'));
  await device.outbox.add(adjust('a', 5));
  device.carry = loseReplies;
  await expect(device.sync()).rejects.toThrow(Unreachable);
  device.carry = (send) => send();

  await server.call('PATCH', '/api/admin/users/member', { role: 'viewer' });
  await device.sync();
  expect(await device.states()).toEqual(['failed']);

  await server.call('PATCH', '/api/admin/users/member', { role: 'member' });
  await device.outbox.retry((await device.outbox.read()).entries[0].key);
  await device.sync();
  expect([await device.states(), await stock()]).toEqual([[], ['a 15']]);
});

test('a queue longer than a batch is shown whole, and sent in order', async () => {
  const { device, stock } = await connected();
  await device.outbox.add(
    create('a', { quantity: 0 }),
    ...Array(MAX_BATCH).fill(adjust('a', 1)),
    adjust('a', -MAX_BATCH),
    adjust('a', 7),
  );
  expect(await device.items()).toMatchObject([{ quantity: 7 }]);

  await device.sync();
  expect([await device.states(), await stock()]).toEqual([[], ['a 7']]);
});

test('search and lookup see queued items among the stored ones', async () => {
  const { device } = await connected(...Array.from({ length: 30 }, (_, index) => create(`part-${index + 10}`)));
  await device.outbox.add(create('part-11b', { barcodes: ['012345678905'], location: 'Lab / Box' }), {
    type: 'item.archive',
    itemId: 'part-10',
  });

  const names = (items) => items.map((item) => item.name);
  expect(names(await device.query((view) => search(view, 'PART', 'all', 3)))).toEqual([
    'part-11',
    'part-11b',
    'part-12',
  ]);
  expect(names(await device.query((view) => search(view, '39', 'all', 1)))).toEqual(['part-39']);
  expect((await device.query((view) => lookUp(view, '0012345678905'))).items).toMatchObject([
    { location: 'Lab / Box' },
  ]);
});

test('a count that a merge of places has made unclear is settled by counting the place that remains', async () => {
  const places = ['typo', 'box'].map((name) => ({ type: 'location.create', locationId: name, location: { name } }));
  const wire = { type: 'item.create', itemId: 'wire', item: { name: 'Wire', quantity: 10, locationId: 'typo' } };
  const inBox = { type: 'stock.adjust', itemId: 'wire', locationId: 'box', delta: 3 };
  const server = await testServer({ operations: [...places, wire, inBox] });
  const device = new TestDevice(server, 'member');
  await device.sync();
  await server.sync([{ type: 'location.merge', locationId: 'typo', intoId: 'box' }], { as: 'colleague' });
  await device.outbox.add(
    { type: 'stock.count', itemId: 'wire', locationId: 'typo', quantity: 9 },
    { type: 'stock.adjust', itemId: 'wire', locationId: 'typo', delta: -1 },
  );
  await device.sync();
  expect(await device.states()).toEqual(['failed', 'held']);

  await device.outbox.add({ type: 'stock.count', itemId: 'wire', locationId: 'box', quantity: 11 });
  await device.sync();
  expect(await device.states()).toEqual([]);
  expect((await server.get('/api/items/wire')).stock).toMatchObject([{ locationId: 'box', quantity: 11 }]);
});

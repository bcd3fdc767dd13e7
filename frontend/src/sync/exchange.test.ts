import { expect, test } from 'vitest';
import { testServer } from '../../../backend/src/testing/test-server.ts';
import { MINUTE, stopTime } from '../testing/test-clock.ts';
import { TestDevice } from '../testing/test-device.ts';

const create = (itemId) => ({ type: 'item.create', itemId, item: { name: itemId, quantity: 10 } });
const adjust = (itemId, delta) => ({ type: 'stock.adjust', itemId, delta });

async function connected(...operations) {
  const server = await testServer({ operations });
  const device = new TestDevice(server, 'member');
  await device.sync();
  /** Syncs, and returns the kinds of request that this took. */
  async function requestsOfSync() {
    const kinds = [];
    device.carry = (send, kind) => kinds.push(kind) && send();
    await device.sync();
    return kinds;
  }
  return { server, device, requestsOfSync };
}

test.each([
  ['no records', ({ results }) => ({ results })],
  ['a result too few', ({ results, records }) => ({ results: results.slice(1), records })],
])('an answer with %s settles nothing', async (_, damage) => {
  const { device } = await connected(create('a'));
  await device.outbox.add(adjust('a', 1), adjust('a', 2));
  device.carry = async (send) => damage(await send());

  await expect(device.sync()).rejects.toThrow("The server's answer is incomplete.");
  expect((await device.outbox.read()).entries.map(({ state, timing }) => [state, timing.offline])).toEqual(
    Array(2).fill(['pending', undefined]),
  );
});

test('an idle sync writes nothing, and a renamed category arrives although no item has changed', async () => {
  const { server, device, requestsOfSync } = await connected(create('a'));
  const { body: category } = await server.call('POST', '/api/admin/categories', { name: 'Tols' });
  await device.sync();
  const stamp = await device.db.meta.get('stamp');
  expect([await requestsOfSync(), await device.db.meta.get('stamp')]).toEqual([['pull'], stamp]);

  await server.call('PUT', `/api/admin/categories/${category.id}`, { name: 'Tools' });
  await device.sync();
  expect(await device.query(({ catalog }) => catalog.categories())).toMatchObject([{ name: 'Tools' }]);
});

test('a page is asked for again if another tab has dropped the catalogue meanwhile', async () => {
  const { server, device } = await connected(create('a'));
  await server.sync([create('b')]);
  device.carry = async (send) => {
    device.carry = (next) => next();
    await device.db.forgetCatalog();
    return send();
  };
  await device.sync();

  expect(await device.items()).toMatchObject([{ id: 'a' }, { id: 'b' }]);
  expect((await device.db.position()).complete).toBe(true);
});

test('a refused take is asked about once for each change of its item, also after a merge', async () => {
  const { server, device, requestsOfSync } = await connected(create('a'), create('b'));
  await server.sync([adjust('a', -8)], { as: 'colleague' });
  await device.outbox.add(adjust('a', -9));

  expect(await requestsOfSync()).toEqual(['push', 'pull', 'recheck']);
  await server.sync([adjust('b', -1)], { as: 'colleague' });
  expect(await requestsOfSync()).toEqual(['pull']);
  await server.sync([{ type: 'item.merge', itemId: 'a', intoId: 'b' }], { as: 'colleague' });
  expect((await requestsOfSync()).slice(0, 2)).toEqual(['pull', 'recheck']);
});

test('on a retry, a change of stock and a new item keep their time, and an edit is made anew', async () => {
  const pass = stopTime();
  const { device } = await connected(create('a'));
  const start = Date.now();
  await device.outbox.add(
    adjust('a', 1),
    create('b'),
    { type: 'item.archive', itemId: 'a' },
    { type: 'item.archive', itemId: 'a' },
  );
  const { entries } = await device.outbox.read();
  const codes = ['conflict', 'conflict', 'conflict', 'forbidden'];
  await device.outbox.settle(
    entries,
    entries.map(({ operation: { id } }, index) => ({ id, status: 'rejected', code: codes[index], reason: 'No.' })),
  );
  pass();
  for (const { key } of entries) await device.outbox.retry(key);

  const oldIds = entries.map(({ operation }) => operation.id);
  const retried = (await device.outbox.read()).entries;
  expect(retried.map(({ timing }) => timing.made.wall - start)).toEqual([0, 0, MINUTE, 0]);
  expect(retried.map(({ operation }) => oldIds.includes(operation.id))).toEqual([false, false, false, true]);
});

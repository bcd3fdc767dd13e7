import { expect, test } from 'vitest';
import { testServer } from '../../../backend/src/testing/test-server.ts';
import { TestDevice } from '../testing/test-device.ts';
import { search } from './queries.ts';

const create = (itemId, item = {}) => ({ type: 'item.create', itemId, item: { name: itemId, quantity: 10, ...item } });
const place = (locationId) => ({ type: 'location.create', locationId, location: { name: locationId } });
const take = (itemId, amount, rest = {}) => ({ type: 'stock.adjust', itemId, delta: -amount, ...rest });
const names = (items) => items.map(({ name }) => name);

async function connected(...operations) {
  const server = await testServer({ operations });
  const device = new TestDevice(server, 'member');
  await device.sync();
  return { server, device };
}

test('counts and short lists have the queue laid over them', async () => {
  const low = { minimum: 20 };
  const { device } = await connected(create('a', low), create('b', low), create('c', low), create('d'), create('e'));
  await device.outbox.add(
    { type: 'stock.adjust', itemId: 'a', delta: 10 },
    { type: 'item.merge', itemId: 'd', intoId: 'e' },
    create('z', low),
    create('y'),
  );

  expect(
    await device.query(async (view) => [(await view.listings('all')).length, (await view.listings('low')).length]),
  ).toEqual([6, 3]);
  expect(names(await device.query((view) => view.onShelf('low', 2)))).toEqual(['b', 'c']);
  expect(await device.query((view) => view.items(['d', 'unknown', 'b']))).toMatchObject([
    { id: 'e', quantity: 20, hasPending: true },
    { id: 'b', hasPending: false },
  ]);
});

test('the device refuses what the server would, and joins a new item to the owner of its barcode', async () => {
  const { device } = await connected(create('a', { barcodes: ['A'], unit: 'm' }), create('b', { barcodes: ['B'] }));

  for (const [draft, code, message] of [
    [create('a'), 'id-reused', 'This item exists already.'],
    [take('gone', 1), 'unknown-item', 'This item is no longer there.'],
    [{ type: 'item.merge', itemId: 'a', intoId: 'b' }, 'invalid', expect.stringContaining('the same unit first')],
    [create('c', { barcodes: ['A'] }), 'conflict', expect.stringContaining('belongs to a')],
  ]) {
    await expect(device.outbox.add(draft)).rejects.toMatchObject({ index: 0, code, message });
  }
  await device.outbox.add(create('twin', { barcodes: ['B'] }));
  await device.outbox.add({ type: 'barcode.remove', itemId: 'a', barcode: 'A' }, create('c', { barcodes: ['A'] }));
  expect((await device.items()).map(({ id, quantity }) => `${id} ${quantity}`)).toEqual(['a 10', 'b 20', 'c 10']);
});

test('an entry notes the place and unit that the device showed, unless the server cannot know that place', async () => {
  const { device } = await connected(place('box'), place('van'), create('a', { locationId: 'box', unit: 'm' }));
  const entries = await device.outbox.add(
    take('a', 1),
    { type: 'stock.adjust', itemId: 'a', delta: 1, locationId: 'van' },
    { type: 'item.update', itemId: 'a', fields: { location: 'Attic' } },
    take('a', 1),
    { type: 'item.archive', itemId: 'a' },
    place('bin'),
  );

  expect(entries.map(({ subject, timing }) => [subject, timing.place, timing.unit])).toEqual([
    ['a', 'box', 'm'],
    ['a', undefined, 'm'],
    ['a', 'box', undefined],
    ['a', undefined, 'm'],
    ['a', undefined, undefined],
    ['bin', undefined, undefined],
  ]);
});

test('a change that names a merged place shows in the place that remains', async () => {
  const { device } = await connected(...['box', 'typo', 'van'].map(place), create('a', { locationId: 'typo' }));
  const lines = async () => (await device.items())[0].stock.map(({ location, quantity }) => `${location} ${quantity}`);
  await device.outbox.add({ type: 'location.merge', locationId: 'typo', intoId: 'box' });

  for (const [draft, expected] of [
    [{ type: 'stock.count', locationId: 'typo', quantity: 8 }, ['box 8']],
    [{ type: 'stock.adjust', locationId: 'typo', delta: -1 }, ['box 7']],
    [{ type: 'stock.move', locationId: 'typo', toLocationId: 'van', quantity: 3 }, ['box 4', 'van 3']],
    [{ type: 'stock.move', locationId: 'van', toLocationId: 'typo', quantity: 1 }, ['box 5', 'van 2']],
    [{ type: 'item.update', fields: { locationId: 'typo' } }, ['box 5', 'van 2']],
  ]) {
    await device.outbox.add({ ...draft, itemId: 'a' });
    expect(await lines(), draft.type).toEqual(expected);
  }
});

test('a queued take that no longer fits is left out, and a queued count stays with its place', async () => {
  const { server, device } = await connected(
    place('box'),
    place('van'),
    create('a'),
    create('b', { locationId: 'box' }),
  );
  await device.outbox.add(take('a', 8), take('a', 1), { type: 'stock.count', itemId: 'b', quantity: 7 });
  await server.sync([take('a', 5), { type: 'stock.adjust', itemId: 'b', delta: 2, locationId: 'van' }]);
  await device.db.store(await server.get('/api/changes'));

  expect((await device.items()).map(({ quantity }) => quantity)).toEqual([4, 9]);
});

test('a search finds the first matches among many items, each once', async () => {
  const all = Array.from({ length: 45 }, (_, index) => `${index % 11 === 0 ? 'nut' : 'bolt'} ${index}`);
  const { device } = await connected(
    ...all.map((name, index) => create(`item-${index}`, { name: `${index} ${name}` })),
  );

  expect(names(await device.query((view) => search(view, 'nut', 'all', 4)))).toEqual(
    [0, 11, 22, 33].map((index) => `${index} nut ${index}`),
  );
});

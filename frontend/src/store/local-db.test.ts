import { printedCode } from '@ainventory/contract';
import { Dexie } from 'dexie';
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Unreachable } from '../api/client.ts';
import { exchange } from '../sync/exchange.ts';
import { keyFor, keysOf } from './item-keys.ts';
import { firstByName, toListing } from './listing.ts';
import { LocalDb } from './local-db.ts';
import { Outbox } from './outbox.ts';
import { lookUp, search } from './queries.ts';
import { View } from './view.ts';

const itemOf = (id, fields = {}) => ({
  id,
  code: printedCode('item', id),
  name: `Item ${id}`,
  partNumber: '',
  description: '',
  unit: '',
  minimum: null,
  categoryId: null,
  locationId: null,
  photoId: null,
  barcodes: [],
  aliases: [],
  archived: false,
  stock: [],
  revision: 1,
  ...fields,
});
const recordsOf = (items, others = {}) => ({ epoch: 'first', items, locations: [], categories: [], ...others });
const newStorage = () => ({ indexedDB: new IDBFactory(), IDBKeyRange });
const query = (db, read) => db.read(async () => read(await View.open(db, 'member')));
const allIds = async (db) => (await query(db, (view) => search(view, '', 'all', 100))).map(({ id }) => id);
const byId = (a, b) => (a.id < b.id ? -1 : 1);

test('two tabs find the same items as a plain list, whatever the text, also after merges and failed writes', async () => {
  // The first three share a bucket.
  const ids = ['a', 'i3876', 'i4721', '__proto__'];
  const text = fc.constantFrom('x', 'X 2', 'x 10', 'a\tb', 'a\n"b"', '\\', '\u2028é');
  const item = fc
    .record({
      id: fc.constantFrom(...ids),
      name: text,
      partNumber: text,
      barcodes: fc.uniqueArray(text, { maxLength: 2 }),
      aliases: fc.subarray(ids, { maxLength: 1 }),
      archived: fc.boolean(),
      revision: fc.integer({ min: 1, max: 9 }),
    })
    .map((fields) => itemOf(fields.id, { ...fields, aliases: fields.aliases.filter((id) => id !== fields.id) }));
  const write = fc.record({
    items: fc.array(item, { maxLength: 5 }),
    tab: fc.nat(1),
    kind: fc.constantFrom('store', 'store', 'store', 'fail', 'forget'),
  });

  await fc.assert(
    fc.asyncProperty(fc.array(write, { minLength: 3, maxLength: 6 }), async (writes) => {
      const storage = newStorage();
      const tabs = [new LocalDb(storage), new LocalDb(storage)];
      const expected = new Map();
      const keys = writes.flatMap(({ items }) => items.flatMap(keysOf));
      for (const { items, tab, kind } of writes) {
        const writing = tabs[tab].write(async () => {
          if (kind === 'forget') await tabs[tab].forgetCatalog();
          await tabs[tab].store(recordsOf(items));
          await tabs[tab].storedItems.listings();
          if (kind === 'fail') throw new Error('Full');
        });
        await (kind === 'fail' ? expect(writing).rejects.toThrow('Full') : writing);
        if (kind === 'forget') expected.clear();
        for (const record of kind === 'fail' ? [] : items) {
          if (record.revision <= (expected.get(record.id)?.revision ?? 0)) continue;
          for (const alias of record.aliases) expected.delete(alias);
          expected.set(record.id, record);
        }
        const all = [...expected.values()].sort(byId);
        for (const { storedItems } of tabs) {
          expect((await storedItems.withIds(ids)).sort(byId)).toEqual(all);
          expect((await storedItems.listings()).toSorted(byId)).toEqual(all.map(toListing));
        }
        for (const key of new Set(keys)) {
          const found = await tabs[0].storedItems.withKeys([key]);
          expect(found.sort(byId), key).toEqual(all.filter((record) => keysOf(record).includes(key)));
        }
      }
    }),
    { numRuns: 15 },
  );
});

test('the first matches by name are those of a full sort', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(30), { size: 'medium' }), fc.integer({ min: 1, max: 8 }), (numbers, limit) => {
      const listings = numbers.map((number, index) => toListing(itemOf(`${index}`, { name: `Box ${number}` })));
      const first = numbers.filter((number) => number % 10 !== 0).sort((a, b) => a - b);
      expect(firstByName(listings, limit, ({ name }) => !name.endsWith('0')).map(({ name }) => name)).toEqual(
        first.slice(0, limit).map((number) => `box ${number}`),
      );
    }),
  );
});

test('storage of version 1 keeps its catalogue, position and queue, and a tab of that version cannot spoil them', async () => {
  const storage = newStorage();
  const old = new Dexie('ainventory', storage);
  old
    .version(1)
    .stores({ items: 'id, *keys', listings: '', locations: 'id', categories: 'id', meta: '', outbox: '++' });
  const record = itemOf('rope', { barcodes: ['ROPE-1'], locationId: 'van', categoryId: 'camping' });
  const position = { epoch: 'first', cursor: 7, complete: true };
  const operation = { id: crypto.randomUUID(), at: 0, type: 'stock.adjust', itemId: 'rope', delta: 3 };
  await old.items.put({ id: 'rope', keys: [keyFor.code('ROPE-1'), 'place:van'], record });
  await old.locations.put({ id: 'van', code: 'VAN', name: 'Van', parentId: null, kind: 'place' });
  await old.categories.put({ id: 'camping', name: 'Camping' });
  await old.meta.bulkPut([position, 'phone'], ['position', 'deviceId']);
  await old.outbox.add({ version: 1, userId: 'member', subject: 'Rope', operation });

  async function expectAllKept() {
    const db = new LocalDb(storage);
    const rope = { id: 'rope', quantity: 3, location: 'Van', category: 'Camping', hasPending: true };
    expect((await query(db, (view) => lookUp(view, 'ROPE-1'))).items).toMatchObject([rope]);
    expect(await query(db, (view) => view.keptIn('van'))).toMatchObject([rope]);
    expect([await db.position(), await db.deviceId()]).toEqual([position, 'phone']);
    db.close();
  }
  await expectAllKept();

  expect(await old.meta.get('position')).toBeUndefined();
  await Promise.all([old.items.clear(), old.locations.clear(), old.categories.clear()]);
  await old.meta.put({ ...position, cursor: 99 }, 'position');
  await expectAllKept();
});

/** Copies four pages of one item each. Returns the cursor that was stored at the time of each request. */
async function copyPages(db, onRequest = () => {}) {
  const outbox = new Outbox(db, 'member');
  const calls = [];
  await exchange(db, outbox, {
    async pull(position) {
      const after = position?.cursor ?? 0;
      calls.push(`after ${after}, stored ${(await db.position())?.cursor ?? 0}`);
      await onRequest(after, outbox);
      const cursor = Math.min(after + 1, 4);
      // The last page merges the item of the first.
      const item = itemOf(`${cursor}`, { revision: cursor, aliases: cursor === 4 ? ['1'] : [] });
      const locations = [{ id: `${cursor}`, code: '', name: `Box ${cursor}`, parentId: null, kind: 'box' }];
      return { ...recordsOf([item], { locations }), cursor, more: cursor < 4, time: 0 };
    },
    async push({ operations }) {
      calls.push('push');
      return { results: operations.map(({ id }) => ({ id, status: 'applied' })), records: recordsOf([]) };
    },
  });
  return calls;
}

test('the pages of a first copy are written together', async () => {
  const db = new LocalDb(newStorage());
  expect(await copyPages(db)).toEqual([0, 1, 2, 3].map((after) => `after ${after}, stored 0`));
  expect(await allIds(db)).toEqual(['2', '3', '4']);
  expect(await db.places.count()).toBe(4);
  expect(await db.position()).toEqual({ epoch: 'first', cursor: 4, complete: true });
});

test('a copy that loses its connection keeps the pages that have arrived', async () => {
  const db = new LocalDb(newStorage());
  const failing = copyPages(db, (after) => after === 2 && Promise.reject(new Unreachable()));
  await expect(failing).rejects.toThrow(Unreachable);
  expect(await allIds(db)).toEqual(['1', '2']);
  expect(await db.position()).toEqual({ epoch: 'first', cursor: 2, complete: false });
});

test('a change that is made during a copy is sent before the next page is read', async () => {
  const create = { type: 'item.create', itemId: 'new', item: { name: 'New' } };
  const calls = await copyPages(new LocalDb(newStorage()), (after, outbox) => after === 1 && outbox.add(create));
  expect(calls).toEqual(['after 0, stored 0', 'after 1, stored 0', 'push', 'after 2, stored 2', 'after 3, stored 2']);
});

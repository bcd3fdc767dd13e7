import { expect, test } from 'vitest';
import { readMeta } from '../../../inventory/revision.ts';
import { searchItems } from '../../../inventory/search.ts';
import { applyAll } from '../../../seed/apply-all.ts';
import { offlineDevice } from '../../../testing/offline-device.ts';
import { openSheet } from '../../../testing/sheet.ts';
import { testStore } from '../../../testing/test-store.ts';

const OVERWRITE = { overwriteQuantities: true };
const PEN = { name: 'Pen', barcodes: ['P, 1', 'P2'], quantity: 10, minimum: 2, category: 'Office', location: 'Desk' };
const IN_VAN = [
  { type: 'location.create', locationId: 'van', location: { name: 'Van' } },
  { type: 'stock.adjust', itemId: 'pen', locationId: 'van', delta: 4 },
];

const stockOf = (item) => Object.fromEntries(item.stock.map((line) => [line.location, line.quantity]));
const contentOf = (store) => ({
  items: store
    .items()
    .map((item) => ({ ...item, revision: 0, barcodes: item.barcodes.toSorted(), stock: stockOf(item) })),
  places: store.db.all('SELECT id, name FROM locations ORDER BY id'),
  categories: store.db.all('SELECT * FROM categories'),
});

async function importEdit(store, cells) {
  const file = openSheet(await store.export('csv'))
    .edit('pen', cells)
    .save();
  expect(await store.import(file)).toMatchObject({ errors: [], updated: 1 });
  return file;
}

test.each([
  { Name: 'Biro', Minimum: '', Category: 'Pens', Description: 'Blue', Barcodes: 'P2; P3', Archived: 'yes' },
  { Location: 'Van' },
  { Location: '' },
  { Location: 'Attic / Box', 'Stock by place': 'Attic / Box: 3; Shed: 8' },
  { Unit: 'box', Minimum: '1', 'Stock by place': 'Desk: 2; Van: 1' },
])('undoing the edits %j leaves all as it was, and the file can be imported again', async (cells) => {
  const store = testStore({ pen: PEN }, IN_VAN);
  const before = contentOf(store);
  const file = await importEdit(store, cells);

  expect(store.undo()).toEqual({ removed: 0, restored: 1, kept: [], keptCount: 0 });
  expect(contentOf(store)).toEqual(before);
  expect(await store.import(file)).toMatchObject({ errors: [], updated: 1 });
});

test('an empty usual place is set back without the stock of the new one', async () => {
  const store = testStore({ pen: { ...PEN, quantity: 0 } }, IN_VAN);
  const before = contentOf(store);
  await importEdit(store, { Location: 'Van' });
  store.undo();

  expect(contentOf(store)).toEqual(before);
});

test('new items go with their places and categories, devices reload, and it works once', async () => {
  const store = testStore({ pen: PEN });
  const [before, { epoch }] = [contentOf(store), readMeta(store.db)];
  const file = 'name,barcode,category,location,quantity\nRope,R1,Rigging,Shed / Top,5\nRope,R1,Rigging,Desk,2';
  await store.import(file);

  expect(store.undo()).toMatchObject({ removed: 1, keptCount: 0 });
  expect(contentOf(store)).toEqual(before);
  expect(searchItems(store.db, { q: 'rope', archived: false, limit: 9 }).items).toEqual([]);
  expect(readMeta(store.db).epoch).not.toBe(epoch);
  expect(() => store.undo()).toThrow('Uma has undone this import already.');
  expect(await store.import(file)).toMatchObject({ created: 1 });
});

test('a new item stays once someone has worked with it', async () => {
  const store = testStore({ pen: PEN });
  await store.import('name,location,quantity\nRope,Shed,5\nBiro,Desk,1\nHook,Attic,1');
  const [, rope, biro] = store.items();
  applyAll(
    store.db,
    [
      { type: 'stock.adjust', itemId: rope.id, delta: -1 },
      { type: 'item.merge', itemId: biro.id, intoId: 'pen' },
    ],
    'Cora',
  );

  expect(store.undo()).toMatchObject({
    removed: 1,
    kept: [{ name: 'Rope', reason: expect.stringContaining('Cora') }, { name: 'Biro' }],
  });
  expect(store.items()).toMatchObject([{ quantity: 11 }, { name: 'Rope', location: 'Shed', quantity: 4 }]);
});

const inVan = (type, amount) => ({ type, itemId: 'pen', locationId: 'van', ...amount });
const TWENTY = { 'Stock by place': 'Desk: 10; Van: 20' };

test.each([
  ['a take still counts', TWENTY, inVan('stock.adjust', { delta: -3 }), { stock: { Desk: 10, Van: 1 } }, 0],
  ['a count stands', TWENTY, inVan('stock.count', { quantity: 18 }), { stock: { Desk: 10, Van: 18 } }, 1],
  ['stock that is used up stays so', TWENTY, inVan('stock.adjust', { delta: -19 }), { stock: { Desk: 10, Van: 1 } }, 1],
  [
    'a delivery stays where it came',
    { Location: 'Van' },
    inVan('stock.adjust', { delta: 5 }),
    { stock: { Desk: 10, Van: 9 } },
    0,
  ],
  [
    'a new name stays',
    { Name: 'Biro', Minimum: '7' },
    { type: 'item.update', itemId: 'pen', fields: { name: 'Quill' } },
    { name: 'Quill', minimum: 2 },
    1,
  ],
  [
    'a renamed place is found',
    { Location: 'Shed' },
    { type: 'location.update', locationId: 'desk', fields: { name: 'Bench' } },
    { stock: { Bench: 10, Van: 4 } },
    0,
  ],
  [
    'a unit that was used stays',
    { Unit: 'box', Minimum: '1', 'Stock by place': 'Desk: 2; Van: 1' },
    inVan('stock.adjust', { delta: 1 }),
    { unit: 'box', minimum: 1, stock: { Desk: 2, Van: 2 } },
    3,
  ],
])('after a colleague has changed the item, %s', async (_, cells, draft, expected, keptCount) => {
  const desk = { type: 'location.create', locationId: 'desk', location: { name: 'Desk' } };
  const store = testStore({}, [desk, { type: 'item.create', itemId: 'pen', item: PEN }, ...IN_VAN]);
  await importEdit(store, cells);
  applyAll(store.db, [draft], 'Cora');

  expect(store.undo()).toMatchObject({ keptCount });
  const [pen] = contentOf(store).items;
  expect(pen).toEqual({ ...pen, ...expected });
});

const atDesk = (type, amount) => ({ type, itemId: 'pen', locationId: 'desk', ...amount });

test.each([
  [TWENTY, inVan('stock.count', { quantity: 3 }), { Desk: 10, Van: 3 }],
  [TWENTY, inVan('stock.adjust', { delta: -1 }), { Desk: 10, Van: 3 }],
  [{ Location: 'Van' }, inVan('stock.count', { quantity: 3 }), { Desk: 10, Van: 3 }],
  [{ Location: 'Van' }, atDesk('stock.count', { quantity: 13 }), { Desk: 13, Van: 4 }],
  [{ Location: 'Van' }, atDesk('stock.adjust', { delta: -3 }), { Desk: 7, Van: 4 }],
  [{ Location: 'Shed' }, atDesk('stock.move', { quantity: 2, toLocationId: 'van' }), { Desk: 8, Van: 6 }],
])('undoing %j leaves %j, which was made before the import and arrived after it', async (cells, draft, stock) => {
  const desk = { type: 'location.create', locationId: 'desk', location: { name: 'Desk' } };
  const store = testStore({}, [desk, { type: 'item.create', itemId: 'pen', item: PEN }, ...IN_VAN]);
  const device = offlineDevice(store.db);
  device.make(draft);
  await importEdit(store, cells);
  expect(device.send()).toEqual(['applied']);

  expect(store.undo()).toMatchObject({ kept: [] });
  const [pen] = contentOf(store).items;
  expect([pen.location, pen.stock]).toEqual(['Desk', stock]);
});

test('an edit that the import overruled, because it was made earlier and arrived later, counts after the undo', async () => {
  const store = testStore({ pen: PEN });
  const device = offlineDevice(store.db);
  device.make({ type: 'item.update', itemId: 'pen', fields: { name: 'Quill', category: 'Art', minimum: null } });
  await importEdit(store, { Name: 'Biro', Category: 'Pens', Minimum: '7', Description: 'Blue' });
  device.send();
  expect(store.items()).toMatchObject([{ name: 'Biro' }]);

  expect(store.undo()).toMatchObject({ kept: [] });
  expect(store.items()).toMatchObject([{ name: 'Quill', category: 'Art', minimum: null, description: '' }]);
});

test('two imports can be undone one after the other', async () => {
  const store = testStore({ pen: PEN });
  const before = contentOf(store);
  await store.import('name,quantity,minimum\nPen,20,3\nRope,1,', OVERWRITE);
  await store.import('name,quantity,minimum\nPen,30,4\nRope,2,', OVERWRITE);

  expect([store.undo(), store.undo(1)]).toMatchObject([{ keptCount: 0 }, { keptCount: 0 }]);
  expect(contentOf(store)).toEqual(before);
});

test('an undo that removes nothing makes no device reload, and keeps a category that was unused before', async () => {
  const store = testStore({ pen: PEN }, [{ type: 'item.update', itemId: 'pen', fields: { category: 'Art' } }]);
  await importEdit(store, { Minimum: '7' });
  const { epoch } = readMeta(store.db);
  store.undo();

  expect([readMeta(store.db).epoch, contentOf(store).categories.length]).toEqual([epoch, 2]);
});

test('an item that a colleague has brought back and archived again stays archived', async () => {
  const store = testStore({ pen: PEN });
  await importEdit(store, { Archived: 'yes' });
  applyAll(
    store.db,
    [false, true].map((archived) => ({ type: 'item.archive', itemId: 'pen', archived })),
    'Cora',
  );

  expect(store.undo()).toMatchObject({ restored: 0, kept: [] });
  expect(store.items()).toMatchObject([{ archived: true }]);
});

test('a count of the place that the stock was moved to keeps the imported amount', async () => {
  const store = testStore({ pen: PEN }, IN_VAN);
  await importEdit(store, TWENTY);
  const { locationId } = store.items()[0];
  applyAll(
    store.db,
    [
      inVan('stock.move', { quantity: 1, toLocationId: locationId }),
      { type: 'stock.count', itemId: 'pen', locationId, quantity: 11 },
    ],
    'Cora',
  );

  expect(store.undo().kept).toMatchObject([{ reason: 'The stock stays, because Cora has counted it since.' }]);
});

test("an export's item that was undone can be imported again, and starts anew", async () => {
  const file = await testStore({ pen: PEN }).export('csv');
  const store = testStore();
  await store.import(file);
  store.undo();

  expect(store.db.all("SELECT 1 FROM ledger WHERE item_id = 'pen'")).toEqual([]);
  await store.import(file);
  expect(store.items()).toMatchObject([{ id: 'pen', quantity: 10 }]);
});

import { expect, test } from 'vitest';
import { searchItems } from '../../../inventory/search.ts';
import { imported, testStore } from '../../../testing/test-store.ts';

const OVERWRITE = { overwriteQuantities: true };
const PEN = { name: 'Pen', partNumber: 'P-1', barcodes: ['036000291452'], quantity: 10, location: 'Desk' };
const IN_VAN = [
  { type: 'location.create', locationId: 'van', location: { name: 'Van' } },
  { type: 'stock.adjust', itemId: 'pen', locationId: 'van', delta: 4 },
];
const stockOf = (store) => Object.fromEntries(store.items()[0].stock.map((line) => [line.location, line.quantity]));

test.each([
  ['id', 'pen,,I-1,Ink', 'pen'],
  ['the id of a merged item', 'biro,,,', 'pen'],
  ['barcode, in any of its forms', ',0036000291452,I-1,Ink', 'pen'],
  ['part number', ',,p-1,Ink', 'pen'],
  ['name', ',,,INK', 'ink'],
])('a row matches by %s before anything looser', async (_, row, id) => {
  const store = testStore({ pen: PEN, ink: { name: 'Ink', partNumber: 'I-1' }, biro: { name: 'Biro' } }, [
    { type: 'item.merge', itemId: 'biro', intoId: 'pen' },
  ]);

  expect(await store.import(`id,barcode,part number,name,minimum\n${row},3`)).toMatchObject({ created: 0, updated: 1 });
  expect(store.items().filter(({ minimum }) => minimum === 3)).toMatchObject([{ id }]);
});

test('look-alikes stay apart, and each finds its own item again', async () => {
  const store = testStore();
  const file =
    'name,part number,barcode,quantity\nCable,,,1\nCable,A,,2\nCable,B,,3\nCable,,X,4\nCable,,Y,5\nPlug,A,,6';

  expect(await store.import(file)).toMatchObject({ created: 6 });
  expect(await store.import(file, OVERWRITE)).toMatchObject({ created: 0, updated: 0, unchanged: 6 });
  expect(
    await store.import('name,part number,barcode\nCable,,\nCable,C,\nCable,A,\nCable,B,\nCable,,X\nCable,,Y'),
  ).toMatchObject({ created: 1 });
});

test("another program's ids are not kept, so two of its files do not overwrite each other", async () => {
  const store = testStore();
  await store.import('id,name\n1,Pen');
  await store.import('id,name\n1,Ink');

  expect(store.items()).toMatchObject([{ name: 'Pen' }, { name: 'Ink' }]);
});

test('a row that could mean two items is refused, unless one is archived', async () => {
  const items = { a: { name: 'Pen' }, b: { name: 'Pen' } };
  const withArchived = testStore(items, [{ type: 'item.archive', itemId: 'a' }]);
  await withArchived.import('name,unit\nPen,box');

  expect((await testStore(items).import('name\nPen')).errors).toEqual([
    { row: 2, message: expect.stringContaining('Several items match "Pen"') },
  ]);
  expect(withArchived.items()).toMatchObject([{ unit: '' }, { unit: 'box' }]);
});

test.each([
  ['name,quantity\nPen,1\npen,1', /^3: Row 2 has the same item in the same place/],
  ['name,barcode\nPen,X\nInk,x', /^3: Row 2 is the same item, but has the name "Pen", not "Ink"/],
  ['name,barcode\nPen,X\nInk,Y;X', /^3: Row 2 gives the barcode X to another item/],
  ['name,location,quantity\nPen,A,600000000\nPen,B,600000000', /^2: Stock cannot exceed/],
  ['name,quantity,stock by place\nPen,5,A: 1; B: 2', /^2: The quantity is 5, but the stock by place adds up to 3/],
])('rows that disagree are refused: %j', async (file, message) => {
  expect(await imported(file)).toEqual([expect.stringMatching(message)]);
});

test('one bad row, a dry run or a cancel leaves the database as it was', async () => {
  const store = testStore({ pen: PEN, ink: { name: 'Ink' } });
  const dump = () =>
    ['meta', 'items', 'audit', 'locations', 'categories', 'sqlite_schema'].map((table) =>
      store.db.all(`SELECT * FROM ${table}`),
    );
  const before = dump();
  const rows = Array.from({ length: 1001 }, (_, index) => `,Part ${index},,New,Attic`);
  const good = ['id,name,barcode,category,location', ...rows].join('\n');
  const onProgress = ({ stage, done }) => {
    if (stage === 'saving' && done > 0) throw new Error('cancelled');
  };

  expect(await store.import(`${good}\nink,Ink,036000291452`)).toMatchObject({
    created: 0,
    errors: [{ row: 1003, message: expect.stringContaining('belongs to "Pen"') }],
  });
  expect(await store.import(good, { dryRun: true })).toMatchObject({ created: 1001 });
  await expect(store.import(good, {}, { onProgress })).rejects.toThrow('cancelled');
  expect(dump()).toEqual(before);
});

test('quantities are overwritten only on request, and an empty cell erases nothing', async () => {
  const store = testStore({ pen: PEN });
  const file = 'name,quantity,part number,minimum,barcode,location\nPEN,3,,2,,';

  expect(await store.import(file)).toMatchObject({
    updated: 1,
    quantitiesKept: 1,
    preview: [{ quantity: 10, changed: ['minimum'] }],
  });
  expect(store.items()).toMatchObject([{ ...PEN, minimum: 2 }]);
  expect(await store.import(file, OVERWRITE)).toMatchObject({
    updated: 1,
    quantitiesKept: 0,
    preview: [{ quantity: 3 }],
  });
  expect(stockOf(store)).toEqual({ Desk: 3 });
});

test.each([
  ['a count of one place leaves the others', 'name,location,quantity\nPen,van,1', { Desk: 10, Van: 1 }],
  ['a count of a new place is more stock', 'name,location,quantity\nPen,Shelf,7', { Desk: 10, Shelf: 7, Van: 4 }],
  ['a new place alone takes the usual stock along', 'name,location\nPen,Shelf', { Shelf: 10, Van: 4 }],
  ['a list by place is all there is', 'name,stock by place\nPen,Van: 2; Attic: 1', { Van: 2, Attic: 1 }],
  ['a move to the other place is counted once', 'name,location,stock by place\nPen,Van,Van: 1', { Van: 1 }],
  ['a total that is right changes nothing', 'name,quantity\nPen,14', { Desk: 10, Van: 4 }],
])('with stock in two places, %s', async (_, file, expected) => {
  const store = testStore({ pen: PEN }, IN_VAN);

  expect(await store.import(file, OVERWRITE)).toMatchObject({ errors: [] });
  expect(stockOf(store)).toEqual(expected);
});

test('another total for stock in two places is refused', async () => {
  const { errors } = await testStore({ pen: PEN }, IN_VAN).import('name,quantity\nPen,3', OVERWRITE);

  expect(errors).toEqual([{ row: 2, message: expect.stringContaining('in 2 places') }]);
});

test('the audit log gets what the same operations from a device would give it', async () => {
  const seed = { pen: { name: 'Pen', quantity: 10 } };
  const store = testStore(seed);
  await store.import(
    'ID,Name,Barcodes,Quantity,Category,Archived,Stock by place\nink,Ink,I1,5,Office,no,\npen,Biro,P1,3,,yes,',
    OVERWRITE,
  );
  const twin = testStore(seed, [
    { type: 'item.create', itemId: 'ink', item: { name: 'Ink', barcodes: ['I1'], quantity: 5, category: 'Office' } },
    { type: 'item.update', itemId: 'pen', fields: { name: 'Biro' } },
    { type: 'barcode.add', itemId: 'pen', barcode: 'P1' },
    { type: 'stock.count', itemId: 'pen', quantity: 3 },
    { type: 'item.archive', itemId: 'pen' },
  ]);
  const log =
    'SELECT action, revision, item_id, item_name, location_id, quantity_before, quantity_after, changes FROM audit';

  expect(store.db.all(log)).toEqual(twin.db.all(log));
  expect(store.db.all('SELECT DISTINCT user_name AS name, note FROM audit WHERE id > 1')).toEqual([
    { name: 'Ida', note: 'Imported from a file' },
  ]);
});

test.each([1, 50])('search finds what is imported into %i items, and the schema is as before', async (size) => {
  const store = testStore(
    Object.fromEntries(Array.from({ length: size }, (_, at) => [`i${at}`, { name: `Bolt ${at}` }])),
  );
  const schema = () => store.db.all('SELECT sql FROM sqlite_schema ORDER BY name');
  const before = schema();
  await store.import('id,name\ni0,Brass washer\n,Steel washer');

  expect(searchItems(store.db, { q: 'washer', archived: false, limit: 9 }).items).toHaveLength(2);
  expect(schema()).toEqual(before);
});

test.each(['n/a', 'N/A', '-', '–', '?', 'none'])('%j is no code, so it makes no two things one', async (mark) => {
  const store = testStore();
  const fileOf = (name) => `name,part number,barcode,location,quantity\n${name},${mark},${mark},${mark},1`;
  await store.import(fileOf('Pen'));

  expect(await store.import(fileOf('Ink'))).toMatchObject({ created: 1, updated: 0 });
  expect(store.items()).toMatchObject(
    ['Pen', 'Ink'].map((name) => ({ name, partNumber: '', barcodes: [], location: null })),
  );
});

test.each([
  ['part number,name\nP-1,Ink', [/^"Pen" is renamed to "Ink"/]],
  ['name,location\nPen,Van', [/^The stock of "Pen" in "Desk" moves to "Van"/]],
  ['id,name,location\npen,Ink,Van', []],
  ['name,location,quantity\nPen,Desk,10\nPen,Van,3', []],
])('%j warns of what may be another thing, or more of it', async (file, messages) => {
  const { warnings } = await testStore({ pen: PEN }).import(file, { dryRun: true });

  expect(warnings).toEqual(messages.map((message) => ({ row: 2, message: expect.stringMatching(message) })));
});

test.each([
  ['with the id, another case is an edit', 'id,product\npen,PEN', ['name']],
  ['in a description, another case is an edit', 'name,notes\nPen,"BLUE\nink"', ['description']],
  ['another line break is no edit', 'name,notes\nPen,"Blue\r\nink"', undefined],
  ['a list by place does not hold the usual place back', 'name,place,stock by place\nPen,Van,Van: 4', ['location']],
  ['a place that holds its stock is not the new usual one', 'name,place\nPen,Van', undefined],
  ['with the id, a counted new place is a move', 'id,place,qty\npen,Shed,10', ['location']],
])('%s', async (_, file, changed) => {
  const store = testStore({ pen: { ...PEN, description: 'Blue\nink' } }, IN_VAN);

  expect((await store.import(file)).preview[0]?.changed).toEqual(changed);
});

test('a new place beside a list by place takes the usual stock along, and counts nothing that agrees', async () => {
  const store = testStore({ pen: PEN }, IN_VAN);
  const { preview } = await store.import('name,place,stock by place\nPen,Shed,Shed: 10; Van: 4', OVERWRITE);

  expect(preview).toMatchObject([{ changed: ['location'], quantity: 14 }]);
  expect(stockOf(store)).toEqual({ Shed: 10, Van: 4 });
});

test('a list by place with one amount and no place empties the others, and never exceeds the limit on the way', async () => {
  const store = testStore({ pen: { ...PEN, quantity: 6e8 } }, IN_VAN);
  const { preview, errors } = await store.import('name,stock by place\nPen,700000000', OVERWRITE);
  expect(errors).toEqual([]);

  expect(preview).toMatchObject([{ quantity: 7e8 }]);
  expect(stockOf(store)).toEqual({ null: 7e8 });
});

test('an item that one row names by its id is not taken by another row of its name', async () => {
  const store = testStore({ pen: PEN });

  expect(await store.import('id,product,min\n,Pen,1\npen,Biro,2')).toMatchObject({ created: 1, updated: 1 });
});

test('a row with a new barcode finds the item of its name that has none', async () => {
  const store = testStore({ tagged: { name: 'Pen', barcodes: ['A'] }, plain: { name: 'Pen', partNumber: 'P-1' } });

  expect((await store.import('name,barcode\nPen,B')).preview).toMatchObject([{ itemId: 'plain' }]);
});

test('in a list of assets, an item without a tag is given to one row only', async () => {
  const store = testStore({ old: { name: 'Laptop' } });

  expect((await store.import('Asset tag,Name\n,Laptop\nA1,Laptop')).preview).toMatchObject([
    { itemId: null },
    { itemId: 'old' },
  ]);
});

test('a row of a merged-away part number makes a new item on request', async () => {
  const store = testStore({ pen: { name: 'Pen', otherPartNumbers: ['B-1'] } });

  expect(await store.import('name,sku\nBiro,B-1', { sameName: 'separate' })).toMatchObject({ created: 1 });
});

test('arrows divide a place into at most ten levels', async () => {
  const steps = (count) => Array(count).fill('A');
  const items = await imported(`name,place\nPen,${steps(10).join(' > ')}\nInk,${steps(11).join(' > ')}`);

  expect(items.map(({ location }) => location)).toEqual([steps(10).join(' / '), steps(11).join(' > ')]);
});

import { expect, test } from 'vitest';
import { imported, testStore } from '../../../testing/test-store.ts';

/* What the columns and rows of people's own sheets mean. */

test.each([
  ['Box,Name,Shelf,Building,Location\n2,Pen,A,North,Lab', 'North / Lab / A / 2'],
  ['Name,Location,Room\nPen,North,101', 'North / 101'],
  ['Name,Room,Shelf,Bin\nPen,Lab,,7', 'Lab / 7'],
  ['Name,Room,Location\nPen,Lab,Lab / A', 'Lab / A'],
  ['Name,Warehouse,Row,Level\nPen,North,4,2', 'North / 4 / 2'],
  ['Row,Name,Room\n1,Pen,Lab', 'Lab'],
  ['Name,Level\nPen,2', null],
  ['Name,Building name,Storage room,Drawer #\nPen,North,Lab,2', 'North / Lab / 2'],
  ['Name,Room,Freezer\nPen,Lab,yes', 'Lab'],
  ['Artikel;Raum;Regal;Fach\nPen;Keller;3;B', 'Keller / 3 / B'],
])('%j puts the item in %s', async (file, location) => {
  expect(await imported(file)).toMatchObject([{ name: 'Pen', location }]);
});

test.each([
  ['Name,Location 1,Qty 1,Location 2,Qty 2\nPen,Lab,1,Van,2', undefined],
  ['Name,Qty (Lab),Van\nPen,1,2', ['name', 'quantity', 'quantity']],
])('%j has stock in two places', async (file, columns) => {
  const [{ stock }] = await imported(file, { columns });

  expect(Object.fromEntries(stock.map((line) => [line.location, line.quantity]))).toEqual({ Lab: 1, Van: 2 });
});

test.each([
  ['Name,In stock,Qty left\nPen,1,7', 7],
  ['Name,Stock,Count\nPen,yes,7', 7],
  ['Name,Stock,Inventory\nPen,1,7', 7],
  ['Name,Ordered,Price,Amount\nPen,7,2,14', 7],
  ['Name,Amount\nPen,7', 7],
  ['Name,In stock\nPen,7', 7],
  ['Name,Units,Price\nPen,7,2.00', 7],
  ['Name,Amount\nPen,$7', 0],
  ['Name,Amount (EUR)\nPen,7', 0],
  ['Name,In stock?\nPen,1', 0],
  ['Name,Stock value,Qty per box\nPen,7,7', 0],
  ['Description,Qty\nPen,7', 7],
  ['Item,Description,Qty\n1,Pen,7', 7],
  ['Nazwa;Ilość\nPen;7', 7],
  ['Désignation;Qté\nPen;7', 7],
  ['Наименование;Кол-во\nPen;7', 7],
  ['Name,Qty,Price\nPen,1.250,0.05', 1.25],
])('%j has a quantity of %d', async (file, quantity) => {
  expect(await imported(file)).toMatchObject([{ name: 'Pen', quantity }]);
});

test.each([
  ['Name,Price,Amount\nPen,2,8', /^"Amount" could be the quantity, or a sum of money/],
  ['Name,Budget,Actual\nPen,5,4', /^"Actual" could be the quantity, or a sum of money/],
  ['Name,Amount\nPen,4.80', /a sum of money/],
  ['Name,In stock\nPen,1\nInk,0', /^"In stock" could be the quantity, or mean yes and no/],
  ['Name,Qty Lab,Qty Van\nPen,1,2', /^The columns "Qty Lab" and "Qty Van" could each be the quantity/],
])('%j is a question, until its columns are confirmed', async (file, message) => {
  const store = testStore();
  const { errors, columns } = await store.import(file);

  expect(errors).toEqual([{ row: 1, message: expect.stringMatching(message) }]);
  expect(columns.at(-1)).toMatchObject({ field: 'quantity', isInDoubt: true });
  expect(await store.import(file, { columns: columns.map(({ field }) => field) })).toMatchObject({ errors: [] });
});

test.each([
  ['name,qty\nRope,10m', { quantity: 10, unit: 'm' }],
  ['name;qty;min\nRope;2,5 kg;1 kg', { quantity: 2.5, unit: 'kg', minimum: 1 }],
  ['name,qty,unit\nRope,3 Stk.,pcs', { quantity: 3, unit: 'pcs' }],
  ['name,qty\nRope,3x', { quantity: 3, unit: '' }],
  ['name,Quantity (m)\nRope,3', { quantity: 3, unit: 'm' }],
  ['name,qty,unit\nRope,3,""""', { quantity: 3, unit: '"' }],
])('%j is read with its unit', async (file, item) => {
  expect(await imported(file)).toMatchObject([item]);
});

test.each([
  ['name,qty,unit\nRope,50 cm,m', /^2: qty: "50 cm" is not in the row's unit, "m"/],
  ['name,qty,min\nRope,5 m,50 cm', /^2: min: .*not in the row's unit/],
  ['sku,qty,notes\nR-1,1,Recounted', /^2: The row matches no item/],
  ['name,qty\nRope,10k', /^2: qty: "10k" is not a number/],
  ['name,qty\nRope,10 EUR', /^2: qty: "10 EUR" is not a number/],
  ['name,qty\nRope,2 x 50', /^2: qty: .*not a number/],
  ['name,place\nRope,ditto', /^2: place: The ditto mark has nothing above it/],
  ['name,unit\nRope,m\nPipe,""""', /^3: unit: .*could mean inches/],
  ['name,qty,room,shelf,box\nNut,1,Lab,A,1\nBolt,2,",",2', /^3: Two lone quotes/],
  ['name,qty,notes\nNut,1,"old\nBolt,2,\nPipe,3,about 2"', /^2: A quote opens in this row and closes 2 lines below/],
])('%j is refused', async (file, message) => {
  expect(await imported(file)).toEqual([expect.stringMatching(message)]);
});

test('a note of several lines with commas is one cell', async () => {
  expect(await imported('name,qty,notes\nNut,1,"Old\nbrass, steel, zinc"')).toMatchObject([{ name: 'Nut' }]);
});

test.each(['〃', "''", 'ditto', '-„-', 'dto.'])('%s repeats the cell above it', async (mark) => {
  const items = await imported(`name,place\nNut,Lab\nBolt,${mark}\nPin,${mark}`);

  expect(items.map(({ location }) => location)).toEqual(['Lab', 'Lab', 'Lab']);
});

test.each([
  ['headings that divide the table', 'Fasteners,\nNut,1\nBolt,2\nTools,\nSaw,3'],
  ['marked headings', 'Nut,1\n-- Big ones --,\nBolt,2\nTools:,\nSaw,3'],
  ['numbered headings', 'Nut,1\n2. Bolts,\nBolt,2\nTOOLS (2026),\nSaw,3'],
  ['a heading after a gap', 'Nut,1\nBolt,2\n\nTools,\nSaw,3'],
  ['named totals', 'Nut,1\nBolt,2\nTotal fasteners,3\nSaw,3\nGrand total:,6'],
  ['a total that names its heading', 'TOOLS,\nNut,1\nTotal tools,9\nBolt,2\nSaw,3'],
  ['rows of dashes', ',-\nNut,1\n–,–\nBolt,2\nSaw,3'],
  ['a total with a unit', 'Nut,1\nBolt,2\nSaw,3\nSumme,6 Stk'],
  ['a total with no label', 'Nut,1\nBolt,2\nSaw,3\n,6'],
])('%s are no items', async (_, rows) => {
  expect(await imported(`name,qty\n${rows}`)).toMatchObject([{ name: 'Nut' }, { name: 'Bolt' }, { name: 'Saw' }]);
});

test('items that look like a heading or a total stay items', async () => {
  const names = ['Hammer', 'Nut', 'WD-40', 'Bolt', 'Total station'];
  const items = await imported('name,qty\nHammer,4\nNut,1\nWD-40,\nBolt,2\nTotal station,1');

  expect(items.map(({ name }) => name)).toEqual(names);
});

test('a heading in the column of places holds for the rows below it', async () => {
  const items = await imported('Room,Name,Qty\nLab,,\n,Nut,1\nVan,,\n,Saw,2');

  expect(items).toMatchObject([{ location: 'Lab' }, { location: 'Van' }]);
});

test('a list of tagged things has one of each', async () => {
  expect(await imported('Asset Tag,Name,Room\nA1,Laptop,101\nA2,Laptop,101')).toMatchObject([
    { barcodes: ['A1'], quantity: 1 },
    { barcodes: ['A2'], quantity: 1 },
  ]);
});

test('in a list of devices, a row with no serial number finds a stored item that has a barcode', async () => {
  const store = testStore({ cable: { name: 'Cable', barcodes: ['C1'] } });
  const file = 'Name,Model,Serial Number,Qty\nCable,CX,,5\nLaptop,T14,P1,1';

  expect(await store.import(file)).toMatchObject({ created: 1, quantitiesKept: 1 });
});

test('headings are found in a sheet where not everything is counted', async () => {
  const file = 'Item,Qty,Room\nFasteners,,\nNut,1,Lab\nNail,,Lab\nScrew 4x30,,\nBolt,2,Lab\nTools,,\nSaw,3,Van';

  expect((await imported(file)).map(({ name }) => name)).toEqual(['Nut', 'Nail', 'Screw 4x30', 'Bolt', 'Saw']);
});

test.each([
  ['Room,Name\nLab,Nut\n,Bolt\nVan,Saw\n,Pin', ['Lab', 'Lab', 'Van', 'Van']],
  ['Name,Room\nNut,Lab\nBolt,\nSaw,Van\nPin,', ['Lab', 'Lab', 'Van', 'Van']],
  ['Name,Location,Shelf\nNut,Lab,A\nBolt,,B\nSaw,Van,A\nPin,,', ['Lab / A', 'Lab / B', 'Van / A', 'Van / A']],
  ['Room,Shelf,Name\nLab,A,Nut\n,,Bolt\n,B,Saw\nVan,,Pin', ['Lab / A', 'Lab / A', 'Lab / B', 'Van']],
  ['Name,Location\nNut,Lab\nBolt,\nSaw,Van\nPin,', ['Lab', null, 'Van', null]],
  ['Name,Room\nNut,Lab\nBolt,\nSaw,Van', ['Lab', null, 'Van']],
  ['Room,Name\nLab,Nut\nLab,Bolt\n,Saw\nVan,Pin', ['Lab', 'Lab', null, 'Van']],
  ['Room,Name\nLab,Nut\n-,Bolt\n,Saw\nVan,Pin', ['Lab', null, null, 'Van']],
  ['Room,Name\n,Nut\nLab,Bolt\n,Saw\nVan,Pin', [null, 'Lab', null, 'Van']],
])('an empty place repeats the one above only where it labels a group: %j', async (file, places) => {
  expect((await imported(file)).map(({ location }) => location)).toEqual(places);
});

test('a category that labels a group holds for its rows, and that is said', async () => {
  const store = testStore();
  const { warnings } = await store.import('Category,Name,Qty\nTools,Saw,1\n,File,2\nParts,Nut,3');

  expect(store.items().map(({ category }) => category)).toEqual(['Tools', 'Tools', 'Parts']);
  expect(warnings).toEqual([{ row: 3, message: expect.stringMatching(/^"Category" is filled only/) }]);
});

test('a row that could be a heading or an item is an item, and that is said', async () => {
  const { warnings } = await testStore().import(
    'Item,Qty,Room\nNut,1,Lab\nTools,,\nSaw,3,Van\nScrew 4x30,,\nPin,1,Van',
  );

  expect(warnings).toEqual([{ row: 3, message: expect.stringMatching(/^"Tools" is taken for an item.*heading/) }]);
});

test.each([
  ['Item,Qty\nShelf A,\nNut,1\nBox cutter,\nRoom 101,\nNut,3', [['Shelf A', 'Room 101'], []]],
  ['Item,Qty,Bin\nNut,1,7\n-- Cabinet 2 --,,\nSaw,3,4', [['7'], ['Cabinet 2 / 4']]],
  ['Item,Qty\nLocation: Van,\nNut,1', [['Van']]],
])('a heading that names a place is that of the rows below it: %j', async (file, places) => {
  expect((await imported(file)).map(({ stock }) => stock.map(({ location }) => location))).toEqual(places);
});

test.each([
  ['Lab > Shelf 2', 'Lab / Shelf 2'],
  ['Lab>Shelf>Box', 'Lab / Shelf / Box'],
  ['Lab -> 2', 'Lab / 2'],
  ['Lab → Shelf » Box', 'Lab / Shelf / Box'],
  ['Lab\\Shelf', 'Lab / Shelf'],
  ['Resistors >1k', 'Resistors >1k'],
])('the place %j is %j', async (written, location) => {
  expect(await imported(`name,place,qty\nNut,${written},1`)).toMatchObject([{ location, stock: [{ location }] }]);
});

test('a stored place with an arrow in its name is not made a second time', async () => {
  const store = testStore({ nut: { name: 'Nut', location: 'Lab > Shelf', quantity: 1 } });
  await store.import('name,place,qty\nNut,Lab > Shelf,4', { overwriteQuantities: true });

  expect(store.items()).toMatchObject([{ stock: [{ location: 'Lab > Shelf', quantity: 4 }] }]);
});

test.each([
  ['2.5 m', 2.5],
  ['2½', 2.5],
  ['2 ½ m', 2.5],
  ['¾ roll', 0.75],
  ['2 1/2', 2.5],
  ['1/2 box', 0.5],
])('the amount %j is %d', async (written, quantity) => {
  expect(await imported(`name,qty\nRope,${written}`)).toMatchObject([{ quantity }]);
});

test.each([
  ['3/4', /"3\/4" could be a fraction, or 3 out of 4\. Write 0\.75 or 3\./],
  ['10/20 pcs', /"10\/20" could be a fraction, or 10 out of 20/],
  ['⅓ l', /at most three decimals/],
  ['approx. 20', /not a number\. Write one number/],
])('the amount %j is refused with what to write', async (written, message) => {
  expect(await imported(`name,qty\nRope,${written}`)).toEqual([expect.stringMatching(message)]);
});

import { expect, test } from 'vitest';
import { imported, testStore } from '../../../testing/test-store.ts';

const namesOf = (items) => items.map(({ name, quantity }) => `${name}: ${quantity}`);

test.each([
  ['an unknown column', 'name,qty,Gewinde\nNut,1,M3\nNut,2,M4', ['Nut (M3): 1', 'Nut (M4): 2']],
  [
    'a maker, under one part number',
    'name,mpn,qty,Brand\nTimer,555,1,TI\nTimer,555,2,ST',
    ['Timer (TI): 1', 'Timer (ST): 2'],
  ],
  ['a size, under one part number', 'name,sku,qty,Size\nCap,C,1,S\nCap,C,2,', ['Cap (S): 1', 'Cap: 2']],
  ['their description', 'name,qty,description\nFilter,1,Oil\nFilter,2,Air', ['Filter: 1', 'Filter: 2']],
  ['their unit', 'name,qty\nWire,1 roll\nWire,2 m', ['Wire: 1', 'Wire: 2']],
  ['their heading', 'name,qty\nJUNIOR,\nVest,1\nSENIOR,\nVest,2', ['Vest (JUNIOR): 1', 'Vest (SENIOR): 2']],
  ['the case of a unit', 'name,qty\nRAM 8Gb,1\nRAM 8GB,2', ['RAM 8Gb: 1', 'RAM 8GB: 2']],
])('rows that differ in %s are two items, and each finds its own again', async (_, file, expected) => {
  const store = testStore();

  expect(await store.import(file)).toMatchObject({ errors: [] });
  expect(namesOf(store.items())).toEqual(expected);
  expect(await store.import(file, { overwriteQuantities: true })).toMatchObject({ errors: [], unchanged: 2 });
});

test('a later file with one of the variants finds it, and one with a new variant makes it', async () => {
  const store = testStore();
  await store.import('name,Size,qty\nCap,S,1\nCap,M,2\nHat,S,3');
  await store.import('name,Size,qty\nCap,M,5\nHat,L,6', { overwriteQuantities: true });

  expect(namesOf(store.items())).toEqual(['Cap (S): 1', 'Cap (M): 5', 'Hat: 3', 'Hat (L): 6']);
  expect(store.items().slice(2)).toMatchObject([{ description: 'Size: S' }, { description: 'Size: L' }]);
});

test('rows that differ only in a date are one item, and that is said', async () => {
  const store = testStore();
  const { warnings } = await store.import('name,qty,place,Expiry\nGlue,1,Lab,2027-01\nGlue,2,Van,2028-01');

  expect(namesOf(store.items())).toEqual(['Glue: 3']);
  expect(warnings).toEqual([
    { row: 3, message: expect.stringMatching(/^Row 2 is taken for the same item, though Expiry/) },
  ]);
});

test.each([
  'name,qty,place,Price\nCable,1,Lab,2.00\nCable,2,Van,15.00',
  'name,sku,qty,place,Finish\nCable,C,1,Lab,matt\nCable,C,2,Van,gloss',
  'name,sku,qty,place,Voltage\nFan,F,1,Lab,5\nFan,F,2,Van,12',
  'name,sku,qty,place,Resistance value\nShunt,S,1,Lab,0.1\nShunt,S,2,Van,0.5',
  'name,sku,qty,place,Qty per pack\nTies,T,1,Lab,10\nTies,T,2,Van,100',
  'name,sku,qty,place,Total length\nDrill,D,1,Lab,60\nDrill,D,2,Van,90',
  'name,sku,qty,place,description\nFuse,F,1,Lab,5 A\nFuse,F,2,Van,10 A',
  'HB.name,HB.model_number,HB.quantity,HB.location,HB.field.Voltage\nFan,F,1,Lab,5\nFan,F,2,Lab,12',
  'Entry Name,Entry Type,SKU,Quantity,SID,Voltage\nFan,Item,F,1,S1,5\nFan,Item,F,2,S2,12',
  'name,sku,qty,place,category\nCable,C,1,Lab,New\nCable,C,2,Van,Used',
])('%j is a question, which an option answers', async (file) => {
  expect(await imported(file)).toEqual([expect.stringMatching(/^3: Row 2 may be the same item.*sameName=/)]);
  expect(await imported(file, { sameName: 'one' })).toMatchObject([{ quantity: 3 }]);
  expect(await imported(file, { sameName: 'separate' })).toMatchObject([{ quantity: 1 }, { quantity: 2 }]);
});

test.each(['Voltage', 'Brand', 'Description'])('rows with one barcode and another %s are a question', async (title) => {
  const file = `name,barcode,place,qty,${title}\nFan,X,A,1,5\nFan,X,B,2,12`;

  expect(await imported(file)).toEqual([expect.stringMatching(/^3: .*its own barcode.*sameName=one/)]);
  expect(await imported(file, { sameName: 'one' })).toMatchObject([{ quantity: 3 }]);
});

test.each(['Unit price', 'Stock value', 'Reserved', 'Notes', 'Last counted', 'Line total'])(
  'rows with one part number and another %s are one item',
  async (title) => {
    expect(await imported(`name,sku,place,qty,${title}\nFan,F,A,1,5\nFan,F,B,2,12`)).toMatchObject([{ quantity: 3 }]);
  },
);

test('an item is archived only if all of its rows say so', async () => {
  expect(await imported('name,place,qty,archived\nFan,A,0,yes\nFan,B,2,no')).toMatchObject([{ archived: false }]);
});

test.each([
  ['name,qty,Thread,Price\nNut,1,M3,1\nNut,2,M4,1', undefined, ['Price']],
  ['name,qty,Size\nCap,1,S\nCap,2,M', ['name', 'quantity', null], []],
  ['Handle,Title,Option1 Name,Option1 Value,Variant SKU\ncap,Cap,Size,S,C-S', undefined, ['Handle']],
])('of %j with the columns %j, only %j are said to be left out', async (file, columns, titles) => {
  const report = await testStore().import(file, { columns, dryRun: true });

  expect(report.columns.filter(({ field, isVariant }) => !field && !isVariant).map(({ title }) => title)).toEqual(
    titles,
  );
});

test('two sizes cannot have one barcode', async () => {
  expect(await imported('name,barcode,size,place,qty\nCap,X,S,A,1\nCap,X,M,B,2')).toEqual([
    expect.stringMatching(/^3: .*give each its own barcode/),
  ]);
});

test.each([
  ['name,description\nFilter,Coffee', {}, { errorCount: 1 }],
  ['name,category\nFilter,Kitchen', {}, { errorCount: 1 }],
  ['name,sku,description\nTea strainer,F-1,Steel', {}, { errorCount: 1 }],
  ['name,description\nFilter,Coffee', { sameName: 'separate' }, { created: 1, updated: 0 }],
  ['name,description\nFilter,Coffee', { sameName: 'one' }, { created: 0, updated: 1 }],
  ['name,description\nFilter,Oil for the van', {}, { created: 0, updated: 1 }],
  ['name,sku,description\nFilter,F-1,Coffee', {}, { created: 0, updated: 1 }],
  ['name,category\nFilter,Kitchen\nFilter,Garage', {}, { created: 1, unchanged: 1 }],
  ['name,Thread\nFilter,M20\nFilter,M22', {}, { errorCount: 2 }],
  ['sku,description\nF-1,Oil', {}, { unchanged: 1 }],
  ['name,mpn,part number\nFilter,MAKER-9,F-1', {}, { created: 0, updated: 1 }],
])('against a stored oil filter, %j with %j gives %j', async (file, options, counts) => {
  const store = testStore({ oil: { name: 'Filter', partNumber: 'F-1', description: 'Oil', category: 'Garage' } });

  expect(await store.import(file, options)).toMatchObject(counts);
});

test('rows that differ only in an empty cell are one item, and that is said', async () => {
  const report = await testStore().import('name,qty,place,Owner\nChair,1,Hall,\nChair,2,Store,Scouts');

  expect(report).toMatchObject({ created: 1, warnings: [{ row: 3, message: expect.stringContaining('"Scouts"') }] });
});

test('a row with no details does not choose between stored items that have some and none', async () => {
  const store = testStore({ plain: { name: 'Filter' }, oil: { name: 'Filter', description: 'Oil' } });

  expect((await store.import('name,qty\nFilter,1')).errors).toEqual([
    { row: 2, message: expect.stringContaining('Several items match') },
  ]);
});

test.each([
  ['name,Thread,Brand,qty\nNut,M3,Acme,1\nNut,M4,Bolto,2', ['Nut (Acme): 1', 'Nut (Bolto): 2']],
  ['name,Thread,Size,qty\nNut,M3,S,1\nNut,M4,L,2', ['Nut (S): 1', 'Nut (L): 2']],
  ['name,mpn,Thread,sku,qty\nNut,N,M3,A,1\nNut,N,M4,B,2', ['Nut (A): 1', 'Nut (B): 2']],
  ['name,sku,Serial,qty\nSaw,S,1,1\nSaw,S,2,2', ['Saw (1): 1', 'Saw (2): 2']],
  ['name,place,Opened,qty\nGlue,A,1.2.2026,1\nGlue,B,3.4.2026,2', ['Glue: 3']],
  ['name,place,#,qty\nGlue,A,7,1\nGlue,B,8,2', ['Glue: 3']],
  ['name,sku,place,id,qty\nGlue,G,A,7,1\nGlue,G,B,8,2', ['Glue: 3']],
  ['name,Size,qty\nCap,1.2.2026,1\nCap,3.4.2026,2', ['Cap (1.2.2026): 1', 'Cap (3.4.2026): 2']],
  ['name,qty\n1mA 8GB,1\n1M 8Gb,2', ['1mA 8GB: 1', '1M 8Gb: 2']],
  [
    `name,Size,qty\n${'x'.repeat(196)},S,1\n${'x'.repeat(196)},XL,2`,
    [`${'x'.repeat(196)} (S): 1`, `${'x'.repeat(196)}: 2`],
  ],
])('the rows of %j are named by the surest difference alone', async (file, expected) => {
  expect(namesOf(await imported(file))).toEqual(expected);
});

test.each([
  ['name,Size,Colour\nCap,S,red', 'cap'],
  ['name,Size,Colour,barcode\nCap,S,red,NEW', 'cap'],
  ['name,Size,Colour\nCap,S,', null],
  ['name,Size,category\nCap,S,red', null],
  ['name,Size,Lot\nCap,S,red', null],
  ['name,Size\nHat,M', 'hat'],
  ['name,Size,barcode\nHat,M,NEW', null],
  ['name,Size\nBag,S', 'bag'],
])('among stored variants, %j means %j', async (file, itemId) => {
  const store = testStore({
    cap: { name: 'Cap (S, red)' },
    hat: { name: 'Hat (M)', barcodes: ['H'] },
    bag: { name: 'Bag', description: 'Colour: red' },
  });
  const withMinimum = file.replace('\n', ',min\n').concat(',1');

  expect((await store.import(withMinimum)).preview).toMatchObject([{ itemId }]);
});

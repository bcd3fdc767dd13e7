import { barcodeKey, newItem } from '@ainventory/contract';
import fc from 'fast-check';
import { readXlsx } from 'hucre/xlsx';
import { expect, test } from 'vitest';
import { applyAll } from '../seed/apply-all.ts';
import { openSheet } from '../testing/sheet.ts';
import { testStore } from '../testing/test-store.ts';

const AWKWARD = [
  ...['=1+1', '="007"', "'=1", "''7", "'70s", '007', '1.5E+12', '-5', '@a', 'TRUE', 'Mar-1', 'Total', 'Name', 'sep=;'],
  ...[
    'a,b',
    'a;b',
    'a|b',
    '"a"',
    'a "b',
    'a\nb',
    'a\r\nb',
    'a\tb',
    'a\x1db',
    '_x0041_',
    '<&>',
    'a: 1',
    'Dübel €',
    '😀',
  ],
  ...['12345678,23456789', '\u200ba', 'a\ufffd', 'a\0b'],
];
const text = fc
  .oneof(fc.constantFrom(...AWKWARD), fc.string({ maxLength: 10 }), fc.string({ unit: 'binary', maxLength: 5 }))
  .map((value) => value.trim());
const name = text.filter((value) => newItem.shape.name.safeParse(value).success);
const amount = fc.oneof(fc.nat(2000), fc.nat(1e9)).map((thousandths) => thousandths / 1000);
const item = fc.record({
  name,
  partNumber: text,
  otherPartNumbers: fc.array(name, { maxLength: 2 }),
  description: text,
  unit: text,
  category: text,
  location: fc.array(name, { maxLength: 2 }).map((steps) => steps.join(' / ')),
  minimum: fc.option(amount),
  quantity: amount,
  barcodes: fc.array(name, { maxLength: 3 }),
  elsewhere: fc.dictionary(fc.constantFrom('van', 'odd', 'none'), amount),
  archived: fc.boolean(),
});

function storeWith(items) {
  const taken = new Set();
  const isFree = (barcode) => !taken.has(barcodeKey(barcode)) && taken.add(barcodeKey(barcode));
  return testStore({}, [
    { type: 'location.create', locationId: 'van', location: { name: 'The van' } },
    { type: 'location.create', locationId: 'odd', location: { name: '"Bin"; 1/4: 2', parentId: 'van' } },
    ...items.flatMap(({ elsewhere, archived, barcodes, ...fields }, index) => {
      const itemId = `00${index}`;
      return [
        { type: 'item.create', itemId, item: { ...fields, barcodes: barcodes.filter(isFree) } },
        { type: 'item.archive', itemId, archived },
        ...Object.entries(elsewhere).map(([place, quantity]) => ({
          type: 'stock.count',
          itemId,
          quantity,
          locationId: place === 'none' ? null : place,
        })),
      ];
    }),
  ]);
}

function contentOf(store) {
  return store.items().map(({ revision, categoryId, locationId, stock, ...fields }) => ({
    ...fields,
    stock: new Map(stock.map((line) => [line.location, line.quantity])),
  }));
}

test.each(['csv', 'xlsx'])('an export as %s imports back unchanged, here and on another server', async (format) => {
  const roundTrip = fc.asyncProperty(fc.array(item, { minLength: 1, maxLength: 30, size: 'max' }), async (items) => {
    const [here, there] = [storeWith(items), testStore()];
    const file = await here.export(format);

    expect(await here.import(file, { overwriteQuantities: true })).toMatchObject({
      errors: [],
      unchanged: items.length,
    });
    expect(await there.import(file)).toMatchObject({ errors: [], created: items.length });
    expect(contentOf(there)).toEqual(contentOf(here));
  });
  await fc.assert(roundTrip, { seed: 20260101, numRuns: Number(process.env.FC_RUNS ?? 15), endOnFailure: true });
});

test('the part numbers of merged items are exported, and an edit of them is applied and undone', async () => {
  const fuses = { a: { name: 'Fuse', partNumber: 'A' }, b: { name: 'Fuse', partNumber: 'B' } };
  const [here, there] = [testStore(fuses, [{ type: 'item.merge', itemId: 'b', intoId: 'a' }]), testStore()];
  const sheet = openSheet(await here.export('csv'));
  const numbersIn = (store) => store.items()[0].otherPartNumbers;
  await there.import(sheet.save());
  expect(numbersIn(there)).toEqual(['B']);

  await here.import(sheet.edit('a', { 'Other part numbers': 'C; D' }).save());
  expect(numbersIn(here)).toEqual(['C', 'D']);
  here.undo();
  expect(numbersIn(here)).toEqual(['B']);
});

test('CSV marks what a spreadsheet would run or reformat, and leaves numbers as numbers', async () => {
  const store = testStore({
    a: { name: '=1+1', partNumber: '3-12', barcodes: ['007'], quantity: 2.5, description: 'x;=2' },
    b: { name: '10k 0603', barcodes: ['A', 'B'], location: 'Lab / Top' },
  });

  expect(String(await store.export('csv')).split('\r\n')).toEqual([
    '\ufeffName,Part number,Barcodes,Quantity,Unit,Minimum,Category,Location,Description,Stock by place,Archived,ID,Other part numbers,aInventory baseline',
    expect.stringMatching(/^'=1\+1,'3-12,'007,2\.5,,,,,"x;=2",,no,a,,v2[\w.-]+$/),
    expect.stringMatching(/^10k 0603,,"A; B",0,,,,Lab \/ Top,,,no,b,,v2[\w.-]+$/),
    '',
  ]);
});

test('a workbook keeps its titles in view, and formats as text every cell that is no amount', async () => {
  const store = testStore({ a: { name: '=1+1', barcodes: ['007'], quantity: 2.5, minimum: 1 } });
  const [sheet] = (await readXlsx(await store.export('xlsx'), { readStyles: true })).sheets;
  const isText = (column) => sheet.cells.get(`1,${column}`)?.style?.numFmt === '@';

  expect(sheet).toMatchObject({ name: 'Items', freezePane: { rows: 1 } });
  expect(sheet.rows[1].slice(0, 6)).toEqual(['=1+1', null, '007', 2.5, null, 1]);
  expect(sheet.rows[0].filter((_, column) => !(sheet.columns[column]?.width >= 8))).toEqual([]);
  expect([0, 2, 3, 5].map(isText)).toEqual([true, true, false, false]);
});

test('an export shows one moment, though items change while it is written', async () => {
  const store = testStore(
    Object.fromEntries(Array.from({ length: 1200 }, (_, at) => [`i${at}`, { name: 'Bolt', quantity: 1 }])),
  );
  const before = await store.export('csv');

  const during = store.export('csv');
  await new Promise(setImmediate);
  applyAll(store.db, [{ type: 'item.merge', itemId: 'i1199', intoId: 'i0' }], 'Seed');

  expect(String(before).split('\n')).toHaveLength(1202);
  expect(String(await during)).toBe(String(before));
});

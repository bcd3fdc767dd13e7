import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { applyAll } from '../../seed/apply-all.ts';
import { linesOf } from '../../testing/read-file.ts';
import { openSheet } from '../../testing/sheet.ts';
import { testStore } from '../../testing/test-store.ts';
import { listImports } from './history/past-imports.ts';
import { KeptPreviews } from './kept-previews.ts';

/* What an import, its preview and its undo tell the person who asked for them. */

const OVERWRITE = { overwriteQuantities: true };
const PEN = { name: 'Pen', partNumber: 'P-1', barcodes: ['P1'], quantity: 10, category: 'Office', location: 'Desk' };
const SAME_NAME = 'or choose what rows with the same name are (sameName=one or sameName=separate).';
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const editsOf = ({ edits }) =>
  edits.map(({ field, place, before, after }) => `${place ?? field}: ${before} → ${after}`);

test('a preview has each field of a new and a stored item, with its old and new value', async () => {
  const store = testStore({ pen: { ...PEN, otherPartNumbers: ['A', 'B'] }, ink: { name: 'Ink' } });
  const file = [
    'Name,MPN,Barcode,Qty,Unit,Min,Category,Place,Notes,Archived,Other part numbers,Price',
    'Biro,P-2,P1;P2,,,2,Pens,Van,Blue,yes,B;C,',
    'Rope,R-1,R1,5,m,0,Rigging,Shed,Long,yes,D;E,3',
    'ink,,,0,,,,,,no,,',
  ].join('\n');
  const { preview, columns, ...report } = await store.import(file, { dryRun: true });

  expect(report).toMatchObject({
    created: 1,
    updated: 1,
    unchanged: 1,
    source: null,
    sheet: '',
    sheets: [],
    headerRow: 1,
  });
  expect([columns[3], columns[11]]).toEqual([
    { title: 'Qty', example: '5', field: 'quantity' },
    { title: 'Price', example: '3', field: null },
  ]);
  expect(preview).toMatchObject([
    { row: 2, itemId: 'pen', action: 'update', name: 'Biro', quantity: 10, location: 'Van' },
    { row: 3, itemId: null, action: 'create', name: 'Rope', quantity: 5, location: 'Shed', changed: [] },
  ]);
  expect(preview[0].changed.join(' ')).toBe(
    'name partNumber description otherPartNumbers minimum category location barcodes archived',
  );
  expect(preview.map(editsOf)).toEqual([
    [
      ...['name: Pen → Biro', 'partNumber: P-1 → P-2', 'description: null → Blue', 'minimum: null → 2'],
      ...['category: Office → Pens', 'location: Desk → Van', 'otherPartNumbers: A; B → A; B; C'],
      ...['barcodes: P1 → P1; P2', 'archived: no → yes', 'Desk: 10 → 0', 'Van: 0 → 10'],
    ],
    [
      ...['name: null → Rope', 'partNumber: null → R-1', 'description: null → Long', 'unit: null → m'],
      ...['minimum: null → 0', 'category: null → Rigging', 'location: null → Shed', 'otherPartNumbers: null → D; E'],
      ...['barcodes: null → R1', 'archived: null → yes', 'Shed: null → 5'],
    ],
  ]);
});

test('a preview shows what an edited export clears, counts and brings back', async () => {
  const store = testStore({ pen: { ...PEN, barcodes: ['P1', 'P2'] } }, [{ type: 'item.archive', itemId: 'pen' }]);
  const cells = { Barcodes: 'P2', Category: '', Archived: 'no', Quantity: '7' };
  const [pen] = (
    await store.import(
      openSheet(await store.export('csv'))
        .edit('pen', cells)
        .save(),
    )
  ).preview;

  expect(pen.changed).toEqual(['category', 'barcodes', 'quantity', 'archived']);
  expect(editsOf(pen)).toEqual([
    'category: Office → null',
    'barcodes: P1; P2 → P2',
    'archived: yes → no',
    'Desk: 10 → 7',
  ]);
});

test("a preview's id changes with what a new item would be", async () => {
  const store = testStore();
  const idOf = async (row) => (await store.import(`name,qty\n${row}`, { dryRun: true })).previewId;

  expect(new Set([await idOf('Pen,1'), await idOf('Pen,1'), await idOf('Pen,2'), await idOf('Ink,1')]).size).toBe(3);
});

test('an import that would do something else than its preview is refused', async () => {
  await expect(testStore().import('name\nPen', { previewId: 'another' })).rejects.toMatchObject({
    status: 409,
    code: 'preview-outdated',
    message: 'Items have changed since the preview, so nothing was imported. Look at the new preview.',
  });
});

test("a column's title and example are cut short", async () => {
  const { columns } = await testStore().import(`name,${'t'.repeat(101)},empty\nPen,\nInk,${'x'.repeat(101)}`);

  expect(columns.slice(1)).toMatchObject([{ title: 't'.repeat(100), example: 'x'.repeat(100) }, { example: '' }]);
});

test('a page has 100 items, or fewer once they are in 1,000 places', async () => {
  const store = testStore();
  const pagesOf = async (rows) =>
    (await store.import(['name,stock by place', ...rows].join('\n'), { dryRun: true })).pages.changes;
  const inPlaces = (count) => `Pen,${many(count, (at) => `P${at}: 1`).join(';')}`;

  expect([await pagesOf(many(100, (at) => `P${at},1`)), await pagesOf(many(101, (at) => `P${at},1`))]).toEqual([1, 2]);
  expect([await pagesOf([inPlaces(999), 'Ink,1']), await pagesOf([inPlaces(1000), 'Ink,1'])]).toEqual([1, 2]);
});

test('the server keeps the latest eight previews', () => {
  const previews = new KeptPreviews();
  const pages = { changes: [deflateRawSync('[1]')], conflicts: [] };
  for (const id of 'abcdefghai') previews.keep('ida', id, pages);

  expect([...'abcdefghi'].filter((id) => !previews.entries('ida', id, 'changes', 1))).toEqual(['b']);
});

test('a file with errors lists the first 1,000 in the order of its rows, and counts nothing else', async () => {
  const store = testStore({ pen: PEN });
  const report = await store.import(['name,qty', 'Pen,3', 'Ink,1', ...many(1001, (at) => `P${at},few`)].join('\n'));

  expect(report).toMatchObject({
    errorCount: 1001,
    created: 0,
    unchanged: 0,
    quantitiesKept: 0,
    preview: [],
    pages: { changes: 0 },
  });
  expect(report.errors).toHaveLength(1000);
  expect((await store.import('name,qty\n,1\nInk,few')).errors).toMatchObject([{ row: 2 }, { row: 3 }]);
});

test('the past imports are the latest 20 that changed something', async () => {
  const store = testStore();
  for (let number = 1; number <= 21; number++) await store.import(`name\nP${number}`, { fileName: `${number}` });
  await store.import('name\nP1', { fileName: 'nothing new' });

  expect(listImports(store.db).map(({ fileName }) => Number(fileName))).toEqual(many(20, (at) => 21 - at));
});

test('each stage tells its progress', async () => {
  const stages = [];
  const onProgress = ({ stage, done, total }) => stages.push(`${stage} ${done}/${total}`);
  await testStore().import('name\nPen\nInk', {}, { onProgress });

  expect(stages).toEqual(['reading 0/0', 'reading 0/2', 'checking 0/2', 'saving 0/2']);
});

const ITEMS = {
  pen: PEN,
  wire: { name: 'Wire', unit: 'm', quantity: 30, minimum: 5 },
  nut: { name: 'Nut', quantity: 4, description: 'Brass' },
  a: { name: 'Fuse', partNumber: 'F-1' },
  b: { name: 'Fuse', partNumber: 'F-1' },
  full: { name: 'Full', barcodes: many(49, (at) => `F${at}`) },
};
const mayBeOther = (name, why) =>
  `2: The stored item "${name}" may be another thing: ${why}. Give the row its own name, or the item's barcode or ID, ${SAME_NAME}`;
const several = (what) =>
  `2: Several items match ${what}. Merge them, or add the barcode or ID of the one that is meant.`;
const disagree = (what) =>
  `3: Row 2 is the same item, but has the ${what}. Make them agree, or give each its own barcode and ID.`;

test('each error and warning about an item names its cause, and the way out', async () => {
  const store = testStore(ITEMS);

  for (const [file, expected, options] of [
    ['name,category\nPen,Farm', [mayBeOther('Pen', `its category is "Office", and the row's "Farm"`)]],
    ['name,notes\nNut,Hazel', [mayBeOther('Nut', `its description is "Brass", and the row's "Hazel"`)]],
    ['name,notes,category\nNut,bras,New\nPen,,OFFICE', []],
    [
      'name,Thread,Head,qty\nNut,M3,hex,1\nNut,M3,cap,1\nNut,M4,cap,1',
      expect.arrayContaining([mayBeOther('Nut', 'the file has several of that name, and this one is "M3, hex"')]),
    ],
    ['sku,category\nP-1,Farm', []],
    ['name,sku,category\nBlue pen,P-1,Farm', [expect.stringContaining('"Pen" is renamed to "Blue pen"')]],
    ['name\nFuse', [several('"Fuse" by name')]],
    ['sku\nF-1', [several('"F-1" by part number')]],
    ['name,sku\nFuse,F-1', [several('"F-1" by name and part number')]],
    ['name,barcode,sku\nRope,X,A\nRope,X,B', [disagree('part number "A", not "B"')]],
    ['name,sku,unit\nRope,R,m\nRope,R,kg', expect.arrayContaining([disagree('unit "m", not "kg"')])],
    [
      'name,sku,min\nRope,R,\nROPE,R,1\nRope,R,1\nRope,R,2\nRope,R,',
      [
        '3: Row 2 is taken for the same item, and its spelling "Rope" is used.',
        '5: Row 2 is the same item, and differs in "minimum". The first is used.',
      ],
    ],
    ['name,sku,unit\nRope,R,m\nRope,R,metres', []],
    [
      'name,sku,Finish,qty\nRope,R,matt,\nRope,R,gloss,',
      [
        `3: Row 2 may be the same item, but Finish is "matt" there, and "gloss" here. Make the rows agree, give each its own name, ${SAME_NAME}`,
      ],
    ],
    ['name,sku,category\nRope,R,A\nRope,R,B', [expect.stringContaining('but category is "A" there')]],
    [
      'name,sku,qty\nOLD ONES,,\nRope,R,\nNEW ONES,,\nRope,R,',
      expect.arrayContaining([expect.stringContaining('but heading is "OLD ONES" there')]),
    ],
    [
      'name,unit\nWire,cm',
      [
        '2: The unit of "Wire" would change from "m" to "cm", while its stock of 30 is kept. Give the row in "m", or give all of its stock and overwrite quantities.',
      ],
    ],
    [
      'name,unit\nNut,kg',
      [
        '2: The unit of "Nut" would change from none to "kg", while its stock of 4 is kept. Leave the unit out, or give all of its stock and overwrite quantities.',
      ],
    ],
    ['name,unit,qty,min\nWire,cm,3000,500', [], OVERWRITE],
    ['name,barcode\nFull,F0;A;a', []],
    ['name,barcode\nFull,F0;A;B', ['2: An item can have at most 50 barcodes.']],
    ['name,place,qty\nRope,A,999999999\nRope,B,1', []],
  ]) {
    const { errors, warnings } = await store.import(file, { dryRun: true, ...options });
    expect.soft(linesOf([...errors, ...warnings]), file).toEqual(expected);
  }
});

test('rows of one item fill in what the first lacks, and keep each note', async () => {
  const store = testStore();
  await store.import(
    'name,barcode,sku,category,place,notes,other part numbers,archived\nRope,X,,,,Long,,yes\n,X;Y,R,Rigging,Van,Blue,S,',
  );

  expect(store.items()).toMatchObject([
    {
      name: 'Rope',
      barcodes: ['X', 'Y'],
      partNumber: 'R',
      category: 'Rigging',
      location: 'Van',
      description: 'Long\nBlue',
      otherPartNumbers: ['S'],
      archived: true,
    },
  ]);
});

const take = (delta) => ({ type: 'stock.adjust', itemId: 'pen', delta });
const update = (fields) => ({ type: 'item.update', itemId: 'pen', fields });
const MERGE = { type: 'item.merge', itemId: 'pen', intoId: 'ink' };

/** The pen's export with these edits, and a store in which a colleague can work. */
async function edited(cells) {
  const store = testStore({ pen: PEN, ink: { name: 'Ink' } });
  const sheet = openSheet(await store.export('csv')).edit('pen', cells);
  return { store, sheet, colleague: (...drafts) => applyAll(store.db, drafts, 'Cora') };
}

const AFTER = 'Cora changed this after the export.';
const UNDATED = 'Cora changed this, and the row has no baseline to tell whether before or after the export.';
const NO_BASELINE = { 'aInventory baseline': '' };

test.each([
  [{ Minimum: '3' }, [update({ minimum: 1 }), update({ minimum: null })], `minimum: /3. ${AFTER}`],
  [{ Quantity: '' }, [], 'quantity: 10/0. The Quantity cell was emptied, which may or may not mean that none is left.'],
  [{ Quantity: '12' }, [take(-10), update({ unit: 'g' }), take(10)], `quantity: 10/12. ${AFTER}`],
  [{ 'Stock by place': 'Desk: 10; 2' }, [{ ...take(1), locationId: null }], `stock: No place: 1/No place: 2. ${AFTER}`],
  [{ 'Stock by place': 'Desk: 12' }, [take(-1), take(1)], `stock: Desk: 10/Desk: 12. ${AFTER}`],
  [{ Minimum: '3' }, [MERGE], 'minimum: /3. Cora merged the item of this row into "Ink".'],
  [NO_BASELINE, [{ type: 'item.archive', itemId: 'pen' }], `archived: yes/no. ${UNDATED}`],
  [NO_BASELINE, [take(-1)], `quantity: 9/10. ${UNDATED}`],
  [
    { ...NO_BASELINE, Barcodes: 'P1; P2' },
    ['P3', 'P4'].map((barcode) => ({ type: 'barcode.add', itemId: 'pen', barcode })),
    `barcodes: P1; P3; P4/P1; P3; P4; P2. ${UNDATED}`,
  ],
  [{ ...NO_BASELINE, Barcodes: 'P1; P2' }, [], undefined],
  [{ ...NO_BASELINE, Quantity: '', Category: '' }, [take(-1), update({ category: 'Art' })], undefined],
  [{ Barcodes: 'P1; P2' }, [{ type: 'barcode.add', itemId: 'pen', barcode: 'P3' }], undefined],
  [
    { Category: 'ART', Location: 'van', Quantity: '9' },
    [take(-1), update({ category: 'Art', location: 'Van' })],
    undefined,
  ],
])('an export with the edits %j, after %j, has the conflict %j', async (cells, drafts, expected) => {
  const { store, sheet, colleague } = await edited(cells);
  colleague(...drafts);
  const { conflicts, errors } = await store.import(sheet.save(), { dryRun: true, ...OVERWRITE });

  expect(errors).toEqual([]);
  expect(conflicts.map(({ field, stored, file, reason }) => `${field}: ${stored}/${file}. ${reason}`)).toEqual(
    expected ? [expected] : [],
  );
});

test('without a baseline, a quantity needs "Overwrite quantities"', async () => {
  const { store, sheet } = await edited({ ...NO_BASELINE, Quantity: '12' });

  expect(await store.import(sheet.save())).toMatchObject({ updated: 0, quantitiesKept: 1 });
});

test('a script is told how to settle a conflict, and its choice for one goes before that for all', async () => {
  const { store, sheet, colleague } = await edited({ 'Part number': 'P-2' });
  colleague(update({ partNumber: 'P-3' }));
  const { errors, conflicts } = await store.import(sheet.save());

  expect(linesOf(errors)).toEqual([
    `2: Conflict in "Part number" of "Pen": the file has "P-2", and the server "P-3". ${AFTER} Settle it with conflicts=file or conflicts=stored.`,
  ]);
  expect(await store.import(sheet.save(), { conflicts: 'file', keepStored: [conflicts[0].key] })).toMatchObject({
    updated: 0,
    conflicts: [{ choice: 'stored' }],
    conflictCount: 1,
    openConflicts: 0,
    pages: { conflicts: 1 },
  });
});

const stays = (what) => `The ${what} stays, because of what Cora has done since.`;

test.each([
  [{ 'Part number': 'P-2' }, update({ partNumber: 'P-3' }), [stays('part number')]],
  [{ 'Other part numbers': 'A' }, update({ otherPartNumbers: ['B'] }), [stays('list of other part numbers')]],
  [{ Location: 'Van' }, update({ location: 'Shed' }), [stays('place')]],
  [{ Location: 'Van' }, { type: 'stock.count', itemId: 'pen', quantity: 9 }, [stays('place')]],
  [
    { Quantity: '20' },
    { type: 'stock.count', itemId: 'pen', quantity: 9 },
    ['The stock stays, because Cora has counted it since.'],
  ],
  [{ Quantity: '20' }, take(-15), ['A change could not be taken back. Cannot take 10: only 5 in stock.']],
  [
    { Quantity: '2', Unit: 'box' },
    take(1),
    [stays('unit'), 'The stock stays, because Cora has worked with it in another unit since.'],
  ],
  [{ Name: 'Biro' }, MERGE, ['The item stays as it is, because Cora has merged it into another since.']],
  [{ Name: 'Biro' }, { type: 'item.merge', itemId: 'ink', intoId: 'pen' }, []],
])('an undo of %j after %j says %j', async (cells, draft, reasons) => {
  const { store, sheet, colleague } = await edited(cells);
  await store.import(sheet.save());
  colleague(draft);

  expect(store.undo().kept.map(({ reason }) => reason)).toEqual(reasons);
});

test('an undo leaves a new place that was edited or is in use, and a category in use', async () => {
  const { store, colleague } = await edited({});
  await store.import('name,category,place\nRope,Rigging,Shed\nHook,Iron,Attic\nSaw,Tools,Van');
  const { id: locationId } = store.db.get("SELECT id FROM locations WHERE name = 'Attic'");
  colleague(update({ category: 'Rigging', location: 'Shed' }), {
    type: 'location.update',
    locationId,
    fields: { name: 'Loft' },
  });
  const namesIn = (table) => store.db.lists(`SELECT name FROM ${table} ORDER BY name`).flat();

  expect(store.undo()).toMatchObject({ removed: 3 });
  expect([namesIn('locations'), namesIn('categories')]).toEqual([
    ['Desk', 'Loft', 'Shed'],
    ['Office', 'Rigging'],
  ]);
});

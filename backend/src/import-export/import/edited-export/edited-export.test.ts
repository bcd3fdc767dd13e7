import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { recordEvent } from '../../../inventory/audit.ts';
import { saveCategory } from '../../../inventory/categories.ts';
import { applyAll } from '../../../seed/apply-all.ts';
import { openSheet } from '../../../testing/sheet.ts';
import { testStore } from '../../../testing/test-store.ts';
import { writeXlsx } from '../../table/write-xlsx.ts';

const BASELINE = 'aInventory baseline';
const LIST = 'Stock by place';
const OVERWRITE = { overwriteQuantities: true };

/** The pens are on the desk. The tape is on the desk and in the van. */
async function exported(pen = {}) {
  const store = testStore({}, [
    ...['Desk', 'Van', 'Shed'].map((name) => ({
      type: 'location.create',
      locationId: name.toLowerCase(),
      location: { name },
    })),
    {
      type: 'item.create',
      itemId: 'pen',
      item: {
        name: 'Pen',
        partNumber: 'P-1',
        barcodes: ['P1', 'P2'],
        quantity: 10,
        minimum: 2,
        description: 'Blue',
        category: 'Office',
        location: 'Desk',
        ...pen,
      },
    },
    { type: 'item.create', itemId: 'tape', item: { name: 'Tape', quantity: 1500, unit: 'm', location: 'Desk' } },
    { type: 'stock.adjust', itemId: 'tape', locationId: 'van', delta: 4 },
  ]);
  const item = (id) => store.items().find((each) => each.id === id);
  return {
    store,
    item,
    sheet: openSheet(await store.export('csv')),
    colleague: (...drafts) => applyAll(store.db, drafts, 'Cora'),
    stockOf: (id) => Object.fromEntries(item(id).stock.map((line) => [line.location, line.quantity])),
  };
}

const take = (itemId, amount, locationId?) => ({ type: 'stock.adjust', itemId, delta: -amount, locationId });
const update = (itemId, fields) => ({ type: 'item.update', itemId, fields });
const rename = (locationId, name) => ({ type: 'location.update', locationId, fields: { name } });

describe.each([{}, OVERWRITE])('with the options %j', (options) => {
  test('one edited cell changes one item, and leaves what colleagues did since', async () => {
    const { store, sheet, colleague, item } = await exported();
    colleague(
      take('pen', 3),
      update('pen', { name: 'Biro', location: 'Shed' }),
      { type: 'barcode.remove', itemId: 'pen', barcode: 'P1' },
      { type: 'stock.move', itemId: 'tape', locationId: 'van', toLocationId: 'shed', quantity: 4 },
      { type: 'item.archive', itemId: 'tape' },
    );
    const [pen, tape] = store.items();

    expect(await store.import(sheet.edit('pen', { Minimum: '5' }).save(), options)).toMatchObject({
      updated: 1,
      unchanged: 1,
      quantitiesKept: 0,
      conflicts: [],
      preview: [{ edits: [{ field: 'minimum', before: 2, after: 5 }] }],
    });
    expect(item('pen')).toEqual({ ...pen, minimum: 5, revision: expect.any(Number) });
    expect(item('tape')).toEqual(tape);
  });

  test.each([
    ['Quantity', 'pen', { Quantity: '12' }, { Desk: 12 }],
    ['Quantity and Location', 'pen', { Quantity: '12', Location: 'Van' }, { Van: 12 }],
    ['Location', 'tape', { Location: 'Shed' }, { Shed: 1500, Van: 4 }],
    ['a new list', 'pen', { [LIST]: 'Desk: 6; Attic: 4' }, { Desk: 6, Attic: 4 }],
    ['the list alone', 'tape', { [LIST]: 'Desk: 1500; Van: 9' }, { Desk: 1500, Van: 9 }],
    ['both cells', 'tape', { Quantity: '1500', [LIST]: 'Desk: 1500' }, { Desk: 1500 }],
    ['the list and Location', 'tape', { Location: 'Van', [LIST]: 'Desk: 7; Van: 4' }, { Desk: 7, Van: 4 }],
    ['an emptied list', 'tape', { [LIST]: '' }, { Desk: 1500, Van: 4 }],
  ])('stock follows an edit of %s', async (_, id, cells, stock) => {
    const { store, sheet, stockOf } = await exported();

    expect(await store.import(sheet.edit(id, cells).save(), options)).toMatchObject({ errors: [], quantitiesKept: 0 });
    expect(stockOf(id)).toEqual(stock);
  });

  test.each([[[LIST]], [[LIST, 'Location']], [['Quantity']], [['ID']], [['Name', 'Barcodes', 'Archived', 'Minimum']]])(
    'deleting the columns %j changes nothing',
    async (titles) => {
      const { store, sheet, colleague } = await exported();
      colleague(take('tape', 1, 'van'), update('tape', { name: 'Duct tape' }));

      expect(await store.import(sheet.deleteColumns(...titles).save(), options)).toMatchObject({
        errors: [],
        unchanged: 2,
      });
    },
  );
});

test('an edited quantity is kept back only on request, and the report says so', async () => {
  const { store, sheet } = await exported();
  const file = sheet.edit('pen', { Quantity: '12' }).save();

  expect(await store.import(file, { overwriteQuantities: false })).toMatchObject({ updated: 0, quantitiesKept: 1 });
});

test('cleared cells are applied', async () => {
  const { store, sheet, item } = await exported();
  sheet.edit('pen', { 'Part number': '', Barcodes: '', Minimum: '', Description: '', Category: '', Location: '' });
  await store.import(sheet.save());

  expect(item('pen')).toMatchObject({
    partNumber: '',
    barcodes: [],
    minimum: null,
    description: '',
    category: null,
    location: null,
    quantity: 10,
  });
});

test.each([
  ['pen', { Name: '' }, /name of "Pen" was emptied/],
  ['tape', { Quantity: '7' }, /quantity is 7, but the stock by place adds up to 1504/],
  ['tape', { Quantity: '7', [LIST]: 'Van: 8' }, /quantity is 7, but the stock by place adds up to 8/],
  ['tape', { Quantity: '7', [LIST]: '' }, /in 2 places/],
  ['tape', { Unit: 'cm' }, /unit of "Tape" would change/],
  ['tape', { Unit: 'cm', [LIST]: 'Desk: 1500; Van: 400' }, /unit of "Tape" would change/],
])('%s with %j is refused', async (id, cells, message) => {
  const { store, sheet } = await exported();

  expect((await store.import(sheet.edit(id, cells).save())).errors).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});

test('a barcode can go from one row to another, and a colleague keeps the one that they added', async () => {
  const { store, sheet, colleague } = await exported();
  colleague({ type: 'barcode.add', itemId: 'pen', barcode: 'P3' });
  sheet.edit('pen', { Barcodes: 'P1' }).edit('tape', { Barcodes: 'P2' }).rows.reverse();
  await store.import(sheet.save());

  expect(store.items().map(({ barcodes }) => barcodes)).toEqual([['P1', 'P3'], ['P2']]);
});

test('sorting, new and reordered columns and reformatted numbers are no edits', async () => {
  const { store, sheet, colleague } = await exported();
  colleague(take('pen', 3), take('tape', 1, 'van'), update('pen', { minimum: 9 }));
  sheet.edit('tape', { Quantity: '1.504,00' }).edit('pen', { Quantity: '10,00', Minimum: '2,00' }).rows.reverse();
  const columns = ['Checked by', ...Object.keys(sheet.rows[0]).reverse()];

  expect(await store.import(sheet.save({ columns, delimiter: ';' }))).toMatchObject({ errors: [], unchanged: 2 });
});

test('a workbook is merged as a CSV file is', async () => {
  const { store, sheet, colleague, item } = await exported();
  const untouched = await store.export('xlsx');
  colleague(take('pen', 3));
  const { rows } = sheet.edit('pen', { Name: 'Biro', Quantity: 10 });
  const titles = Object.keys(rows[0]);
  const edited = await buffer(
    writeXlsx(
      [[titles, ...rows.map(Object.values)]],
      titles.map(() => ({ width: 9 })),
    ),
  );

  expect(await store.import(untouched, OVERWRITE)).toMatchObject({ unchanged: 2 });
  expect(await store.import(edited, OVERWRITE)).toMatchObject({ updated: 1 });
  expect(item('pen')).toMatchObject({ name: 'Biro', quantity: 7 });
});

test('a copied row makes a new item once its ID is emptied, also when the original row is filtered out', async () => {
  const { store, sheet, item } = await exported();
  const pen = item('pen');
  const copy = { ...sheet.row('pen'), Name: 'Pencil', Barcodes: '', Quantity: '3' };
  sheet.rows.push(copy);
  expect((await store.import(sheet.save())).errors).toEqual([
    { row: 4, message: expect.stringContaining('empty its ID') },
  ]);

  copy.ID = '';
  sheet.rows.shift();
  expect(await store.import(sheet.save())).toMatchObject({ created: 1, updated: 0 });
  expect(await store.import(sheet.save())).toMatchObject({ created: 0, updated: 0 });
  expect(store.items()).toMatchObject([pen, {}, { name: 'Pencil', quantity: 3 }]);
});

test('a row whose ID was emptied is a new item if it has another name, and else still its item', async () => {
  const { store, sheet, colleague, item } = await exported();
  colleague(update('tape', { name: 'Duct tape' }));
  sheet.edit('pen', { ID: '', Name: 'Pencil', Barcodes: '' }).edit('tape', { ID: '', Minimum: '3' });

  expect(await store.import(sheet.save())).toMatchObject({ created: 1, updated: 1 });
  expect([item('pen'), item('tape')]).toMatchObject([{ name: 'Pen' }, { name: 'Duct tape', minimum: 3 }]);
});

describe('a conflict', () => {
  test.each([
    ['a name', 'pen', { Name: 'Ballpoint' }, [update('pen', { name: 'Biro' })], ['name', 'Biro', 'Ballpoint']],
    ['a cleared cell', 'pen', { Description: '' }, [update('pen', { description: 'Red' })], ['description', 'Red', '']],
    ['a place', 'pen', { Location: 'Van' }, [update('pen', { location: 'Shed' })], ['location', 'Shed', 'Van']],
    [
      'a place that a move has changed',
      'pen',
      { Location: 'Van' },
      [{ type: 'stock.move', itemId: 'pen', toLocationId: 'shed', quantity: 10 }],
      ['location', 'Shed', 'Van'],
    ],
    ['a quantity', 'pen', { Quantity: '12' }, [take('pen', 3)], ['quantity', '7', '12']],
    ['an emptied quantity', 'pen', { Quantity: '' }, [], ['quantity', '10', '0']],
    [
      'one place',
      'tape',
      { [LIST]: 'Desk: 1500; Van: 9' },
      [take('tape', 1, 'van'), take('tape', 1, 'desk')],
      ['stock', 'Van: 3', 'Van: 9'],
    ],
    [
      'both ends of a move',
      'tape',
      { [LIST]: 'Desk: 1500; Shed: 4' },
      [take('tape', 1, 'van')],
      ['stock', 'Shed: 0; Van: 3', 'Shed: 4; Van: 0'],
    ],
    [
      'stock that has moved',
      'tape',
      { [LIST]: 'Desk: 1500; Van: 9' },
      [{ type: 'stock.move', itemId: 'tape', locationId: 'van', toLocationId: 'shed', quantity: 4 }],
      ['stock', 'Van: 0; Shed: 4', 'Van: 9; Shed: 0'],
    ],
  ])('about %s holds up the import until it is settled', async (_, id, cells, drafts, [field, stored, file]) => {
    const { store, sheet, colleague } = await exported();
    colleague(...drafts);
    const [before, edited] = [store.items(), sheet.edit(id, cells).save()];

    const { conflicts, errors } = await store.import(edited, OVERWRITE);
    expect(conflicts).toMatchObject([{ field, stored, file, choice: null }]);
    expect(errors).toMatchObject([{ message: expect.stringMatching(/^Conflict/) }]);
    expect(await store.import(edited, { conflicts: 'stored' })).toMatchObject({ errors: [], updated: 0 });
    expect(store.items()).toEqual(before);

    expect(await store.import(edited, { useFile: [conflicts[0].key] })).toMatchObject({ errors: [], updated: 1 });
    expect(await store.import(edited)).toMatchObject({ errors: [], conflicts: [], updated: 0 });
  });

  test('is open again when the stored value changes after the choice', async () => {
    const { store, sheet, colleague } = await exported();
    const file = sheet.edit('pen', { Quantity: '12' }).save();
    colleague(take('pen', 3));
    const [{ key, reason }] = (await store.import(file, { dryRun: true })).conflicts;
    colleague(take('pen', 1));

    expect(reason).toBe('Cora changed this after the export.');
    expect(await store.import(file, { useFile: [key] })).toMatchObject({ updated: 0, openConflicts: 1 });
  });

  test('shows when a file is imported again after takes have brought the stock back to what was exported', async () => {
    const { store, sheet, colleague, item } = await exported();
    const file = sheet.edit('pen', { Quantity: '13' }).save();
    await store.import(file);
    colleague(take('pen', 3));

    expect(await store.import(file)).toMatchObject({ conflicts: [{ stored: '10', file: '13' }] });
    expect(item('pen').quantity).toBe(10);
  });

  test('does not come of changes in different places, or of a move beside an edited total', async () => {
    const { store, sheet, colleague, stockOf } = await exported();
    colleague(take('tape', 100, 'desk'), update('pen', { location: 'Shed' }));
    await store.import(
      sheet
        .edit('tape', { [LIST]: 'Desk: 1500; Van: 9' })
        .edit('pen', { Quantity: '12' })
        .save(),
    );

    expect([stockOf('tape'), stockOf('pen')]).toEqual([{ Desk: 1400, Van: 9 }, { Shed: 12 }]);
  });
});

test('a name in the file means the place or category that had it at the export', async () => {
  const { store, sheet, colleague, stockOf, item } = await exported();
  colleague(rename('van', 'Truck'), rename('shed', 'Van'));
  saveCategory(store.db, 'Stationery', item('pen').categoryId);
  recordEvent(
    store.db,
    { id: 'cora', name: 'Cora' },
    'category.rename',
    { category: 'Office' },
    { category: 'Stationery' },
  );
  expect(await store.import(sheet.save())).toMatchObject({ unchanged: 2 });

  await store.import(
    sheet
      .edit('tape', { [LIST]: 'Desk: 1500; Van: 9', Category: 'Office' })
      .edit('pen', { Location: 'Van' })
      .save(),
  );
  expect([stockOf('tape'), stockOf('pen')]).toEqual([{ Desk: 1500, Truck: 9 }, { Truck: 10 }]);
  expect(item('tape').category).toBe('Stationery');
});

test('the rows of items that were merged since change nothing, and their edits go to the survivor', async () => {
  const { store, sheet, colleague, stockOf } = await exported({ unit: 'm' });
  colleague({ type: 'item.merge', itemId: 'pen', intoId: 'tape' });
  expect(await store.import(sheet.save(), OVERWRITE)).toMatchObject({ errors: [], created: 0, updated: 0 });

  const file = sheet.edit('pen', { Name: 'Biro', Quantity: '12' }).save();
  const { conflicts } = await store.import(file);
  expect(conflicts).toMatchObject([{ field: 'name', stored: 'Tape', file: 'Biro' }]);
  await store.import(file, { conflicts: 'stored' });
  expect(stockOf('tape')).toEqual({ Desk: 1512, Van: 4 });
});

test("the row of a merged item alone does not replace the survivor's stock", async () => {
  const { store, sheet, colleague, stockOf } = await exported({ unit: 'm' });
  colleague({ type: 'item.merge', itemId: 'pen', intoId: 'tape' });
  sheet.edit('pen', { Quantity: '12' }).rows.pop();

  const { conflicts } = await store.import(sheet.save(), { conflicts: 'file' });
  expect(conflicts).toMatchObject([{ stored: 'Desk: 1510', file: 'Desk: 1512' }]);
  expect(stockOf('tape')).toEqual({ Desk: 1512, Van: 4 });
});

test('a list of places that Excel has cut off empties no place unasked', async () => {
  const store = testStore();
  const rows = Array.from({ length: 400 }, (_, index) => `Screw,${`Box ${index}`.padEnd(90, '.')},10`);
  await store.import(['name,location,quantity', ...rows].join('\n'));
  const sheet = openSheet(await store.export('csv'));
  const [row] = sheet.rows;
  row[LIST] = row[LIST].slice(0, row[LIST].lastIndexOf(';', 32_767));

  expect(await store.import(sheet.save())).toMatchObject({
    updated: 0,
    conflicts: [{ reason: expect.stringContaining('cut it off') }],
  });
});

describe.each([
  ['has no baseline column, as in the first release', (sheet) => sheet.deleteColumns(BASELINE)],
  ['has lost Stock by place too', (sheet) => sheet.deleteColumns(BASELINE, LIST)],
  ['has only a few columns left', (sheet) => sheet.deleteColumns(BASELINE, LIST, 'Barcodes', 'Archived', 'Unit')],
  [
    'has damaged baselines',
    (sheet) => sheet.edit('pen', { [BASELINE]: sheet.row('tape')[BASELINE] }).edit('tape', { [BASELINE]: 'v1.tape' }),
  ],
])('an export that %s', (_, damage) => {
  test('applies a value that no one else has changed, and changes no other stock', async () => {
    const { store, sheet, colleague } = await exported();
    colleague(rename('desk', 'Bench'));
    const file = damage(sheet.edit('pen', { Minimum: '5' })).save();

    expect(await store.import(file, OVERWRITE)).toMatchObject({
      errors: [],
      preview: [{ edits: [{ field: 'minimum' }] }],
    });
  });

  test("asks before it would undo a colleague's work", async () => {
    const { store, sheet, colleague } = await exported();
    colleague(update('pen', { name: 'Biro', location: 'Shed' }), take('tape', 1, 'van'));
    const before = store.items();

    const { conflicts } = await store.import(damage(sheet).save(), OVERWRITE);
    expect(conflicts.map(({ field }) => field)).toEqual(['name', 'location', 'stock']);
    expect(store.items()).toEqual(before);
  });
});

test("another server's export applies an edit of an agreed value, and asks about every other difference", async () => {
  const { store, sheet, colleague } = await exported();
  const there = testStore();
  await there.import(sheet.save());
  colleague(take('pen', 3), update('pen', { name: 'Biro' }));
  const later = openSheet(await store.export('csv')).edit('pen', { Minimum: '5' });

  expect(await there.import(later.save(), { dryRun: true })).toMatchObject({
    preview: [{ edits: [{ field: 'minimum' }] }],
    conflicts: [
      { field: 'name', stored: 'Pen', file: 'Biro', reason: expect.stringContaining('another server') },
      { field: 'quantity', stored: '10', file: '7' },
    ],
  });
});

test('a baseline of version 1 is still read', async () => {
  const store = testStore({ pen: { name: 'Pen', barcodes: ['P1'], quantity: 10, location: 'Desk' } });
  const baseline = 'v1.pen.1.1x2y3z.9aidr3.....19vqzx4...1bdfhjl.1i8okm_7ps.8zjbw7';
  const file = `Name,Barcodes,Quantity,Location,ID,${BASELINE}\nBiro,,12,Desk,pen,${baseline}`;

  expect(await store.import(file)).toMatchObject({ errors: [], updated: 1 });
  expect(store.items()).toMatchObject([{ name: 'Biro', barcodes: [], quantity: 12 }]);
});

const BOTH_PLACES = { Desk: 1500, Van: 4 };

test.each([
  ['a move into its other place', { Location: 'Van', [LIST]: 'Van: 1504' }, { Van: 1504 }, []],
  ['a move beside a count', { Location: 'Shed', [LIST]: 'Shed: 1500; Van: 9' }, { Shed: 1500, Van: 9 }, ['Van']],
  ['an empty place in the list', { [LIST]: 'Desk: 1500; Van: 4; Shed: 0' }, BOTH_PLACES, []],
])('%s counts only the places whose amount changes', async (_, cells, stock, counted) => {
  const { store, sheet, stockOf } = await exported();
  await store.import(sheet.edit('tape', cells).save());

  expect(stockOf('tape')).toEqual(stock);
  expect(
    store.db
      .lists("SELECT name FROM audit JOIN locations ON locations.id = location_id WHERE action = 'stock.count'")
      .flat(),
  ).toEqual(counted);
});

test.each([
  ['is in another place', { quantity: 0 }, [take('pen', -4, 'van')], { Van: 12 }],
  ['is used up', { quantity: 0 }, [], { Shed: 12 }],
])('an edited Quantity beside a new Location, where the stock %s', async (_, pen, drafts, stock) => {
  const { store, colleague, stockOf } = await exported(pen);
  colleague(...drafts);
  const file = openSheet(await store.export('csv'))
    .edit('pen', { Quantity: '12', Location: 'Shed' })
    .save();
  const there = testStore();
  await Promise.all([store.import(file), there.import(file)]);

  expect(stockOf('pen')).toEqual(stock);
  expect(there.items()[0].stock).toMatchObject([{ location: Object.keys(stock)[0], quantity: 12 }]);
});

test('a new unit in an export needs a new minimum', async () => {
  const { store, sheet } = await exported({ unit: 'box' });
  sheet.edit('pen', { Unit: 'pcs', Quantity: '100' });
  expect((await store.import(sheet.save())).errors).toMatchObject([
    { message: expect.stringContaining('minimum of 2') },
  ]);

  expect(await store.import(sheet.edit('pen', { Minimum: '20' }).save())).toMatchObject({ updated: 1 });
});

test('a renamed copy beside its original is a new item, in the place and category that it names', async () => {
  const { store, sheet, colleague, item } = await exported();
  colleague(rename('desk', 'Bench'));
  sheet.edit('pen', { Minimum: '3', Barcodes: 'P1' });
  sheet.rows.push({ ...sheet.row('pen'), ID: '', Name: 'Pencil', Barcodes: 'P2' });

  expect(await store.import(sheet.save())).toMatchObject({ errors: [], created: 1, updated: 1 });
  expect(item('pen')).toMatchObject({ name: 'Pen', minimum: 3, barcodes: ['P1'] });
  expect(store.items().at(-1)).toMatchObject({
    name: 'Pencil',
    barcodes: ['P2'],
    category: 'Office',
    location: 'Bench',
  });
});

test('a place that was merged since still works in a row', async () => {
  const { store, sheet, colleague, stockOf } = await exported();
  colleague({ type: 'location.merge', locationId: 'shed', intoId: 'van' });
  await store.import(sheet.edit('pen', { Location: 'Shed' }).save());

  expect(stockOf('pen')).toEqual({ Van: 10 });
});

test("of two merged items, the survivor's own edit goes before the other's, in any order of the rows", async () => {
  const { store, sheet, colleague } = await exported({ unit: 'm' });
  colleague({ type: 'item.merge', itemId: 'pen', intoId: 'tape' });
  sheet.edit('pen', { Name: 'Biro' }).edit('tape', { Name: 'Duct tape' });

  for (const _ of sheet.rows) {
    sheet.rows.reverse();
    expect((await store.import(sheet.save(), { conflicts: 'file', dryRun: true })).preview).toMatchObject([
      { name: 'Duct tape' },
    ]);
  }
});

test('without baselines, two rows with one ID are its stock in two places', async () => {
  const { store, stockOf } = await exported();
  const file = 'ID,Barcodes,Part number,Location,Quantity\npen,,,Desk,6\npen,,,Shed,4';

  expect(await store.import(file, OVERWRITE)).toMatchObject({ errors: [], updated: 1 });
  expect(stockOf('pen')).toEqual({ Desk: 6, Shed: 4 });
});

test('a file with an ID and titles of its own is no export, so it has no conflicts', async () => {
  const { store, colleague } = await exported();
  colleague(update('pen', { name: 'Biro' }));
  const reportOf = (title) => store.import(`ID,${title}\npen,Quill`, { dryRun: true });

  expect([await reportOf('Product'), await reportOf('Name')]).toMatchObject([
    { updated: 1, conflictCount: 0 },
    { conflictCount: 1 },
  ]);
});

test("another server's list of places is a conflict only if the stock here is not as it was exported", async () => {
  const { sheet } = await exported();
  const there = testStore();
  await there.import(sheet.save());
  const file = sheet.edit('tape', { [LIST]: 'Desk: 1500; Van: 9' }).save();
  expect(await there.import(file, { dryRun: true })).toMatchObject({ updated: 1, conflicts: [] });

  applyAll(there.db, [take('tape', 1, there.items()[1].locationId)], 'Cora');
  expect((await there.import(file)).conflicts).toMatchObject([
    { stored: 'Desk: 1499; Van: 4', file: 'Desk: 1500; Van: 9' },
  ]);
});

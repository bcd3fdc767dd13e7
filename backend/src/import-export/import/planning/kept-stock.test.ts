import { expect, test } from 'vitest';
import { openSheet } from '../../../testing/sheet.ts';
import { testStore } from '../../../testing/test-store.ts';

const WIRE = { name: 'Wire', unit: 'm', quantity: 30, location: 'Lab' };
const PIECES = { ...WIRE, unit: '' };
const OVERWRITE = { overwriteQuantities: true };

test.each([
  ['quantities are kept', WIRE, 'name,quantity,unit\nWire,3000,cm', {}, /"m" to "cm", while its stock of 30 is kept/],
  ['the row has no quantity', WIRE, 'name,unit\nWire,cm', OVERWRITE, /stock of 30 is kept/],
  ['another place is counted', WIRE, 'name,quantity,unit,location\nWire,5,cm,Van', OVERWRITE, /stock of 30/],
  ['the minimum stays', { ...WIRE, minimum: 10 }, 'name,quantity,unit\nWire,3000,cm', OVERWRITE, /minimum of 10/],
  ['a count would become a length', { ...WIRE, unit: '' }, 'name,quantity,unit\nWire,3000,cm', {}, /none to "cm"/],
  [
    'pieces would become rolls',
    PIECES,
    'name,quantity,unit\nWire,2,rolls',
    {},
    /none to "rolls", while its stock of 30/,
  ],
  ['pieces are not counted', PIECES, 'name,unit\nWire,box', OVERWRITE, /none to "box"/],
  ['pieces stay in another place', PIECES, 'name,quantity,location\nWire,30 rolls,Van', OVERWRITE, /none to "rolls"/],
  ['a minimum of pieces stays', { ...PIECES, minimum: 9 }, 'name,quantity\nWire,2 rolls', OVERWRITE, /minimum of 9/],
])('a new unit is refused when %s', async (_, wire, file, options, message) => {
  const store = testStore({ wire });

  expect((await store.import(file, options)).errors).toEqual([{ row: 2, message: expect.stringMatching(message) }]);
  expect(store.items()).toMatchObject([wire]);
});

test.each([
  ['all stock is counted in it', WIRE, OVERWRITE, 3000],
  ['pieces have only a minimum', { ...PIECES, quantity: 0, minimum: 9 }, {}, 0],
  ['there is no stock', { ...WIRE, quantity: 0 }, {}, 0],
])('a new unit is taken when %s', async (_, wire, options, quantity) => {
  const store = testStore({ wire });
  await store.import('name,quantity,unit\nWire,3000,cm', options);

  expect(store.items()).toMatchObject([{ unit: 'cm', quantity }]);
});

test.each([
  ['name,quantity,unit\nWire,30,m', 'm'],
  ['name,quantity,location\nWire,30 rolls,Lab', 'rolls'],
  ['name,quantity,unit\nWire,2,pcs', 'pcs'],
])('%j names the unit of stock that had none', async (file, unit) => {
  const store = testStore({ wire: { ...PIECES, minimum: 9 } });

  expect(await store.import(file)).toMatchObject({ errors: [] });
  expect(store.items()).toMatchObject([{ unit, quantity: 30 }]);
});

test.each([
  [{ Unit: 'rolls' }, {}, { unit: 'rolls', quantity: 30 }],
  [{ Unit: 'rolls', Quantity: '2' }, {}, { unit: 'rolls', quantity: 2 }],
  [{ Unit: 'rolls', Quantity: '2' }, { overwriteQuantities: false }, { unit: '', quantity: 30 }],
])('an export of pieces with the edits %j and %j gives %j', async (cells, options, expected) => {
  const store = testStore({ wire: PIECES });
  await store.import(
    openSheet(await store.export('csv'))
      .edit('wire', cells)
      .save(),
    options,
  );

  expect(store.items()).toMatchObject([expected]);
});

test('the row of an item that was merged away does not bring it back', async () => {
  const fuses = {
    a: { name: 'Fuse A', partNumber: 'PN-A', quantity: 10 },
    b: { name: 'Fuse B', partNumber: 'PN-B', quantity: 5 },
  };
  const store = testStore(fuses, [{ type: 'item.merge', itemId: 'b', intoId: 'a' }]);

  expect((await store.import('Name,MPN,Qty\nFuse B,PN-B,5')).errors).toEqual([
    { row: 2, message: expect.stringContaining('was merged into "Fuse A"') },
  ]);
  expect(store.items()).toMatchObject([{ quantity: 15 }]);
});

test('another spelling of the unit changes nothing', async () => {
  const report = await testStore({ wire: WIRE }).import('name,quantity,unit\nWire,30,Metres');

  expect(report).toMatchObject({ errors: [], unchanged: 1 });
});

test('stock with no place yet gets the place of its row', async () => {
  const store = testStore({ wire: { name: 'Wire', quantity: 30 } });
  await store.import('name,quantity,location\nWire,30,Lab');

  expect(store.items()).toMatchObject([{ stock: [{ location: 'Lab', quantity: 30 }] }]);
});

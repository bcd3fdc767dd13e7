import { expect, test } from 'vitest';
import { testStore } from '../../testing/test-store.ts';

const WIRE = { name: 'Wire', unit: 'm', quantity: 30, location: 'Lab' };
const OVERWRITE = { overwriteQuantities: true };

test.each([
  ['quantities are kept', WIRE, 'name,quantity,unit\nWire,3000,cm', {}, /"m" to "cm", while its stock of 30 is kept/],
  ['the row has no quantity', WIRE, 'name,unit\nWire,cm', OVERWRITE, /stock of 30 is kept/],
  ['another place is counted', WIRE, 'name,quantity,unit,location\nWire,5,cm,Van', OVERWRITE, /stock of 30/],
  ['the minimum stays', { ...WIRE, minimum: 10 }, 'name,quantity,unit\nWire,3000,cm', OVERWRITE, /minimum of 10/],
  ['a count would become a length', { ...WIRE, unit: '' }, 'name,quantity,unit\nWire,3000,cm', {}, /none to "cm"/],
])('a new unit is refused when %s', async (_, wire, file, options, message) => {
  const store = testStore({ wire });

  expect((await store.import(file, options)).errors).toEqual([{ row: 2, message: expect.stringMatching(message) }]);
  expect(store.items()).toMatchObject([wire]);
});

test.each([
  ['all stock is counted in it', WIRE, OVERWRITE, 3000],
  ['there is no stock', { ...WIRE, quantity: 0 }, {}, 0],
])('a new unit is taken when %s', async (_, wire, options, quantity) => {
  const store = testStore({ wire });
  await store.import('name,quantity,unit\nWire,3000,cm', options);

  expect(store.items()).toMatchObject([{ unit: 'cm', quantity }]);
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

import { expect, test } from 'vitest';
import { lookUp } from '../../inventory/lookup.ts';
import { testStore } from '../../testing/test-store.ts';

/* Files of the kinds that people bring, imported with no option. */

async function importAll(...files) {
  const store = testStore();
  let errors = [];
  for (const file of files) ({ errors } = await store.import(file));
  return { errors: errors.map(({ row, message }) => `${row}: ${message}`), items: store.items(), db: store.db };
}

test.each([
  [
    'names that differ in the case of a unit',
    'Name,Quantity,Location\nResistor 1mΩ,50,Drawer 1\nResistor 1MΩ,200,Drawer 2',
    [
      { name: 'Resistor 1mΩ', quantity: 50 },
      { name: 'Resistor 1MΩ', quantity: 200 },
    ],
  ],
  [
    'sizes of one product',
    'Name,Size,Colour,Quantity,Location\nShirt,S,red,5,Rail 1\nShirt,L,blue,2,Rail 2',
    [
      { name: 'Shirt (S, red)', description: 'Size: S\nColour: red', quantity: 5 },
      { name: 'Shirt (L, blue)', quantity: 2 },
    ],
  ],
  [
    'one name in two categories',
    'Name,Category,Quantity,Location\nRelay board,Bare boards,40,Shelf 1\nRelay board,Assembled boards,6,Shelf 2',
    [
      { name: 'Relay board', category: 'Bare boards', quantity: 40 },
      { name: 'Relay board', category: 'Assembled boards', quantity: 6 },
    ],
  ],
  ['a ledger with a balance', 'Item,Received,Issued,Balance\nGloves,50,30,120', [{ quantity: 120 }]],
  ['a ledger with what is left', 'Item,Qty received,Qty used,Left\nMask,50,30,20', [{ quantity: 20 }]],
  ['a ledger with a closing stock', 'Item,Opening stock,Received,Closing stock\nMask,5,50,55', [{ quantity: 55 }]],
  [
    'a room and a shelf',
    'Name,Quantity,Room,Shelf\nFuse,5,Lab,A\nTape,2,Garage,A',
    [{ location: 'Lab / A' }, { location: 'Garage / A' }],
  ],
  [
    'a parent place',
    'Name,Quantity,Parent Location,Location\nProjector,1,North school,Room 101\nScreen,2,South school,Room 101',
    [{ location: 'North school / Room 101' }, { location: 'South school / Room 101' }],
  ],
  [
    'a heading, ditto marks, a length and a total',
    `Item,Qty,Room,Shelf,Box
FASTENERS,,,,
Wood screw 4x30,100,Workshop,Shelf A,Box 1
Wood screw 5x50,40,"""","""",Box 2
Rope,10 m,Garage,Shelf A,
Total,150,,,`,
    [
      { name: 'Wood screw 4x30', quantity: 100, location: 'Workshop / Shelf A / Box 1' },
      { name: 'Wood screw 5x50', quantity: 40, location: 'Workshop / Shelf A / Box 2' },
      { name: 'Rope', quantity: 10, unit: 'm', location: 'Garage / Shelf A' },
    ],
  ],
  [
    'an amount that is money',
    'Item,Order Qty.,Unit Price,Amount\nCable tie,200,0.05,10.00\nFuse 5 A,12,0.40,4.80',
    [{ quantity: 200 }, { quantity: 12 }],
  ],
  [
    'a flag for "in stock"',
    'ID,Type,SKU,Name,"In stock?",Stock,"Low stock amount"\n11,simple,MUG-1,Enamel mug,1,40,5\n12,simple,PIN-1,Lapel pin,1,7,2',
    [
      { name: 'Enamel mug', quantity: 40, minimum: 5 },
      { name: 'Lapel pin', quantity: 7 },
    ],
  ],
  [
    "Homebox's notes",
    'HB.name,HB.quantity,HB.description,HB.notes\nDrill,1,Blue one,Battery is weak\nSaw,1,,Blade changed in May',
    [{ description: 'Blue one\nBattery is weak' }, { description: 'Blade changed in May' }],
  ],
  [
    "Homebox's paths",
    'HB.name,HB.quantity,HB.location\nSaw,1,Garage / Shelf\nDrill,1,Garage/Shelf\nBolt,1,Garage/Bolts 1/4',
    [
      { name: 'Saw', location: 'Garage / Shelf' },
      { name: 'Drill', location: 'Garage / Shelf' },
      { name: 'Bolt', location: 'Garage / Bolts 1/4' },
    ],
  ],
  [
    "DigiKey's order",
    'Index,DigiKey Part #,Manufacturer Part Number,Description,Quantity\n1,999-OPA1-ND,OPA1,Op amp SOIC-8,5',
    [{ name: 'Op amp SOIC-8', partNumber: 'OPA1', quantity: 5 }],
  ],
  [
    "LCSC's order",
    'LCSC Part Number,Manufacture Part Number,Description,Order Qty.\nC900001,RES-1K-0603,Resistor 1k 0603,500',
    [{ name: 'Resistor 1k 0603', partNumber: 'RES-1K-0603', quantity: 500 }],
  ],
  [
    "Odoo's products",
    'Name,Internal Reference,Sales Price,Quantity On Hand,Unit of Measure,Product Category\nDesk lamp,LMP-01,20.0,4.0,Units,All / Office',
    [{ name: 'Desk lamp', partNumber: 'LMP-01', category: 'All / Office', quantity: 4 }],
  ],
  [
    "Odoo's variants",
    'Internal Reference,Name,Variant Values,Quantity On Hand,Unit of Measure\nSH-S,Shirt,Size: S,4.0,Units\nSH-M,Shirt,Size: M,9.0,Units',
    [
      { name: 'Shirt (Size: S)', partNumber: 'SH-S', quantity: 4 },
      { partNumber: 'SH-M', quantity: 9 },
    ],
  ],
  [
    "Shopify's variants",
    'Handle,Title,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Barcode\napron,Apron,Small,AP-S,3,4000000000013\napron,,Large,AP-L,8,4000000000020',
    [
      { name: 'Apron (Small)', partNumber: 'AP-S', quantity: 3, barcodes: ['4000000000013'] },
      { name: 'Apron (Large)', partNumber: 'AP-L', quantity: 8, barcodes: ['4000000000020'] },
    ],
  ],
  [
    "Sortly's folders",
    `Entry Name,Entry Type,SID,Item Group Name,Quantity,Unit,Min Level,Price,Notes,Primary Folder,Subfolder-level1,Barcode/QR1-Data,Barcode/QR1-Type
Store,Folder,S01,,,,,,,,,,
Gloves,Item,S02,,6,pairs,10,4.50,,Store,Aisle 2,4000000000013,org.gs1.EAN-13`,
    [{ name: 'Gloves', quantity: 6, minimum: 10, location: 'Store / Aisle 2', barcodes: ['4000000000013'] }],
  ],
])('a file with %s gives the right items', async (_, file, expected) => {
  const { errors, items } = await importAll(file);

  expect(errors).toEqual([]);
  expect(items).toHaveLength(expected.length);
  expect(items).toEqual(expect.arrayContaining(expected.map((item) => expect.objectContaining(item))));
});

test.each([
  ['a stray quote', 'Name,Quantity\n"Pipe 3,4\nElbow,5\nValve 1/2",6\nTee,1', /^2: A quote opens in this row/],
  ['points that may group thousands', 'Name,Quantity\nRivet,1.250\nWasher,12.000', /^2: .*Choose the decimal mark/],
])('a file with %s is refused', async (_, file, message) => {
  const { errors, items } = await importAll(file);

  expect(errors[0]).toMatch(message);
  expect(items).toEqual([]);
});

test.each([
  [
    'another unit',
    'Name,Part number,Quantity,Unit,Minimum\nHook-up wire,W-22,30,m,10',
    'Name,Part number,Quantity,Unit\nHook-up wire,W-22,3000,cm',
    [/^2: The unit of "Hook-up wire" would change from "m" to "cm"/],
    { quantity: 30, unit: 'm' },
  ],
  [
    'another thing of the same name',
    'Name,Description,Quantity,Unit\nFilter,Oil filter for the van,3,pcs',
    'Name,Description,Quantity,Unit\nFilter,Coffee filter,200,pcs',
    [/^2: The stored item "Filter" may be another thing/],
    { quantity: 3, description: 'Oil filter for the van' },
  ],
  [
    'a second store',
    'Name,Part number,Quantity,Location\nFuse slow,FU-5A,40,Lab',
    'Name,Part number,Quantity,Location\nFuse slow,FU-5A,2,Van',
    [],
    { location: 'Lab', stock: [{ location: 'Lab', quantity: 40 }] },
  ],
])('a second file with %s leaves the stock of the first', async (_, first, second, messages, item) => {
  const { errors, items } = await importAll(first, second);

  expect(errors).toEqual(messages.map((message) => expect.stringMatching(message)));
  expect(items).toMatchObject([item]);
});

test.each([
  ['a barcode with grouped digits', 'Name,Barcode,Quantity\nCable tie,"4,000,000,000,020",5', '4000000000020'],
  [
    "a distributor's and a maker's number",
    '"#","QUANTITY","PART NUMBER","MANUFACTURER PART NUMBER","NAME"\n"1","5","999-OPA1-ND","OPA1","Op amp"',
    '[)>␞06␝P999-OPA1-ND␝1POPA1␝Q5',
  ],
])('an item with %s is found by its label', async (_, file, code) => {
  const { db } = await importAll(file);

  expect(lookUp(db, code).items).toMatchObject([{ stock: [{ quantity: 5 }] }]);
});

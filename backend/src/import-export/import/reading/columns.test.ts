import { expect, test } from 'vitest';
import { readFile } from '../../../testing/read-file.ts';

/* Which field each column is taken for. In an expected mapping, a dash is a column that is left out. */

test.each([
  [
    'Product,SKU,MPN,UPC,GTIN,Count,Min,Category\nA,1,2,3,4,5,6,7',
    'name - partNumber barcodes barcodes quantity minimum category',
  ],
  ['Item,Reorder level,Notes,Size,Colour\nA,1,B,S,red', 'name minimum description description description'],
  ['Nombre,Código,Cantidad,Unidad,Ubicación,Categoría\nA,B,1,m,C,D', 'name partNumber quantity unit location category'],
  [
    'Name,Item no.,Item №,Qty [pcs],Barcode 1,Barcode 2\nA,B,C,1,2,3',
    'name partNumber partNumber quantity barcodes barcodes',
  ],
  ['Name,Product,Qty\n,A,1', '- name quantity'],
  ['Name,Product,Qty\n,,1', 'name - quantity'],
  ['Name,MPN,SKU,Code\nA,M,S,C\nB,,S2,', 'name partNumber partNumber -'],
  ['Item,Product,Qty\n1,A,1\n2,B,1\n3,C,1\n9,D,1', '- name quantity'],
  ['Item,Product,Qty\n1,A,1\n5,B,1', 'name - quantity'],
  ['ID,Description,Qty\n7,A,1', 'id name quantity'],
  ['Model,Material,Qty\nA,B,1', '- name quantity'],
  ['Name,Model,Qty\nA,B,1', 'name - quantity'],
  ['Name,Room,Position\nA,B,C4\nD,E,7', 'name location location'],
  ['Name,Room,Row\nA,B,7', 'name location location'],
  ['Name,Room,Shelf\nA,B,1', 'name location location'],
  ['Name,Room,Shelf\nA,B,X', 'name location location'],
  ['Name,Room,Shelf\nA,B,', 'name location location'],
  ['Name,Room,Freezer\nA,B,yes\nC,D,', 'name location -'],
  ['Name,Room,Freezer\nA,B,yes\nC,D,1', 'name location location'],
  ['Name,Floor,Aisle,Column,Stock room\nA,2,3,4,5', 'name location location location location'],
  ['Name,Stock location,Stock bin,Stock ref\nA,101,7,5512', 'name location location -'],
  ['Name,Stock room,Amount\nA,101,7', 'name location quantity'],
  ['Name,Stock by place,Stock UoM\nA,101: 5; 102: 2,500 ml', 'name stock unit'],
  ['Name,Stock warehouse\nA,7', 'name quantity'],
  ['Name,Location 1,Location 2,Qty\nA,B,C,1', 'name location location quantity'],
  ['Name,Site,Zone,Aisle,Cabinet,Drawer\nA,B,C,D,E,F', 'name location location location location location'],
  ['Name,Location 1,Qty 1\nA,B,1', 'name location quantity'],
  ['Name,Bin 1,Quantity 1,Bin 2,Quantity 2,Room\nA,B,1,C,2,D', 'name location quantity location quantity -'],
  ['Name,Qty,Count\nA,,1', 'name - quantity'],
  ['Name,Qty,Count\nA,,', 'name quantity -'],
  ['Name,Total,Qty left\nA,9,1', 'name - quantity'],
  ['Name,Total,Units\nA,9,1', 'name - quantity'],
  ['Name,Units\nA,m', 'name unit'],
  ['Name,Qty,Sheets\nA,1,500', 'name quantity -'],
  ['Name,Number of boxes\nA,2', 'name quantity'],
  ['Name,No. of pieces\nA,2', 'name quantity'],
  ['Name,Boxes\nA,large', 'name -'],
  ['Name,Metres\nA,2', 'name -'],
  ['Name,Roll\nA,2', 'name -'],
  ['Name,Qty left\nA,1\nB,few', 'name -'],
  ['Name,Qty left\nA,1\nB,few\nC,2', 'name quantity'],
  ['Name,Qty reserved,Qty cost\nA,1,2', 'name - -'],
  ['Name,Received\nA,5', 'name quantity'],
  ['Name,Received,Qty sold\nA,5,2', 'name - -'],
  ['Name,Stock (Y/N)\nA,1', 'name -'],
  ['Name,Stock (value)\nA,7', 'name -'],
  ['Name,Stock?\nA,1\nB,7', 'name quantity'],
  ['Name,Stock\nA,1\nB,0', 'name quantity'],
  ['Name,Stock\nA,yes\nB,no', 'name -'],
  ['Name,Stock\nA,yes\nB,7', 'name quantity'],
  ['Name,Stock\nA,5 €\nB,7', 'name quantity'],
  ['Name,Qty\nA,yes', 'name quantity'],
  ['Name,Stock,Count\nA,1,7\nB,5,7', 'name quantity -'],
  ['Name,Count,Remaining\nA,1,7', 'name quantity -'],
])('%j holds %s', async (file, fields) => {
  expect((await readFile(file)).mapping.map((field) => field ?? '-').join(' ')).toBe(fields);
});

const doubt = (title, other) =>
  `"${title}" could be the quantity, or ${other}. Confirm the columns if it is the quantity, or else leave it out.`;
const twice = (titles) => `The columns ${titles} hold the same thing. Leave one out.`;

test.each([
  ['Name,Number\nA,7', undefined, doubt('Number', 'the number of the item')],
  ['Name,Available\nA,1', undefined, doubt('Available', 'mean yes and no')],
  ['Name,Total,Cost\nA,7,1', undefined, doubt('Total', 'a sum of money')],
  ['Name,Available,Cost\nA,1,1\nB,7,1', undefined, undefined],
  ['Name,Total,Cost\nA,,1', undefined, undefined],
  ['Name,Amount\nA,4.80\nB,4.805', undefined, undefined],
  ['Name,Qty,Qty\nA,1,', undefined, undefined],
  ['Name,Qty\nA,1', ['name', 'quantity', null], undefined],
  ['Name,Qty\nA,1', ['name', null, 'quantity'], 'The mapping is for 3 columns, but the header has 2.'],
  ['Name,Title\nA,B', ['name', 'name'], twice('"Name" and "Title"')],
  ['Name,Min,Least\nA,1,2', ['name', 'minimum', 'minimum'], twice('"Min" and "Least"')],
  ['Name,Qty,Van\nA,1,2', ['name', 'quantity', 'quantity'], twice('"Qty" and "Van"')],
  ['Name,Qty van,Van\nA,1,2', ['name', 'quantity', 'quantity'], twice('"Qty van" and "Van"')],
  ['Name,Lab,Van,Room\nA,1,2,B', ['name', 'quantity', 'quantity', 'location'], twice('"Lab" and "Van"')],
  ['ID,Min\nA,1', undefined, undefined],
  ['Barcode,Min\nA,1', undefined, undefined],
  [
    `${'x'.repeat(31)},b,c,d,e,f,g,h,i,j,k,l,m\n1`,
    undefined,
    `No column is known to hold the name, barcode or part number. The titles are "${'x'.repeat(30)}", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l". Add a header row with "Name", or map the columns.`,
  ],
])('%j with the columns %j has the problem %j', async (file, columns, problem) => {
  expect((await readFile(file, { columns })).problem).toBe(problem);
});

test('confirmed columns of quantities are the stock of the places in their titles', async () => {
  const file = 'Name,Qty in Lab,Stock - Van,On hand [Shed]\nPen,0,2,';
  const [entry] = (await readFile(file, { columns: ['name', 'quantity', 'quantity', 'quantity'] })).entries;

  expect(entry).toMatchObject({
    location: 'Van',
    lots: [
      { path: 'Lab', quantity: 0 },
      { path: 'Van', quantity: 2 },
    ],
  });
});

test('steps of a place keep the order of the file if one has an unknown title', async () => {
  const { entries } = await readFile('Name,Shelf,Corner,Room\nPen,A,B,C', {
    columns: ['name', 'location', 'location', 'location'],
  });

  expect(entries[0].location).toBe('A / B / C');
});

test('the header is looked for among the first 30 rows, unless its row is given', async () => {
  const below = (titles) => `${'Count,\n'.repeat(titles)}Name,Qty\nPen,1`;

  expect((await readFile(below(29))).header.row.number).toBe(30);
  expect((await readFile(below(30))).problem).toMatch(/^No column is known/);
  expect((await readFile(below(30), { headerRow: 31 })).entries).toMatchObject([{ name: 'Pen' }]);
  await expect(readFile('Name\n\nPen', { headerRow: 2 })).rejects.toThrow(
    'Row 2 is empty, so it cannot be the header.',
  );
});

test.each([
  ['aInventory', ['Name,aInventory baseline', 'ID,Stock by place', 'ID,Barcodes,Part number', 'ID,Barcodes,Archived']],
  ['Snipe-IT', ['Asset Tag,Model Name', 'Name,Min. QTY,Total,Avail']],
  [
    'Part-DB',
    ['name,minamount', 'name,partLots.0.amount', 'name,storage_location,mpn', 'name,footprint,storage_location'],
  ],
  ['InvenTree', ['Part,Part Name,Stock Location', 'Name,IPN,Minimum Stock']],
  ['Sortly', ['Entry Name,Primary Folder', 'Entry Name,Subfolder-level1']],
  ['Shopify', ['Handle,Option1 Value', 'Handle,Variant SKU', 'URL handle,Title']],
  ['Odoo', ['Product,Location,Inventoried Quantity', 'Product,Location,Lot/Serial Number']],
  [
    "a distributor's order",
    ['DigiKey Part #', 'Digi-Key Part Number', 'LCSC Part Number', 'LCSC Part #', 'Mouser Part Number'],
  ],
  [null, ['Name,Asset Tag', 'ID,Barcodes', 'Name,Handle']],
])('an export of %s is known by each of %j', async (name, headers) => {
  for (const header of headers) expect((await readFile(header)).header.source.name, header).toBe(name);
});

test.each(['Serial No', 'Serial', 'S/N', 'Service Tag'])('a row with a model and a %s is one piece', async (title) => {
  expect((await readFile(`Model,${title}\nT14,X1`)).entries).toMatchObject([
    { name: 'T14', barcodes: ['X1'], lots: [{ quantity: 1 }] },
  ]);
});

test('of rows with as many known titles, the fuller one is the header', async () => {
  expect((await readFile('Item,,\nItem,Owner,Due\nPen,Mo,May')).header.row.number).toBe(2);
});

test('of two columns of part numbers, the likelier one is read first, wherever it stands', async () => {
  const { entries } = await readFile('Name,SKU,MPN\nPen,S1,M1\nInk,S2,');

  expect(entries.map(({ partNumber }) => partNumber)).toEqual(['M1', 'S2']);
});

test.each([
  ['HB.name,HB.barcode,HB.archived,HB.tags', 'name barcodes archived -'],
  [
    'Asset Tag,Model,Item Name,Model Number,Category,Default Location,Notes,ID',
    'barcodes name name partNumber category location description -',
  ],
  ['Accessory Name,Item No.,Min. QTY,Total,Avail,Notes,ID', 'name partNumber minimum - quantity description -'],
  ['name,minamount,gtin,instock,storelocation,comment', 'name minimum barcodes quantity location description'],
  ['Name,IPN,Minimum Stock,Description,Default Location Name', 'name partNumber minimum description location'],
  ['Type,SKU,Name,In stock?,Stock,ID,Short description,Description', '- partNumber name - quantity - description -'],
  ['Name,Internal Reference,Inventoried Quantity,ID', 'name partNumber quantity -'],
  ['URL handle,Title,SKU,Barcode,Inventory quantity,Description', '- name partNumber barcodes quantity -'],
  ['Mouser #,Name', 'partNumber name'],
  ['ID,Stock by place,Place,Notes', 'id stock location description'],
])("a program's columns %j hold %s", async (header, fields) => {
  expect((await readFile(header)).mapping.map((field) => field ?? '-').join(' ')).toBe(fields);
});

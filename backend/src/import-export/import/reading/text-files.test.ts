import { expect, test } from 'vitest';
import { imported, testStore } from '../../../testing/test-store.ts';

const CLEAN = 'name,quantity\nDübel 6 mm,1200\nRope,2.5\n';
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.each(
  Object.entries({
    clean: CLEAN,
    'a byte order mark, other case, spaces and empty rows': '\ufeff Name , QTY \nDübel 6 mm , 1200\n\nRope,2.5\n,\n',
    'semicolons and a decimal comma in Windows-1252': Buffer.from(
      'name;quantity\r\nDübel 6 mm;1.200\r\nRope;2,5',
      'latin1',
    ),
    'tabs in UTF-16': utf16(CLEAN.replaceAll(',', '\t')),
    'big-endian UTF-16': utf16(CLEAN).swap16(),
    'the title "Current stock"': CLEAN.replace('quantity', 'Current stock'),
    bars: CLEAN.replaceAll(',', '|'),
    'CR alone': CLEAN.replaceAll('\n', '\r'),
    'mixed line ends': 'name,quantity\r\nDübel 6 mm,"1200"\r\nRope,2.5\n',
    'a title with a comma': `Stock count, north store\n\n${CLEAN}`,
    'a title block with a known word':
      'Location:;North, by the gate\nItem\n;\nname;quantity\nDübel 6 mm;1200\nRope;2,5',
    "Excel's separator line": `sep=;\n${CLEAN.replaceAll(',', ';')}`,
    'thousands with a comma': 'name,quantity\nDübel 6 mm,"1,200"\nRope,2.5',
    'thousands with a space': 'name;quantity\nDübel 6 mm;1\u202f200\nRope;2,50',
    'quotes after a space': 'name, quantity\n "Dübel 6 mm", "1200"\nRope, 2.5',
    'other columns, in another order': ',Price,Quantity (pcs),Item name,\n,3,1200,Dübel 6 mm,\n,4,2.5,Rope,',
    'German titles': 'Bezeichnung;Menge\nDübel 6 mm;1200\nRope;2,5',
    'a rule and a note below': `${CLEAN.replace('Rope', '----,---\nRope')}\nCounted by Ann\n`,
    'spaces from a web page': CLEAN.replace('l 6', 'l\xa06').replace('Rope', '\u200bRope'),
    'a repeated header and a total': 'name,quantity\nDübel 6 mm,1200\nname,quantity\nRope,2.5\nTotal,1202.5',
  }),
)('a file with %s gives the same items', async (_, file) => {
  expect(await imported(file)).toMatchObject([
    { name: 'Dübel 6 mm', quantity: 1200 },
    { name: 'Rope', quantity: 2.5 },
  ]);
});

test.each([
  ['name,barcode\nPen,4.00638E+12', /^2: barcode: .*dropped digits: 4.00638E\+12/],
  ['name;part number\nPen;1,23457E+11', /^2: part number: .*dropped digits/],
  ['name,barcode\nPen,#N/A', /^2: barcode: The cell shows #N\/A in place of a value/],
  ['name;location\nPen;#BEZUG!', /^2: location: The cell shows #BEZUG!/],
  ['name;quantity\nPen;1.250', /^2: quantity: "1.250" could be 1.25 or 1250. Choose the decimal mark/],
  ['name,quantity\nPen,"1,250"', /^2: .*could be 1250 or 1.25/],
  ['name;quantity\nA;1,5\nB;2.5\nC;1,250', /^4: .*could be/],
  ['name,quantity\n\nPen,a few', /^3: quantity: "a few" is not a number/],
  ['name,quantity\nPen,-1', /^2: .*"-1".*0 or more/],
  ['name,quantity\nPen,0.0005', /^2: .*three decimals/],
  ['name,quantity\nRope,2,5', /^2: The row has 3 cells, but the header has 2/],
  ['name,quantity,location\nPen,1,Van\nRope,2,5,', /^3: The row has 4 cells/],
  ['name,quantity\n"Pen,1\nInk,2', /^2: A cell starts with a quote that is not closed/],
  ['name,quantity\n,4', /^2: The row matches no item, and has no name/],
  [`name\n${'x'.repeat(201)}`, /^2: name: Use at most 200 characters/],
  ['name,archived\nPen,soon', /^2: archived: "soon" is neither yes nor no/],
  ['name\nD\ufffdbel', /^2: .*damaged character/],
  ['name,qty,Qty\nPen,1,2', /^1: The columns "qty" and "Qty" hold the same thing/],
  ['Pen,1\nInk,2', /^1: No column is known to hold the name.*"Pen", "1"/],
  ['name,quantity\n', /^1: There are no rows below the header/],
])('%j is refused with its row and cause', async (file, message) => {
  expect(await imported(file)).toEqual([expect.stringMatching(message)]);
});

test('a long file is read the same wherever its chunks end, and an open quote in it is found', async () => {
  const rows = Array.from({ length: 3000 }, (_, at) => ({
    name: `"${at}",\n${'x'.repeat((at % 7) + 1)}`,
    description: 'y'.repeat(at % 199),
  }));
  const lines = rows.map(({ name, description }) => `"${name.replaceAll('"', '""')}","${description}"`);

  expect(await imported(['name,description', ...lines].join('\r\n'))).toMatchObject(rows);
  expect(await imported(`name\nPen\n"Ink\n${'Rope\n'.repeat(70_000)}`)).toEqual([
    expect.stringMatching(/^3: The row goes on for more than 200,000 characters/),
  ]);
});

test('options settle what a file leaves open', async () => {
  const file = Buffer.from('Lista;2026;maj\nCo;Ile\n\xa3\xb9cznik;1.250', 'latin1');
  const options = { encoding: 'windows-1250', headerRow: 2, columns: ['name', 'quantity'] };

  expect(await imported(file, { ...options, decimal: 'comma' })).toMatchObject([{ name: 'Łącznik', quantity: 1250 }]);
  expect(await imported(file, { ...options, decimal: 'point' })).toMatchObject([{ quantity: 1.25 }]);
});

test('a guessed encoding is said, with a cell to check it by', async () => {
  const { warnings } = await testStore().import(Buffer.from('name\nPen\n\x80 coin', 'latin1'));

  expect(warnings).toEqual([{ row: 3, message: expect.stringMatching(/Windows-1252. If "€ coin" is wrong/) }]);
});

test('what is left out is said', async () => {
  const { warnings } = await testStore().import('name,wieviel\nPen,2\nTotal,2\n\nPrinted today');

  expect(warnings.map(({ row, message }) => `${row}: ${message}`)).toEqual([
    '1: No column is known to hold the quantity. If one does, map it.',
    '3: "Total" is taken for a total, and left out.',
    '5: "Printed today" is taken for a note, and left out.',
  ]);
});

test('of two columns that could be the quantity, the one that is read is named', async () => {
  const { warnings } = await testStore().import('Name,Stock,Qty\nPen,5,4');

  expect(warnings).toEqual([
    { row: 1, message: expect.stringMatching(/^The quantity is read from "Qty", not "Stock"/) },
  ]);
});

test('"Item #" is a number, and no name', async () => {
  expect(await imported('Item #,Product\nP-1,Pen')).toMatchObject([{ name: 'Pen', partNumber: 'P-1' }]);
});

test('a barcode that was written as a decimal number is its digits', async () => {
  expect(await imported('name;barcode\nPen;4006381333931.0\nInk;4006381333948,00\nCap;2.0')).toMatchObject([
    { barcodes: ['4006381333931'] },
    { barcodes: ['4006381333948'] },
    { barcodes: ['2.0'] },
  ]);
});

test('barcodes keep their zeros, however a file protects or lists them', async () => {
  const file = `name,barcode,EAN\n'70s radio,'007,="008"\nInk,"12345678, 23456789",A|B`;

  expect(await imported(file)).toMatchObject([
    { name: "'70s radio", barcodes: ['007', '008'] },
    { barcodes: ['12345678', '23456789', 'A', 'B'] },
  ]);
});

test.each([
  ['empty', ' \n,,\n', /is empty/],
  ['a picture', Buffer.from('89504e470d0a1a0a0000000d', 'hex'), /not a table/],
  ['UTF-16 with no byte order mark', utf16(CLEAN).subarray(2), /Save it as xlsx, or as CSV in UTF-8/],
  ['JSON', '[{"name": "Pen"}]', /not a table/],
  ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old .xls workbook, or has a password/],
  ['too long', `name\n${'a\n'.repeat(250_000)}`, /more than 250,000 rows/],
  ['too wide', `name${',a'.repeat(1000)}\nPen`, /more than 1,000 columns/],
])('a file that is %s is refused as a whole', async (_, file, message) => {
  await expect(imported(file)).rejects.toThrow(message);
});

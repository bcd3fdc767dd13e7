import { expect, test } from 'vitest';
import { readFile } from '../../../testing/read-file.ts';

/* What the cells of a row give, and what is said of those that cannot be used. */

const amount = (quantity, path = '') => [{ path, quantity }];

test.each([
  ['name;qty\nA;+1e3', { lots: amount(1000) }],
  ["name;qty\nA;1'200.5", { lots: amount(1200.5) }],
  ['name;qty\nA;1,20,000', { lots: amount(120_000) }],
  ['name;qty\nA;１２', { lots: amount(12) }],
  ['name;qty\nA;2E3', { lots: amount(2000) }],
  ['name\tstock by place\nA\t', { lots: [] }],
  ['name,notes\nA, "say ""1"" now"', { description: 'say "1" now' }],
  ['Product,Location,Inventoried Quantity\nA,WH/ Stock /,1', { location: 'WH / Stock' }],
  ['name;qty\nA;,5', { lots: amount(0.5) }],
  ['name;qty;min\nA;1.250;2,5', { lots: amount(1250) }],
  ['name;qty;price\nA;1.250;€ 2,50', { lots: amount(1250) }],
  ['HB.name,HB.quantity\nA,1.250', { lots: amount(1.25) }],
  ['name;qty\nA;3/8 m', { lots: amount(0.375), unit: 'm' }],
  ['name;qty\nA;12 3/10', { lots: amount(12.3) }],
  ['name;qty\nA;sold out', { lots: amount(0) }],
  ['name;qty\nA;–', { lots: [] }],
  ['name;qty\nnone;1', { name: 'none' }],
  ['name;qty\n-;1\nB;1', { name: '-' }],
  ['name;qty;unit\nA;2 skeins;skeins', { lots: amount(2), unit: 'skeins' }],
  ['name;qty;min\nA;;2 kg', { minimum: 2, unit: 'kg' }],
  ['name;Qty ( m )\nA;2', { unit: 'm' }],
  ['name;Qty (m);unit\nA;2;kg', { unit: 'kg' }],
  ['name;Qty (m);min\nA;;2', { unit: undefined }],
  ['name;Qty (approx.)\nA;2', { unit: undefined }],
  ['name;unit;min;category\nA;n/a;?;TBD', { unit: undefined, minimum: undefined, category: undefined }],
  ['name;sku\nA;none-1', { partNumber: 'none-1' }],
  ['id,name,barcodes,part number\na,A,n/a,-', { barcodes: ['n/a'], partNumber: '-' }],
  ['name;barcode\nA;4.006.381.333.931', { barcodes: ['4006381333931'] }],
  ['name;barcode\nA;36 000 291 452', { barcodes: ['36000291452'] }],
  ['name;barcode\nA;1,234,567.00', { barcodes: ['1234567'] }],
  ['name;barcode\nA;10.100.200.300', { barcodes: ['10.100.200.300'] }],
  ['name;barcode\nA;A1,234,567', { barcodes: ['A1,234,567'] }],
  ['name;sku\nA;12345678.0', { partNumber: '12345678.0' }],
  ['name;archived\nA;Ja', { archived: true }],
  ['name;archived\nA;FALSE', { archived: false }],
  [
    'name\tstock by place\nA\tBay: 1: 1.250; 2,5',
    { lots: [...amount(1.25, 'Bay: 1'), ...amount(2.5)], isAllStock: true },
  ],
  ['name;qty;stock by place\nA;5;Van: 5', { lots: amount(5, 'Van') }],
  ['name;other part numbers\nA;B|C', { otherPartNumbers: ['B', 'C'] }],
  ['name;notes;description;comment\nA;Old;Blue;Old', { description: 'Blue\nOld' }],
  ['sku;description\nS;"Two\n lines"', { standInName: 'Two lines' }],
  ['sku;description;qty\nS;;1', { standInName: 'S' }],
  [`sku;description\nS;${'x'.repeat(199)} and more`, { standInName: 'x'.repeat(199) }],
  ['name;description\nA;B', { standInName: undefined }],
  ['name;place\n\u200b A \xa0;Van', { name: 'A', location: 'Van' }],
  ['name,qty\nA,1\x1a', { lots: amount(1) }],
  ['name,qty,\nA,1,,\nB,2,,', { name: 'A' }],
  ['HB.name,HB.location\nA,/Shed//Top', { location: 'Shed / Top' }],
  ['name,category,Internal Reference\nA,Nuts/Bolts,R', { category: 'Nuts/Bolts' }],
])('%j gives %j', async (file, entry) => {
  const { entries, errors } = await readFile(file);

  expect(errors).toEqual([]);
  expect(entries[0]).toMatchObject(entry);
});

test('a column that is added to the description keeps its title', async () => {
  const columns = ['name', 'description', 'description', 'description', 'description'];
  const { entries } = await readFile('Name,Owner,Shop,,Qty\nA,Mo,Corner,Old,', { columns });

  expect(entries[0].description).toBe('Mo\nShop: Corner\nOld');
});

const noNumber = (text) =>
  `2: qty: "${text}" is not a number. Write one number, such as 12 or 2.5 m, or empty the cell.`;
const WRITE_QUOTE = 'To write a quote itself, put the cell in quotes and double it, as in "Pipe 1/2""".';
const strayQuote = (lines) =>
  `2: A quote opens in this row and closes ${lines} below, which makes one cell of several rows. Remove it. ${WRITE_QUOTE}`;

test.each([
  ...['.', '1.2.3', '4/4', '5/4', '1/0', 'a1/2', '1/2/3', 'none left', 'x'.repeat(60)].map((text) => [
    `name;qty\nA;${text}`,
    noNumber(text),
  ]),
  [`name;qty\nA;${'x'.repeat(61)}`, noNumber(`${'x'.repeat(60)}…`)],
  ['name;qty\nA;1/3 m', '2: qty: "1/3" could be a fraction, or 1 out of 3. Write 0.333 or 1.'],
  ['name;qty\nA;1/24 m', '2: qty: "1/24" could be a fraction, or 1 out of 24. Write 0.042 or 1.'],
  ['name;qty\nA;−1', '2: qty: "−1" cannot be used. Enter 0 or more.'],
  ['name;qty\nA;2,5', '2: qty: "2,5" is not a number with a decimal point.', { decimal: 'point' }],
  ['name;qty;weight\nA;1.250;2,5', '2: qty: "1.250" could be 1.25 or 1250. Choose the decimal mark of the file.'],
  ['HB.name;HB.quantity\nA;1.250', expect.stringContaining('Choose the decimal mark')],
  ['HB.name,HB.quantity\nA,"1,250"\nB,1.5e1x', expect.stringContaining('Choose the decimal mark')],
  [
    'name;qty;;x\nA;1;few',
    '2: Column 3: "few" is neither yes nor no.',
    { columns: ['name', 'quantity', 'archived'], headerRow: 1 },
  ],
  ['name;archived\nA;yesterday', '2: archived: "yesterday" is neither yes nor no.'],
  ['name;archived\nA;piano', '2: archived: "piano" is neither yes nor no.'],
  ['name;size\nA;#REF!', '2: size: The cell shows #REF! in place of a value.'],
  [
    `name;description;notes\nA;${'a'.repeat(1000)};${'b'.repeat(1000)}`,
    `2: "${'a'.repeat(60)}…" cannot be used. Use at most 2000 characters.`,
  ],
  ['id,name,stock by place\nno id,A,1', expect.stringMatching(/^2: id: Give an id of up to 64/)],
  ['name,qty\n"Pipe,1\nTee 2",2', strayQuote('1 line')],
  ...['sku', 'category', 'place', 'unit'].map((title) => [`name,${title}\nA,"B\nC,D"`, strayQuote('1 line')]),
  ['qty,name,notes\n1,A,"old\n2,B,new"', strayQuote('1 line')],
  ['name,sku,notes\nA,S,"old\nB,T,\nC,U,2"', strayQuote('2 lines')],
  ['name,min,room\nRope,2,5,\nPen,1,Van', expect.stringMatching(/^2: The row has 4 cells/)],
])('%j is refused with %j', async (file, message, options = {}) => {
  expect((await readFile(file, options)).errors[0]).toEqual(message);
});

test.each([
  'name,notes\nNut,"Old, bent\nbrass, zinc"',
  'name,qty,notes\nNut,1,"Old\nbrass,2,tin,zinc"',
  'name,qty,notes\nNut,1,"Old\nbrass,2"',
  'name,qty,notes\nNut,1,"Old 2""\nBolt,2,"',
  'name,qty\n"Nut,\nbrass 2""",1',
  'name,qty,room\nNut,1,,\nBolt,2,Van,',
  'name,qty,room\nNut,1,,,\nBolt,2,Van',
  'name,qty,notes\nNut,1,","',
  'name,notes\nNut,"Old\nbrass,zinc"',
  'qty,name,notes\n1,Nut,"Old\nbrass,tin,zinc"',
])('%j has no stray quote or separator', async (file) => {
  expect(await readFile(file)).toMatchObject({ errors: [], entries: { 0: { row: 2 } } });
});

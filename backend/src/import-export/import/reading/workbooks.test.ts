import { expect, test } from 'vitest';
import { readFile } from '../../../testing/read-file.ts';
import { imported, testStore, zipOf } from '../../../testing/test-store.ts';

const link = (type, id, target) => `<Relationship Id="${id}" Type="http://x/${type}" Target="${target}"/>`;
const text = (content) => `<c t="inlineStr"><is><t>${content}</t></is></c>`;
const row = (...cells) => `<row>${cells.join('')}</row>`;
const HEADER = row(text('Name'), text('Barcode'), text('Quantity'));

/** Style 1 pads to 8 digits, 2 is a date, 3 shows a colour and a unit, and 4 is a date of its own format. */
function workbook(sheets, strings = '') {
  const names = Object.keys(sheets);
  return zipOf({
    '_rels/.rels': `<Relationships>${link('officeDocument', 'w', '/xl/workbook.xml')}</Relationships>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${link('sharedStrings', 't', 'strings.xml')}${link('styles', 's', 'styles.xml')}
      ${names.map((name) => link('worksheet', name, `${name}.xml`)).join('')}</Relationships>`,
    'xl/workbook.xml': `<x:workbook>${names.map((name) => `<x:sheet name="${name}" r:id="${name}" ${name === 'Hidden' ? 'state="hidden"' : ''}/>`).join('')}</x:workbook>`,
    'xl/strings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmt numFmtId="164" formatCode="00000000"/>
      <numFmt numFmtId="165" formatCode="[Red]0 &quot;m&quot;\\h"/><numFmt numFmtId="166" formatCode="YYYY"/>
      <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/><xf numFmtId="165"/><xf numFmtId="166"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name) => [`xl/${name}.xml`, `<worksheet>${sheets[name]}</worksheet>`])),
  });
}

test('cells are read as the spreadsheet shows them', async () => {
  const file = await workbook(
    {
      Stock: `${HEADER}
        <row r="4"><c r="A4" t="s"><v>0</v></c><c r="B4"><v>4.006381333931E+12</v></c><c r="C4"><f>0.1+0.2</f><v>0.30000000000000004</v></c></row>
        <row r="5">${text('Ink')}<c s="1"><v>1234</v></c></row>
        <row r="6">${text('Rope')}<c r="C6"><v>1.125</v></c></row>`,
    },
    '<si><r><t xml:space="preserve"> Nuts &amp; </t></r><r><t>bolts</t></r><rPh><t>hint</t></rPh></si>',
  );

  expect(await imported(file)).toMatchObject([
    { name: 'Nuts & bolts', barcodes: ['4006381333931'], quantity: 0.3 },
    { name: 'Ink', barcodes: ['00001234'], quantity: 0 },
    { name: 'Rope', barcodes: [], quantity: 1.125 },
  ]);
});

test.each([
  ['<c><v>1.23456789012345E+17</v></c>', /dropped digits/],
  ['<c s="2"><v>46023</v></c>', /turned this into a date/],
  ['<c><v>1000000000000000</v></c>', /dropped digits/],
  ['<c s="4"><v>46023</v></c>', /turned this into a date/],
  ['<c t="d"><v>2026-01-01</v></c>', /turned this into a date/],
  ['<c t="s"><v>9</v></c>', /has lost the text of this cell/],
  ['<c t="e"><v>#N/A</v></c>', /shows #N\/A/],
  ['<c><f>A1</f></c>', /formula has no result/],
])('the barcode %s is refused with its row', async (cell, message) => {
  const [error] = await imported(await workbook({ Stock: `${HEADER}<row r="7">${text('Pen')}${cell}</row>` }));

  expect(error).toMatch(/^7: Barcode: /);
  expect(error).toMatch(message);
});

test.each([
  ['<c><v>999999999999999</v></c>', ['999999999999999']],
  ['<c s="3"><v>12</v></c>', ['12']],
  ['<c s="1"><v>1.5</v></c>', ['1.5']],
  ['<c s="2" t="str"><v> A_x001D_1 </v></c>', ['A\x1d1']],
  ['<c t="b"><v>1</v></c>', ['TRUE']],
  ['<c t="b"><v>0</v></c>', ['FALSE']],
  ['<c t="inlineStr"><is><rPh><t>hint</t></rPh><t><![CDATA[a<b]]></t> </is></c>', ['a<b']],
  ['<c t="str"><f>""</f></c>', []],
  ['<c s="2"/><c r="ZZZ2"/>', []],
])('the barcode %s is %j', async (cell, barcodes) => {
  const { entries } = await readFile(await workbook({ Stock: HEADER + row(text('Pen'), cell) }));

  expect(entries).toMatchObject([{ row: 2, barcodes }]);
});

test('a column is found by its letters, up to the thousandth', async () => {
  const inColumn = (letters) => workbook({ Stock: row(`<c r="${letters}1"><v>1</v></c>`) });
  const widths = ['Z', 'AA', 'ALL'].map(async (letters) => (await readFile(await inColumn(letters))).mapping.length);

  expect(await Promise.all(widths)).toEqual([26, 27, 1000]);
  await expect(readFile(await inColumn('ALM'))).rejects.toThrow('more than 1,000 columns');
});

test("a number in a workbook is summed for a total, whatever the file's decimal mark", async () => {
  const line = (name, amount) => row(text(name), '<c/>', `<c><v>${amount}</v></c>`);
  const file = await workbook({ Stock: HEADER + line('Rope', 1.125) + line('Wire', 1) + line('Total goods', 2.125) });

  expect((await readFile(file, { decimal: 'comma' })).entries).toHaveLength(2);
});

test('a sheet with a title alone is passed over, and a tag that never ends is refused', async () => {
  expect(await readFile(await workbook({ Cover: HEADER, Stock: HEADER + row(text('Pen')) }))).toMatchObject({
    sheet: 'Stock',
  });
  await expect(readFile(await workbook({ Stock: `<row a="${'a'.repeat(1_100_000)}` }))).rejects.toThrow('in one cell');
});

test('with no known header, the first sheet that is not empty is shown', async () => {
  const file = await workbook({ Empty: '', Titles: HEADER, Other: row(text('Thing')) + row(text('Pen')) });

  expect(await readFile(file)).toMatchObject({ sheet: 'Titles' });
  expect(await readFile(file, { sheet: 'Other' })).toMatchObject({ sheet: 'Other', warnings: [] });
  expect(await readFile(await workbook({ Only: HEADER }))).toMatchObject({ warnings: [] });
});

test('a cell that is merged downwards holds for each of its rows, but an amount cannot', async () => {
  const rows = [
    row(text('Location'), text('Name'), text('Quantity')),
    row(text('Van'), text('Pen'), text('1')),
    row('<c/>', text('Ink')),
    row('<c/>', text('Rope'), text('3')),
  ].join('');
  const merging = (range) => workbook({ Stock: `${rows}<mergeCells><mergeCell ref="${range}"/></mergeCells>` });

  expect((await imported(await merging('A2:A3'))).map(({ location }) => location)).toEqual(['Van', 'Van', null]);
  expect(await imported(await merging('C2:C3'))).toEqual([expect.stringMatching(/^3: Quantity: .*merged with row 2/)]);
});

test('the first visible sheet with a header is read, unless another is asked for', async () => {
  const listing = (name) => HEADER + row(text(name));
  const file = await workbook({
    Hidden: listing('Old'),
    Cover: row(text('2026')),
    North: listing('Pen'),
    South: listing('Ink'),
  });

  expect(await testStore().import(file)).toMatchObject({
    sheets: ['Cover', 'North', 'South'],
    preview: [{ name: 'Pen' }],
    warnings: [{ message: 'Of 3 sheets, only "North" is read.' }],
  });
  expect(await imported(file, { sheet: 'South' })).toMatchObject([{ name: 'Ink' }]);
  await expect(imported(file, { sheet: 'West' })).rejects.toThrow(
    /^The workbook has no sheet "West". It has: Cover, North, South.$/,
  );
});

test('a zip file that is cut off, no workbook, or huge inside is refused', async () => {
  const file = await workbook({ Stock: HEADER + row(text('Pen')) });
  const huge = Buffer.from(file);
  const sizeInDirectory = huge.lastIndexOf('PK\x01\x02') + 24;
  huge.writeUInt32LE(2 ** 30, sizeInDirectory);
  const understated = Buffer.from(file);
  understated.writeUInt32LE(10, sizeInDirectory);

  await expect(imported(file.subarray(0, -40))).rejects.toThrow('damaged or incomplete');
  await expect(imported(await zipOf({ 'items.csv': 'name' }))).rejects.toThrow('no xlsx workbook');
  const document = { '_rels/.rels': link('officeDocument', 'w', 'word/document.xml') };
  await expect(imported(await zipOf(document))).rejects.toThrow('no xlsx workbook');
  const incomplete = { '_rels/.rels': link('officeDocument', 'w', 'xl/workbook.xml') };
  await expect(imported(await zipOf(incomplete))).rejects.toThrow('(xl/workbook.xml is missing)');
  await expect(imported(huge)).rejects.toThrow('more than 300 MB when it is unzipped');
  await expect(imported(await workbook({ Stock: row(text('a'.repeat(200_001))) }))).rejects.toThrow('in one cell');
  await expect(imported(understated)).rejects.toThrow('too many bytes');
});

test('a row that is merged across is a heading, and rows that differ in a date are said to', async () => {
  const lot = (place, day) => row(text('Glue'), text(place), `<c s="2"><v>${day}</v></c>`);
  const rows = [
    row(text('Name'), text('Place'), text('Opened')),
    row(text('Wet goods')),
    lot('Lab', 46023),
    lot('Van', 46024),
  ];
  const file = await workbook({ Stock: `${rows.join('')}<mergeCells><mergeCell ref="A2:C2"/></mergeCells>` });
  const { created, warnings } = await testStore().import(file);

  expect(created).toBe(1);
  expect(warnings.slice(-2)).toEqual([
    { row: 2, message: expect.stringContaining('taken for a heading') },
    { row: 4, message: expect.stringContaining('Opened is "2026-01-01" there, and "2026-01-02" here') },
  ]);
});

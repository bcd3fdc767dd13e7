import { readFileSync } from 'node:fs';
import { mkdir, truncate, writeFile } from 'node:fs/promises';
import { type Draft, MAX_IMPORT_BYTES, type PastImport } from '@ainventory/contract';
import { writeXlsx } from 'hucre/xlsx';
import type { Api } from '../fixtures/api.ts';
import { expect, test, users } from '../fixtures/index.ts';
import type { ImportPage } from '../pages/import-page.ts';
import type { Shell } from '../pages/shell.ts';
import { holdNext } from '../utils/network.ts';

const lines = (count: number, line: (number: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index + 1)).join('\n');

test('a file that cannot be imported says why, and its encoding can be chosen', async ({
  page,
  shell,
  importPage,
  db,
}) => {
  const huge = test.info().outputPath('huge.csv');
  await mkdir(test.info().outputDir, { recursive: true });
  await writeFile(huge, '');
  await truncate(huge, MAX_IMPORT_BYTES + 1);
  await shell.open('/import');
  await expect(importPage.heading).toHaveText('Import and export');
  await expect(importPage.section('Import')).toContainText('A CSV, TSV or Excel file of up to 50 MB,');
  await expect(importPage.field('Choose a file')).toHaveAttribute('accept', '.csv,.tsv,.tab,.txt,.xlsx');
  await expect(importPage.section('Past imports')).toBeHidden();
  await importPage.field('Choose a file').setInputFiles(huge);
  await expect(importPage.problem).toHaveText('huge.csv is larger than 50 MB. Split it up.');

  const sending = await holdNext(page, 'POST', /\/api\/import\?/);
  await importPage.choose('manual.pdf', '%PDF-1.7');
  await expect(page.getByRole('progressbar', { name: 'Sending the file…' })).not.toHaveAttribute('value');
  await expect(importPage.heading).toHaveText('Import');
  await (await sending.made)();
  await expect(importPage.problem).toHaveText(/^The file is not a table in CSV, TSV or xlsx\./);
  await expect(importPage.preview.getByRole('button')).toHaveText(['Check again', 'Choose another file']);
  await expect(importPage.section('Columns')).toBeHidden();
  await importPage.button('Choose another file').click();
  await expect(importPage.problem).toBeHidden();

  await importPage.choose('long.csv', `name,minimum\n${lines(1002, (number) => `Part ${number},few`)}`);
  await expect(importPage.problem).toHaveText('The file has 1002 errors. Nothing is imported until it has none.');
  await expect(page.getByText('and 2 more')).toBeVisible();
  await expect(importPage.overwrite).toBeHidden();
  await importPage.button('Choose another file').click();

  await importPage.choose('homebox.csv', Buffer.from('HB.name,HB.quantity\n\xa3\xb9cznik,3', 'latin1'));
  await expect(importPage.section('Columns')).toContainText('From Homebox');
  await expect(importPage.entries('Warnings')).toHaveText([/^Row 2 .* If "£¹cznik" is wrong, choose its encoding\.$/]);
  await expect(importPage.field('Sheet')).toBeHidden();
  await expect(importPage.options('Encoding')).toHaveText([
    ...['Automatic', 'Western European', 'Central European', 'Cyrillic', 'Greek', 'Turkish', 'Mac Roman'],
    ...['Japanese', 'Chinese, simplified', 'Chinese, traditional', 'Korean'],
  ]);
  await importPage.field('Encoding').selectOption('Cyrillic');
  await expect(importPage.entries('Changes')).toHaveText([/^Ј№cznik/]);
  await importPage.field('Encoding').selectOption('Automatic');
  await expect(importPage.entries('Changes')).toHaveText([/^£¹cznik/]);
  await importPage.field('Encoding').selectOption('Central European');
  await expect(importPage.entries('Changes')).toHaveText(['ŁącznikNewRow 2Stock with no place3']);
  await expect(page.getByRole('list', { name: 'Warnings' })).toBeHidden();
  await expect(importPage.notices).toHaveCount(0);

  const saving = await holdNext(page, 'POST', /\/api\/import\?/);
  await importPage.button('Import 1 item').click();
  await expect(importPage.section('Importing').getByRole('progressbar')).toBeVisible();
  await expect(page.getByRole('main').locator('button, select, ul')).toHaveCount(0);
  await (await saving.made)();
  await expect(importPage.notices).toHaveText(['Imported: 1 new item, 0 updated. Show the items']);
  expect(await db.items()).toMatchObject([{ name: 'Łącznik', quantity: 3 }]);
});

test("a workbook's sheet, header row and columns can be chosen", async ({ shell, importPage, db }) => {
  const south = [
    ['Name', 'Category', 'Unit'],
    ['Thing', 'How many?', null, null, 'Supplier'],
    ['Rope', 7, 'Van'],
  ];
  const sheets = [
    { name: 'North', rows: [['Spring count'], ['Name', 'Qty'], ['Hook', 8]] },
    { name: 'South', rows: south },
  ];
  const examples = importPage.section('Columns').getByRole('paragraph');
  await shell.open('/import');
  await importPage.choose('stores.xlsx', Buffer.from(await writeXlsx({ sheets })));
  await expect(importPage.entries('Warnings')).toHaveText(['Row 2 Of 2 sheets, only "North" is read.']);
  await expect(importPage.section('Columns')).toMatchAriaSnapshot(`
    - list:
      - listitem:
        - combobox "Name":
          - option "Name" [selected]
        - paragraph: Hook
      - listitem:
        - combobox "Qty":
          - option "Quantity" [selected]
        - paragraph: "8"
    - heading "How the file is read"
    - combobox "Sheet":
      - option "North" [selected]
      - option "South"
    - combobox "Header row":
      - option "1"
      - option "2" [selected]
      - option "30"
  `);
  await expect(importPage.options('Qty')).toHaveText([
    ...['Leave out', 'Name', 'Part number', 'Barcodes', 'Quantity', 'Unit', 'Minimum', 'Category', 'Place'],
    ...['Description', 'Stock by place', 'Archived', 'aInventory ID', 'Other part numbers', 'aInventory baseline'],
  ]);
  await expect(importPage.options('Decimal mark')).toHaveText(['Automatic', 'Point: 1,234.5', 'Comma: 1.234,5']);
  await expect(importPage.options('Rows with the same name')).toHaveText(['Automatic', 'One item', 'Separate items']);
  await expect(importPage.field('Encoding')).toBeHidden();
  await expect(importPage.button('Confirm the columns')).toBeHidden();

  await importPage.field('Qty').selectOption('Leave out');
  await expect(importPage.notices).toHaveText(['Columns that are left out: Qty']);
  await expect(importPage.entries('Changes')).toHaveText(['HookNewRow 3']);

  // Another sheet, and then another header, each start with the columns that their titles give.
  await importPage.field('Sheet').selectOption('South');
  await expect(importPage.field('Category')).toHaveValue('category');
  await expect(importPage.field('Header row')).toHaveValue('1');
  await importPage.field('Header row').selectOption('2');
  await expect(examples).toHaveText(['Rope', '7', 'Van', 'Empty', 'Empty']);
  await expect(importPage.field('Thing')).toHaveValue('');
  await importPage.field('Thing').selectOption('Name');
  await expect(importPage.notices).toHaveText(['Columns that are left out: Column 3, Supplier']);

  // Each choice replaces the preview that the one before it has asked for.
  for (const select of ['Decimal mark', 'Rows with the same name']) {
    await importPage.field(select).selectOption({ index: 1 });
    await importPage.field(select).selectOption('Automatic');
  }
  await importPage.field('Column 3').selectOption('Place');
  await expect(importPage.entries('Changes')).toHaveText(['RopeNewRow 3PlaceVanStock in Van7']);
  await importPage.button('Import 1 item').click();
  await expect(db).toHaveStock({ name: 'Rope' }, 7);
});

function newDescription(number: number, description: string): Draft {
  return { type: 'item.update', itemId: `p${number}`, fields: { description } };
}

/** Previews an edited export of 102 items. A colleague has changed all but the last of them since the export. */
async function previewManyConflicts(api: Api, shell: Shell, importPage: ImportPage): Promise<void> {
  const numbers = Array.from({ length: 102 }, (_, index) => index + 1);
  await api.apply(
    ...numbers.map(
      (number): Draft => ({
        type: 'item.create',
        itemId: `p${number}`,
        item: { name: `P${number}`, description: 'Old' },
      }),
    ),
  );
  await shell.open('/import');
  const exported = readFileSync(await importPage.export('Export as CSV'), 'utf8');
  await api
    .as(users.colleague)
    .apply(...numbers.slice(0, 101).map((number) => newDescription(number, number > 1 ? 'Red' : '')));
  await importPage.choose('items.csv', exported.replace('Old', 'Blue').replaceAll('Old', ''));
  await expect(importPage.problem).toHaveText('101 conflicts to settle. Say which value is right, and then import.');
}

test('many conflicts are settled page by page', async ({ shell, importPage, stack, api }) => {
  await previewManyConflicts(api, shell, importPage);

  const first = importPage.entries('Conflicts').first();
  await expect(first).toHaveText(
    'P1: DescriptionRow 2Test Colleague changed this after the export.StoredemptyIn the fileBlueKeep storedUse the file',
  );
  await expect(first.getByRole('radio', { checked: true })).toHaveCount(0);
  await importPage.settle('P1: Description', 'Use the file');
  await expect(importPage.entries('Counts')).toHaveText(['0 new', '2 updated', '100 unchanged']);
  await importPage.settle('P1: Description', 'Keep stored');
  await expect(importPage.entries('Counts')).toHaveText(['0 new', '1 updated', '101 unchanged']);
  await expect(importPage.problem).toContainText('100 conflicts to settle.');

  await importPage.button('Next conflicts').click();
  await expect(importPage.entries('Conflicts')).toHaveText([/^P101: .*StoredRedIn the fileempty/]);
  await expect(importPage.options('Page of the conflicts')).toHaveText(['1 of 2', '2 of 2']);
  await expect(importPage.field('Page of the changes')).toBeHidden();
  await importPage.button('Previous conflicts').click();
  await expect(importPage.field('Page of the conflicts')).toHaveValue('1');
  await importPage.button('Use the file for the rest').click();
  await expect(importPage.notices).toHaveText(['All conflicts are settled.']);
  await expect(first.getByRole('radio', { name: 'Keep stored' })).toBeChecked();
  await expect(importPage.entries('Conflicts').last().getByRole('radio', { name: 'Use the file' })).toBeChecked();

  await stack.restart('backend');
  await importPage.button('Next changes').click();
  await expect(importPage.problem).toHaveText('The server has no such page of a preview. Check the file again.');
});

test('a conflict that comes up after the preview stops the import', async ({ page, shell, importPage, api, db }) => {
  await previewManyConflicts(api, shell, importPage);
  await importPage.settle('P1: Description', 'Keep stored');
  await expect(importPage.problem).toContainText('100 conflicts to settle.');
  await importPage.button('Use the file for the rest').click();
  await expect(importPage.notices).toHaveText(['All conflicts are settled.']);

  // "The rest" was said without this conflict, so it must be said again.
  await api.apply(newDescription(102, 'Green'));
  const newPreview = await holdNext(page, 'POST', /dryRun/);
  await importPage.button('Import 101 items').click();
  const refusal = 'Someone changed some of these items after the preview, so nothing was imported.';
  await expect(importPage.notices).toHaveText([refusal]);
  await expect(page.getByRole('list', { name: 'Conflicts' })).toBeHidden();
  await (await newPreview.made)();
  await expect(importPage.problem).toContainText('101 conflicts to settle.');
  await expect(importPage.notices).toHaveText([`${refusal} This is the new preview.`]);
  await importPage.button('Use the file for the rest').click();
  await importPage.button('Import 101 items').click();
  await expect(page.getByText('Imported: 0 new items, 101 updated.')).toBeVisible();
  expect(await db.rows('SELECT DISTINCT description FROM items')).toEqual([{ description: '' }]);
});

test('quantities are overwritten only on request, and a change after the preview can turn it into an error', async ({
  shell,
  importPage,
  api,
  db,
}) => {
  await api.apply({ type: 'item.create', itemId: 'wire', item: { name: 'Wire', quantity: 30, unit: 'm' } });
  await shell.open('/import');
  await importPage.choose('count.csv', 'name,quantity\nWire,25');
  await expect(importPage.notices).toHaveText(['The file has another quantity for 1 item. The present stock is kept.']);
  await expect(importPage.overwrite).not.toBeChecked();
  await importPage.button('Choose another file').click();

  await importPage.choose('count.csv', 'name,barcode,unit,stock by place\nWire,W1,cm,2500');
  await expect(importPage.entries('Errors')).toHaveText([/^Row 2 The unit of "Wire" would change from "m" to "cm"/]);
  await importPage.overwrite.check();
  await expect(importPage.entries('Changes')).toHaveText([
    'WireRow 2Unitm → cmBarcodesempty → W1Stock with no place30 → 2500',
  ]);
  await expect(importPage.overwrite).toBeChecked();

  await api.apply({ type: 'item.update', itemId: 'wire', fields: { minimum: 5 } });
  await importPage.button('Import 1 item').click();
  await expect(importPage.entries('Errors')).toHaveText([/while its minimum of 5 is kept/]);
  await expect(importPage.notices).toHaveCount(0);
  expect(await db.items()).toMatchObject([{ quantity: 30, barcodes: null }]);
});

test('a member undoes any import once, and a viewer can only export', async ({ page, shell, importPage, api, db }) => {
  const send = (file: string, query = ''): Promise<Response> =>
    api.as(users.colleague).must('POST', `/api/import${query}`, Buffer.from(file));
  await send('name\nPen\nInk');
  await send('name,minimum\nPen,2\nRope,1\nHook,1', '?fileName=spring.csv');
  await shell.open('/import');
  await expect(importPage.entries('Past imports')).toHaveText([
    /^spring\.csv2 new items, 1 updatedTest Colleague · \d+ \w+ \d{4}, \d\d:\d\dUndo$/,
    /^A file from a script2 new items, 0 updated/,
  ]);

  await importPage.button('Undo the import: spring.csv').click();
  await expect(page.getByRole('alertdialog', { name: 'Undo this import?' }).getByRole('paragraph')).toHaveText(
    'spring.csv: 2 new items will be removed, and 1 item set back. What anyone has changed since stays.',
  );
  await importPage.button('Undo the import').click();
  await expect(importPage.notices).toHaveText(['Undone: 2 items removed, 1 set back.']);
  await expect(page.getByRole('list', { name: 'Left as it is' })).toHaveCount(0);
  await expect(importPage.entries('Past imports').first()).toHaveText(/\dUndone by Test Member$/);
  expect(await db.items()).toMatchObject([{ name: 'Pen' }, { name: 'Ink' }]);

  const [, earlier] = (await api.json<{ imports: PastImport[] }>('GET', '/api/imports')).imports;
  await api.as(users.colleague).must('POST', `/api/imports/${earlier?.id}/undo`);
  await importPage.undo('A file from a script');
  await expect(page.getByRole('alertdialog')).toContainText('Test Colleague has undone this import already.');
  await importPage.button('Cancel').click();
  await expect(importPage.entries('Past imports').last()).toContainText('Undone by Test Colleague');

  await importPage.choose('pens.csv', 'name\nPen');
  await expect(importPage.button('Import 1 item')).toBeVisible();
  await api.must('PATCH', `/api/admin/users/${users.member.id}`, { role: 'viewer' });
  await importPage.button('Import 1 item').click();
  await expect(page.getByRole('main').getByRole('heading')).toHaveText(['Import and export', 'Export']);
  expect(readFileSync(await importPage.export('Export as CSV'), 'utf8')).toMatch(/^\ufeffName,.*baseline\r\n$/);
});

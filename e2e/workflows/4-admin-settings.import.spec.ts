import { readFileSync } from 'node:fs';
import type { Route } from '@playwright/test';
import { expect, test, users } from '../fixtures/index.ts';

test('a file with its own titles is mapped, corrected, previewed and imported', async ({
  page,
  shell,
  importPage,
  db,
}) => {
  await shell.open('/items');
  await page.getByRole('link', { name: 'Import and export' }).click();
  await importPage.choose('count.csv', 'Spring count\n\nThing;Qty;Bin\nRope;1,250;Van\nHook;8;Van\n');
  await expect(importPage.entries('Errors')).toHaveText([/^Row 3 No column is known to hold the name/]);

  await importPage.field('Thing').selectOption('Name');
  await expect(importPage.entries('Errors')).toHaveText([/^Row 4 Qty: "1,250" could be 1250 or 1.25/]);
  await expect(importPage.section('Preview').getByRole('button')).toHaveText(['Choose another file']);

  await importPage.field('Decimal mark').selectOption('comma');
  await expect(importPage.entries('Changes')).toHaveText([/Rope.*Van.*1.25/, /Hook.*Van.*8/]);
  await expect(page).toBeAccessible();
  expect(await db.items()).toEqual([]);

  await importPage.button('Import 2 items').click();
  await page.getByRole('link', { name: 'Show the items' }).click();
  await expect(page.getByRole('list', { name: 'Items' }).getByRole('listitem')).toHaveText([/Hook/, /Rope/]);
  await expect(db).toHaveAuditEntry({ action: 'item.create', item: { name: 'Rope' }, by: users.member, after: 1.25 });
});

test('an export imports back, and leaves a take that came after it', async ({ shell, importPage, api, db }) => {
  const fuse = { name: '=1+1 fuse', barcodes: ['007'], quantity: 10 };
  await api.apply({ type: 'item.create', itemId: 'fuse', item: fuse });
  await shell.open('/import');
  const exported = readFileSync(await importPage.export('Export for Excel'));
  await api.apply({ type: 'stock.adjust', itemId: 'fuse', delta: -4 });

  await importPage.choose('items.xlsx', exported);

  await expect(importPage.entries('Counts')).toHaveText(['0 new', '0 updated', '1 unchanged']);
  await expect(importPage.section('Preview').getByRole('button')).toHaveText(['Choose another file']);
  expect(await db.items()).toMatchObject([{ name: fuse.name, barcodes: '007', quantity: 6 }]);
});

test('a long import shows its progress, and one with no answer can be checked again', async ({
  page,
  shell,
  importPage,
}) => {
  await shell.open('/import');
  await importPage.choose('pens.csv', 'name\nPen');
  await expect(importPage.button('Import 1 item')).toBeVisible();
  let progress = { stage: 'waiting', done: 0, total: 0 };
  await page.route('**/api/import/progress', (route) => route.fulfill({ json: progress }));
  const held = new Promise<Route>((resolve) => void page.route(/api\/import\?(?!.*dryRun)/, resolve));

  await importPage.button('Import 1 item').click();
  await expect(page.getByRole('progressbar')).toHaveAccessibleName('Waiting for the server…');
  for (const [stage, text] of Object.entries({
    reading: 'Reading the rows',
    checking: 'Comparing with your items',
    saving: 'Saving',
  })) {
    progress = { stage, done: 250, total: 500 };
    await expect(page.getByRole('progressbar', { name: `${text}: 250 of 500` })).toHaveJSProperty('value', 0.5);
  }

  const route = await held;
  await route.fetch({ postData: 'name\nPen' });
  await route.abort();
  await expect(importPage.problem).toContainText('may or may not be done');
  await importPage.button('Check again').click();
  await expect(importPage.entries('Counts')).toHaveText(['0 new', '0 updated', '1 unchanged']);
});

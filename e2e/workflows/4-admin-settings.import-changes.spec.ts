import { readFileSync } from 'node:fs';
import { expect, test } from '../fixtures/index.ts';

test('an edited export applies only its edits, and each conflict is settled first', async ({
  page,
  shell,
  importPage,
  api,
  db,
}) => {
  await api.apply({ type: 'item.create', itemId: 'fuse', item: { name: 'Fuse', quantity: 10, location: 'Lab' } });
  await api.apply({ type: 'item.create', itemId: 'rope', item: { name: 'Rope', quantity: 50, description: 'Blue' } });
  await shell.open('/import');
  const exported = readFileSync(await importPage.export('Export as CSV'), 'utf8');
  await api.apply({ type: 'stock.adjust', itemId: 'fuse', delta: -4 });
  await api.apply({ type: 'stock.adjust', itemId: 'rope', delta: -5 });
  await api.apply({ type: 'item.update', itemId: 'rope', fields: { name: 'Climbing rope' } });

  await importPage.choose(
    'items.csv',
    exported.replace('Fuse,,,10', 'Fuse,,,12').replace('Rope', 'Cord').replace('Blue', ''),
  );
  await expect(importPage.entries('Conflicts')).toHaveText([
    /Fuse: Quantity.*changed this after the export.*Stored6In the file12/,
    /Climbing rope: Name.*StoredClimbing ropeIn the fileCord/,
  ]);
  await expect(page.getByRole('button', { name: /^Import \d/ })).toBeHidden();
  await expect(page).toBeAccessible();

  await importPage.settle('Fuse: Quantity', 'Use the file');
  await expect(importPage.problem).toContainText('1 conflict to settle.');
  await importPage.button('Keep stored for the rest').click();
  await expect(importPage.entries('Changes')).toHaveText([
    /Fuse.*Stock in Lab6 → 12$/,
    /Climbing rope.*DescriptionBlue → empty$/,
  ]);
  await importPage.button('Import 2 items').click();

  await expect(importPage.entries('Past imports')).toHaveText([/items.csv0 new items, 2 updated/]);
  expect(await db.items()).toMatchObject([
    { name: 'Fuse', quantity: 12 },
    { name: 'Climbing rope', quantity: 45 },
  ]);
});

test('a long preview shows every change page by page, and names the columns that are left out', async ({
  page,
  shell,
  importPage,
}) => {
  const rows = Array.from({ length: 205 }, (_, index) => `Part ${index + 1},${index + 1},Shed,9.99`);
  await shell.open('/import');
  await importPage.choose('parts.csv', ['Name,Quantity,Location,Price', ...rows].join('\n'));
  await expect(importPage.section('Preview')).toContainText('Columns that are left out: Price');
  await expect(importPage.entries('Changes')).toHaveCount(100);

  await importPage.button('Next changes').click();
  await expect(importPage.entries('Changes').first()).toContainText('Part 101');
  await importPage.field('Page of the changes').selectOption('3');
  await expect(importPage.entries('Changes').last()).toHaveText(/Part 205.*Stock in Shed205$/);
  await expect(page).toBeAccessible();
});

test('a take after the preview stops the import, and shows in a new preview', async ({
  shell,
  importPage,
  api,
  db,
}) => {
  await api.apply({ type: 'item.create', itemId: 'fuse', item: { name: 'Fuse', quantity: 10 } });
  await shell.open('/import');
  await importPage.choose('count.csv', 'name,quantity\nFuse,12');
  await importPage.field('Overwrite quantities with those in the file').check();
  await expect(importPage.entries('Changes')).toHaveText([/10 → 12$/]);
  await api.apply({ type: 'stock.adjust', itemId: 'fuse', delta: -4 });

  await importPage.button('Import 1 item').click();
  await expect(importPage.section('Preview')).toContainText('nothing was imported');
  await expect(importPage.entries('Changes')).toHaveText([/6 → 12$/]);
  expect(await db.items()).toMatchObject([{ quantity: 6 }]);

  await importPage.button('Import 1 item').click();
  await expect(db).toHaveAuditEntry({ action: 'stock.count', item: { name: 'Fuse' }, before: 6, after: 12 });
});

test("an import is undone as a whole, but for a colleague's work, and the history shows both", async ({
  page,
  shell,
  importPage,
  api,
  db,
}) => {
  await api.apply({ type: 'item.create', itemId: 'fuse', item: { name: 'Fuse', quantity: 10 } });
  await shell.open('/import');
  await importPage.choose('spring.csv', 'name,quantity,description\nFuse,20,Slow\nRope,5,');
  await importPage.field('Overwrite quantities with those in the file').check();
  await expect(importPage.entries('Changes').first()).toContainText('10 → 20');
  await importPage.button('Import 2 items').click();
  await expect(importPage.entries('Past imports')).toHaveCount(1);
  await api.apply({ type: 'stock.adjust', itemId: 'fuse', delta: -4 });
  await api.apply({ type: 'item.update', itemId: 'fuse', fields: { description: 'Fast' } });

  await importPage.button('Undo the import: spring.csv').click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Undo the import' }).click();
  await expect(importPage.entries('Left as it is')).toHaveText([/^Fuse: The description stays/]);
  await expect(importPage.entries('Left as it is').getByRole('link')).toHaveAttribute('href', '/items/fuse');
  await expect(importPage.notices).toHaveText(['Undone: 1 item removed, 1 set back. The following was left as it is.']);
  await expect(importPage.entries('Past imports')).toHaveText([/Undone by/]);
  await expect(page).toBeAccessible();
  expect(await db.items()).toMatchObject([{ name: 'Fuse', quantity: 6 }]);

  await shell.open('/items');
  await expect(page.getByRole('list', { name: 'Items' }).getByRole('listitem')).toHaveText([/Fuse/]);
  await page.getByRole('link', { name: /Fuse/ }).click();
  await expect(importPage.entries('Changes')).toContainText([/Import undone/, /Counted.*Undone.*Imported from a file/]);
});

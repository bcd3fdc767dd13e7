import { expect, test } from '../fixtures/index.ts';

test('a file that leaves things open is imported once its questions are answered', async ({
  page,
  shell,
  importPage,
  api,
  db,
}) => {
  const oilFilter = { name: 'Filter', description: 'Oil filter', quantity: 3 };
  await api.apply({ type: 'item.create', itemId: 'oil', item: oilFilter });
  await shell.open('/import');
  await importPage.choose('kitchen.csv', 'Name,Description,Price,Amount\nFilter,Coffee filter,0.05,200\n');
  await expect(importPage.entries('Errors')).toHaveText([/^Row 1 "Amount" could be the quantity, or a sum of money/]);
  await expect(importPage.section('Columns').getByRole('paragraph')).toHaveText([
    'Filter',
    'Coffee filter',
    '0.05',
    'Check this: 200',
  ]);
  await expect(page).toBeAccessible();

  await importPage.button('Confirm the columns').click();
  await expect(importPage.entries('Errors')).toHaveText([/^Row 2 The stored item "Filter" may be another thing/]);

  await importPage.field('Rows with the same name').selectOption('Separate items');
  await importPage.button('Import 1 item').click();

  await expect(page.getByRole('link', { name: 'Show the items' })).toBeVisible();
  expect((await db.items()).map(({ quantity }) => quantity).sort()).toEqual([200, 3]);
});

import { expect, test, users } from '../fixtures/index.ts';
import { newItem, newPlace } from '../fixtures/test-data.ts';
import { holdNext } from '../utils/network.ts';

test('an empty store tells a member how to begin, a viewer is offered no change, and an admin more of the log', async ({
  shell,
  itemPage,
  page,
  context,
  api,
}) => {
  const main = page.getByRole('main');
  // The store is not called empty before the device knows that it is.
  const firstSync = await holdNext(page, 'GET', /\/api\/changes/);
  await page.goto('/');
  await expect(shell.placeholder).toRead('Copying the items to this device…');
  await context.setOffline(true);
  await (await firstSync.made)();
  await expect(shell.placeholder).toRead(
    'The items are not on this device yet They are loaded as soon as the server can be reached.',
  );
  await context.setOffline(false);
  await expect(shell.placeholder).toRead('No items yet Scan a barcode, take a photo, or type the first one in.');
  for (const [path, text] of Object.entries({
    '/items': 'No items yet Import a spreadsheet',
    '/places': 'No places yet',
    '/items?shelf=low': 'Nothing is below its minimum',
  })) {
    await shell.goTo(path);
    await expect(shell.placeholder).toRead(text);
  }
  await expect(shell.button('Export shopping list')).toBeHidden();

  await api.must('PATCH', `/api/admin/users/${users.member.id}`, { role: 'viewer' });
  await shell.tab('Home').click();
  await expect(main).toRead(
    'Dashboard Signed in as Test Member (viewer) Scan a code No items yet They show here once a member adds them.',
  );
  await shell.tab('Items').click();
  await expect(main).toRead('Items Search All Low stock Archived Places Labels Audit log No items yet');

  await api.apply(
    newPlace('van', 'Van'),
    ...['Rope', 'Tent'].map((name) => newItem(name, { name, locationId: 'van' })),
    { type: 'stock.adjust', itemId: 'Rope', delta: 2 },
    { type: 'item.archive', itemId: 'Rope', archived: true },
  );
  await shell.tab('Home').click();
  await expect(shell.section('Running low')).toRead('Running low Nothing is below its minimum');
  await shell.link('1 Places').click();
  await expect(main).toRead('Places Rooms, shelves and boxes Van');
  await shell.link('Van').click();
  await expect(shell.section('Contents')).toRead('Contents Item labels Tent 0');
  await shell.goTo('/items/Rope');
  await expect(shell.section('Stock')).toRead('This item is archived. 2 in stock Archived');
  await expect(itemPage.history).toHaveCount(3);
  await expect(main.getByRole('button').or(shell.link('Edit'))).toHaveCount(0);
  await shell.tab('Scan').click();
  await expect(main).toRead('Scan Use camera Use photo Barcode, part number or serial');

  await api.must('PATCH', `/api/admin/users/${users.member.id}`, { role: 'admin' });
  await shell.goTo('/audit');
  await expect(shell.options('Kind')).toContainText([
    'Places',
    'Sign-ins',
    'Users',
    'Settings',
    'Categories',
    'Database',
  ]);
});

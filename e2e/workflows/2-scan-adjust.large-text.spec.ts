import { expect, items, places, test, users } from '../fixtures/index.ts';
import { newPlace } from '../fixtures/test-data.ts';
import { expectToFit, useLargeText } from '../utils/overflow.ts';

/* Every screen is opened on a small phone whose text is set to 200%. */

const { gloves, patchCable, diode } = items;
const LONG_WORD = 'Donaudampfschifffahrtsgesellschaftskapitänsmütze';

test.use({ signedInAs: users.admin, viewport: { width: 320, height: 640 } });

test.beforeEach(async ({ page, api }) => {
  await useLargeText(page);
  await api.apply(
    { type: 'item.update', itemId: gloves.id, fields: { name: LONG_WORD, unit: 'kilograms', minimum: 9_999_999 } },
    { type: 'stock.adjust', itemId: gloves.id, delta: 1_234_567.125, locationId: places.box.id, note: LONG_WORD },
    { type: 'item.archive', itemId: diode.id, archived: true },
    newPlace('long', LONG_WORD, places.box.id),
  );
});

test('with large text, the screens and dialogs for stock fit the phone', async ({
  shell,
  scanPage,
  placePage,
  syncPage,
  wedge,
  page,
  context,
  db,
}) => {
  await shell.open();
  for (const [path, text] of [
    ['/', 'Archived: '],
    ['/items?shelf=low', 'short of'],
    [`/items/${gloves.id}`, 'Created'],
    ['/new-item?code=UNKNOWN-1', 'Is it an item that you have?'],
    ['/places', places.box.name],
    [`/places/${places.box.id}`, LONG_WORD],
    ['/labels', 'USB cable'],
    ['/audit', 'Created: '],
    ['/account', 'Change password'],
    [`/items/${gloves.id}/edit`, 'Merge a duplicate'],
  ] as const) {
    await shell.goTo(path);
    await expectToFit(page, text);
  }
  await shell.button('Archive').click();
  await expectToFit(page, 'It still has');
  await shell.button('Cancel').click();
  await shell.fill({ 'The item to keep': 'patch' });
  await page.getByRole('button', { name: patchCable.name }).click();
  await expectToFit(page, 'Goes away');
  await shell.button('Cancel').click();

  await shell.goTo('/places/long');
  await placePage.chooseMergeInto('Shelf A / Box 7');
  await expectToFit(page, `and Shelf A / Box 7 / ${LONG_WORD} goes`);
  await shell.button('Cancel').click();
  await shell.button('Remove…').click();
  await expectToFit(page, 'Its label will say');
  await shell.button('Cancel').click();

  await shell.tab('Scan').click();
  await wedge.scan(diode.barcode);
  await page.getByText('Note, recipient, serial').click();
  await expectToFit(page, 'This item is archived');
  await context.setOffline(true);
  await scanPage.choose('Batch');
  await wedge.scan(['UNKNOWN-1', gloves.barcode, diode.barcode]);
  await expectToFit(page, 'Confirm 2 lines');
  await scanPage.confirmLines();
  await syncPage.open();
  await expectToFit(page, 'Pending');
  await context.setOffline(false);
  await expect(db).toHaveStock(diode, 81);
});

test('with large text, the screens for admins, imports, photos and signing in fit the phone', async ({
  shell,
  importPage,
  page,
  backups,
}) => {
  await backups.take();
  await shell.open('/admin');
  for (const [path, text] of [
    ['/admin', 'How items are grouped'],
    ['/admin/ai', 'Save'],
    ['/admin/ldap', 'Save'],
    ['/admin/categories', 'Add'],
    ['/admin/identity', users.viewer.name],
  ] as const) {
    await shell.goTo(path);
    await expectToFit(page, text);
  }
  await shell.button('Add user').click();
  await expectToFit(page, 'Cancel');
  await shell.button('Cancel').click();
  await shell.goTo('/admin/database');
  await expectToFit(page, 'Manual');
  await page.getByRole('button', { name: /^Restore the backup/ }).click();
  await expectToFit(page, 'Cancel');
  await shell.button('Cancel').click();

  await shell.goTo('/import');
  await importPage.choose(
    'stock.csv',
    `Name,Part number,Quantity\n${LONG_WORD} 2,${patchCable.partNumber},3\nNut,N-1,4\n`,
  );
  await expectToFit(page, `${LONG_WORD} 2`);
  await shell.goTo('/onboard');
  await expectToFit(page, 'Choose files');
  await shell.signOut();
  await expectToFit(page, 'Password');
});

import { randomUUID } from 'node:crypto';
import { expect, items, test, users } from '../fixtures/index.ts';
import { creationOf, placeCreations } from '../fixtures/test-data.ts';
import { writeToOutbox } from '../utils/device-storage.ts';

/* Changes count in the order in which they happened on the shelf. */

const { patchCable } = items;
const itemId = patchCable.id;
const van = { type: 'location.create', locationId: 'van', location: { name: 'Van' } } as const;

test.beforeEach(({ api }) => api.apply(...placeCreations, van, creationOf(patchCable)));

test('a take that a later count includes moves no stock, though the clock is a year off', async ({
  shell,
  itemPage,
  page,
  context,
  openDevice,
  db,
}) => {
  await page.clock.setSystemTime(Date.now() + 365 * 86_400_000);
  const colleague = await openDevice(users.colleague);
  await Promise.all([shell, colleague.shell].map((frame) => frame.open(`/items/${itemId}`)));
  await context.setOffline(true);
  await itemPage.adjustBy(-3);
  await expect(itemPage.quantity).toHaveText('9');
  await colleague.itemPage.countAs(9);
  await expect(db).toHaveStock(patchCable, 9);
  await context.setOffline(false);

  await expect(itemPage.history.first()).toContainText(
    /Taken 3.*No stock moved: a later count by Test Colleague already includes this/,
  );
  await expect(shell.syncBadge).toHaveText('Up to date');
  await expect(itemPage.quantity).toHaveText('9');
  await expect(db).toHaveStock(patchCable, 9);
});

test("a colleague's later take stays on top of an offline count", async ({ shell, itemPage, context, api, db }) => {
  await shell.open(`/items/${itemId}`);
  await context.setOffline(true);
  await itemPage.countAs(10);
  await expect(itemPage.quantity).toHaveText('10');
  await api.as(users.colleague).apply({ type: 'stock.adjust', itemId, delta: -3 });
  await context.setOffline(false);

  await expect(itemPage.history.first()).toContainText(/Counted 10.*Later changes of −3 stay on top/);
  await expect(itemPage.quantity).toHaveText('7');
  await expect(db).toHaveStock(patchCable, 7);
});

test('a later count includes an offline delivery and replaces an older count, but only in its own place', async ({
  shell,
  openDevice,
  itemPage,
  page,
  context,
  api,
}) => {
  await api.apply({ type: 'stock.adjust', itemId, delta: 5, locationId: 'van' });
  await shell.open(`/items/${itemId}`);
  await context.setOffline(true);
  await itemPage.adjustBy(-2);
  await expect(itemPage.quantity).toHaveText('15');
  await itemPage.field('Place').selectOption('van');
  await itemPage.countAs(4);
  await expect(itemPage.quantity).toHaveText('14');
  await itemPage.adjustBy(6);
  await expect(itemPage.quantity).toHaveText('20');
  const colleague = await openDevice(users.colleague);
  await colleague.shell.open(`/items/${itemId}`);
  await colleague.itemPage.field('Place').selectOption('van');
  await colleague.itemPage.countAs(9);
  await expect(colleague.shell.toast).toHaveText('Counted 9 · Patch cable');
  await context.setOffline(false);

  await expect(page.getByRole('list', { name: 'Places' }).getByRole('listitem')).toHaveText(['Shelf A10', 'Van9']);
  await expect(shell.syncBadge).toHaveText('Up to date');
  await expect(itemPage.history).toContainText([/Added 6.*already includes this/, /Counted 4.*counted again later/]);
});

test('a take during a count is a conflict, and "Count again" opens on the counted place', async ({
  shell,
  itemPage,
  syncPage,
  page,
  context,
  api,
  db,
}) => {
  await api.apply({ type: 'stock.adjust', itemId, delta: 5, locationId: 'van' });
  await shell.open(`/items/${itemId}`);
  await itemPage.choose('Count');
  const place = page.getByRole('combobox', { name: 'Place' });
  await place.selectOption('van');
  await shell.goOfflineAfterContact();
  await api.as(users.colleague).apply({ type: 'stock.adjust', itemId, delta: -5, locationId: 'van' });
  await itemPage.confirm(8);
  await expect(itemPage.quantity).toHaveText('20');
  await itemPage.choose('Take');
  await place.selectOption('van');
  await itemPage.confirm(2);
  await expect(itemPage.quantity).toHaveText('18');
  await context.setOffline(false);

  await syncPage.open();
  await expect(syncPage.failed).toContainText([
    /Count 8 · Van.*before or after Test Colleague took 5.*0 of them in Van/,
  ]);
  await expect(syncPage.pending).toContainText(['Take 2 · Van · waits for a failed count']);
  await expect(page).toBeAccessible();
  await syncPage.button('Count again').click();
  await expect(place).toHaveValue('van');
  await expect(shell.syncBadge).toHaveText('1 to settle');

  await itemPage.confirm(1);
  await expect(shell.syncBadge).toHaveText('Up to date');
  await expect(page.getByRole('list', { name: 'Places' }).getByRole('listitem')).toHaveText([/12$/, 'Van1']);
  await expect(db).toHaveStock(patchCable, 13);
});

test('a take that the last release queued before a count is settled with one answer', async ({
  shell,
  syncPage,
  page,
  context,
  api,
  db,
}) => {
  await shell.open('/');
  await context.setOffline(true);
  const at = new Date(Date.now() - 3_600_000).toISOString();
  const operation = { id: randomUUID(), at, type: 'stock.adjust', itemId, delta: -3 };
  await writeToOutbox(page, [{ version: 1, userId: users.member.id, subject: patchCable.name, operation }]);
  await api.as(users.colleague).apply({ type: 'stock.count', itemId, quantity: 9 });
  await context.setOffline(false);

  await syncPage.open();
  await syncPage.button('Before Test Colleague counted 9').click();

  await expect(shell.syncBadge).toHaveText('Up to date');
  await expect(db).toHaveAuditEntry({ action: 'stock.adjust', before: 9, after: 9 });
});

test('two creations of one barcode in different units are not added up', async ({
  shell,
  itemForm,
  itemPage,
  syncPage,
  page,
  context,
  api,
  db,
}) => {
  await shell.open('/');
  await context.setOffline(true);
  await shell.tab('Items').click();
  await page.getByRole('link', { name: 'New item' }).click();
  await itemForm.save({ Name: 'Solder', Barcode: 'SOLDER-1', Quantity: 500, Unit: 'g' });
  await expect(itemPage.quantity).toHaveText('500');
  const item = { name: 'Solder wire', barcodes: ['SOLDER-1'], quantity: 2, unit: 'rolls' };
  await api.as(users.colleague).apply({ type: 'item.create', itemId: 'wire', item });
  await context.setOffline(false);

  await syncPage.open();
  await expect(syncPage.failed).toContainText(['Solder wire, which is counted in rolls. This one is counted in g.']);
  await syncPage.button('Keep as a separate item').click();

  await expect(shell.syncBadge).toHaveText('Up to date');
  expect((await db.items()).slice(1)).toMatchObject([
    { name: 'Solder wire', quantity: 2 },
    { name: 'Solder', quantity: 500, barcodes: null },
  ]);
});

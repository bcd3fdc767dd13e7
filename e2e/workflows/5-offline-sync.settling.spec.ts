import { randomUUID } from 'node:crypto';
import { expect, items, test, users } from '../fixtures/index.ts';
import { creationOf, placeCreations } from '../fixtures/test-data.ts';
import { writeToOutbox } from '../utils/device-storage.ts';
import { recordRequests } from '../utils/network.ts';

/* The ways to settle a change that the server has refused. */

const { patchCable, usbCable } = items;
const van = { type: 'location.create', locationId: 'van', location: { name: 'Van' } } as const;

test.beforeEach(({ api }) => api.apply(...placeCreations, van, creationOf(patchCable), creationOf(usbCable)));

test('refusals stay until they are dismissed, and a retry takes along what waited for it', async ({
  shell,
  itemForm,
  itemPage,
  placePage,
  syncPage,
  context,
  api,
  db,
}) => {
  const colleague = api.as(users.colleague);
  const taken = 'There is a Truck there already. Choose another name, or merge the two.';
  await shell.open('/places/van');
  await context.setOffline(true);
  await placePage.fill({ Name: 'Truck' });
  await placePage.button('Save changes').click();
  await expect(placePage.heading).toHaveText('Truck');
  await itemForm.create({ name: 'Rope', barcode: 'ROPE-1', quantity: 2 });
  await itemPage.adjustBy(1);
  await expect(itemPage.quantity).toHaveText('3');
  await colleague.apply(
    { type: 'location.create', locationId: 'truck', location: { name: 'Truck' } },
    { type: 'item.create', itemId: 'line', item: { name: 'Line', unit: 'm', barcodes: ['ROPE-1'] } },
  );
  await context.setOffline(false);

  await expect(shell.errorToast).toHaveText(`Not saved: 2 changes. ${taken} Settle it`);
  await shell.tab('Items').click();
  await expect(itemPage.listed).toHaveText([/^Line/, /^Patch cable/, /^USB cable/]);
  await shell.button('Dismiss').click();
  await expect(shell.errorToast).toBeHidden();
  await expect(shell.syncBadge).toHaveText('2 to settle');

  await syncPage.open();
  await expect(shell.content.getByRole('heading')).toHaveText(['Sync', 'Failed', 'Pending']);
  await expect(syncPage.failed.locator('p, button')).toHaveText([
    ...['Edit place', taken, 'Retry', 'Discard'],
    'New item, 2 in stock',
    'The barcode ROPE-1 belongs to Line, which is counted in m. This one is counted in pieces.',
    'A separate item is saved with its stock, but without the barcode.',
    ...['Keep as a separate item', 'Retry', 'Discard'],
  ]);
  await expect(syncPage.changesIn('Pending')).toHaveText(['RopeAdd 1 · waits for a failed change']);

  await colleague.apply(
    { type: 'location.update', locationId: 'truck', fields: { name: 'Lorry' } },
    { type: 'barcode.remove', itemId: 'line', barcode: 'ROPE-1' },
  );
  await syncPage.settle('Edit place', 'Retry');
  await expect(shell.syncBadge).toHaveText('1 to settle');
  await syncPage.settle('New item', 'Retry');
  await expect(shell.syncBadge).toHaveText('Up to date');
  expect(await db.rows("SELECT name FROM locations WHERE id = 'van'")).toEqual([{ name: 'Truck' }]);
  expect((await db.items()).at(-1)).toMatchObject({ name: 'Rope', barcodes: 'ROPE-1', quantity: 3 });
});

test('discarding a count sends the take that waited for it, and "After" puts a take on top of a count', async ({
  shell,
  itemPage,
  syncPage,
  page,
  context,
  api,
  db,
}) => {
  const [rags, colleague] = [{ name: 'Rags', quantity: 10, unit: 'kg' }, api.as(users.colleague)];
  await api.apply(
    { type: 'item.create', itemId: 'rags', item: rags },
    { type: 'stock.adjust', itemId: 'rags', delta: 5, locationId: 'van' },
  );
  await shell.open('/items/rags');
  await itemPage.choose('Count');
  await itemPage.field('Place').selectOption('No place');
  await shell.goOfflineAfterContact();
  await colleague.apply({ type: 'stock.adjust', itemId: 'rags', delta: -1, locationId: null });
  await itemPage.confirm(8);
  await expect(itemPage.quantity).toHaveText('13');
  await itemPage.adjustBy(-2);
  await expect(itemPage.quantity).toHaveText('11');
  // The last release did not note when a change was made, so the server has to ask.
  const at = new Date(Date.now() - 3_600_000).toISOString();
  const operation = { id: randomUUID(), at, type: 'stock.adjust', itemId: patchCable.id, delta: -3 };
  await writeToOutbox(page, [{ version: 1, userId: users.member.id, subject: patchCable.name, operation }]);
  await colleague.apply({ type: 'stock.count', itemId: patchCable.id, quantity: 9 });
  await context.setOffline(false);

  await shell.errorToast.getByRole('link', { name: 'Settle it' }).click();
  await expect(syncPage.failed.locator('p, button')).toHaveText([
    ...['Count 8', /before or after Test Colleague took 1/],
    ...['Rags now has 14 kg in stock, 9 of them in no place.', 'Count again if you are not sure.'],
    ...['Count again', 'Before Test Colleague took 1', 'After Test Colleague took 1', 'Discard'],
    ...['Take 3', /before or after Test Colleague counted 9/],
    ...['Patch cable now has 9 in stock.', 'If you are not sure, discard this and check the shelf.'],
    ...['Before Test Colleague counted 9', 'After Test Colleague counted 9', 'Discard'],
  ]);
  await expect(shell.errorToast).toBeHidden();
  await expect(syncPage.changesIn('Pending')).toHaveText(['RagsTake 2 · waits for a failed count']);

  await syncPage.settle('Count 8', 'Count again');
  await expect(page).toHaveURL('/items/rags?count&place=');
  await expect(itemPage.quantity).toHaveText('14');
  await syncPage.open();
  await syncPage.settle('Count 8', 'Discard');
  await expect(db).toHaveStock(rags, 12);
  await expect(shell.syncBadge).toHaveText('1 to settle');
  await syncPage.settle('Take 3', 'After Test Colleague counted 9');
  await expect(shell.syncBadge).toHaveText('Up to date');
  await expect(db).toHaveStock(patchCable, 6);
});

test('what a demoted member has queued fails, and is sent as the same change after a promotion', async ({
  shell,
  itemPage,
  syncPage,
  page,
  context,
  api,
  db,
}) => {
  const setRole = (role: string) => api.must('PATCH', `/api/admin/users/${users.member.id}`, { role });
  const overdraw = 'Cannot take 10: only 4 in stock.';
  await shell.open(`/items/${patchCable.id}`);
  await context.setOffline(true);
  await api.apply({ type: 'stock.adjust', itemId: patchCable.id, delta: -8 });
  await itemPage.adjustBy(-10);
  await expect(itemPage.quantity).toHaveText('2');
  await context.setOffline(false);
  await expect(shell.errorToast).toHaveText(`Not saved: Take 10 · Patch cable. ${overdraw} Settle it`);
  await expect(itemPage.quantity).toHaveText('4');

  await context.setOffline(true);
  await shell.goTo(`/items/${usbCable.id}`);
  await expect(itemPage.heading).toHaveText(usbCable.name);
  await itemPage.adjustBy(1);
  await expect(shell.syncBadge).toHaveText('Offline · 1 waiting');
  await setRole('viewer');
  // The device asks again about its take whenever the item has changed, which a viewer may not do.
  await api.apply({ type: 'stock.adjust', itemId: patchCable.id, delta: 1 });
  const batches = recordRequests(page, 'POST', '/api/sync');
  await context.setOffline(false);
  await expect(shell.syncBadge).toHaveText('2 to settle');
  await expect(shell.toast).toContainText('Your role is now viewer.');
  await syncPage.open();
  await expect(syncPage.failed).toContainText([overdraw, 'This needs the member role. Ask an admin.']);

  await setRole('member');
  await syncPage.settle('Add 1', 'Retry');
  await expect(shell.syncBadge).toHaveText('1 to settle');
  await expect(shell.toast).toHaveText('Your role is now member.');
  const ids = batches.map((batch) => batch.postDataJSON().operations[0].id);
  expect(new Set(ids).size).toBe(1);
  expect((await db.items()).map(({ quantity }) => quantity)).toEqual([5, 31]);
});

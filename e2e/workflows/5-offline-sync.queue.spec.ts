import { expect, items, places, test, users } from '../fixtures/index.ts';
import { creationOf, placeCreations } from '../fixtures/test-data.ts';
import { countStored, limitStorage, queueAdjustments, writeToOutbox } from '../utils/device-storage.ts';
import { labelPhoto } from '../utils/images.ts';
import { interceptNext, SYNC_ROUTE } from '../utils/network.ts';

/* What the queue holds, how it is shown, and what stands in its way. */

const { patchCable, usbCable, gloves } = items;
const KEPT = 'Your changes are kept on this device.';

test.beforeEach(({ api }) => api.apply(...placeCreations, ...[patchCable, usbCable, gloves].map(creationOf)));

test('every kind of change is queued under its own name, counts on the dashboard, and arrives', async ({
  shell,
  itemPage,
  itemForm,
  placePage,
  syncPage,
  page,
  context,
  db,
}) => {
  const figures = page.getByRole('link', { name: /^\d+ (Items|Low stock|Places)$/ });
  await shell.open('/');
  await expect(figures).toHaveText(['3Items', '1Low stock', '2Places']);
  await context.setOffline(true);
  await expect(shell.syncBadge).toHaveAccessibleName('Sync: Offline');

  await test.step('items', async () => {
    await shell.goTo(`/items/${patchCable.id}/edit`);
    await shell.fill({ 'Another barcode': 'EXTRA-1' });
    await shell.button('Add barcode').click();
    await expect(shell.toast).toHaveText('Queued: Add barcode EXTRA-1 · Patch cable');
    await shell.button(`Remove ${patchCable.barcode}`).click();
    await shell.fill({ Name: 'Patch lead' });
    await shell.button('Save changes').click();
    await itemPage.choose('Move');
    await itemPage.field('To').selectOption('Shelf A / Box 7');
    await itemPage.confirm(2);
    await expect(shell.syncBadge).toHaveText('Offline · 4 waiting');

    await shell.goTo(`/items/${usbCable.id}/edit`);
    await shell.fill({ 'The item to keep': 'lead' });
    await page.getByRole('button', { name: 'Patch lead' }).click();
    await shell.button('Merge').click();
    await expect(itemPage.quantity).toHaveText('42');

    await shell.goTo(`/items/${gloves.id}/edit`);
    await shell.button('Archive').click();
    await shell.button('Archive anyway').click();
    await expect(itemPage.heading).toHaveText(gloves.name);
    await shell.tab('Home').click();
    await expect(figures).toHaveText(['1Items', '0Low stock', '2Places']);
    await shell.goTo(`/items/${gloves.id}`);
    await itemPage.adjustBy(1);
    await expect(shell.toast).toHaveText('Queued: 2 changes');
  });

  await test.step("a place that is only named in an item's form takes no move and has no label", async () => {
    await shell.goTo('/new-item');
    await itemForm.save({ Name: 'Tent', Quantity: 2, 'Usual place': 'Attic' });
    await itemPage.countAs(3);
    await expect(itemPage.quantity).toHaveText('3');
    await shell.goTo(`/items/${gloves.id}`);
    await expect(itemPage.heading).toHaveText(gloves.name);
    await itemPage.choose('Move');
    await expect(itemPage.field('To').getByRole('option')).toHaveText(['Choose a place', 'Shelf A / Box 7']);
    await shell.goTo('/places');
    await placePage.listed.filter({ hasText: 'Attic' }).click();
    await expect(placePage.contents).toHaveText([/^Tent/]);
    await expect(page.getByRole('link', { name: 'Print its label' })).toBeHidden();
  });

  await test.step('places', async () => {
    await shell.goTo('/places');
    await placePage.add('Bin', 'Nothing');
    await placePage.listed.filter({ hasText: 'Bin' }).click();
    await expect(placePage.heading).toHaveText('Bin');
    await placePage.fill({ Name: 'Crate' });
    await placePage.button('Save changes').click();
    await expect(placePage.heading).toHaveText('Crate');
    await shell.goTo(`/places/${places.box.id}`);
    await expect(placePage.heading).toHaveText(places.box.name);
    await placePage.chooseMergeInto('Crate');
    await placePage.button('Merge').click();
    await expect(placePage.heading).toHaveText('Crate');
    await placePage.button('Remove…').click();
    await placePage.button('Remove').click();
    await expect(placePage.heading).toHaveText('Places');
  });

  await shell.openAccount();
  await expect(page.getByRole('status')).toHaveText(
    'This device keeps your 14 unsent changes until you sign in again.',
  );
  await syncPage.open();
  await expect(page.getByRole('status')).toHaveText(
    'You are offline. Changes are kept on this device, and sent when the connection returns.',
  );
  await expect(shell.content.getByRole('heading')).toHaveText(['Sync', 'Pending']);
  await expect(syncPage.changesIn('Pending')).toHaveText([
    'Patch cableAdd barcode EXTRA-1',
    `Patch cableRemove barcode ${patchCable.barcode}`,
    'Patch leadEdit details',
    'Patch leadMove 2 · Shelf A',
    'Patch leadMerge with another item',
    'Nitrile glovesArchive',
    'Nitrile glovesAdd 1 · Shelf A',
    'Nitrile glovesBring back',
    'TentNew item, 2 in stock',
    'TentCount 3',
    'BinNew place',
    'CrateEdit place',
    'Box 7Merge with another place',
    'CrateRemove place',
  ]);
  await expect(syncPage.pending.getByRole('link')).toHaveCount(10);
  await expect(syncPage.pending.first().getByRole('link')).toHaveAttribute('href', `/items/${patchCable.id}`);

  await context.setOffline(false);
  await expect(shell.syncBadge).toHaveText('Up to date');
  await expect(shell.content).toHaveText('SyncSync nowNothing is waitingThe server has all your changes.');
  expect(await db.items()).toMatchObject([
    { name: 'Patch lead', quantity: 42, barcodes: expect.not.stringContaining(patchCable.barcode) },
    { name: gloves.name, quantity: 3 },
    { name: 'Tent', quantity: 3 },
  ]);
  await shell.goTo('/places');
  await expect(placePage.listed).toHaveText(['Attic', 'Shelf A']);
  await placePage.listed.first().click();
  await expect(page.getByRole('link', { name: 'Print its label' })).toBeVisible();
});

test.describe('for an admin', () => {
  test.use({ signedInAs: users.admin });

  test("long queues are cut short on the screen, and someone else's is only discarded after a question", async ({
    shell,
    itemPage,
    syncPage,
    page,
    context,
    db,
  }) => {
    const others = syncPage.section('Waiting for another person');
    const more = shell.content.getByText(/^And /);
    async function queueAndLook(own: number, foreign: number): Promise<void> {
      await queueAdjustments(page, users.admin.id, Array(own - 1).fill(patchCable));
      await queueAdjustments(page, users.member.id, Array(foreign).fill(usbCable));
      // The last is made on the screen, which has the app read its queue again.
      await shell.goTo(`/items/${patchCable.id}`);
      await itemPage.adjustBy(1);
      await syncPage.open();
    }
    await shell.open('/');
    await context.setOffline(true);
    await expect(shell.syncBadge).toHaveText('Offline');

    await queueAndLook(200, 50);
    await expect(syncPage.pending).toHaveCount(200);
    await expect(others.getByRole('listitem')).toHaveCount(50);
    await expect(more).toHaveCount(0);
    await writeToOutbox(page, [null, 'x'.repeat(2000)]);
    await queueAndLook(1, 2);
    await expect(more).toHaveText(['And 1 more change.', 'And 2 more changes.']);
    await expect(syncPage.pending).toHaveCount(200);
    await expect(others.getByRole('listitem')).toHaveCount(50);
    await expect(syncPage.section('Set aside')).toHaveText(
      'Set asideThese entries are damaged and cannot be sent. Make the change again, then discard them.' +
        `nullDiscard"${'x'.repeat(999)}Discard`,
    );

    await context.setOffline(false);
    await expect(shell.syncBadge).toHaveText('2 to settle');
    for (const left of [1, 0]) {
      await syncPage.button('Discard').first().click();
      await expect(syncPage.setAside).toHaveCount(left);
    }
    await expect(shell.content).toContainText('Nothing of yours is waiting');
    await expect(shell.othersBadge).toHaveAccessibleName('Waiting on this device: 52 changes of another person');
    await expect(others).toContainText(
      'This device holds 52 changes of another person, to be sent when they sign in here. If they no longer can, an admin can take over.',
    );

    await syncPage.button('Take over').click();
    await expect(page.getByRole('dialog')).toHaveText(
      'Take over 52 changes of another person?The history will name you. Each change keeps the time at which it was made.Send as mineCancel',
    );
    await syncPage.button('Cancel').click();
    await syncPage.button('Discard all').click();
    await expect(page.getByRole('alertdialog')).toHaveText(
      'Discard 52 changes of another person?Nothing of this will reach the server, and you cannot undo that.DiscardCancel',
    );
    await syncPage.button('Cancel').click();
    await expect(page.getByRole('alertdialog')).toBeHidden();
    expect((await countStored(page)).outbox).toBe(52);
    expect((await db.items()).map(({ quantity }) => quantity)).toEqual([12 + 201, 30, 2]);
  });
});

test("on plain HTTP, a reply that is not the server's loses no change", async ({
  shell,
  itemPage,
  syncPage,
  page,
  plainHttpUrl,
  db,
}) => {
  await shell.open(`${plainHttpUrl}/items/${patchCable.id}`);
  const first = await interceptNext(page, 'POST', SYNC_ROUTE);
  await itemPage.adjustBy(5);
  const request = await first();
  await expect(shell.syncBadge).toHaveText('Sending 1');
  await page.route(SYNC_ROUTE, (route) => route.fulfill({ json: { results: [] } }));
  await request.fulfill({ json: { results: [] } });
  await expect(shell.syncBadge).toHaveText('Not syncing');
  await expect(shell.toast).toHaveText('Queued: Add 5 · Patch cable');
  await syncPage.open();
  await expect(syncPage.problem).toHaveText(`The server's answer is incomplete. ${KEPT}`);
  await expect(shell.content.getByRole('button')).toHaveText(['Sync now']);

  await page.route(SYNC_ROUTE, (route) => route.fulfill({ status: 502, json: { message: 'Bad gateway' } }));
  await syncPage.button('Sync now').click();
  await expect(shell.syncBadge).toHaveText('Offline · 1 waiting');
  await expect(syncPage.problem).toBeHidden();

  await page.unrouteAll();
  await syncPage.button('Sync now').click();
  await expect(shell.syncBadge).toHaveText('Up to date');
  await expect(db).toHaveStock(patchCable, 17);
});

test('a full device refuses a photo, and keeps a change until it can store the answer', async ({
  shell,
  itemPage,
  onboardPage,
  syncPage,
  page,
  stack,
  db,
}) => {
  const storage = await limitStorage(page, stack.url('frontend'));
  await shell.open(`/items/${patchCable.id}`);
  const first = await interceptNext(page, 'POST', SYNC_ROUTE);
  await itemPage.adjustBy(5);
  const request = await first();
  await storage.useUp();
  await page.route(SYNC_ROUTE, (route) => route.abort());
  await request.abort();
  await expect(shell.syncBadge).toHaveText('Offline · 1 waiting');

  await shell.tab('Photo').click();
  await onboardPage.startPhoto(await labelPhoto('Relay'));
  await expect(onboardPage.problem).toHaveText('photo.jpg was not added: this device has no storage left.');
  await expect(onboardPage.tray).toHaveCount(0);

  await page.unrouteAll();
  await syncPage.syncNow();
  await expect(syncPage.problem).toHaveText(`This device has no storage left. Free some space. ${KEPT}`);
  await expect(syncPage.pending).toHaveCount(1);

  await storage.lift();
  await syncPage.button('Sync now').click();
  await expect(shell.syncBadge).toHaveText('Up to date');
  expect(await db.audit()).toMatchObject([{ before: 12, after: 17 }]);
});

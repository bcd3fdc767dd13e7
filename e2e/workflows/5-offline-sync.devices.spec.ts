import { expect, items, test, users } from '../fixtures/index.ts';
import { type Device, screensOf } from '../fixtures/screens.ts';
import { creationOf, placeCreations } from '../fixtures/test-data.ts';
import { countStored, holdOutbox, queueAdjustments } from '../utils/device-storage.ts';
import { labelPhoto } from '../utils/images.ts';
import { recordBatches } from '../utils/network.ts';

/* What happens to a queue in the life of a device. */

const { patchCable, usbCable } = items;

test.beforeEach(({ api }) => api.apply(...placeCreations, creationOf(patchCable)));

async function addFiveOffline(
  { shell, scanPage }: Pick<Device, 'shell' | 'scanPage'>,
  context: Device['context'],
  url = '/scan',
) {
  await shell.open(url);
  await context.setOffline(true);
  await scanPage.type(patchCable.barcode);
  await scanPage.adjustBy(5);
  await expect(shell.syncBadge).toHaveText('Offline · 1 waiting');
}

test('a queue outlasts an expired sign-in, and is sent after signing in', async ({
  screens,
  loginPage,
  context,
  api,
  db,
}) => {
  await addFiveOffline(screens, context);
  await api.must('DELETE', `/api/admin/users/${users.member.id}/sessions`);
  await context.setOffline(false);

  await expect(loginPage.heading).toHaveText('Sign in');
  await expect(db).toHaveStock(patchCable, 12);
  await loginPage.signIn(users.member);
  await expect(db).toHaveAuditEntry({ item: patchCable, by: users.member, after: 17 });
});

test("one person's queue is kept and shown, but not sent, while another is signed in", async ({
  screens,
  shell,
  loginPage,
  syncPage,
  page,
  context,
  db,
}) => {
  await addFiveOffline(screens, context);
  await shell.signOut();
  await expect(page.getByRole('status')).toContainText('Waiting on this device: 1 change of Test Member.');
  expect(await countStored(page)).toEqual({ catalogue: 0, outbox: 1 });
  await expect(page).toBeAccessible();
  await context.setOffline(false);
  await loginPage.signIn(users.colleague);

  await expect(shell.syncBadge).toHaveText('Up to date');
  await expect(shell.othersBadge).toHaveText('1');
  await shell.othersBadge.click();
  await expect(syncPage.section('Waiting for Test Member').getByRole('listitem')).toHaveText([/Patch cable.*Add 5/]);
  await expect(syncPage.button('Take over')).toBeHidden();
  await expect(db).toHaveStock(patchCable, 12);

  await shell.signOut();
  await loginPage.signIn(users.member);
  await expect(db).toHaveAuditEntry({ item: patchCable, by: users.member, after: 17 });
  await expect(shell.othersBadge).toBeHidden();
});

test("a removed person's phone drops the catalogue, and an admin settles what waits on it", async ({
  screens,
  shell,
  loginPage,
  syncPage,
  onboardPage,
  page,
  context,
  api,
  db,
}) => {
  await addFiveOffline(screens, context);
  await shell.tab('Photo').click();
  await onboardPage.startPhoto(await labelPhoto('Relay'));
  await expect(onboardPage.queuedNotice).toBeVisible();
  await queueAdjustments(page, users.colleague.id, [patchCable, patchCable]);
  await api.must('DELETE', `/api/admin/users/${users.member.id}`);
  await context.setOffline(false);

  await expect(loginPage.heading).toHaveText('Sign in');
  await expect.poll(() => countStored(page)).toEqual({ catalogue: 0, outbox: 3 });
  await expect(page.getByText('1 change and 1 photo of Test Member, 2 changes of another person')).toBeVisible();

  await loginPage.signIn(users.admin);
  await shell.othersBadge.click();
  await syncPage.section('Waiting for Test Member').getByRole('button', { name: 'Take over' }).click();
  await expect(page).toBeAccessible();
  await syncPage.button('Send as mine').click();
  await expect(db).toHaveAuditEntry({ item: patchCable, by: users.admin, before: 12, after: 17 });
  await expect.poll(() => db.rows('SELECT user_id AS id FROM extractions')).toEqual([{ id: users.admin.id }]);
  await expect(shell.othersBadge).toHaveText('2');
  await expect(page).toBeAccessible();

  await syncPage.button('Discard all').click();
  await syncPage.button('Discard').click();
  await expect(shell.othersBadge).toBeHidden();
  expect((await countStored(page)).outbox).toBe(0);
  await expect(db).toHaveStock(patchCable, 17);
});

test('two tabs agree, and send each operation once', async ({ screens, context, camera, db }) => {
  const batches = recordBatches(context);
  const other = screensOf(await context.newPage(), camera);
  await other.shell.open(`/items/${patchCable.id}`);
  await addFiveOffline(screens, context);
  await expect(other.itemPage.quantity).toHaveText('17');
  await other.itemPage.adjustBy(-1);
  await expect(screens.scanPage.quantity).toHaveText('16');

  await context.setOffline(false);
  for (const { shell, itemPage } of [screens, other]) {
    await expect(shell.syncBadge).toHaveText('Up to date');
    await expect(itemPage.quantity).toHaveText('16');
  }
  expect(batches.flatMap((batch) => batch.operations)).toMatchObject([{ delta: 5 }, { delta: -1 }]);
  await expect(db).toHaveStock(patchCable, 16);
});

test('two tabs share one batch, and a count notices a change in the other tab', async ({
  shell,
  scanPage,
  context,
  camera,
  db,
}) => {
  const other = screensOf(await context.newPage(), camera);
  await Promise.all([shell.open('/scan'), other.shell.open('/scan')]);
  await scanPage.type(patchCable.barcode);
  await scanPage.choose('Count');
  await other.scanPage.choose('Batch');
  await other.wedge.scan([patchCable.barcode, patchCable.barcode]);
  await expect(scanPage.field('Batch (1)')).toBeVisible();

  await other.scanPage.confirmLines();
  await expect(scanPage.field('Batch')).toBeVisible();
  await expect(scanPage.quantity).toHaveText('14');
  await scanPage.confirm(11);
  await expect(scanPage.amount).toHaveAccessibleDescription(/The stock has changed while you counted/);
  await expect(db).toHaveStock(patchCable, 14);
});

test('a batch that one tab is still saving cannot be confirmed in another', async ({
  page,
  screens,
  context,
  camera,
  db,
}) => {
  const other = screensOf(await context.newPage(), camera);
  await Promise.all([screens.shell.open('/scan'), other.shell.open('/scan')]);
  for (const { scanPage } of [screens, other]) await scanPage.choose('Batch');
  await other.wedge.scan([patchCable.barcode, patchCable.barcode]);
  await expect(screens.scanPage.batchLines).toHaveCount(1);

  const release = await holdOutbox(page);
  for (const { scanPage } of [screens, other]) await scanPage.button('Confirm 1 line · Add').click();
  await expect(other.shell.errorToast).toHaveText('Another tab is saving this batch.');
  await release();

  for (const { shell, scanPage } of [screens, other]) {
    await expect(scanPage.batchLines).toHaveCount(0);
    await expect(shell.syncBadge).toHaveText('Up to date');
  }
  await expect(db).toHaveStock(patchCable, 14);
});

test('two devices that create the same barcode end with one item and both quantities', async ({
  shell,
  itemForm,
  itemPage,
  context,
  api,
  db,
}) => {
  await shell.open('/');
  await context.setOffline(true);
  await itemForm.create({ name: 'Lead', barcode: usbCable.barcode, quantity: 4 });
  await itemPage.adjustBy(1);
  await api.as(users.colleague).apply(creationOf(usbCable));
  await context.setOffline(false);

  await expect(itemPage.heading).toHaveText(usbCable.name);
  await expect(itemPage.quantity).toHaveText('35');
  expect(await db.items()).toMatchObject([{ name: patchCable.name }, { name: usbCable.name, quantity: 35 }]);
});

test('on plain HTTP, with no randomUUID and no service worker, changes queue and sync', async ({
  screens,
  page,
  context,
  plainHttpUrl,
  db,
}) => {
  await addFiveOffline(screens, context, `${plainHttpUrl}/scan`);
  expect(await page.evaluate('[typeof crypto.randomUUID, typeof navigator.locks]')).toEqual(['undefined', 'undefined']);

  await context.setOffline(false);
  await expect(db).toHaveStock(patchCable, 17);
});

test('a clock that is a year off changes neither order nor results', async ({
  screens,
  scanPage,
  page,
  context,
  api,
  db,
}) => {
  const [start, year] = [await api.now(), 365 * 86_400_000];
  await page.clock.setSystemTime(Date.now() + year);
  await addFiveOffline(screens, context);
  await page.clock.setSystemTime(Date.now() - year);
  await scanPage.countAs(3);
  await context.setOffline(false);

  await expect(db).toHaveStock(patchCable, 3);
  const [entries, end] = [await db.audit(), await api.now()];
  expect(entries.map(({ after }) => after)).toEqual([17, 3]);
  expect(entries.filter(({ at }) => at < start || at > end)).toEqual([]);
});

test('after a restore of the server, the device reloads its items and keeps its queue', async ({
  screens,
  shell,
  itemPage,
  context,
  api,
  db,
}) => {
  const backup = await db.download();
  await api.apply(creationOf(usbCable), { type: 'stock.adjust', itemId: patchCable.id, delta: 100 });
  await addFiveOffline(screens, context);
  await shell.tab('Items').click();
  await expect(itemPage.listed).toHaveText([/Patch cable.*117/, /USB cable/]);

  await db.restore(backup);
  await context.setOffline(false);

  await expect(itemPage.listed).toHaveText([/Patch cable.*\D17/]);
  await expect(db).toHaveStock(patchCable, 17);
});

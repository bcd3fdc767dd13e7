import { expect, items, places, test, users } from '../fixtures/index.ts';
import { asPhoto, barcodeImage, blurred, labelPhoto } from '../utils/images.ts';
import { recordBatches, SYNC_ROUTE } from '../utils/network.ts';

test.beforeEach(({ shell }) => shell.open('/scan'));

test('a known barcode opens its item for adjustment', { tag: '@scan-01' }, async ({ scanPage, db }) => {
  await scanPage.scanWithCamera(items.usbCable.barcode);

  await expect(scanPage.itemName).toHaveText(items.usbCable.name);
  await expect(scanPage.quantity).toHaveText('30');
  await expect(scanPage.amount).toBeEditable();
  expect(await db.audit()).toEqual([]);
});

test('an adjustment changes the stock and is audited', { tag: '@scan-02' }, async ({ scanPage, itemPage, api, db }) => {
  const start = await api.now();
  await scanPage.scanWithCamera(items.patchCable.barcode);
  await scanPage.adjustBy(5);

  await expect(scanPage.quantity).toHaveText('17');
  await expect(db).toHaveStock(items.patchCable, 17);
  await expect(db).toHaveAuditEntry({ item: items.patchCable, by: users.member, before: 12, after: 17 });
  const end = await api.now();
  expect((await db.audit()).map(({ at }) => at >= start && at <= end)).toEqual([true]);

  await scanPage.itemName.getByRole('link').click();
  await expect(itemPage.history.first()).toHaveText(/Added.*Test Member.*\+5.*12 → 17/);
});

test('an unknown barcode opens the new-item form, and the next scan finds the item', { tag: '@scan-03' }, async ({
  scanPage,
  itemForm,
  shell,
  db,
}) => {
  const barcode = '4000000000990';
  await scanPage.scanWithCamera(barcode);

  await expect(itemForm.heading).toHaveText('New item');
  await expect(itemForm.field('Barcode')).toHaveValue(barcode);
  await itemForm.save({ Name: 'Crimping tool', Quantity: 3 });
  await expect(db).toHaveStock({ name: 'Crimping tool' }, 3);
  expect((await db.items()).at(-1)).toMatchObject({ barcodes: barcode });

  await shell.tab('Scan').click();
  await scanPage.scanWithCamera(barcode);
  await expect(scanPage.itemName).toHaveText('Crimping tool');
  await expect(scanPage.quantity).toHaveText('3');
});

test('six scans make a batch that adds up, can be corrected, and is confirmed once', { tag: '@scan-04' }, async ({
  scanPage,
  wedge,
  shell,
  context,
  db,
}) => {
  const { patchCable, usbCable, laptop, fuse } = items;
  const batches = recordBatches(context);
  await scanPage.choose('Batch');
  await wedge.scan([patchCable, usbCable, patchCable, laptop, patchCable, fuse].map((item) => item.barcode));

  await expect(scanPage.batchLines).toHaveText(
    [patchCable, usbCable, laptop, fuse].map((item) => new RegExp(item.name)),
  );
  await expect(scanPage.amountOf(patchCable)).toHaveValue('3');
  await scanPage.amountOf(usbCable).fill('10');
  await scanPage.button(`Remove ${laptop.name}`).click();
  expect(await db.audit()).toEqual([]);

  await scanPage.button('Confirm 3 lines · Add').dblclick();
  await expect(shell.toast).toHaveText('Saved 3 changes');
  await expect(db).toHaveStock(fuse, 41);
  expect((await db.audit()).map((entry) => [entry.itemName, entry.after])).toEqual([
    [patchCable.name, 15],
    [usbCable.name, 40],
    [fuse.name, 41],
  ]);
  await expect.poll(() => batches).toHaveLength(1);
});

test('a scan that is made offline is found, queued, and synced on reconnect', { tag: '@scan-05' }, async ({
  scanPage,
  wedge,
  shell,
  context,
  db,
}) => {
  await context.setOffline(true);
  await wedge.scan(items.laptop.barcode);
  await scanPage.adjustBy(-1);

  await expect(scanPage.quantity).toHaveText('3');
  await expect(shell.syncBadge).toHaveText('Offline · 1 waiting');
  await expect(db).toHaveStock(items.laptop, 4);

  await context.setOffline(false);
  await expect(db).toHaveStock(items.laptop, 3);
  await expect(shell.syncBadge).toHaveText('Up to date');
});

test.describe('installed', () => {
  test.use({ serviceWorkers: 'allow' });

  test('a label with no barcode is read as text, also offline', { tag: '@scan-06' }, async ({
    scanPage,
    shell,
    stack,
  }) => {
    await shell.untilInstalled();
    await stack.stop('frontend');
    // The part number is FU-5010: the label has O for 0 and I for 1.
    await scanPage.scanPhoto(await labelPhoto('Part FU-5OIO', 'Made in 2024'));

    await scanPage.offers.first().click();
    await expect(scanPage.itemName).toHaveText(items.fuse.name);
  });
});

test('a box label lists its items, and several are adjusted at once', { tag: '@scan-07' }, async ({
  scanPage,
  page,
  db,
}) => {
  const { resistor, capacitor, diode } = items;
  await scanPage.scanWithCamera(places.box.code, 'qrcode');
  await expect(scanPage.contents).toHaveText([/Capacitor.*250/, /Diode.*80/, /Resistor.*500/]);

  for (const { name } of [resistor, diode]) await page.getByRole('checkbox', { name }).check();
  await scanPage.amountOf(resistor).fill('20');
  await scanPage.confirmLines();

  await expect(scanPage.contents).toHaveText([/Capacitor.*250/, /Diode.*79/, /Resistor.*480/]);
  await expect(db).toHaveStock(resistor, 480);
  await expect(db).toHaveStock(diode, 79);
  await expect(db).toHaveStock(capacitor, 250);
});

test('scans that come faster than they are saved all count, once each and in order', { tag: '@scan-08' }, async ({
  scanPage,
  wedge,
  shell,
  stack,
  db,
}) => {
  const { patchCable, usbCable, fuse } = items;
  const scanned = [patchCable, patchCable, usbCable, fuse, patchCable, usbCable, usbCable, fuse];
  await scanPage.choose('Batch');
  await scanPage.field('Save each scan at once').check();
  await stack.pause('backend');

  await wedge.scan(scanned.map((item) => item.barcode));
  await expect(shell.syncBadge).toHaveText('Sending 8');
  await stack.resume('backend');

  await expect(shell.syncBadge).toHaveText('Up to date');
  const entries = await db.audit();
  expect(entries.map((entry) => entry.itemName)).toEqual(scanned.map((item) => item.name));
  expect(entries.map((entry) => entry.after)).toEqual([13, 14, 31, 41, 15, 32, 33, 42]);
});

test('a barcode that cannot be decoded is reported, and a retry or typing works', { tag: '@scan-09' }, async ({
  scanPage,
  page,
}) => {
  const sharp = await barcodeImage(items.patchCable.barcode);
  await scanPage.scanPhoto(asPhoto(await blurred(sharp)));
  await expect(scanPage.problem).toContainText('No barcode could be read');

  await scanPage.scanPhoto(asPhoto(sharp));
  await expect(scanPage.itemName).toHaveText(items.patchCable.name);
  await expect(page.getByRole('alert')).toBeHidden();
  await scanPage.type(items.usbCable.partNumber);
  await expect(scanPage.itemName).toHaveText(items.usbCable.name);
});

test('a save that times out after the server stored it is applied exactly once', { tag: '@scan-10' }, async ({
  scanPage,
  shell,
  page,
  db,
}) => {
  await page.clock.install();
  // The server gets the request, and its answer never arrives.
  await page.route(SYNC_ROUTE, (route) => route.fetch(), { times: 1 });
  await scanPage.type(items.patchCable.barcode);
  await scanPage.adjustBy(5);
  await expect(db).toHaveStock(items.patchCable, 17);
  await expect(shell.syncBadge).toHaveText('Sending 1');

  const repeated = page.waitForResponse(SYNC_ROUTE);
  await page.clock.fastForward(10_000);

  expect(await (await repeated).json()).toMatchObject({ results: [{ status: 'duplicate' }] });
  await expect(shell.syncBadge).toHaveText('Up to date');
  await expect(scanPage.quantity).toHaveText('17');
  expect(await db.audit()).toMatchObject([{ before: 12, after: 17 }]);
});

test('taking more than is in stock is refused at the field, and by the server', { tag: '@scan-11' }, async ({
  scanPage,
  shell,
  api,
  db,
}) => {
  await scanPage.type(items.laptop.barcode);
  await scanPage.adjustBy(-5);

  await expect(scanPage.amount).toHaveAccessibleDescription('Cannot take 5: only 4 in stock.');
  await expect(scanPage.quantity).toHaveText('4');
  await expect(shell.syncBadge).toHaveText('Up to date');
  expect(await api.as(users.member).sync({ type: 'stock.adjust', itemId: items.laptop.id, delta: -5 })).toMatchObject([
    { status: 'rejected' },
  ]);
  await expect(db).toHaveStock(items.laptop, 4);
  expect(await db.audit()).toEqual([]);
});

test('two people change one item: adjustments add up, and the later count wins', { tag: '@scan-12' }, async ({
  scanPage,
  shell,
  openDevice,
  db,
}) => {
  const { usbCable } = items;
  const colleague = await openDevice(users.colleague);
  await colleague.shell.open('/scan');
  const both = [scanPage, colleague.scanPage];
  for (const screen of both) await screen.type(usbCable.barcode);

  await Promise.all([scanPage.adjustBy(-2), colleague.scanPage.adjustBy(-3)]);
  await expect(db).toHaveStock(usbCable, 25);

  await Promise.all([shell, colleague.shell].map((frame) => frame.open('/scan')));
  for (const screen of both) {
    await screen.type(usbCable.barcode);
    await expect(screen.quantity).toHaveText('25');
    await screen.choose('Count');
  }
  // So that the colleague's screen cannot learn of the first count, which would make it ask again.
  await colleague.context.setOffline(true);
  await scanPage.confirm(20);
  await expect(db).toHaveStock(usbCable, 20);
  await colleague.scanPage.confirm(22);
  await colleague.context.setOffline(false);

  await expect(db).toHaveStock(usbCable, 22);
  expect((await db.audit()).slice(2)).toMatchObject([
    { userName: users.member.name, before: 25, after: 20 },
    { userName: users.colleague.name, before: 20, after: 22 },
  ]);
});

import { expect, items, places, test, users } from '../fixtures/index.ts';
import { newItem } from '../fixtures/test-data.ts';

/* A batch can wait for a long time between its scans and its confirmation. */

const { patchCable, usbCable, laptop } = items;

test('a count between the scan and the confirmation is a conflict, for the counted item only', async ({
  shell,
  scanPage,
  syncPage,
  api,
  db,
}) => {
  await shell.open('/scan');
  await scanPage.choose('Batch');
  await scanPage.choose('Take');
  await scanPage.type(patchCable.barcode);
  await expect(scanPage.batchLines).toHaveCount(1);
  await shell.open('/scan');
  await api.as(users.colleague).apply({ type: 'stock.count', itemId: patchCable.id, quantity: 11 });
  await scanPage.type(usbCable.barcode);
  await scanPage.button('Confirm 2 lines · Take').click();

  await expect(shell.errorToast).toContainText('before or after Test Colleague counted 11');
  await syncPage.open();
  await syncPage.button('Before Test Colleague counted 11').click();
  await expect(shell.syncBadge).toHaveText('Up to date');
  await expect(db).toHaveStock(patchCable, 11);
  await expect(db).toHaveStock(usbCable, 29);
});

test('an item that waits in the batch cannot be counted, and its new unit is pointed out', async ({
  shell,
  scanPage,
  itemPage,
  api,
  db,
}) => {
  await shell.open('/scan');
  await scanPage.choose('Batch');
  await scanPage.type(patchCable.barcode);
  await expect(scanPage.batchLines).toHaveCount(1);
  await shell.goTo(`/items/${patchCable.id}`);
  await itemPage.countAs(13);
  await expect(itemPage.amount).toHaveAccessibleDescription(/in a batch that is not confirmed/);

  await api.apply({ type: 'item.update', itemId: patchCable.id, fields: { unit: 'm' } });
  await shell.open('/scan');
  await expect(scanPage.batchLines).toContainText('12 m in stock');
  await scanPage.confirmLines();
  await expect(scanPage.amountOf(patchCable)).toHaveAccessibleDescription(/counted in m, not in pieces/);
  await scanPage.amountOf(patchCable).fill('2');
  await scanPage.confirmLines();
  await expect(db).toHaveStock(patchCable, 14);
});

test('unknown codes stay in the batch until each is added or removed', async ({
  shell,
  scanPage,
  itemForm,
  page,
  db,
}) => {
  const unknown = (code: string) => scanPage.problem.filter({ hasText: code });
  await shell.open('/scan');
  await scanPage.choose('Batch');
  for (const code of ['NEW-1', 'NEW-2', 'NEW-1']) await scanPage.type(code);
  await expect(scanPage.problem).toHaveText([/NEW-1/, /NEW-2/]);
  await page.reload();

  await unknown('NEW-1').getByRole('link', { name: 'Add it' }).click();
  await itemForm.save({ Name: 'Crimper' });
  await expect(scanPage.batchLines).toHaveCount(1);
  await scanPage.type(laptop.barcode);
  await expect(scanPage.batchLines).toHaveCount(2);
  await expect(scanPage.problem).toHaveText([/No item has the code NEW-2/]);

  await scanPage.button('Remove NEW-2').click();
  await expect(scanPage.problem).toBeHidden();
  await scanPage.confirmLines();
  await expect(db).toHaveStock({ name: 'Crimper' }, 1);
});

test('an error covers nothing of the page, on a phone or a desktop', async ({ shell, scanPage, page }) => {
  await shell.open('/scan');
  await scanPage.choose('Batch');
  await scanPage.type('NEW-1');
  await expect(shell.errorToast).toBeVisible();
  const edges = async () => {
    const boxes = await Promise.all([shell.errorToast, shell.heading].map((part) => part.boundingBox()));
    const [error, heading] = boxes as [NonNullable<(typeof boxes)[0]>, NonNullable<(typeof boxes)[0]>];
    return { above: heading.y - error.y - error.height, beside: heading.x - error.x - error.width };
  };

  await page.evaluate('scrollTo(0, 0)');
  expect((await edges()).above).toBeGreaterThan(0);
  await page.setViewportSize({ width: 1280, height: 720 });
  expect((await edges()).beside).toBeGreaterThan(0);
});

test('scans after an error are still announced, Enter confirms nothing, and a long name leaves no gap', async ({
  shell,
  scanPage,
  wedge,
  page,
  api,
  db,
}) => {
  const long = { name: 'Stainless steel countersunk screw with a hexagon socket, '.repeat(3).trim() };
  await api.apply({ type: 'item.update', itemId: laptop.id, fields: long });
  await shell.open('/scan');
  await scanPage.choose('Batch');
  await wedge.scan(['NEW-1', patchCable.barcode]);
  await expect(shell.toast).toContainText('1 in the batch · Patch cable');
  await wedge.scan(patchCable.barcode);
  await expect(shell.toast).toContainText('2 in the batch · Patch cable');
  await expect(shell.errorToast).toHaveText('The code NEW-1 is unknown, and did not count.');
  await expect(page).toBeAccessible();
  await shell.button('Dismiss').click();
  await expect(shell.errorToast).toBeHidden();

  await wedge.scan(laptop.barcode);
  await scanPage.amountOf(long).fill('5');
  await wedge.pressEnter();
  await page.getByText('Note, recipient').click();
  await scanPage.field('Note').fill('Delivery');
  await wedge.pressEnter();
  await wedge.scan(usbCable.barcode);
  await expect(scanPage.batchLines).toHaveCount(3);
  expect(await db.audit()).toEqual([]);
  const belowContent = 'document.documentElement.scrollHeight - document.body.offsetHeight';
  expect(await page.evaluate(belowContent)).toBeLessThanOrEqual(1);

  await scanPage.button('Confirm 3 lines · Add').focus();
  await wedge.pressEnter();
  await expect(db).toHaveAuditEntry({ item: long, after: 9, note: 'Delivery' });
  await scanPage.field('Save each scan at once').check();
  await scanPage.choose('Take');
  await wedge.scan([items.solder.barcode, usbCable.barcode]);
  await expect(shell.toast).toContainText('−1 USB cable');
  await expect(shell.errorToast).toContainText('Solder wire was not changed.');
  await expect(db).toHaveStock(usbCable, 30);
});

test('in a batch that takes, "Add it" makes an item or finds one by its part number', async ({
  shell,
  scanPage,
  itemForm,
  wedge,
  page,
  db,
}) => {
  const withSerial = '010400000000001321S77';
  await shell.open('/scan');
  await scanPage.choose('Batch');
  await expect(shell.placeholder).toRead(
    'Scan one thing after another Repeats add up. Nothing is saved until you confirm.',
  );
  await scanPage.choose('Take');
  await wedge.scan([withSerial, withSerial]);
  await expect(shell.errorToast).toHaveText('Patch cable with the serial S77 is in the batch already.');

  await wedge.scan('NEW-1');
  await shell.link('Add it').click();
  await expect(shell.notice).toRead(
    'No item has this code yet. Save one, and the next scan finds it. Its quantity is the stock before the batch, which then takes what you scanned.',
  );
  await itemForm.save({ Name: 'Crimper', Quantity: 5 });
  await expect(scanPage.amountOf({ name: 'Crimper' })).toHaveValue('1');
  await wedge.scan('NEW-2');
  await shell.link('Add it').click();
  await itemForm.save({ Name: 'Notebook', 'Part number': laptop.partNumber, Quantity: 2 });
  await shell.button('Put it in the batch').click();
  await expect(shell.toast).toHaveText('Saved Laptop');
  await expect(scanPage.batchLines).toRead(
    'Patch cable 12 in stock · serial S77 Amount of Patch cable',
    'Crimper 5 in stock Amount of Crimper',
    'Laptop 4 in stock Amount of Laptop',
  );

  await scanPage.type('NEW-2');
  await expect(scanPage.amountOf(laptop)).toHaveValue('3');
  await expect(page.getByRole('radio', { name: 'Batch (3)' })).toBeChecked();
  await shell.button('Confirm 3 lines · Take').click();
  await expect(scanPage.batchLines).toHaveCount(0);
  await expect(db).toHaveStock(laptop, 1);
  await expect(db).toHaveStock({ name: 'Crimper' }, 4);
  await expect(db).toHaveAuditEntry({ item: patchCable, after: 11, serial: 'S77' });

  // With no quantity, the item is made and the batch gets no line.
  await wedge.scan('NEW-3');
  await shell.link('Add it').click();
  await expect(shell.notice).toContainText('Its quantity goes into the batch, and is added when you confirm that.');
  await itemForm.save({ Name: 'Stripper', Quantity: 0 });
  await expect(shell.heading).toHaveText('Scan');
  await expect(scanPage.batchLines.or(scanPage.problem)).toHaveCount(0);
});

test('scans that are saved at once go where the stock lies, and a place or a serial is shown and not counted', async ({
  shell,
  scanPage,
  wedge,
  context,
  api,
  db,
}) => {
  const withSerial = '010400000000001321S77';
  await api.apply(...['rope', 'twine'].map((id) => newItem(id, { name: id, barcodes: [id] })), {
    type: 'stock.adjust',
    itemId: 'rope',
    delta: 1,
    locationId: places.box.id,
    serial: 'SN-1',
  });
  await shell.open('/scan');
  await scanPage.choose('Batch');
  await shell.field('Save each scan at once').check();
  await expect(shell.placeholder).toRead('Scan one thing after another Each scan changes the stock straight away.');
  await wedge.scan('sn-1');
  await expect(shell.section('Changes with sn-1').getByRole('strong')).toRead('Added: rope');
  await wedge.scan(places.box.code);
  await expect(scanPage.contents).toHaveCount(4);

  await wedge.scan(['rope', 'twine', withSerial]);
  await expect(shell.rows('Saved scans')).toRead('+1 Patch cable', '+1 twine', '+1 rope');
  await expect(db).toHaveStock(patchCable, 13);
  expect(
    await db.rows("SELECT location_id, quantity FROM stock WHERE item_id IN ('rope', 'twine') ORDER BY item_id"),
  ).toEqual([
    { location_id: places.box.id, quantity: 2000 },
    { location_id: null, quantity: 1000 },
  ]);

  // A piece that was added by mistake can be taken again.
  await context.setOffline(true);
  await scanPage.choose('Take');
  await wedge.scan([withSerial, 'NEW-1']);
  await expect(shell.rows('Saved scans').first()).toRead('−1 Patch cable Not sent');
  await expect(shell.errorToast).toHaveText('The code NEW-1 could not be looked up, and did not count.');
  await expect(scanPage.problem).toContainText('The code NEW-1 is not on this device, and could not be looked up.');
  await api.apply({ type: 'barcode.add', itemId: usbCable.id, barcode: 'NEW-1' });
  await context.setOffline(false);
  await expect(shell.syncBadge).toHaveText('Up to date');
  await shell.button('Look it up again').click();
  await expect(db).toHaveStock(usbCable, 29);
  await expect(scanPage.problem).toBeHidden();
});

import { expect, items, places, test } from '../fixtures/index.ts';
import { asPhoto, barcodeImage, blurred } from '../utils/images.ts';

/* The ways in which a code gets into the app, and what labels can say. */

const { patchCable, usbCable, laptop } = items;

test.describe('a keyboard-wedge scanner', () => {
  test('works on any page, ending in Enter, Tab or EOT, while typing does not', async ({ shell, scanPage, wedge }) => {
    await shell.open('/');
    await wedge.scan(patchCable.barcode, { gap: 150 });
    await wedge.scan(usbCable.barcode, { gap: 70 });
    await expect(shell.heading).toHaveText('Dashboard');

    for (const [item, ending] of [
      [patchCable, 'Enter'],
      [usbCable, 'Tab'],
      [laptop, 'EOT'],
    ] as const) {
      await wedge.scan(item.barcode, { ending });
      await expect(scanPage.itemName).toHaveText(item.name);
    }
  });

  test('that is set to the US layout is read rightly on a French one, and wipes no form', async ({
    shell,
    scanPage,
    itemForm,
    wedge,
  }) => {
    await shell.open('/scan');
    await wedge.scan(laptop.barcode, { layout: 'french' });
    await expect(scanPage.itemName).toHaveText(laptop.name);

    await wedge.scan('A120', { layout: 'french' });
    await expect(itemForm.field('Barcode')).toHaveValue('A120');

    await itemForm.fill({ Name: 'Half done', Quantity: 7 });
    await wedge.scan(laptop.barcode);
    await expect(shell.errorToast).toContainText('Save or leave this form first.');
    await expect(itemForm.field('Quantity')).toHaveValue('7');
  });

  test('fills a text field with its part of a label without submitting it, and elsewhere stays a scan', async ({
    shell,
    scanPage,
    wedge,
    page,
    db,
  }) => {
    const gs1 = '010400000000099010L7\x1d21S1';
    async function scanInto(label: string, code: string, value: string): Promise<void> {
      await shell.field(label).focus();
      await wedge.scan(code);
      await expect(shell.field(label)).toHaveValue(value);
    }
    await shell.open(`/items/${laptop.id}/edit`);
    await scanInto('Another barcode', gs1, '04000000000990');
    await shell.goTo('/new-item');
    await scanInto('Barcode', gs1, '04000000000990');
    await scanInto('Part number', 'QTY:5 PN:AB-1', 'AB-1');
    await shell.fill({ Description: 'Was OLD, red' });
    await shell
      .field('Description')
      .evaluate((box) => Reflect.apply(Reflect.get(box, 'setSelectionRange'), box, [4, 7]));
    await scanInto('Description', ']C1NEW', 'Was NEW, red');

    await shell.goTo(`/items/${laptop.id}`);
    await page.getByText('Note, recipient, serial').click();
    await scanInto('Lot', gs1, 'L7');
    await scanInto('Serial', gs1, 'S1');
    await shell.field('Expiry').focus();
    await wedge.scan(usbCable.barcode);
    await expect(scanPage.itemName).toHaveText(usbCable.name);
    await scanPage.choose('Take');
    await wedge.scan(laptop.barcode);
    await expect(scanPage.itemName).toHaveText(laptop.name);
    await shell.fill({ 'Barcode, part number or serial': 'CAB' });
    await scanInto('Barcode, part number or serial', patchCable.barcode, 'CAB');
    await expect(scanPage.itemName).toHaveText(patchCable.name);
    await scanPage.amount.focus();
    await wedge.scan(items.solder.barcode);
    await expect(scanPage.itemName).toHaveText(items.solder.name);
    await expect(shell.syncBadge).toHaveText('Up to date');
    expect(await db.audit()).toEqual([]);
  });
});

test('a batch asks for the place where there are several, and counts a serial once', async ({
  shell,
  scanPage,
  wedge,
  api,
  db,
}) => {
  const withSerial = '010400000000001321S77';
  await api.apply({ type: 'stock.move', itemId: patchCable.id, quantity: 9, toLocationId: places.box.id });
  await shell.open('/scan');
  await scanPage.choose('Batch');
  await wedge.scan(patchCable.barcode);
  await scanPage.field(`Place of ${patchCable.name}`).selectOption('Shelf A / Box 7');
  await scanPage.confirmLines();

  await scanPage.field('Save each scan at once').check();
  await wedge.scan([withSerial, withSerial]);
  await expect(shell.errorToast).toContainText('has been counted already');
  await expect(db).toHaveStock(patchCable, 14);
  expect(await db.rows('SELECT quantity FROM stock WHERE item_id = ? ORDER BY location_id', patchCable.id)).toEqual([
    { quantity: 10_000 },
    { quantity: 4000 },
  ]);
});

test('an item, a place, an archived item and an unknown code each sound and vibrate in their way', async ({
  shell,
  scanPage,
  wedge,
  page,
  api,
}) => {
  await page.addInitScript(`
    window.signals = [];
    navigator.vibrate = (pattern) => signals.push(pattern.join());
    Object.defineProperty(BaseAudioContext.prototype, 'currentTime', { value: 0 });
    OscillatorNode.prototype.stop = function (end) { signals.push(this.frequency.value + ' Hz for ' + end + ' s'); };`);
  await api.apply({ type: 'item.archive', itemId: usbCable.id, archived: true });
  await shell.open('/scan');
  await wedge.scan([laptop.barcode, places.box.code, usbCable.barcode, 'UNKNOWN-1']);

  await expect(scanPage.heading).toHaveText('New item');
  const found = ['40', '1800 Hz for 0.08 s'];
  const [archived, missed] = [
    ['250', '700 Hz for 0.3 s'],
    ['80,60,80', '300 Hz for 0.3 s'],
  ];
  expect(await page.evaluate('signals')).toEqual([...found, ...found, ...archived, ...missed]);
});

test("a GS1 label's lot, serial and expiry are kept with the change", async ({ shell, scanPage, wedge, db }) => {
  await shell.open('/scan');
  await scanPage.scanWithCamera('(01)04000000000013(10)AB7(17)280131(21)S-19', 'gs1datamatrix');
  await expect(scanPage.itemName).toHaveText(patchCable.name);
  await scanPage.adjustBy(2);
  await expect(db).toHaveAuditEntry({ item: patchCable, after: 14, lot: 'AB7', expiry: '2028-01-31', serial: 'S-19' });

  await wedge.scan('010400000000002010C9\x1d17290600');
  await expect(scanPage.field('Lot')).toHaveValue('C9');
  await expect(scanPage.field('Expiry')).toHaveValue('2029-06-30');
});

test("a distributor's bag fills in part number and quantity", async ({ shell, scanPage, itemForm, db }) => {
  const bag = asPhoto(await barcodeImage('[)>^03006^0291PABC-1^029Q25^030^004', 'datamatrix'));
  await shell.open('/scan');
  await scanPage.scanPhoto(bag);
  await expect(itemForm.field('Part number')).toHaveValue('ABC-1');
  await itemForm.save({ Name: 'Connector' });
  await expect(db).toHaveStock({ name: 'Connector' }, 25);

  await shell.tab('Scan').click();
  await scanPage.scanPhoto(bag);
  await expect(scanPage.itemName).toHaveText('Connector');
  await expect(scanPage.amount).toHaveValue('25');
});

test('a printed label finds its box', async ({ shell, scanPage, page }) => {
  await shell.open(`/labels?place=${places.box.id}`);
  await expect(page.getByRole('figure')).toContainText(places.box.name);
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('navigation')).toBeHidden();
  const printed = await page.getByRole('figure').screenshot({ type: 'jpeg' });
  await page.emulateMedia({ media: 'screen' });

  await shell.tab('Scan').click();
  await scanPage.scanPhoto(asPhoto(printed));
  await expect(scanPage.section('Shelf A / Box 7')).toContainText(items.resistor.name);
});

test.describe('the camera', () => {
  test('says so when it reads nothing for a while', async ({ shell, scanPage, camera, page }) => {
    await page.clock.install();
    await shell.open('/scan');
    await camera.play(await blurred(await barcodeImage(patchCable.barcode)));
    await scanPage.button('Use camera').click();
    await expect(scanPage.button('Read the text')).toBeVisible();
    await page.clock.fastForward(8000);

    await expect(page.getByText('No code could be read yet.')).toBeVisible();
  });

  test('stays on in a batch, and has a torch and a choice where the device does', async ({ shell, scanPage, page }) => {
    // Chromium's fake camera has no torch and no sibling, so the page is told that it has.
    await page.addInitScript(`
      window.asked = [];
      MediaStreamTrack.prototype.getCapabilities = () => ({ torch: true });
      MediaStreamTrack.prototype.applyConstraints = async (wish) => asked.push(wish.advanced[0]);
      const { enumerateDevices, getUserMedia } = MediaDevices.prototype;
      MediaDevices.prototype.enumerateDevices = async function () { return [...(await enumerateDevices.call(this)), { kind: 'videoinput', deviceId: 'wide' }]; };
      MediaDevices.prototype.getUserMedia = function ({ video }) { asked.push(video.deviceId ?? video.facingMode); return getUserMedia.call(this, { video: true }); };`);
    await shell.open('/scan');
    await scanPage.choose('Batch');
    await scanPage.scanWithCamera(patchCable.barcode);
    await expect(scanPage.batchLines).toHaveCount(1);

    await scanPage.button('Turn the torch on').click();
    await expect(scanPage.button('Turn the torch off')).toBeVisible();
    await expect(scanPage.amountOf(patchCable)).toHaveValue('1');
    await scanPage.button('Switch camera').click();
    await expect.poll(() => page.evaluate('asked')).toEqual(['environment', { torch: true }, { exact: 'wide' }]);
  });

  test('is refused on plain HTTP, where a photo needs a connection the first time', async ({
    shell,
    scanPage,
    page,
    context,
    plainHttpUrl,
  }) => {
    const photoOf = async ({ barcode }: { barcode: string }) => asPhoto(await barcodeImage(barcode));
    await shell.open(`${plainHttpUrl}/scan`);
    await scanPage.button('Use camera').click();
    await expect(scanPage.problem).toContainText('only allow the camera on HTTPS');

    await context.setOffline(true);
    await scanPage.scanPhoto(await photoOf(laptop));
    await expect(page.getByRole('alert').filter({ hasText: 'try again with a connection' })).toBeVisible();
    await context.setOffline(false);
    await scanPage.scanPhoto(await photoOf(laptop));
    await expect(scanPage.itemName).toHaveText(laptop.name);
    await context.setOffline(true);
    await scanPage.scanPhoto(await photoOf(usbCable));
    await expect(scanPage.itemName).toHaveText(usbCable.name);
  });

  test('says why when permission is denied, and typing remains', async ({ shell, scanPage, page }) => {
    // The headless shell has no prompt to say no in. Under this policy it refuses with the same error.
    await page.route('/scan', async (route) =>
      route.fulfill({
        response: await route.fetch(),
        headers: { 'content-type': 'text/html', 'permissions-policy': 'camera=()' },
      }),
    );
    await shell.open('/scan');
    await scanPage.scanWithCamera(patchCable.barcode);
    await expect(scanPage.problem).toContainText('The camera is not allowed for this site');

    await scanPage.type(laptop.barcode);
    await expect(scanPage.itemName).toHaveText(laptop.name);
  });
});

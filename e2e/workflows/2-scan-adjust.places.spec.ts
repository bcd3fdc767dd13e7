import type { StoredData } from '../fixtures/db.ts';
import { expect, items, places, test } from '../fixtures/index.ts';
import { barcodeImage, stacked } from '../utils/images.ts';

const { patchCable, usbCable, laptop } = items;
const BOX = 'Shelf A / Box 7';

/** By the id of the place. */
async function stockOf(db: StoredData, { id }: { id: string }): Promise<Record<string, number>> {
  const sql = 'SELECT location_id AS place, quantity / 1000 AS quantity FROM stock WHERE item_id = ?';
  const rows = await db.rows<{ place: string; quantity: number }>(sql, id);
  return Object.fromEntries(rows.map(({ place, quantity }) => [place, quantity]));
}

test('a batch keeps its place and note over a reload and over "Add it", which counts the piece once', async ({
  shell,
  scanPage,
  itemForm,
  page,
  api,
  db,
}) => {
  await api.apply({ type: 'stock.move', itemId: patchCable.id, quantity: 4, toLocationId: places.box.id });
  await shell.open('/scan');
  await scanPage.choose('Batch');
  await scanPage.type(patchCable.barcode);
  await scanPage.field('Place of Patch cable').selectOption(BOX);
  await page.getByText('Note, recipient').click();
  await scanPage.fill({ Note: 'Delivery 17' });
  await page.reload();

  await scanPage.type('NEW-1');
  await page.getByRole('link', { name: 'Add it' }).click();
  await itemForm.save({ Name: 'Crimper' });
  await expect(scanPage.amountOf({ name: 'Crimper' })).toHaveValue('1');
  await expect(scanPage.field('Note')).toHaveValue('Delivery 17');
  await scanPage.button('Confirm 2 lines · Add').click();

  await expect(shell.toast).toHaveText('Saved 2 changes');
  expect(await stockOf(db, patchCable)).toEqual({ shelf: 8, box: 5 });
  await expect(db).toHaveStock({ name: 'Crimper' }, 1);
  await expect(db).toHaveAuditEntry({ item: { name: 'Crimper' }, note: 'Delivery 17', after: 1 });
});

test('a batch takes the piece whose code is added to an item, and the next batch starts on Add', async ({
  shell,
  scanPage,
  page,
  db,
}) => {
  await shell.open('/scan');
  await scanPage.choose('Batch');
  await scanPage.choose('Take');
  await scanPage.type('OTHER-BRAND-1');
  await page.getByRole('link', { name: 'Add it' }).click();
  await shell.fill({ 'Add the code to': 'usb' });
  await page.getByRole('button', { name: usbCable.name }).click();
  await scanPage.button('Confirm 1 line · Take').click();
  await expect(db).toHaveStock(usbCable, 29);

  await scanPage.type(laptop.barcode);
  await expect(scanPage.button('Confirm 1 line · Add')).toBeVisible();
});

test('a box with several barcodes in view counts once', async ({ shell, scanPage, camera, api }) => {
  await api.apply({ type: 'barcode.add', itemId: patchCable.id, barcode: 'OWN-42' });
  const [maker, own, next] = await Promise.all([
    barcodeImage(patchCable.barcode),
    barcodeImage('OWN-42'),
    barcodeImage(usbCable.barcode),
  ]);
  // The box stays in view, with one code or the other readable. At last another item is held beside it.
  const views = [maker, own, maker, own, await stacked(maker, next)];
  await camera.play(...views.flatMap((frame, index) => Array<Buffer>(index < 4 ? 15 : 600).fill(frame)));
  await shell.open('/scan');
  await scanPage.choose('Batch');
  await scanPage.button('Use camera').click();

  await expect(scanPage.amountOf(usbCable)).toHaveValue('1', { timeout: 20_000 });
  await expect(scanPage.amountOf(patchCable)).toHaveValue('1');
});

test('after all stock has moved, lists and Add use the new place', async ({ shell, itemPage, scanPage, db }) => {
  await shell.open(`/items/${laptop.id}`);
  await itemPage.choose('Move');
  await itemPage.field('To').selectOption(BOX);
  await itemPage.confirm(4);
  await expect(shell.toast).toHaveText('Moved 4 · Laptop');
  await itemPage.adjustBy(2);
  await expect.poll(() => stockOf(db, laptop)).toEqual({ box: 6 });

  await shell.tab('Items').click();
  await expect(itemPage.listed.filter({ hasText: laptop.name })).toContainText(BOX);
  await shell.goTo(`/places/${places.shelf.id}`);
  await expect(scanPage.contents.filter({ hasText: usbCable.name })).toBeVisible();
  await expect(scanPage.contents.filter({ hasText: laptop.name })).toHaveText([/Box 7.*6/]);
});

test('a typed amount and a chosen place are never replaced', async ({ shell, itemPage, api, db }) => {
  await api.apply({ type: 'stock.move', itemId: usbCable.id, quantity: 10, toLocationId: places.box.id });
  await shell.open(`/items/${usbCable.id}`);
  await itemPage.amount.fill('1,000');
  await itemPage.button('One more').click();
  await expect(itemPage.amount).toHaveAccessibleDescription(/Write 1000 or 1.000/);
  await expect(itemPage.amount).toHaveValue('1,000');

  await itemPage.amount.fill('6');
  await itemPage.button('One more').click();
  await itemPage.field('Place').selectOption(BOX);
  await itemPage.choose('Count');
  await itemPage.button('Confirm').click();
  await expect.poll(() => stockOf(db, usbCable)).toEqual({ shelf: 20, box: 7 });
});

test.describe('in a language with a decimal comma', () => {
  test.use({ locale: 'de-DE' });

  test('"1.000" is not booked as 1, and what the app writes can be confirmed', async ({ shell, itemPage, db }) => {
    await shell.open(`/items/${usbCable.id}`);
    await itemPage.confirm('1.000');
    await expect(itemPage.amount).toHaveAccessibleDescription(/Write 1000 or 1,000/);

    await itemPage.amount.fill('0,125');
    await itemPage.button('One more').click();
    await expect(itemPage.amount).toHaveValue('1,125');
    await itemPage.button('Confirm').click();
    await expect(db).toHaveStock(usbCable, 31.125);
  });
});

test('the history names the place of each change, and a count ends the undo only there', async ({
  shell,
  itemPage,
  api,
  db,
}) => {
  await api.apply(
    { type: 'stock.adjust', itemId: usbCable.id, delta: 5, locationId: places.box.id },
    { type: 'stock.adjust', itemId: usbCable.id, delta: -2, locationId: places.shelf.id },
  );
  await shell.open(`/items/${usbCable.id}`);
  await itemPage.field('Place').selectOption(BOX);
  await itemPage.countAs(6);

  await expect(itemPage.history).toContainText([`Counted 6 in ${BOX}`, 'Taken in Shelf A', `Added in ${BOX}`]);
  await expect(itemPage.button('Undo: Added')).toBeHidden();
  await itemPage.button('Undo: Taken').click();
  await expect.poll(() => stockOf(db, usbCable)).toEqual({ shelf: 30, box: 6 });
});

test('a typed unit and a new place still count when the part number turns out to be known', async ({
  shell,
  itemForm,
  db,
}) => {
  await shell.open('/new-item');
  await itemForm.save({
    Name: 'Cable',
    'Part number': usbCable.partNumber,
    Quantity: 50,
    Unit: 'm',
    'Usual place': 'Shelf A / Bin 2 / Left',
  });
  await itemForm.button('Add to its stock').click();
  await expect(itemForm.field('Amount')).toHaveAccessibleDescription(/counted in pieces, not in m/);
  await itemForm.fill({ Amount: 25 });
  await itemForm.button('Add to its stock').click();

  await expect(shell.toast).toHaveText('Added 25 to USB cable');
  await expect(shell.section('Stock').getByRole('listitem')).toHaveText(['Shelf A30', 'Shelf A / Bin 2 / Left25']);
  await expect(db).toHaveStock(usbCable, 55);
});

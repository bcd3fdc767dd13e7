import { readFile } from 'node:fs/promises';
import type { Draft } from '@ainventory/contract';
import type { StoredData } from '../fixtures/db.ts';
import { expect, items, places, test, users } from '../fixtures/index.ts';

/* The work between the scans: looking back, buying, and tidying the catalogue. */

const { patchCable, usbCable, laptop, gloves, resistor, diode, fuse } = items;

async function archivedNames(db: StoredData): Promise<string[]> {
  const rows = await db.rows<{ name: string }>('SELECT name FROM items WHERE archived ORDER BY name');
  return rows.map(({ name }) => name);
}

test('the history gives the place and time of each change, and marks those made offline', async ({
  shell,
  itemPage,
  page,
  context,
  db,
}) => {
  await shell.open(`/items/${patchCable.id}`);
  await itemPage.choose('Move');
  await itemPage.field('To').selectOption(places.box.id);
  await itemPage.confirm(4);
  await expect(shell.toast).toHaveText('Moved 4 · Patch cable');

  await context.setOffline(true);
  await itemPage.field('From').selectOption(places.box.id);
  await itemPage.adjustBy(-3);
  await expect(itemPage.history).toHaveText([/Take 3 · Shelf A \/ Box 7/]);
  await expect(itemPage.section('History')).toContainText('The history needs a connection.');
  await expect(page).toBeAccessible();
  await context.setOffline(false);

  await expect(itemPage.history).toHaveText([
    /^Taken in Shelf A \/ Box 7 Offline Test Member · .*\d\d:\d\d.*12 → 9$/,
    /^Moved 4 from Shelf A to Shelf A \/ Box 7\s+Test Member · .*\d\d:\d\d$/,
    /^Created in Shelf A\s+Seed/,
  ]);
  await expect(page).toBeAccessible();
  const stored = `SELECT location_id AS place, late ->> 'offline' AS offline, late ->> 'madeAt' <= at AS isEarlier
    FROM audit WHERE user_id = ? AND item_id IS NOT NULL ORDER BY id`;
  expect(await db.rows(stored, users.member.id)).toEqual([
    { place: places.shelf.id, offline: null, isEarlier: null },
    { place: places.box.id, offline: 1, isEarlier: 1 },
  ]);
});

test('the low list gives each shortfall, and all of it is exported offline as a shopping list', async ({
  shell,
  itemPage,
  page,
  context,
  api,
  db,
}) => {
  const washers = Array.from({ length: 55 }, (_, index): Draft => {
    return { type: 'item.create', itemId: `washer-${index}`, item: { name: `Washer ${index}`, minimum: 1 } };
  });
  await api.apply(
    ...washers,
    { type: 'item.update', itemId: items.solder.id, fields: { name: '=1+1; Lötzinn', unit: 'kg', minimum: 2 } },
    { type: 'item.update', itemId: patchCable.id, fields: { minimum: 12 } },
    { type: 'item.update', itemId: resistor.id, fields: { minimum: 100 } },
    { type: 'item.update', itemId: laptop.id, fields: { minimum: 9 } },
    { type: 'item.archive', itemId: laptop.id, archived: true },
  );
  await shell.open(`/places/${places.box.id}`);
  await expect(page.getByRole('listitem').filter({ hasText: resistor.name })).not.toContainText(/Low|short/);
  await context.setOffline(true);
  await shell.goTo(`/items/${patchCable.id}`);
  await itemPage.adjustBy(-5);
  await expect(itemPage.quantity).toHaveText('7');

  await shell.goTo('/items?shelf=low');
  await expect(itemPage.listed).toContainText(['1.25 kg short of 2', '3 short of 5', '5 short of 12']);
  await expect(itemPage.listed).toHaveCount(50);
  await shell.fill({ Search: 'gloves' });
  await expect(itemPage.listed).toHaveCount(1);
  // The tag lies above the amount, which leaves the width of a phone to the name.
  const [tag, amount] = await Promise.all(
    ['.tag', '.amount'].map((part) => itemPage.listed.locator(part).boundingBox()),
  );
  expect(amount?.y).toBeGreaterThanOrEqual(Number(tag?.y) + Number(tag?.height));
  await expect(page).toBeAccessible();
  const [download] = await Promise.all([page.waitForEvent('download'), shell.button('Export shopping list').click()]);

  await expect(shell.toast).toHaveText('The shopping list has 58 items.');
  expect(download.suggestedFilename()).toMatch(/^shopping-list-\d{4}-\d\d-\d\d\.csv$/);
  const lines = (await readFile(await download.path(), 'utf8')).trimEnd().split('\r\n');
  expect(lines.filter((line) => !line.startsWith('Washer'))).toEqual([
    '\ufeffName,Part number,To buy,Unit,In stock,Minimum,Category,Usual place,Barcodes',
    `"'=1+1; Lötzinn",SW-05,1.25,kg,0.75,2,,Shelf A,'96385074`,
    `${gloves.name},GL-100,3,,2,5,,Shelf A,'012345678905`,
    `${patchCable.name},CAB-0042,5,,7,12,,Shelf A,'4000000000013`,
  ]);
  expect(lines).toHaveLength(59);
  await expect(db).toHaveStock(patchCable, 12);
});

test('archiving asks first if there is stock, and a scan says that the item is archived', async ({
  shell,
  scanPage,
  wedge,
  page,
  context,
  api,
  db,
}) => {
  const dialog = page.getByRole('alertdialog', { name: 'Archive Patch cable?' });
  await api.apply({ type: 'stock.count', itemId: laptop.id, quantity: 0 });
  await shell.open(`/items/${laptop.id}/edit`);
  await shell.button('Archive').click();
  await expect(shell.toast).toHaveText('Archived Laptop');

  await shell.goTo(`/items/${patchCable.id}/edit`);
  await shell.button('Archive').click();
  await expect(dialog).toContainText(/It still has 12 in stock\.\s*Shelf A\s*12/);
  await expect(page).toBeAccessible();
  await expect(dialog).toBeFocused();
  for (const [key, button] of [
    ['Shift+Tab', 'Cancel'],
    ['Tab', 'Archive anyway'],
    ['Tab', 'Cancel'],
  ] as const) {
    await page.keyboard.press(key);
    await expect(shell.button(button)).toBeFocused();
  }
  await expect(page.locator('[inert] main')).toBeAttached();
  await expect(page.locator('[inert] .toasts, [inert].toasts')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await expect(shell.button('Archive')).toBeFocused();
  await page.keyboard.press('Enter');
  await shell.button('Cancel').click();
  expect(await archivedNames(db)).toEqual([laptop.name]);
  await shell.button('Archive').click();
  await shell.button('Archive anyway').click();
  await expect.poll(() => archivedNames(db)).toEqual([laptop.name, patchCable.name]);

  await shell.tab('Scan').click();
  await scanPage.scanWithCamera(patchCable.barcode);
  await expect(scanPage.problem).toHaveText('This item is archived. Adding to it brings it back.');
  await expect(page).toBeAccessible();
  await scanPage.adjustBy(-2);
  await expect(db).toHaveStock(patchCable, 10);
  await expect(scanPage.problem).toBeVisible();

  await context.setOffline(true);
  await scanPage.button('Bring back').click();
  await expect(scanPage.problem).toBeHidden();
  await wedge.scan(laptop.barcode);
  await expect(scanPage.itemName).toHaveText(laptop.name);
  await expect(scanPage.problem).toContainText('This item is archived.');
  await scanPage.adjustBy(1);
  await expect(scanPage.problem).toBeHidden();
  await context.setOffline(false);
  await expect(db).toHaveStock(laptop, 1);
  expect(await archivedNames(db)).toEqual([]);
});

test('a batch says that an item is archived, and only adding to it brings it back', async ({
  shell,
  scanPage,
  wedge,
  page,
  context,
  api,
  db,
}) => {
  await api.apply(
    ...[patchCable, diode, fuse].map(({ id }): Draft => ({ type: 'item.archive', itemId: id, archived: true })),
  );
  await shell.open('/scan');
  await scanPage.choose('Batch');
  await scanPage.scanWithCamera(patchCable.barcode);
  await expect(scanPage.problem).toHaveText('Patch cable is archived. The scan counts all the same.');
  await expect(shell.toast).toHaveText('1 in the batch · Patch cable (archived)');
  await scanPage.button('Stop camera').click();
  await expect(page).toBeAccessible();

  await context.setOffline(true);
  await wedge.scan(usbCable.barcode);
  await expect(scanPage.batchLines).toHaveText([/Confirming brings it back.*Archived/, /^(?!.*(back|Archived))USB/]);
  // The second tap comes while the batch is still being saved.
  const taps = [scanPage.button('Confirm 2 lines · Add'), page.getByRole('radio', { name: 'Take' })];
  await page.evaluate(
    (controls) => controls.map((control) => (control as unknown as { click(): void }).click()),
    await Promise.all(taps.map((tap) => tap.elementHandle())),
  );
  await wedge.scan(diode.barcode);
  await expect(scanPage.problem).toContainText('Diode is archived.');
  await expect(scanPage.batchLines).toHaveText([/^(?!.*back)Diode.*Archived/]);
  await scanPage.confirmLines();
  await scanPage.field('Save each scan at once').check();
  await wedge.scan(fuse.barcode);
  await expect(scanPage.problem).toHaveText('Fuse 5 A was archived. Adding to it has brought it back.');
  await expect(scanPage.batchLines).toContainText(['+1 Fuse 5 A (archived)']);
  await context.setOffline(false);

  await expect(db).toHaveStock(fuse, 41);
  await expect(db).toHaveStock(patchCable, 13);
  await expect(db).toHaveStock(diode, 79);
  expect(await archivedNames(db)).toEqual([diode.name]);
});

test("a merge's dialog shows which item stays, can keep the other one, and says why a merge cannot be", async ({
  shell,
  itemPage,
  page,
  context,
  api,
  db,
}) => {
  const dialog = page.getByRole('alertdialog', { name: 'Merge these items?' });
  await api.apply(
    { type: 'item.update', itemId: usbCable.id, fields: { name: patchCable.name } },
    { type: 'item.update', itemId: items.tape.id, fields: { unit: 'm' } },
  );
  await shell.open(`/items/${usbCable.id}/edit`);
  await context.setOffline(true);
  await shell.fill({ 'The item to keep': 'cable' });
  await page.getByRole('button', { name: items.tape.name }).click();
  await expect(dialog.getByRole('alert')).toContainText('One is counted in m and the other in pieces.');
  await expect(shell.button('Merge')).toBeDisabled();
  await shell.button('Cancel').click();

  await page.getByRole('button', { name: patchCable.name }).click();
  await expect(shell.section('Stays')).toContainText('CAB-0042 · 12 in stock · Shelf A');
  await expect(shell.section('Goes away')).toContainText('CAB-0107 · 30 in stock · Shelf A');
  await expect(dialog).toContainText('Patch cable will have 42 in stock');
  await expect(page).toBeAccessible();
  await shell.button('Keep the other one').click();
  await expect(shell.section('Stays')).toContainText(usbCable.partNumber);
  await shell.button('Merge').click();
  await expect(itemPage.quantity).toHaveText('42');
  await context.setOffline(false);

  await expect(db).toHaveStock(patchCable, 42);
  expect((await db.items()).find(({ name }) => name === patchCable.name)).toMatchObject({
    id: usbCable.id,
    partNumber: usbCable.partNumber,
  });
});

import { printedCode } from '@ainventory/contract/printed-code';
import { expect, items, places, test } from '../fixtures/index.ts';
import { newItem, numbered } from '../fixtures/test-data.ts';

/* Listing, creating and editing items. */

const { patchCable, usbCable, laptop, gloves, fuse } = items;

test('the dashboard and the lists show what is low, archived and found, 50 items at a time', async ({
  shell,
  itemPage,
  page,
  api,
}) => {
  await api.apply(
    ...numbered(41, (number) => newItem(`washer-${number}`, { name: `Washer ${number}`, minimum: number < 6 ? 1 : 0 })),
    { type: 'stock.adjust', itemId: gloves.id, delta: 1, locationId: places.box.id },
    { type: 'item.archive', itemId: laptop.id, archived: true },
  );
  const lowGloves = 'Nitrile gloves GL-100 · Shelf A and 1 more place 2 short of 5 Low 3';
  const lowWashers = [1, 2, 3, 4, 5].map((number) => `Washer ${number} 1 short of 1 Low 0`);
  await shell.open();
  await expect(page.locator('.figure')).toRead('50 Items', '6 Low stock', '2 Places');
  await expect(shell.rows('Running low')).toRead(lowGloves, ...lowWashers.slice(0, 4));
  await expect(shell.rows('Changes').getByRole('strong')).toRead(
    'Archived: Laptop',
    'Added: Nitrile gloves',
    ...[41, 40, 39].map((number) => `Created: Washer ${number}`),
  );
  await expect(shell.button('Show older')).toBeHidden();
  await expect(shell.placeholder).toBeHidden();

  await shell.link('6 Low stock').click();
  await expect(itemPage.listed).toRead(lowGloves, ...lowWashers);
  await shell.fill({ Search: 'cable' });
  await expect(itemPage.listed).toHaveCount(0);
  await expect(shell.button('Export shopping list')).toBeEnabled();
  await shell.fill({ Search: '' });
  await shell.pick('All');
  await expect(itemPage.listed).toHaveCount(50);
  await expect(shell.button('Show more').or(shell.button('Export shopping list')).or(shell.placeholder)).toHaveCount(0);
  await shell.fill({ Search: 'laptop' });
  await expect(shell.placeholder).toRead('No item matches Search recipients, serials and notes');
  await expect(shell.placeholder.getByRole('link')).toHaveAttribute('href', '/audit?q=laptop');
  await shell.pick('Archived');
  await expect(itemPage.listed).toRead('Laptop LT-1400 · Shelf A Archived 4');

  await itemPage.listed.click();
  await shell.button('Bring back').click();
  await expect(shell.toast).toHaveText('Brought back Laptop');
  await page.goBack();
  await expect(shell.field('Search')).toHaveValue('laptop');
  await shell.fill({ Search: '' });
  await expect(shell.placeholder).toRead('Nothing is archived');
  await shell.pick('All');
  await expect(itemPage.listed).toHaveCount(50);
  await shell.button('Show more').click();
  await expect(itemPage.listed).toHaveCount(51);
  await expect(itemPage.listed.last()).toRead('Washer 41 0');
  await expect(shell.button('Show more')).toBeHidden();
  await shell.fill({ Search: 'shelf a box 7 glove' });
  await expect(itemPage.listed).toRead(lowGloves);

  await shell.goTo('/items/unknown');
  await expect(page.getByRole('main')).toRead('Item There is no such item');
});

test('an item is made with all its fields, and each can be edited or emptied', async ({
  shell,
  itemForm,
  itemPage,
  api,
  db,
}) => {
  const facts = itemPage.section('Details').locator('dl');
  await api.apply({ type: 'item.update', itemId: fuse.id, fields: { category: 'Components' } });
  await shell.open();
  await shell.link('New item').click();
  await expect(shell.field('Quantity')).toHaveValue('1');
  await expect(shell.notice.or(shell.field('Add the code to'))).toHaveCount(0);
  await expect(shell.link('Back')).toHaveAttribute('href', '/items');
  await expect(shell.field('Usual place')).toHaveAccessibleDescription(
    'A new place is made as you name it, such as Lab / Drawer 3.',
  );
  const suggestionsOf = (label: string): Promise<unknown> =>
    shell.field(label).evaluate((input) => [...Reflect.get(input, 'list').options].map(({ value }) => value));
  await expect.poll(() => suggestionsOf('Category')).toEqual(['Components']);
  expect(await suggestionsOf('Usual place')).toEqual(['Shelf A', 'Shelf A / Box 7']);

  await itemForm.save({ Barcode: ` ${fuse.barcode} ` });
  await expect(shell.field('Barcode')).toHaveAccessibleDescription('This barcode belongs to Fuse 5 A.');
  await itemForm.save({ Barcode: ' W-1 ', Minimum: 'few' });
  await expect(shell.field('Minimum')).toHaveAccessibleDescription('Enter a number.');
  await itemForm.save({ Minimum: '2,5', Quantity: ' ' });
  await expect(shell.field('Name')).toHaveAccessibleDescription('Enter a name.');
  await itemForm.save({
    ...{ Name: 'Wire', 'Part number': 'WI-1', Category: 'components', Unit: 'm' },
    ...{ 'Usual place': 'shelf a / box 7', Description: 'Red' },
  });
  await expect(shell.toast).toHaveText('Saved Wire');
  const id = (await db.items()).at(-1)?.id ?? '';
  const code = `Label code ${printedCode('item', id)}`;
  await expect(facts).toRead(
    `Part number WI-1 Category Components Usual place Shelf A / Box 7 Minimum 2.5 Barcodes W-1 ${code} Description Red`,
  );
  await expect(shell.link('Print its label')).toHaveAttribute('href', `/labels?item=${id}`);

  await itemPage.edit({});
  await shell.link('Edit').click();
  await expect(shell.heading).toHaveText('Edit Wire');
  await expect(shell.field('Minimum')).toHaveValue('2.5');
  const addBarcode = async (barcode: string): Promise<void> => {
    await shell.fill({ 'Another barcode': barcode });
    await shell.button('Add barcode').click();
  };
  await addBarcode(fuse.barcode);
  await expect(shell.field('Another barcode')).toHaveAccessibleDescription('This barcode belongs to Fuse 5 A.');
  await addBarcode('W-2');
  await expect(shell.toast).toHaveText('Added the code W-2');
  await expect(shell.field('Another barcode')).toHaveValue('');
  await expect(shell.section('Barcodes').getByRole('listitem')).toRead('W-1', 'W-2');
  await shell.button('Remove W-1').click();
  await expect(shell.toast).toHaveText('Removed the code W-1');
  await shell.fill({ 'The item to keep': 'wi-1' });
  await expect(shell.section('Merge a duplicate')).toRead('Merge a duplicate The item to keep No item matches.');

  // With no stock, a new unit needs no question.
  await shell.fill({ 'Part number': '', Category: ' ', Unit: 'kg', Minimum: '', 'Usual place': '', Description: '' });
  await shell.button('Save changes').click();
  await expect(facts).toRead(`Barcodes W-2 ${code}`);
  await expect(itemPage.history).toRead(
    'Edited part number: WI-1 → none · description: Red → none · unit: m → kg · category: Components → none · place: Shelf A / Box 7 → none · minimum: 2.5 → none Test Member · TIME',
    'Barcode removed barcodes: W-1, W-2 → W-2 Test Member · TIME',
    'Barcode added barcodes: W-1 → W-1, W-2 Test Member · TIME',
    'Created in Shelf A / Box 7 Test Member · TIME',
  );
});

test('an edit and a merge say exactly what they will do, and an archived item stays out of sight after a count and a move', async ({
  shell,
  itemPage,
  adminPage: { dialog },
  page,
  api,
}) => {
  await api.apply(
    { type: 'item.update', itemId: usbCable.id, fields: { category: 'Cables' } },
    ...numbered(7, (number) => newItem(`lead-${number}`, { name: `Lead ${number}`, unit: 'm' })),
  );
  await shell.open(`/items/${patchCable.id}`);
  await itemPage.edit({ Unit: ' kg ', 'Part number': ' cab-0107 ' });
  await expect(dialog).toRead(
    'Save these changes? The 12 pieces in stock become 12 kg, since amounts are not converted. If that is wrong, count the item after saving. ' +
      'USB cable has the part number cab-0107 too. If it is the same thing, cancel and merge the two. Save anyway Cancel',
  );
  await shell.button('Cancel').click();
  // A name for pieces, and the item's own number in another spelling, need no question.
  await shell.fill({ Unit: 'leads', 'Part number': 'cab-0042' });
  await shell.button('Save changes').click();
  await expect(shell.toast).toHaveText('Saved Patch cable');

  await shell.link('Edit').click();
  await shell.button('Archive').click();
  await expect(dialog).toRead(
    'Archive Patch cable? It still has 12 leads in stock. Shelf A 12 The stock stays on record, but the item no longer shows in searches, ' +
      'in places or in the low list. If the stock is gone, cancel and take it out first. Archive anyway Cancel',
  );
  await shell.button('Archive anyway').click();
  await expect(shell.heading).toHaveText('Patch cable');
  await itemPage.countAs(11);
  await expect(shell.toast).toHaveText('Counted 11 · Patch cable');
  await itemPage.choose('Move');
  await shell.field('To').selectOption(places.box.id);
  await itemPage.confirm(5);
  await expect(shell.toast).toHaveText('Moved 5 · Patch cable');
  await expect(itemPage.problem).toRead('This item is archived. Adding to it brings it back.');
  await shell.goTo(`/places/${places.box.id}`);
  await expect(shell.rows('Contents').getByRole('strong')).toRead('Capacitor 100n', 'Diode', 'Resistor 10k');

  await shell.goTo(`/items/${usbCable.id}/edit`);
  const choices = shell.section('Merge a duplicate').getByRole('listitem');
  await expect(shell.section('Merge a duplicate')).toRead('Merge a duplicate The item to keep');
  await shell.fill({ 'The item to keep': 'lead' });
  await expect(choices).toRead(...[1, 2, 3, 4, 5, 6].map((number) => `Lead ${number} 0 m`));
  await shell.fill({ 'The item to keep': ' laptop ' });
  await page.getByRole('button', { name: laptop.name }).click();
  await expect(dialog).toRead(
    `Merge these items? Stays Laptop LT-1400 · 4 in stock · Shelf A Label code ${printedCode('item', laptop.id)} ` +
      `Goes away USB cable CAB-0107 · 30 in stock · Shelf A · Cables Label code ${printedCode('item', usbCable.id)} Keep the other one ` +
      'Laptop will have 34 in stock, and the barcodes and history of both. Both labels keep working. This cannot be undone. Merge Cancel',
  );
  await shell.button('Merge').click();
  await expect(page).toHaveURL(`/items/${laptop.id}`);
  await expect(itemPage.history.first()).toRead(
    'Merged other part numbers: CAB-0107 · category: Cables · barcodes: ASSET-1400 → ASSET-1400, 4000000000020 · merged: USB cable → Laptop Test Member · TIME',
  );
});

test('a new item with a known part number is added to the known one, unless it is another', async ({
  shell,
  itemForm,
  itemPage,
  scanPage,
  api,
  db,
}) => {
  await api.apply(
    newItem('old', { name: 'Antique fuse', partNumber: fuse.partNumber }),
    newItem('lower', { name: 'Another fuse', partNumber: 'fu-5010' }),
    ...['old', laptop.id].map((itemId) => ({ type: 'item.archive', itemId, archived: true }) as const),
  );
  await shell.open('/new-item');
  await itemForm.save({ Name: 'Notebook', 'Part number': ' lt-1400 ', Barcode: 'NB-1', Quantity: 2 });
  await expect(shell.notice).toRead(
    'Part number lt-1400 is known: Laptop, with 4 in stock (Shelf A). It is archived, and adding to it brings it back.',
  );
  await expect(shell.field('Place')).toBeHidden();
  await shell.button('Add to its stock').click();
  await expect(shell.toast).toHaveText('Added 2 to Laptop');
  await expect(itemPage.history.getByRole('strong')).toRead(
    'Added',
    'Barcode added',
    'Brought back',
    'Archived',
    'Created',
  );

  // Of three items with this number, the one that is in use and spelt the same is offered.
  await shell.goTo('/new-item');
  await itemForm.save({ Name: 'Slow fuse', 'Part number': fuse.partNumber, Quantity: 3 });
  await expect(shell.notice).toRead('Part number FU-5010 is known: Fuse 5 A, with 40 in stock (Shelf A).');
  await shell.button('It is another item').click();
  await itemForm.save();
  await expect(db).toHaveStock({ name: 'Slow fuse' }, 3);

  await shell.tab('Scan').click();
  await scanPage.type(fuse.partNumber);
  const choices = shell.section('Choose the item').getByRole('button');
  await expect(choices).toRead(
    'Another fuse fu-5010 0',
    'Antique fuse FU-5010 Archived 0',
    'Fuse 5 A FU-5010 · Shelf A 40',
    'Slow fuse FU-5010 3',
  );
  await choices.last().click();
  await expect(scanPage.itemName).toHaveText('Slow fuse');

  await scanPage.type('(01)04000000000990(10)L7(21)S1(17)300102(30)6');
  await expect(shell.notice).toRead('No item has this code yet. Save one, and the next scan finds it.');
  await expect(shell.link('Back')).toHaveAttribute('href', '/scan');
  await itemForm.save({ Name: 'Glue' });
  await expect(db).toHaveAuditEntry({
    item: { name: 'Glue' },
    after: 6,
    lot: 'L7',
    serial: 'S1',
    expiry: '2030-01-02',
  });
  expect((await db.items()).at(-1)).toMatchObject({ barcodes: '04000000000990' });
});

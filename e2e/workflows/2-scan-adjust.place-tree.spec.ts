import { printedCode } from '@ainventory/contract/printed-code';
import { expect, items, places, test } from '../fixtures/index.ts';
import { newItem, newPlace } from '../fixtures/test-data.ts';

/* Adding, changing, merging and removing places, and working with what they hold. */

const { diode, resistor, usbCable } = items;

test('a place is added, changed, merged and removed, and each dialog says what will happen', async ({
  shell,
  placePage,
  page,
  api,
  db,
}) => {
  const boxes = placePage.listed.filter({ has: page.getByRole('img', { name: 'Box' }) });
  await api.apply(newPlace('van', 'Van'), newPlace('spare', 'box 7', 'van'), newPlace('door', 'Door', 'van'));
  await shell.open('/places');
  await expect(boxes).toRead('Shelf A / Box 7');
  await expect(shell.field('Search').or(shell.placeholder)).toHaveCount(0);
  await expect(shell.options('Kind')).toRead('Box', 'Room or shelf');
  await placePage.add('BOX 7', 'Shelf A');
  await expect(shell.field('Name')).toHaveAccessibleDescription('This name is taken there.');
  await placePage.add('Box 7', 'Nothing');
  await expect(shell.toast).toHaveText('Saved Box 7');
  await expect(shell.field('Name')).toHaveValue('');
  await expect(boxes).toRead('Box 7', 'Shelf A / Box 7');

  await shell.link('Van / Door').click();
  await expect(page.getByText(`Van / Door · ${printedCode('location', 'door')}`)).toBeVisible();
  await expect(shell.section('Contents')).toRead("Contents Nothing is kept here Move stock here from an item's page.");
  await expect(shell.section('Inside')).toBeHidden();
  // A save with nothing changed must not reach the audit log.
  await shell.button('Save changes').click();
  await expect(shell.button('Save changes')).toHaveAttribute('aria-busy', 'false');
  await shell.fill({ Name: 'Box 7' });
  await shell.button('Save changes').click();
  await expect(shell.field('Name')).toHaveAccessibleDescription(
    'This name is taken there. To make the two one place, merge them.',
  );
  await shell.fill({ Name: 'DOOR' });
  await shell.field('Kind').selectOption('Box');
  await shell.button('Save changes').click();
  await expect(shell.toast).toHaveText('Saved DOOR');
  expect((await db.audit()).slice(1).map(({ changes }) => JSON.parse(changes))).toEqual([
    { location: { before: 'Van / Door', after: 'Van / DOOR' }, kind: { before: 'place', after: 'box' } },
  ]);
  await shell.button('Remove…').click();
  await expect(placePage.dialog).toRead(
    'Remove DOOR? Nothing is kept in it. Its label will say that it was removed. This cannot be undone. Remove Cancel',
  );
  await shell.button('Cancel').click();

  await shell.goTo('/places/van');
  await expect(shell.options('Inside')).toRead('Nothing', 'Box 7', 'Shelf A', 'Shelf A / Box 7');
  await shell.button('Merge into…').click();
  await expect(shell.options('The place to keep')).toRead('Choose a place', 'Box 7', 'Shelf A', 'Shelf A / Box 7');
  await expect(shell.button('Merge')).toBeDisabled();
  await shell.field('The place to keep').selectOption('Shelf A');
  await expect(placePage.dialog).toHaveAccessibleName('Merge Van');
  await expect(placePage.dialog.getByRole('paragraph')).toRead(
    'Shelf A stays, and Van goes.',
    '1 place inside it will be inside Shelf A.',
    'Both have box 7. Places with the same name become one too.',
    'Its label will find Shelf A.',
    'This cannot be undone.',
  );
  await shell.button('Merge').click();
  await expect(shell.toast).toHaveText('Merged Van into Shelf A');
  await expect(page).toHaveURL(`/places/${places.shelf.id}`);
  await expect(placePage.listed).toRead('Box 7', 'DOOR');

  await api.apply({ type: 'location.update', locationId: places.box.id, fields: { name: 'Box 8' } });
  await shell.refresh();
  await shell.button('Remove…').click();
  await expect(placePage.dialog.getByRole('paragraph')).toRead(
    '7 items in it will have no place, with all stock.',
    '2 places inside it will move to the top level.',
    'Its label will say that it was removed.',
    'This cannot be undone.',
  );
  await shell.button('Remove').click();
  await expect(shell.heading).toHaveText('Places');
  await expect(placePage.listed).toRead('Box 7', 'Box 8', 'DOOR');
  await expect(db).toHaveAuditEntry({ action: 'location.remove', item: usbCable, before: 30, after: 30 });
  await shell.goTo(`/items/${usbCable.id}`);
  await expect(shell.rows('Changes')).toRead(
    'Place removed place: Shelf A → none Test Member · TIME',
    'Created in Shelf A Seed · TIME +30 0 → 30',
  );

  for (const [id, text] of Object.entries({
    van: 'Shelf A Shelf A has been removed. Anything that it held has no place now.',
    unknown: 'Place There is no such place',
  })) {
    await shell.goTo(`/places/${id}`);
    await expect(page.getByRole('main')).toRead(text);
  }
});

test('ticked items of a place are changed together or not at all, each in its own box', async ({
  shell,
  scanPage,
  placePage,
  page,
  api,
  db,
}) => {
  const tick = (name: string) => page.getByRole('checkbox', { name, exact: true });
  await api.apply(newPlace('bag', 'Bag', places.box.id), {
    type: 'stock.move',
    itemId: diode.id,
    quantity: 5,
    toLocationId: 'bag',
  });
  await shell.open(`/places/${places.box.id}`);
  await expect(placePage.contents).toRead(
    'Capacitor 100n C-100N 250',
    'Diode D-4148 75',
    'Resistor 10k R-10K 500',
    'Diode D-4148 · Bag 5',
  );
  await expect(shell.section('Contents').getByRole('button').or(shell.placeholder)).toHaveCount(0);
  for (const name of [diode.name, resistor.name, 'Diode in Bag']) await tick(name).check();
  await tick(resistor.name).uncheck();
  await expect(shell.link('Print 1 label')).toHaveAttribute('href', `/labels?item=${diode.id}`);
  await shell.fill({ 'Amount of Diode in Bag': 6 });
  await shell.button('Confirm 2 lines · Take').click();
  await expect(shell.field('Amount of Diode in Bag')).toHaveAccessibleDescription(
    'Cannot take 6: only 5 in that place.',
  );
  await shell.fill({ 'Amount of Diode': 0 });
  await scanPage.confirmLines();
  await expect(scanPage.amountOf(diode)).toHaveAccessibleDescription('Enter more than 0.');
  expect(await db.audit()).toEqual([]);

  await shell.fill({ 'Amount of Diode': 2 });
  await shell.pick('Add');
  await page.getByText('Note, recipient', { exact: true }).click();
  await expect(shell.field('Serial')).toBeHidden();
  await shell.fill({ Note: 'Returned', Recipient: 'Lab' });
  await shell.button('Confirm 2 lines · Add').click();
  await expect(shell.toast).toHaveText('Saved 2 changes');
  await expect(placePage.contents.filter({ hasText: diode.name })).toRead('Diode D-4148 77', 'Diode D-4148 · Bag 11');
  await expect(tick(diode.name)).not.toBeChecked();
  expect(await db.audit()).toMatchObject([82, 88].map((after) => ({ after, note: 'Returned', recipient: 'Lab' })));
});

test('a place that is made from a path with no connection holds stock at once, and gets its label after the sync', async ({
  shell,
  itemForm,
  itemPage,
  scanPage,
  placePage,
  page,
  api,
  db,
}) => {
  await api.apply(newItem('rope', { name: 'Rope', partNumber: 'RO-1' }));
  await shell.open('/labels');
  await expect(shell.button('Print 11 labels')).toBeVisible();
  await page.route('**/api/**', (route) => route.abort());
  await shell.goTo('/new-item');
  await itemForm.save({ Name: 'Tent', 'Part number': 'TE-1', Quantity: 4, 'Usual place': 'Blue crate' });
  await expect(itemPage.section('History')).toRead('History This item has not been sent yet.');

  await shell.goTo('/new-item');
  await itemForm.save({ Name: 'Cord', 'Part number': 'RO-1', 'Usual place': 'Blue crate' });
  await expect(shell.notice).toRead('Part number RO-1 is known: Rope, with 0 in stock.');
  await shell.button('Add to its stock').click();
  await expect(shell.options('Place')).toRead('Blue crate', 'No place');
  await expect(shell.field('Place')).toHaveAccessibleDescription(
    'Blue crate has not been synced yet. Choose another place, and move the stock later.',
  );
  await shell.button('It is another item').click();
  await itemForm.save({ 'Part number': 'TE-1', Quantity: 3 });
  await shell.button('Add to its stock').click();
  await expect(itemPage.quantity).toHaveText('7');

  await shell.goTo('/places');
  await expect(shell.options('Inside')).toRead('Nothing', 'Shelf A', 'Shelf A / Box 7');
  await shell.link('Box Blue crate').click();
  await expect(placePage.contents).toRead('Tent TE-1 Not sent 7');
  await expect(shell.link('Print its label').or(shell.section('Rename or move'))).toHaveCount(0);
  await page.getByRole('checkbox', { name: 'Tent' }).check();
  await scanPage.confirmLines();
  await expect(placePage.contents).toRead('Tent TE-1 Not sent 6');
  await shell.link('Item labels').click();
  await expect(shell.options('In')).toRead('Any place', 'A place that is not synced', 'Shelf A', 'Shelf A / Box 7');
  await expect(page.getByRole('figure').getByRole('strong')).toRead('Tent');
  await shell.pick('Boxes');
  await expect(shell.placeholder).toRead('Nothing to label');

  await page.unrouteAll();
  await shell.refresh();
  await shell.field('In').selectOption('Blue crate');
  await expect(page.getByRole('figure').getByRole('strong')).toRead('Blue crate');
  await expect(db).toHaveStock({ name: 'Tent' }, 6);
});

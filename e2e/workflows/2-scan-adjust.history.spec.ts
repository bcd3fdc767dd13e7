import { expect, items, places, test, users } from '../fixtures/index.ts';
import { newPlace, numbered } from '../fixtures/test-data.ts';

/* The form that changes stock, and the records that it leaves. */

const { patchCable, fuse, laptop } = items;

test('the first steps of the manual take stock out and undo that, and the form refuses what is no amount', async ({
  shell,
  scanPage,
  itemPage,
  page,
  api,
  db,
}) => {
  await page.setViewportSize({ width: 360, height: 560 });
  await shell.open();
  await shell.link('Scan a code').click();
  await shell.button('Find').click();
  const code = shell.field('Barcode, part number or serial');
  await expect(code).toHaveAccessibleDescription('Enter a code.');
  await code.fill('CAB-0042');
  await code.press('Enter');
  await expect(shell.section('Stock')).toRead(
    'Patch cable CAB-0042 · Shelf A 12 in stock Add Take Count Move Amount Note, recipient, serial Confirm',
  );
  await expect(shell.button('Confirm')).toBeInViewport();
  await expect(code).toHaveValue('');
  await scanPage.adjustBy(-2, { Note: 'Desk 4' });
  await expect(shell.toast).toHaveText('Took 2 · Patch cable');
  await expect(shell.field('Note')).toHaveValue('');
  await expect(scanPage.amount).toHaveValue('');

  await shell.tab('Items').click();
  await itemPage.listed.filter({ hasText: patchCable.name }).click();
  await shell.button('Undo: Taken').click();
  await expect(shell.toast).toHaveText('Undone · Patch cable');
  await expect(itemPage.history).toRead(
    'Undid a change in Shelf A Test Member · TIME +2 10 → 12',
    'Taken in Shelf A Undone Desk 4 Test Member · TIME −2 12 → 10',
    'Created in Shelf A Seed · TIME +12 0 → 12',
  );
  await expect(itemPage.history.getByRole('button')).toHaveCount(0);

  for (const [mode, label, amount] of [
    ['Count', 'Counted amount', ''],
    ['Move', 'Amount', '1'],
  ] as const) {
    await itemPage.choose(mode);
    await expect(shell.field(label)).toHaveValue(amount);
  }
  await shell.button('Confirm').click();
  await expect(shell.field('To')).toHaveAccessibleDescription('Choose where the stock goes.');
  await itemPage.choose('Add');
  for (const [typed, problem] of [
    ['', 'Enter a number.'],
    ['0', 'Enter more than 0.'],
    ['-1', 'Enter 0 or more.'],
    ['12345678', 'This looks like a barcode. If it is the number, write 12345678.0'],
  ] as const) {
    await itemPage.confirm(typed);
    await expect(itemPage.amount).toHaveAccessibleDescription(problem);
  }
  await itemPage.confirm('12345678.0');
  await expect(shell.toast).toHaveText('Added 12345678 · Patch cable');
  for (const [button, amount] of [
    ['One less', '0'],
    ['One more', '1'],
    ['One more', '2'],
    ['One less', '1'],
  ] as const) {
    await shell.button(button).click();
    await expect(itemPage.amount).toHaveValue(amount);
  }

  await itemPage.choose('Count');
  await api.as(users.colleague).apply({ type: 'stock.adjust', itemId: patchCable.id, delta: -90 });
  await shell.refresh();
  await expect(itemPage.quantity).toHaveText('12345600');
  await itemPage.confirm(0);
  await expect(itemPage.amount).toHaveAccessibleDescription(
    'The stock has changed while you counted. Check it, and confirm again.',
  );
  await shell.button('Confirm').click();
  await expect(shell.toast).toHaveText('Counted 0 · Patch cable');
  await expect(db).toHaveStock(patchCable, 0);

  // A chosen place that is removed gives way to where its contents went.
  await api.apply(
    newPlace('van', 'Van'),
    ...['van', places.box.id].map(
      (locationId) => ({ type: 'stock.adjust', itemId: laptop.id, delta: 2, locationId }) as const,
    ),
  );
  await shell.goTo(`/items/${laptop.id}`);
  await expect(shell.options('Place')).toRead('Shelf A', 'Shelf A / Box 7', 'Van');
  await shell.field('Place').selectOption('Van');
  await api.apply({ type: 'location.remove', locationId: 'van' });
  await shell.refresh();
  await expect(shell.options('Place')).toRead('No place', 'Shelf A', 'Shelf A / Box 7');
  await itemPage.adjustBy(-1);
  await expect(page.getByRole('list', { name: 'Places' })).toRead('No place 1 Shelf A 4 Shelf A / Box 7 2');
});

test('a history comes in pages, and the audit log is narrowed by kind, also after going back', async ({
  shell,
  itemPage,
  page,
  api,
}) => {
  const titles = shell.rows('Changes').getByRole('strong');
  await api.apply(
    ...numbered(18, () => ({ type: 'stock.adjust', itemId: fuse.id, delta: -1 })),
    { type: 'stock.count', itemId: fuse.id, quantity: 20 },
    { type: 'stock.move', itemId: fuse.id, quantity: 1.5, toLocationId: places.box.id },
    { type: 'barcode.add', itemId: laptop.id, barcode: 'NB-1' },
  );
  await shell.open(`/items/${fuse.id}`);
  await expect(itemPage.history).toHaveCount(20);
  await shell.button('Show older').click();
  await expect(titles).toRead('Moved 1.5', 'Counted', ...Array(18).fill('Taken'), 'Created');
  await expect(shell.button('Show older')).toBeHidden();
  await expect(itemPage.history.getByRole('button')).toHaveCount(2);

  await shell.goTo('/audit');
  await expect(page.getByText('Every change. Nothing here can be edited.')).toBeVisible();
  await expect(shell.options('Kind')).toRead(
    ...['All', 'All of stock', 'Added or taken', 'Counts', 'Moves', 'Items', 'Barcodes', 'Places'],
  );
  for (const [kind, entries] of Object.entries({ 'All of stock': 20, 'Added or taken': 18, Items: 10 })) {
    await shell.field('Kind').selectOption(kind);
    await expect(titles).toHaveCount(entries);
  }
  await shell.field('Kind').selectOption('Places');
  await expect(shell.rows('Changes')).toRead(
    'Added a place place: Shelf A / Box 7 · kind: box Seed · TIME',
    'Added a place place: Shelf A · kind: place Seed · TIME',
  );
  await shell.field('Kind').selectOption('Barcodes');
  await expect(titles).toRead('Barcode added: Laptop');
  await titles.getByRole('link').click();
  await expect(shell.heading).toHaveText(laptop.name);
  await page.goBack();
  await expect(shell.field('Kind')).toHaveValue('barcode');
  // A year that is still being typed narrows nothing.
  await shell.fill({ To: '0202-01-01', From: '9999-01-01' });
  await shell.field('Kind').selectOption('Moves');
  await expect(titles).toRead('Moved 1.5: Fuse 5 A');

  const error = { code: 'forbidden', message: 'You may not read this.' };
  await page.route('**/api/audit?*', (route) => route.fulfill({ status: 403, json: { error } }));
  await shell.field('Kind').selectOption('All');
  await expect(shell.notice).toRead(error.message);
  await expect(titles).toHaveCount(0);
});

import { type Draft, printedCode } from '@ainventory/contract';
import type { Page } from '@playwright/test';
import { expect, items, places, test, users } from '../fixtures/index.ts';
import { newPlace } from '../fixtures/test-data.ts';

/* Keeping a store room in order: its places, its labels, and finding things in it. */

const { resistor, diode, laptop } = items;
const PLACES = 'SELECT name, kind FROM locations WHERE gone_as IS NULL ORDER BY name';
const STOCK = 'SELECT location_id AS place, quantity / 1000 AS quantity FROM stock WHERE item_id = ?';

/** The texts on labels that reach beyond their room or their label, and so are cut off. */
function cutOffTexts(page: Page): Promise<string[]> {
  return page.evaluate(`[...document.querySelectorAll('figure :is(.fitted, code)')]
    .filter((text) => [text.parentElement, text.closest('figure')].some((room) => {
      const [inner, outer] = [text.getBoundingClientRect(), room.getBoundingClientRect()];
      return inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1 || inner.right > outer.right + 1;
    }))
    .map((text) => text.textContent)`);
}

test('a misspelt place is merged, a box is removed, and their labels say what became of them', async ({
  shell,
  placePage,
  itemPage,
  scanPage,
  page,
  api,
  db,
}) => {
  await api.apply(newPlace('typo', 'Bx 7', places.shelf.id), newPlace('bag', 'Bag', 'typo'), {
    type: 'stock.adjust',
    itemId: resistor.id,
    locationId: 'typo',
    delta: 20,
  });
  await api.apply(
    { type: 'item.create', itemId: 'valve', item: { name: 'Valve', quantity: 7, locationId: 'bag' } },
    { type: 'item.archive', itemId: 'valve', archived: true },
  );
  await shell.open('/places/bag');
  await placePage.button('Remove…').click();
  await expect(placePage.dialog).toContainText('1 archived item in it will be in Shelf A / Bx 7');
  await expect(placePage.dialog).not.toContainText('Nothing is kept');
  await placePage.button('Cancel').click();

  await shell.goTo('/places/typo');
  await placePage.chooseMergeInto('Shelf A / Box 7');
  await expect(placePage.dialog).toContainText('Shelf A / Box 7 stays, and Shelf A / Bx 7 goes.');
  await expect(placePage.dialog).toContainText('1 item in it will be in Shelf A / Box 7');
  await expect(page).toBeAccessible();
  await placePage.button('Merge').click();

  await expect(shell.toast).toHaveText('Merged Bx 7 into Shelf A / Box 7');
  await expect(placePage.heading).toHaveText('Box 7');
  await expect(placePage.listed).toHaveText(['Bag']);
  expect(await db.rows(STOCK, resistor.id)).toEqual([{ place: places.box.id, quantity: 520 }]);
  await placePage.contents.filter({ hasText: /Resistor.*520/ }).click();
  await expect(itemPage.history.first()).toContainText(/Place merged.*Shelf A \/ Bx 7 → Shelf A \/ Box 7/);
  await itemPage.choose('Move');
  await expect(itemPage.field('To').getByRole('option')).toHaveText([
    'Choose a place',
    'Shelf A',
    'Shelf A / Box 7 / Bag',
  ]);
  await shell.tab('Scan').click();
  await scanPage.type(printedCode('location', 'typo'));
  await expect(scanPage.section('Shelf A / Box 7')).toContainText(resistor.name);

  await api.apply(newPlace('other', 'Bag', places.shelf.id));
  await shell.open(`/places/${places.box.id}`);
  await placePage.button('Remove…').click();
  await expect(placePage.dialog.getByRole('alert')).toContainText('Shelf A / Bag exists already');
  await expect(placePage.button('Remove')).toBeDisabled();
  await api.apply({ type: 'location.remove', locationId: 'other' });
  await page.evaluate("dispatchEvent(new Event('online'))");
  await expect(placePage.dialog).toContainText('3 items in it will be in Shelf A');
  await expect(page).toBeAccessible();
  await placePage.button('Remove').click();

  await expect(shell.toast).toHaveText('Removed Box 7');
  await expect(placePage.heading).toHaveText('Shelf A');
  expect(await db.rows(PLACES)).toMatchObject([{ name: 'Bag' }, { name: 'Shelf A' }]);
  expect(await db.rows(STOCK, resistor.id)).toEqual([{ place: places.shelf.id, quantity: 520 }]);
  await expect(db).toHaveAuditEntry({
    action: 'location.remove',
    item: diode,
    by: users.member,
    before: 80,
    after: 80,
  });
  await shell.tab('Scan').click();
  await scanPage.type(places.box.code);
  await expect(page.getByText('Box 7 has been removed. Anything that it held is now in Shelf A.')).toBeVisible();
});

test("an imported box is a box, and a shelf's items or ticked ones are labelled in one run", async ({
  shell,
  placePage,
  page,
  api,
  db,
}) => {
  const start =
    'Stainless steel countersunk machine screw with hexagon socket, DIN 7991, A2, bag of one hundred, size M4 x';
  const names = [`${start} 10`, `${start} 2`, `${start.replace('A2', 'A4')} 2`];
  const rows = names.map((name) => `"${name}",Cellar / Shelf 2 / Box 1`);
  const file = ['Name,Location', ...rows, 'Rope,Cellar / Shelf 2', 'Tent,Cellar / Shelf 10'].join('\n');
  await api.must('POST', '/api/import', Buffer.from(file));
  expect(await db.rows(PLACES)).toContainEqual({ name: 'Box 1', kind: 'box' });
  const labels = page.getByRole('figure');
  await shell.open('/places');
  await placePage.listed.getByText('Cellar / Shelf 2', { exact: true }).click();
  await page.getByRole('link', { name: 'Item labels' }).click();

  await expect(shell.button('Print 4 labels')).toBeVisible();
  for (const sheet of ['a4Small', 'letter', 'roll', 'a4']) {
    await shell.field('Sheet').selectOption(sheet);
    await expect(labels.getByRole('strong')).toHaveText([
      'Rope',
      /^Stainless .* A2, .*x 2$/,
      /^Stainless .* A2, .*x 10$/,
      /^Stainless .* A4, .*x 2$/,
    ]);
    expect(await cutOffTexts(page), sheet).toEqual([]);
  }
  const stored = await db.rows<{ code: string }>("SELECT code FROM items WHERE name = 'Rope'");
  await expect(labels.first().getByRole('code')).toHaveText(stored.map(({ code }) => code));

  await page.getByText('Tick the ones to print').click();
  await page.getByRole('checkbox', { name: 'Rope' }).check();
  await shell.field('In').selectOption('Any place');
  await page.getByRole('radio', { name: 'Boxes' }).check();
  await expect(page.getByRole('list', { name: 'Labels to tick' }).getByRole('listitem')).toHaveText([/Box 1/, /Box 7/]);
  await page.getByRole('checkbox', { name: 'Box 1' }).check();
  await expect(labels.getByRole('strong')).toHaveText(['Rope', 'Box 1']);
  await expect(page).toBeAccessible();
  await shell.button('Clear 2 ticks').click();
  await page.getByRole('radio', { name: 'All places' }).check();
  await shell.fill({ 'Only those that match': 'shelf 1' });
  await expect(page.getByText('Nothing to label')).toBeVisible();
  await shell.fill({ 'Only those that match': 'shelf 2' });
  await expect(labels.getByRole('strong')).toHaveText(['Shelf 2', 'Box 1']);

  await shell.goTo(`/places/${places.shelf.id}`);
  for (const { name } of [laptop, diode]) await page.getByRole('checkbox', { name }).check();
  await page.getByRole('link', { name: 'Print 2 labels' }).click();
  await expect(labels.getByRole('strong')).toHaveText([laptop.name, diode.name]);
  await page.evaluate('window.print = () => { document.title = "Printed"; }; null');
  await shell.button('Print 2 labels').click();
  await expect(page).toHaveTitle('Printed');
});

test('offline, items are found by place, category and code, and a room shows what is on its shelves', async ({
  shell,
  placePage,
  itemPage,
  scanPage,
  page,
  context,
  api,
  db,
}) => {
  const peg = (size: number, shelf: number): Draft => ({
    type: 'item.create',
    itemId: `peg-${size}`,
    item: { name: `Peg ${size}`, category: 'Camping', location: `Cellar / Shelf ${shelf}`, quantity: 5 },
  });
  await api.apply(newPlace('cellar', 'Cellar'), peg(10, 2), peg(2, 2), peg(30, 10));
  await api.apply({ type: 'item.create', itemId: 'twine', item: { name: 'Twine' } });
  const code = printedCode('item', 'twine');
  expect(code).toContain('0');
  await shell.open('/places/cellar');
  await context.setOffline(true);
  await expect(placePage.listed).toHaveText(['Shelf 2', 'Shelf 10']);
  await expect(placePage.contents).toHaveText([/^Peg 2Shelf 2/, /^Peg 10Shelf 2/, /^Peg 30Shelf 10/]);
  await page.getByRole('checkbox', { name: 'Peg 30 in Shelf 10' }).check();
  await expect(page).toBeAccessible();
  await scanPage.confirmLines();
  await expect(placePage.contents.last()).toContainText(/4\s*$/);
  await shell.fill({ Name: 'Basement' });
  await shell.button('Save changes').click();
  await expect(placePage.heading).toHaveText('Basement');
  await shell.goTo('/places');
  await placePage.add('Shelf 3', 'Basement');
  await expect(placePage.listed.filter({ hasText: 'Shelf 3' })).toHaveAccessibleName('Basement / Shelf 3');

  await shell.tab('Items').click();
  for (const [Search, found] of [
    ['basement', [/Peg 2/, /Peg 10/, /Peg 30/]],
    ['box 7', [/Capacitor/, /Diode/, /Resistor/]],
    ['camping shelf 2', [/Peg 2/, /Peg 10/]],
    [code.replaceAll('0', 'O'), [/Twine/]],
  ] as const) {
    await shell.fill({ Search });
    await expect(itemPage.listed).toHaveText([...found]);
  }
  await shell.tab('Scan').click();
  await scanPage.type(code.replaceAll('0', 'o'));
  await expect(scanPage.itemName).toHaveText('Twine');

  await context.setOffline(false);
  await expect(shell.syncBadge).toHaveText('Up to date');
  await expect(db).toHaveStock({ name: 'Peg 30' }, 4);
  expect(await api.json('GET', '/api/items?q=basement+camping')).toMatchObject({
    items: [{ name: 'Peg 2' }, { name: 'Peg 10' }, { name: 'Peg 30' }],
  });
});

test.describe('a viewer', () => {
  test.use({ signedInAs: users.viewer });

  test('can open and label what a place holds, but not merge or remove it', async ({
    shell,
    placePage,
    page,
    api,
    db,
  }) => {
    await shell.open(`/places/${places.box.id}`);
    await expect(placePage.contents).toHaveCount(3);
    await expect(page.getByRole('link', { name: 'Item labels' })).toBeVisible();
    await expect(placePage.section('Merge or remove')).toBeHidden();
    await expect(api.as(users.viewer).apply({ type: 'location.remove', locationId: places.box.id })).rejects.toThrow(
      '403',
    );
    expect(await db.rows(PLACES)).toHaveLength(2);
  });
});

import { expect, items, test, users } from '../fixtures/index.ts';
import { creationOf, placeCreations } from '../fixtures/test-data.ts';
import { SYNC_ROUTE } from '../utils/network.ts';

/* The smaller rules of offline.md, as they show on the screen. */

const { patchCable } = items;
const itemId = patchCable.id;

test.beforeEach(({ api }) => api.apply(...placeCreations, creationOf(patchCable)));

test("a change is called sending until it is accepted, and other people's arrive unasked", async ({
  shell,
  itemPage,
  page,
  api,
}) => {
  await page.clock.install();
  await shell.open(`/items/${itemId}`);
  await api.as(users.colleague).apply({ type: 'stock.adjust', itemId, delta: -4 });
  await page.clock.fastForward(15_000);
  await expect(itemPage.quantity).toHaveText('8');

  const held = new Promise<() => Promise<void>>((resolve) =>
    page.route(SYNC_ROUTE, (route) => resolve(() => route.continue())),
  );
  await itemPage.adjustBy(1);
  await expect(shell.toast).toHaveText('Sending: Add 1 · Patch cable');
  await (await held)();
  await expect(shell.toast).toHaveText('Added 1 · Patch cable');
});

test('with no service worker, a screen that could not load strands nobody, and the page soon has all screens', async ({
  shell,
  page,
  context,
}) => {
  await page.clock.install();
  await context.route('**/assets/labels-page-*.js', (route) => route.abort());
  await shell.open('/labels');
  await expect(shell.heading).toHaveText('Not loaded');
  await context.setOffline(true);
  await shell.button('Try again').click();
  await expect(shell.errorToast).toContainText('The server cannot be reached.');
  await shell.tab('Items').click();
  await expect(page.getByRole('list', { name: 'Items' })).toContainText(patchCable.name);

  await context.unrouteAll();
  await context.setOffline(false);
  await shell.goTo('/labels');
  await Promise.all([page.waitForEvent('load'), shell.button('Try again').click()]);
  await expect(shell.heading).toHaveText('Labels');

  await expect(shell.syncBadge).toHaveText('Up to date');
  const loaded = ['import-page', 'admin-screens'].map((name) =>
    page.waitForEvent('requestfinished', (request) => new RegExp(`/${name}-.*js$`).test(request.url())),
  );
  await page.clock.fastForward(5000);
  await Promise.all(loaded);
  await shell.goTo('/import');
  await expect(shell.heading).toHaveText('Import and export');
});

test.describe('installed', () => {
  test.use({ serviceWorkers: 'allow', signedInAs: users.admin });

  test('offline, a new place takes stock and gets its label, while the log and admin screens ask for a connection', async ({
    shell,
    itemPage,
    page,
    context,
    db,
  }) => {
    await page.goto('/places');
    await shell.untilInstalled();
    await expect(shell.syncBadge).toHaveText('Up to date');
    const manifest = await page.request.get((await page.locator('link[rel=manifest]').getAttribute('href')) ?? '');
    expect(await manifest.json()).toMatchObject({ name: 'aInventory', display: 'standalone' });
    await context.setOffline(true);
    await shell.fill({ Name: 'Van' });
    await shell.button('Add place').click();
    await page.getByRole('link', { name: 'Van' }).click();
    await page.getByRole('link', { name: 'Print its label' }).click();
    await expect(page.getByRole('figure')).toContainText('Van');

    await shell.goTo(`/items/${itemId}`);
    await itemPage.choose('Move');
    await itemPage.field('To').selectOption('Van');
    await itemPage.confirm(12);
    await expect(itemPage.section('Details')).toContainText('Usual placeVan');
    await shell.goTo('/audit');
    await expect(page.getByText('The history needs a connection.')).toBeVisible();
    await shell.goTo('/admin/categories');
    await expect(shell.problem).toContainText('The server cannot be reached.');

    await context.setOffline(false);
    const stored = 'SELECT name, quantity FROM stock JOIN locations ON locations.id = location_id';
    await expect.poll(() => db.rows(stored)).toEqual([{ name: 'Van', quantity: 12_000 }]);
  });
});

test('a take that waited for a delivery settles itself, and a failed new item is discarded with its changes', async ({
  shell,
  itemPage,
  itemForm,
  syncPage,
  context,
  openDevice,
  api,
  db,
}) => {
  const colleague = await openDevice(users.colleague);
  await Promise.all([shell, colleague.shell].map((frame) => frame.open(`/items/${itemId}`)));
  await Promise.all([context, colleague.context].map((each) => each.setOffline(true)));
  await colleague.itemPage.adjustBy(10);
  await expect(colleague.itemPage.quantity).toHaveText('22');
  await api.apply({ type: 'stock.adjust', itemId, delta: -8 });
  await itemPage.adjustBy(-10);
  await itemForm.create({ name: 'Rope', barcode: 'ROPE-1', quantity: 2 });
  await itemPage.adjustBy(1);
  await expect(itemPage.quantity).toHaveText('3');
  await api.apply({ type: 'item.create', itemId: 'line', item: { name: 'Line', unit: 'm', barcodes: ['ROPE-1'] } });
  await context.setOffline(false);

  await syncPage.open();
  await expect(syncPage.failed).toContainText(['Cannot take 10: only 4 in stock.', 'belongs to Line']);
  await expect(syncPage.pending).toContainText(['waits for a failed change']);
  await syncPage.failed.last().getByRole('button', { name: 'Discard' }).click();
  await expect(syncPage.pending).toHaveCount(0);

  await colleague.context.setOffline(false);
  await expect(db).toHaveStock(patchCable, 14);
  await syncPage.button('Sync now').click();
  await expect(shell.syncBadge).toHaveText('Up to date');
  expect(await db.items()).toMatchObject([{ quantity: 4 }, { name: 'Line', quantity: 0 }]);
});

import { expect, test } from '@playwright/test';

test('adds', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Add' }).click();
  await expect(page.getByRole('status')).toHaveText('1');
});

test('greets', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('heading')).toHaveText('Shop');
});

test('lists', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('listitem')).toHaveCount(2);
});

test('notes', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('Note').fill('Ring twice');
});

test('checks out', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('link', { name: 'Checkout' }).click();
  await expect(page).toHaveURL('/checkout');
});

test('has its logo', async ({ page }) => {
  await page.goto('/');
  await expect(page.locator('#logo')).toHaveScreenshot('logo.png', { timeout: 5000 });
});

test('asks the server', async ({ page }) => {
  await page.goto('/');
  await Promise.all([page.waitForResponse('**/api/cart*'), page.locator('#add').click()]);
});

test('comes back', async ({ page, request }) => {
  await page.goto('/');
  await request.post('/api/cart').catch(() => {});
  await page.goto('/checkout');
});

test('has an API', async ({ request }) => {
  const reply = await request.post('/api/cart');
  expect(reply.ok(), await reply.text()).toBe(true);
  expect(await reply.json()).toEqual({ count: 1, currency: 'EUR' });
});

test('waits with no limit of its own', async ({ page }) => {
  await page.goto('/');
  test.setTimeout(6000);
  await page.getByRole('button', { name: 'Add' }).click({ timeout: 0 });
});

test('fetches', async ({ baseURL }) => {
  test.setTimeout(2000);
  await fetch(`${baseURL}/api/cart`);
});

test('counts', { tag: '@non-critical' }, async ({ request }) => {
  expect((await (await request.post('/api/cart')).json()).count).toBe(1);
});

test.fail('is known to be wrong', async ({ request }) => {
  expect((await (await request.post('/api/cart')).json()).count).toBe(1);
});

test('holds a large catalogue', () => {
  const rows = Array.from({ length: 400 }, () => new Array(1e5).fill(0.5));
  expect(rows).toHaveLength(400);
});

test('is stopped by Ctrl-C', async () => {
  process.kill(process.ppid, 'SIGINT');
  await new Promise(() => {});
});

test.skip('is skipped', () => {});

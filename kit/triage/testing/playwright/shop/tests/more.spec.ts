import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';

test.describe('at the counter', () => {
  test.beforeEach(({ page }) => page.goto('/'));

  test('picks a size', async ({ page }) => {
    await page.getByLabel('Size').selectOption('Large');
  });

  test('wraps', async ({ page }) => {
    await page.getByLabel('Gift').check();
  });

  test('offers', async ({ page }) => {
    await expect(page.locator('#add')).toBeVisible();
  });

  test('is named', async ({ page }) => {
    await expect(page).toHaveTitle('Shop');
  });

  test('has its outline', async ({ page }) => {
    await expect(page.getByRole('list')).toMatchAriaSnapshot('- listitem: Tea\n- listitem: Milk');
  });

  test('prints a receipt', async ({ page }) => {
    await Promise.all([page.waitForEvent('download'), page.getByText('Receipt').click()]);
  });

  test('pays', async ({ page }) => {
    await page.getByText('Checkout').click();
    await page.waitForURL('**/checkout');
  });

  test('reloads', async ({ page }) => {
    await page.request.post('/api/cart').catch(() => {});
    await page.reload();
  });

  test('shows no error', async ({ page }) => {
    const heading = await page.getByRole('heading').innerText();
    if (heading !== 'Shop') throw new Error(heading);
  });
});

test('polls', async ({ request }) => {
  await expect.poll(async () => (await (await request.post('/api/cart')).json()).count).toBe(1);
});

test('asserts', async ({ request }) => {
  assert.equal((await (await request.post('/api/cart')).json()).count, 1);
});

test('is OK', async ({ request }) => {
  await expect(await request.post('/api/cart')).toBeOK();
});

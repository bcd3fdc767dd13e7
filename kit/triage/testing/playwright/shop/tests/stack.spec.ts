import { expect } from '@playwright/test';
import { test } from 'soundstage';

test('orders on a stack', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Add' }).click();
  await expect(page.getByRole('status')).toHaveText('1', { timeout: 4000 });
});

test('outlives a kill', async ({ page, stack }) => {
  await stack.kill('shop');
  await page.goto('/');
});

test('outlives a kill with no browser', async ({ request, stack }) => {
  await stack.kill('shop');
  await request.get('/');
});

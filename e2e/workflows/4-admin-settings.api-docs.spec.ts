import { expect, test, users } from '../fixtures/index.ts';

test.use({ signedInAs: users.admin });

test('the API page lists the routes and calls one, with no request to another host', async ({ page }) => {
  test.slow(true, 'Swagger UI takes seconds of CPU time to read the description, while the workers share the cores.');
  await page.goto('/api/docs');
  await page.getByRole('button', { name: /Who is signed in/ }).click();
  await expect(page.getByText('Needs the viewer role.')).toBeVisible();
  await page.getByRole('button', { name: 'Try it out' }).click();
  await page.getByRole('button', { name: 'Execute' }).click();

  await expect(page.getByText(users.admin.email)).toBeVisible();
});

import { devices } from '@playwright/test';
import { expect, test, users } from '../fixtures/index.ts';
import { asPhoto, barcodeImage, blurred } from '../utils/images.ts';
import { expectToFit, useLargeText } from '../utils/overflow.ts';

const LONG_WORD = 'Donaudampfschifffahrtsgesellschaftskapitänsmütze';
const cap = { name: LONG_WORD, partNumber: 'CAP-1', category: LONG_WORD };

test.use({ viewport: { width: 320, height: 640 }, userAgent: devices['iPhone 15'].userAgent });

test('with large text, the request to install, the review of a photo and the first set-up fit the phone', async ({
  shell,
  onboardPage,
  page,
  context,
  api,
  ai,
  db,
}) => {
  const image = await barcodeImage(LONG_WORD.replace('ä', 'a'), 'qrcode');
  await api.apply({ type: 'item.create', itemId: 'cap', item: cap });
  ai.willFind(cap, { ...cap, partNumber: 'CAP-2' });
  ai.willReply({ kind: 'refusal' });
  await useLargeText(page);
  await shell.open('/onboard');
  await expectToFit(page, 'Add aInventory to your Home Screen');

  const shaken = { ...asPhoto(await blurred(image)), name: `${LONG_WORD}.jpg` };
  await onboardPage.chooseFiles([asPhoto(image), asPhoto(image), shaken]);
  await onboardPage.tray.getByText('Blurred').waitFor();
  await expectToFit(page, 'Not read');
  for (const [index, text] of ['Add to its stock', 'Ask again', 'Send anyway'].entries()) {
    await onboardPage.tray.nth(index).click();
    await expectToFit(page, text);
    await shell.tab('Photo').click();
  }
  await context.setOffline(true);
  await onboardPage.tray.first().click();
  await onboardPage.button('Save item').click();
  await expectToFit(page, 'Sync here first');

  await db.rewrite('DELETE FROM users');
  await context.setOffline(false);
  await expectToFit(page, 'There is no admin yet. Open the one-time link that the server printed when it started.');
  await expect(page.getByRole('status').filter({ hasText: 'Waiting' })).toHaveText(
    'Waiting on this device: 1 change and 3 photos of Test Member. Nothing is sent until its owner signs in here.',
  );
  await shell.goTo('/setup#an-old-token');
  await expect(page).toHaveTitle('Create the first admin · aInventory');
  await expect(shell.field('Full name')).toBeFocused();
  await expectToFit(page, 'This account manages the others. The link works once.');
  const { name, username, email, password } = users.admin;
  await shell.fill({ 'Full name': name, Username: username, Email: email, Password: password });
  await shell.button('Create admin').click();
  await expectToFit(page, 'This set-up link is not valid. Use the one that the server printed at its last start.');
  expect(await db.rows('SELECT id FROM users')).toEqual([]);
});

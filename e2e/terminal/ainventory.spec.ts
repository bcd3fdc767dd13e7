import { fileURLToPath } from 'node:url';
import { expect, steps, test } from 'soundstage/terminal';

const { given, when, then } = steps;
const main = fileURLToPath(new URL('../../backend/dist/main.js', import.meta.url));
const LINK = /http\S+\/setup#\S+/;

test('the first start makes an admin, whose lost password is reset in a second terminal', async ({
  terminal,
  files,
  page,
}) => {
  const folder = files.project();
  const ainventory = (...args: string[]) =>
    terminal.start(process.execPath, [main, '--data=data', ...args], { cwd: folder.dir });
  const server = await ainventory('--port=0');

  const link = await given('a first start', async () => {
    const { text } = await server.waitForText(LINK);
    await expect(folder).toHaveCreatedFile('data/inventory.db');
    return String(LINK.exec(text));
  });

  await when('its link is used', async () => {
    await page.goto(link);
    await page.getByLabel('Full name').fill('First Admin');
    await page.getByLabel('Username').fill('first');
    await page.getByLabel('Email').fill('first@store.example');
    await page.getByLabel('Password', { exact: true }).fill('a password to forget');
    await page.getByRole('button', { name: 'Create admin' }).click();
    await expect(page.getByRole('heading', { name: 'Dashboard' })).toBeVisible();
  });

  const password = await when('the password is reset', async () => {
    const reset = await ainventory('--reset-password', 'first');
    expect(await reset.waitForExit()).toEqual({ code: 0 });
    await expect(reset).toMatchScreenSnapshot('password-reset', { mask: [/(\w{5}-){3}\w{5}/] });
    return String(/(?<=is now )\S+/.exec(reset.screen.text));
  });

  await then('the old sign-in has ended, and the new password works', async () => {
    await page.reload();
    await page.getByLabel('Username or email').fill('first');
    await page.getByLabel('Password', { exact: true }).fill(password);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await expect(page.getByRole('heading', { name: 'Dashboard' })).toBeVisible();
  });

  await then('Ctrl-C stops the server cleanly', async () => {
    await server.press('Control+C');
    expect(await server.waitForExit()).toEqual({ code: 0 });
  });
});

import { devices } from '@playwright/test';
import { expect, test, users } from '../fixtures/index.ts';
import { screensOf } from '../fixtures/screens.ts';

/* The frame around the screens: the account, the navigation, and the requests to install or update the app. */

test.describe('on a desktop', () => {
  test.use({ signedInAs: null, viewport: { width: 1280, height: 800 } });

  test('a visit from a dead network to signing out, which the other tabs follow', async ({
    shell,
    loginPage,
    page,
    context,
    camera,
  }) => {
    const [links, html] = [page.getByRole('navigation', { name: 'Main' }).getByRole('link'), page.locator('html')];
    await page.clock.install();
    await page.route('/api/session', (route) => route.abort());
    await page.goto('/login');
    await expect.poll(() => page.clock.fastForward(2000).then(() => loginPage.submit.count())).toBe(1);
    await expect(page.getByRole('status')).toHaveText(
      'The server cannot be reached. Check the connection and try again.',
    );
    await expect(page).toHaveTitle('Sign in · aInventory');
    await page.unrouteAll();
    await loginPage.signIn({ ...users.viewer, username: users.viewer.email });
    await expect(page).toHaveURL('/');
    await expect(shell.toast).toHaveText('');

    await test.step("a viewer's screens", async () => {
      await expect(links).toHaveText(['Home', 'Items', 'Scan', 'Places', 'Labels', 'Audit log']);
      for (const name of ['Items', 'Scan', 'Places', 'Labels', 'Audit log']) {
        await links.filter({ hasText: name }).click();
        await expect(page).toHaveTitle(`${name} · aInventory`);
        await expect(links.and(page.locator('[aria-current=page]'))).toHaveText([name]);
      }
      for (const [path, text] of [
        ['/new-item', 'No accessThis page needs the member roleAsk an admin if you need it.'],
        ['/admin/ai', 'No accessThis page needs the admin roleAsk an admin if you need it.'],
        ['/onboard', 'No accessThis page needs the member roleAsk an admin if you need it.'],
        ['/nowhere', 'Not foundThere is no such page'],
        ['/items/any/edit', 'No accessThis page needs the member roleAsk an admin if you need it.'],
      ] as const) {
        await shell.goTo(path);
        await expect(shell.content).toHaveText(text);
      }
    });

    await shell.openAccount();
    await expect(shell.content).toMatchAriaSnapshot(`
      - main:
        - /children: equal
        - heading "Account"
        - region "Test Viewer":
          - /children: equal
          - heading "Test Viewer"
          - paragraph: viewer · viewer · local account
          - button "Sign out"
        - region "This device":
          - radiogroup "Theme":
            - radio "System" [checked]
            - radio "Light"
            - radio "Dark"
          - checkbox "Beep at each scan" [checked]
        - region "Password"
    `);
    await shell.fill({ 'Current password': 'not the password', 'New password': 'a longer password' });
    await expect(shell.field('New password')).toHaveAccessibleDescription('At least 10 characters.');
    await shell.button('Change password').click();
    await expect(shell.field('Current password')).toHaveAccessibleDescription('This is not your current password.');
    await shell.fill({ 'Current password': users.viewer.password });
    await shell.button('Change password').click();
    await expect(shell.toast).toHaveText('Your password is changed, and your other devices are signed out.');
    await expect(shell.field('Current password')).toHaveValue('');

    await shell.field('Dark').check();
    await expect(html).toHaveAttribute('data-theme', 'dark');
    await shell.field('Beep at each scan').uncheck();
    const tab = await context.newPage();
    const other = screensOf(tab, camera);
    await other.shell.open('/account');
    await expect(tab.locator('html')).toHaveAttribute('data-theme', 'dark');
    await expect(other.shell.field('Dark')).toBeChecked();
    await expect(other.shell.field('Beep at each scan')).not.toBeChecked();

    await other.shell.signOut();
    await expect(loginPage.heading).toHaveText('Sign in');
    await other.loginPage.signIn(users.admin);
    await expect(shell.section(users.admin.name)).toContainText('admin · admin · local account');
    await expect(links).toHaveText(['Home', 'Items', 'Scan', 'Photo', 'Places', 'Labels', 'Audit log', 'Admin']);

    // A page that Back brings out of the browser's cache has missed a sign-out. Playwright turns that cache off.
    await page.evaluate(`localStorage.removeItem('ainventory.v1.user');
      dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))`);
    await expect(loginPage.heading).toHaveText('Sign in');
  });
});

test.describe('in Safari on a Mac', () => {
  test.use({ userAgent: devices['Desktop Safari'].userAgent });

  test('the request to install names the Dock, and "Later" puts it off for 30 days', async ({
    shell,
    syncPage,
    page,
  }) => {
    const request = shell.section('Install the app');
    async function reopenAfter(days: number): Promise<void> {
      await page.clock.setSystemTime(Date.now() + days * 86_400_000);
      await shell.open('/sync');
      await expect(request).toBeVisible();
      await expect(request.getByRole('button')).toHaveCount(0);
      await shell.tab('Home').click();
      await expect(shell.heading).toHaveText('Dashboard');
    }
    await shell.open('/');
    await expect(request).toHaveText(
      'Add aInventory to your DockThis browser may delete unsent changes after 7 days without a visit. The installed app ' +
        'keeps them. It starts empty, so finish any batch or photos here, and then choose File, then Add to Dock.Later',
    );
    await shell.button('Later').click();
    await expect(request).toBeHidden();
    await reopenAfter(29.9);
    await expect(request).toBeHidden();

    // An iPad calls itself a Mac.
    await page.addInitScript("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })");
    await reopenAfter(30.1);
    await expect(request).toContainText('Add aInventory to your Home Screen');

    // This browser promises to keep the storage when it is asked to.
    await page.addInitScript(`navigator.storage.persist = async () => (sessionStorage.kept = true);
      navigator.storage.persisted = async () => 'kept' in sessionStorage`);
    await shell.open('/');
    await shell.open('/');
    await syncPage.open();
    await expect(syncPage.heading).toHaveText('Sync');
    await expect(request).toBeHidden();
  });
});

test.describe('installed', () => {
  test.use({ serviceWorkers: 'allow' });

  test('an open app finds a new version within an hour, which waits for a click', async ({ shell, page }) => {
    const offer = page.getByRole('status').filter({ hasText: 'version' });
    await page.clock.install();
    await shell.open('/');
    await shell.untilInstalled();
    await expect(offer).toBeHidden();

    // To the browser, a worker at a new address is a new version.
    await page.evaluate(`void (ServiceWorkerRegistration.prototype.update = () =>
      navigator.serviceWorker.register('/sw.js?next'))`);
    await page.clock.fastForward('01:00:00');
    await offer.waitFor();
    await expect(offer).toHaveText('A new version is ready.UpdateLater');
    await shell.button('Later').click();
    await expect(offer).toBeHidden();
    expect(await page.evaluate('navigator.serviceWorker.controller.scriptURL')).not.toContain('?next');
  });
});

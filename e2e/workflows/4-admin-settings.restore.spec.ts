import { mkdir, readFile } from 'node:fs/promises';
import { expect, items, test, users } from '../fixtures/index.ts';
import { creationOf, placeCreations } from '../fixtures/test-data.ts';

test.use({ signedInAs: users.admin });

test('a restore lists the access that was taken away, and gives back only what is ticked', async ({
  page,
  shell,
  databasePage,
  backups,
  api,
}) => {
  await backups.take();
  await api.must('DELETE', `/api/admin/users/${users.deputy.id}`);
  await api.must('DELETE', `/api/admin/users/${users.viewer.id}`);
  await api.must('PATCH', `/api/admin/users/${users.member.id}`, { password: 'a newer password', role: 'viewer' });
  await databasePage.open();
  await databasePage.choose(databasePage.backups);

  await expect(databasePage.dialog.getByRole('group').locator('label')).toHaveText([
    'The old password of Test Member (member)',
    'The member role of Test Member (member)',
    'The viewer account of Test Viewer (viewer)',
    'The admin account of Test Deputy (deputy)',
  ]);
  await expect(databasePage.dialog.getByRole('checkbox', { checked: true })).toHaveCount(0);
  await expect(page).toBeAccessible();
  await databasePage.field('The viewer account of Test Viewer (viewer)').check();
  await databasePage.button('Replace all data').click();

  await expect(shell.toast).toHaveText('The backup is restored.');
  await expect(databasePage.backups).toContainText(['Before a restore', 'Manual']);
  expect(await api.as(users.deputy).status('GET', '/api/admin/database')).toBe(401);
  expect(await api.as(users.viewer).status('GET', '/api/items')).toBe(401);
  expect(await api.as(null).status('POST', '/api/session', users.deputy)).toBe(401);
  expect(await api.as(null).status('POST', '/api/session', users.member)).toBe(401);
  expect(await api.signIn(users.viewer)).toMatchObject({ role: 'viewer' });
});

test('Cancel changes nothing before a restore, and is off during one', async ({
  page,
  shell,
  databasePage,
  backups,
  api,
  db,
}) => {
  const file = await db.download();
  await api.apply(...placeCreations, creationOf(items.patchCable));
  await databasePage.open();
  await databasePage.chooseFile('earlier.db', file);
  await expect(databasePage.dialog).toHaveAccessibleName('Restore earlier.db?');
  await databasePage.button('Cancel').click();
  await expect(databasePage.dialog).toBeHidden();
  expect(await backups.list()).toEqual([]);

  const held = new Promise<() => Promise<void>>((resolve) => {
    void page.route(/\/api\/admin\/database\?bringBack/, (route) => resolve(() => route.continue()));
  });
  await databasePage.restoreFile('earlier.db', file);
  const release = await held;
  await expect(databasePage.button('Cancel')).toBeDisabled();
  await page.keyboard.press('Escape');
  await expect(databasePage.dialog).toBeVisible();
  await expect(db).toHaveStock(items.patchCable, 12);

  await release();
  await expect(shell.toast).toHaveText('The backup is restored.');
  expect(await db.items()).toEqual([]);
});

test("another database's backup brings its accounts, and the server's own backup brings the present ones back", async ({
  shell,
  databasePage,
  loginPage,
  backups,
  api,
  db,
}) => {
  const stranger = { ...users.admin, id: 'stranger', name: 'Other Admin', password: 'another password' };
  const path = test.info().outputPath('other.db');
  await mkdir(test.info().outputDir, { recursive: true });
  await (await import('@ainventory/backend/seed')).buildDatabase(path, { users: [stranger] }, 'another key');
  await backups.take();
  await api.must('DELETE', `/api/admin/users/${users.viewer.id}`);
  await api.must('PATCH', `/api/admin/users/${users.member.id}`, { username: users.viewer.username });

  await databasePage.open();
  await databasePage.chooseFile('other.db', await readFile(path));
  await expect(databasePage.dialog).toContainText('This backup is of another database.');
  await databasePage.button('Replace all data').click();
  await loginPage.signIn(stranger);
  await expect(databasePage.backups).toHaveCount(2);
  expect(await db.rows('SELECT name FROM users')).toEqual([{ name: stranger.name }]);

  await databasePage.choose(databasePage.backups.last());
  await expect(databasePage.dialog).toContainText('The viewer account of Test Viewer (viewer) cannot come back');
  await databasePage.button('Replace all data').click();
  await expect(shell.heading).toHaveText('Sign in');
  expect(await api.signIn({ ...users.member, username: users.viewer.username })).toMatchObject({ id: users.member.id });
});

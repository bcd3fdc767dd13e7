import type { Backup, BackupList } from '@ainventory/contract';
import { withDatabase } from '../fixtures/db.ts';
import { expect, items, test, users } from '../fixtures/index.ts';
import { creationOf, placeCreations } from '../fixtures/test-data.ts';
import { changeBackendFolder } from '../utils/backend-folders.ts';
import { failNext, holdNext, recordRequests, SERVER_ERROR } from '../utils/network.ts';

const BACKUPS = '/api/admin/backups';
const cable = items.patchCable;
const shown = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });
const timeOf = (at: string | null): string => shown.format(new Date(String(at)));

test.use({ signedInAs: users.admin });

test.beforeEach(({ api }) => api.apply(...placeCreations, creationOf(cable)));

test('the list follows a backup that is being written, and the app stays usable meanwhile', async ({
  page,
  shell,
  databasePage,
  scanPage,
  backups,
  stack,
  db,
}) => {
  await backups.take();
  const file = (day: number, ending: string): string => `backups/ainventory-2020-01-0${day}T09-30-00.000Z-${ending}`;
  await changeBackendFolder(stack, 'touch', file(1, 'before-upgrade.db'));
  await shell.open('/admin/database');
  await expect(databasePage.backups).toHaveText([/Manual/, '1 Jan 2020, 09:30Before an upgrade · 0 kBcomplete']);

  await failNext(page, BACKUPS);
  await databasePage.button('Back up now').click();
  await expect(shell.errorToast).toHaveText(SERVER_ERROR);

  const requests = recordRequests(page, 'POST', BACKUPS);
  const taking = await holdNext(page, 'POST', BACKUPS);
  await databasePage.button('Back up now').dblclick();
  await expect(databasePage.button('Back up now')).toHaveAttribute('aria-busy', 'true');
  // A real backup of this size is over at once, so its unfinished file is made here.
  await changeBackendFolder(stack, 'touch', file(2, 'scheduled.db.partial'));
  try {
    await expect(databasePage.backups.nth(1)).toHaveText('2 Jan 2020, 09:30Scheduled · 0 kBbeing written');
    await expect(databasePage.backups.nth(1).locator('a, button')).toHaveCount(0);

    await shell.tab('Scan').click();
    await scanPage.type(cable.barcode);
    await scanPage.adjustBy(-2);
    await expect(db).toHaveStock(cable, 10);
    await (await taking.made)();
    await expect(shell.toast).toHaveText('The backup is written and checked.');
    expect(requests).toHaveLength(1);

    await shell.goTo('/admin/database');
    await expect(databasePage.backups).toHaveText([/Manual/, /Manual/, /being written/, /upgrade/]);
  } finally {
    await changeBackendFolder(stack, 'rm', file(2, 'scheduled.db.partial'));
  }
  await expect(databasePage.backups).toHaveText([/Manual/, /Manual/, /upgrade/]);
});

test('the screen describes the data and the schedule, and a restore says what it does before it does it', async ({
  page,
  shell,
  databasePage,
  itemPage,
  backups,
  api,
  db,
}) => {
  await db.rewrite("INSERT INTO photos (id, jpeg) VALUES ('a', zeroblob(1000000)), ('b', zeroblob(1))");
  await api.configure('signIn', { sessionHours: 500 });
  await api.configure('directory', { enabled: false, recheckMinutes: 60 });
  await backups.deleteAll();
  const backup: Backup = await backups.take();
  const ofTime = `the backup of ${timeOf(backup.at)}`;
  await api.configure('signIn', { sessionHours: 8 });
  await api.configure('directory', { recheckMinutes: 1 });
  await api.apply({ type: 'item.create', itemId: 'later', item: { name: 'Later' } });
  await shell.open('/admin/database');

  const files = databasePage.section('Files');
  const data = await databasePage.download(files);
  expect(withDatabase(data, (copy) => copy.prepare('SELECT count(*) FROM items').pluck().get())).toBe(2);
  await expect(files.getByRole('paragraph')).toHaveText(
    `The data is one SQLite file of ${(data.length / 1e6).toFixed(1)} MB, with 2 items, 2 photos, all accounts and the whole history. Keep a copy on another machine.`,
  );
  await expect(databasePage.section('Schedule')).toMatchAriaSnapshot(`
    - checkbox "Back up on a schedule" [checked]
    - textbox "Hours between": "24"
    - textbox "Backups to keep": "7"
    - text: Manual ones always stay. Folder on the server
    - textbox "Folder on the server": backups
    - text: In the data folder, or a full path to another disk.
  `);
  await databasePage.save({ 'Hours between': 48, 'Backups to keep': 3 });
  await expect(shell.toast).toHaveText('The settings are saved.');
  expect((await api.settings('backups')).values).toMatchObject({ scheduled: true, everyHours: 48, keep: 3 });
  const { nextAt } = await api.json<BackupList>('GET', BACKUPS);
  await expect(databasePage.section('Backups').getByRole('paragraph')).toHaveText(
    `The next is due on ${timeOf(nextAt)}.`,
  );

  const checking = await holdNext(page, 'POST', /restore\?dryRun=true$/);
  await databasePage.button(`Restore ${ofTime}`).click();
  await expect(databasePage.dialog.getByRole('status')).toHaveText('Checking the backup…');
  await expect(databasePage.button('Replace all data')).toBeDisabled();
  await (await checking.made)();
  await expect(page.getByRole('alertdialog')).toMatchAriaSnapshot(`
    - alertdialog:
      - /children: equal
      - heading "Restore ${ofTime}?"
      - paragraph: Items, history and AI settings become what they were in this backup. The present data is kept as a safety copy, and the backup settings stay as they are.
      - paragraph: Accounts keep their latest names, passwords, roles and blocks.
      - group "Taken away since this backup. Tick only what should work again.":
        - checkbox "The old LDAP settings and groups"
        - checkbox "The old length of a sign-in"
      - button "Replace all data"
      - button "Cancel"
  `);
  await databasePage.field('The old LDAP settings and groups').check();
  await databasePage.field('The old length of a sign-in').check();
  await databasePage.confirm('Replace all data');
  await expect(files).toContainText('with 1 item,');
  expect((await api.settings('signIn')).values.sessionHours).toBe(500);
  expect((await api.settings('directory')).values.recheckMinutes).toBe(60);

  // Nothing has been taken away since this backup now.
  await databasePage.choose(databasePage.backups.last());
  await expect(databasePage.button('Replace all data')).toBeEnabled();
  await expect(databasePage.dialog.getByRole('group')).toBeHidden();
  await databasePage.confirm('Cancel');

  await api.must('DELETE', `${BACKUPS}/${backup.id}`);
  await databasePage.delete(databasePage.backups.last());
  await expect(databasePage.dialog).toHaveAccessibleName(`Delete ${ofTime}?`);
  await expect(databasePage.dialog.getByRole('alert')).toHaveText('There is no such backup.');
  await databasePage.confirm('Cancel');
  await expect(databasePage.backups).toHaveText([/Before a restore/]);

  await shell.tab('Items').click();
  await expect(itemPage.listed).toHaveText([/Patch cable/]);
});

import { modelBaseUrls } from '../fixtures/ai.ts';
import { BASE_DN, groupDn, people, READER } from '../fixtures/directory-data.ts';
import { categories, expect, test, users } from '../fixtures/index.ts';
import { failNext, holdNext, recordRequests, SERVER_ERROR } from '../utils/network.ts';

const SAVED = 'The settings are saved.';
const LOSS_OF_ACCESS =
  'They are signed out at once, and their history stays. Changes that wait on a device stay there, where an admin can take them over.';

test.use({ signedInAs: users.admin });

test('each AI setting is shown and stored under its label, and a key can be removed', async ({
  page,
  shell,
  adminPage,
  stack,
  ai: _,
  api,
  db,
}) => {
  const { geminiBaseUrl, claudeBaseUrl } = modelBaseUrls(stack);
  await page.goto('/admin/nothing');
  await expect(page).toHaveURL('/admin');
  await expect(adminPage.heading).toHaveText('Admin');
  await expect(page.getByRole('list', { name: 'Managers' }).getByRole('paragraph')).toHaveText([
    'People, roles and sign-ins',
    'The model that reads photos',
    'Sign-in through your directory',
    'Back up and restore all data',
    'How items are grouped',
  ]);

  await failNext(page, '/api/admin/settings/ai');
  await adminPage.managers.getByText('AI', { exact: true }).click();
  await expect(adminPage.problem).toHaveText(SERVER_ERROR);
  const loading = await holdNext(page, 'GET', '/api/admin/settings/ai');
  await adminPage.button('Try again').click();
  await expect(page.getByRole('main').getByRole('status')).toHaveText('Loading…');
  await (await loading.made)();
  await expect(page.getByRole('main')).toMatchAriaSnapshot(`
    - link "Back":
      - /url: /admin
    - region "Reading photos":
      - combobox "Provider":
        - option "Gemini" [selected]
        - option "Claude"
      - textbox "Time-out in seconds": "60"
      - textbox "Retry after seconds": "1"
    - region "Gemini":
      - textbox "Gemini API key"
      - text: One is stored. Leave this empty to keep it.
      - checkbox "Remove the stored one" [checked=false]
      - textbox "Gemini model": gemini-flash-latest
      - textbox "Gemini address": ${geminiBaseUrl}
    - region "Claude":
      - textbox "Claude model": claude-haiku-4-5
      - textbox "Claude address": ${claudeBaseUrl}
  `);
  await expect(adminPage.field('Claude API key')).toHaveAttribute('type', 'password');
  await expect(adminPage.field('Claude API key')).toHaveAttribute('autocomplete', 'new-password');
  // A phone must offer digits for a number, and must not correct an id.
  await expect(adminPage.field('Time-out in seconds')).toHaveAttribute('inputmode', 'decimal');
  await expect(adminPage.field('Claude model')).not.toHaveAttribute('inputmode');
  for (const [name, value] of Object.entries({ autocapitalize: 'none', autocorrect: 'off', spellcheck: 'false' }))
    await expect(adminPage.field('Claude model')).toHaveAttribute(name, value);

  const wait = adminPage.field('Retry after seconds');
  for (const [typed, message] of Object.entries({
    soon: 'Enter a number.',
    '4000000000013': 'This looks like a barcode. If it is the number, write 4000000000013.0',
    '1,000': 'Write 1000 or 1.000: the comma could mean either.',
    '31': 'Enter a number from 0 to 30.',
  })) {
    await adminPage.save({ 'Retry after seconds': typed });
    await expect(wait).toHaveAccessibleDescription(message);
  }
  await wait.fill('2,5');
  await expect(wait).toHaveAccessibleDescription('');

  await adminPage.save({ 'Claude address': `${claudeBaseUrl}/` });
  await expect(adminPage.field('Claude API key')).toHaveAccessibleDescription(
    'The address has changed, so enter this again.',
  );
  await expect(adminPage.field('Claude model')).toHaveAccessibleDescription('');
  await adminPage.section('Claude').getByRole('checkbox').check();
  await adminPage.save({ 'Claude model': 'claude-other' });

  await expect(shell.toast).toHaveText(SAVED);
  await expect(wait).toHaveValue('2.5');
  await expect(adminPage.field('Claude API key')).toHaveAccessibleDescription('None is stored.');
  await expect(adminPage.section('Claude').getByRole('checkbox')).toBeHidden();
  expect(await api.settings('ai')).toMatchObject({
    values: { retryWaitSeconds: 2.5, claudeModel: 'claude-other', claudeBaseUrl: `${claudeBaseUrl}/`, geminiBaseUrl },
    secretsSet: ['geminiKey'],
  });
  await expect(db).toHaveAuditEntry({ action: 'settings.ai', changes: expect.stringMatching(/claudeKey.*"removed"/) });
});

test('each LDAP setting is shown and stored under its label', async ({ ldap, page, shell, adminPage, api }) => {
  await adminPage.open('ldap');
  await expect(page.getByRole('main')).toMatchAriaSnapshot(`
    - region "Server":
      - checkbox "Let directory users sign in" [checked]
      - textbox "Address":
        - /placeholder: ldaps://ldap.example.org
        - text: ${ldap.url}
      - checkbox "Use StartTLS on an ldap:// address" [checked=false]
      - textbox "Bind DN": ${READER.dn}
      - textbox "Base DN":
        - /placeholder: dc=example,dc=org
        - text: ${BASE_DN}
    - region "Roles":
      - paragraph: One group DN a line. Groups in groups count, and the highest role wins.
      - textbox "Admin groups": ${groupDn('chiefs')}
    - region "Attributes":
      - textbox "Lasting id": entryUUID
  `);
  for (const [label, hint] of Object.entries({
    'CA certificate': 'In PEM form. Only needed for a private CA.',
    'Bind DN': 'An account that may search. Empty searches anonymously.',
    'Base DN': 'People and groups are found below it.',
    Username: 'AD: sAMAccountName',
    'Lasting id': 'AD: objectGUID',
    'Full name': 'AD: displayName',
    Email: 'AD: userPrincipalName',
  })) {
    await expect(adminPage.field(label)).toHaveAccessibleDescription(hint);
  }

  const caCertificate = '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----';
  await adminPage.field('Let directory users sign in').uncheck();
  await adminPage.field('Use StartTLS on an ldap:// address').check();
  await adminPage.save({
    'CA certificate': caCertificate,
    'Bind DN': 'cn=search',
    'Base DN': 'dc=club',
    'Time-out in seconds': 3,
    'Recheck after minutes': 30,
    'Admin groups': 'cn=a\n \ncn=b\n',
    'Member groups': '',
    'Viewer groups': 'cn=c',
    'Filter for people': '(objectClass=user)',
    Username: 'sAMAccountName',
    'Lasting id': 'objectGUID',
    'Full name': 'displayName',
    Email: 'userPrincipalName',
    'Members of a group': 'uniqueMember',
  });

  await expect(shell.toast).toHaveText(SAVED);
  await expect(adminPage.field('Admin groups')).toHaveValue('cn=a\ncn=b');
  const { values, secretsSet } = await api.settings('directory');
  expect(secretsSet).toEqual(['bindPassword']);
  expect(values).toEqual({
    enabled: false,
    url: ldap.url,
    startTls: true,
    caCertificate,
    bindDn: 'cn=search',
    baseDn: 'dc=club',
    timeoutSeconds: 3,
    recheckMinutes: 30,
    adminGroups: ['cn=a', 'cn=b'],
    memberGroups: [],
    viewerGroups: ['cn=c'],
    userFilter: '(objectClass=user)',
    usernameAttribute: 'sAMAccountName',
    idAttribute: 'objectGUID',
    nameAttribute: 'displayName',
    emailAttribute: 'userPrincipalName',
    memberAttribute: 'uniqueMember',
  });
});

test("each person has the tools that fit them, and an edit leaves another admin's change", async ({
  ldap: _,
  page,
  shell,
  adminPage,
  api,
  db,
}) => {
  const { member } = users;
  const { guest } = people;
  await adminPage.open('identity');
  await expect(adminPage.person(guest)).toMatchAriaSnapshot(`
    - listitem:
      - /children: equal
      - strong: Directory Guest
      - text: guest · guest@example.org directory no access
      - button "Block Directory Guest"
  `);
  await expect(adminPage.person(guest).getByText('no access')).toHaveClass('tag warn');
  await expect(adminPage.person(member).getByText('member', { exact: true })).toHaveClass('tag good');
  await expect(adminPage.field('Find a person')).toBeHidden();
  await expect(adminPage.problem).toBeHidden();
  await expect(adminPage.field('Hours that a sign-in lasts')).toHaveAccessibleDescription(
    'At least a quarter of an hour. Applies to new sign-ins.',
  );
  await expect(adminPage.section('Sign-in').getByRole('button')).toHaveText(['Save']);

  await adminPage.button('Block Directory Guest').click();
  await expect(page.getByRole('alertdialog')).toBeVisible();
  await expect(adminPage.dialogTexts).toHaveText([
    'Block Directory Guest?',
    `They cannot sign in, whatever their groups say. ${LOSS_OF_ACCESS}`,
    'Block',
    'Cancel',
  ]);
  await expect(adminPage.button('Block')).toHaveClass('button danger');
  await adminPage.confirm('Block');
  await adminPage.button('Unblock Directory Guest').click();
  await expect(page.getByRole('dialog')).toContainText('They can sign in again, with the role that their groups give.');
  await expect(adminPage.button('Unblock')).toHaveClass('button primary');
  await page.keyboard.press('Escape');
  await expect(adminPage.dialog).toBeHidden();

  await adminPage.button(`Delete ${member.name}`).click();
  await expect(adminPage.dialogTexts).toHaveText([`Delete ${member.name}?`, LOSS_OF_ACCESS, 'Delete', 'Cancel']);
  await adminPage.confirm('Cancel');
  await adminPage.button('Add user').click();
  await expect(adminPage.dialog).toMatchAriaSnapshot(`
    - heading "Add a local user"
    - combobox "Role":
      - /children: equal
      - 'option "Viewer: looks things up"'
      - 'option "Member: changes stock" [selected]'
      - 'option "Admin: manages everything"'
  `);
  await adminPage.confirm('Cancel');

  await adminPage.button(`Edit ${member.name}`).click();
  await expect(adminPage.dialog).toHaveAccessibleName(`Edit ${member.name}`);
  await expect(adminPage.field('Role')).toHaveValue('member');
  await expect(adminPage.field('New password')).toHaveAttribute('type', 'password');
  await expect(adminPage.field('New password')).toHaveAccessibleDescription(
    'Empty keeps it. A new one signs them out.',
  );
  await api.must('PATCH', `/api/admin/users/${member.id}`, { email: 'new@store.example' });
  await adminPage.field('Role').selectOption('admin');
  await adminPage.confirm('Save');
  await expect(adminPage.person(member)).toContainText('member · new@store.examplelocal admin');

  await failNext(page, /\/sessions$/);
  await adminPage.button(`Sign out ${member.name}`).click();
  await expect(shell.errorToast).toHaveText(SERVER_ERROR);
  await shell.button('Dismiss').click();
  await expect(shell.toast).toBeEmpty();
  await adminPage.button(`Sign out ${member.name}`).click();
  await expect(adminPage.person(member)).toMatchAriaSnapshot(`
    - listitem:
      - /children: equal
      - strong: Test Member
      - text: member · new@store.example local admin
      - button "Edit Test Member"
      - button "Delete Test Member"
  `);
  expect((await db.audit()).map(({ action }) => action)).toEqual(['user.block', 'user.role', 'session.revoke']);
});

test('a long list of people is searched, also while the directory is down', async ({
  ldap: _,
  shell,
  adminPage,
  db,
}) => {
  // With the five local accounts, they are two more than the list shows.
  await db.rewrite(`
    UPDATE settings SET content = json_set(content, '$.url', 'ldap://127.0.0.1:1') WHERE section = 'directory';
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 197)
    INSERT INTO users (id, source, directory_id, username, username_key, email, name, role)
    SELECT 'p' || n, 'directory', 'p' || n, 'login' || n, 'login' || n, '', 'Pupil ' || n, 'viewer' FROM numbers`);
  await shell.open('/admin/identity');
  const more = adminPage.section('People').getByRole('paragraph');

  await expect(adminPage.problem).toHaveText(
    'Only directory users who have signed in or are blocked are listed. ldap://127.0.0.1:1 cannot be reached (ECONNREFUSED).',
  );
  await expect(adminPage.people).toHaveCount(200);
  await expect(more).toHaveText('And 2 more users: search to find them.');

  await adminPage.fill({ 'Find a person': 'PUPIL 197' });
  await expect(adminPage.people).toHaveText(['Pupil 197login197directory viewer']);
  await expect(more).toBeHidden();
  await adminPage.fill({ 'Find a person': 'login42' });
  await expect(adminPage.people).toHaveText([/^Pupil 42/]);
  await adminPage.fill({ 'Find a person': 'viewer@' });
  await expect(adminPage.people).toHaveText([/^Test Viewer/]);
});

test('a category is added once, renamed, and deleted with or without items', async ({ page, adminPage, api, db }) => {
  const route = '/api/admin/categories';
  const stored = await api.json<{ categories: { id: string }[] }>('GET', route);
  for (const { id } of stored.categories.slice(1)) await api.must('DELETE', `${route}/${id}`);
  await api.apply({ type: 'item.create', itemId: 'lead', item: { name: 'Test lead', category: categories[0] } });
  await failNext(page, route);
  await adminPage.open('categories');
  await expect(adminPage.problem).toHaveText(SERVER_ERROR);
  await adminPage.button('Try again').click();
  await expect(adminPage.categories).toHaveText(['Cables1 item']);

  const additions = recordRequests(page, 'POST', route);
  const adding = await holdNext(page, 'POST', route);
  await adminPage.fill({ 'New category': 'Glue' });
  await adminPage.button('Add').dblclick();
  await expect(adminPage.button('Add')).toHaveAttribute('aria-busy', 'true');
  await (await adding.made)();
  await expect(adminPage.categories).toHaveText(['Cables1 item', 'Glue0 items']);
  await expect(adminPage.button('Add')).toHaveAttribute('aria-busy', 'false');
  await expect(adminPage.field('New category')).toHaveValue('');
  expect(additions).toHaveLength(1);

  await adminPage.button('Rename Cables').click();
  await expect(adminPage.dialog).toHaveAccessibleName('Rename Cables');
  await expect(adminPage.field('Name')).toHaveValue('Cables');
  await adminPage.confirm('Rename', { Name: 'glue' });
  await expect(adminPage.field('Name')).toHaveAccessibleDescription('There is a category named Glue already.');
  await adminPage.confirm('Rename', { Name: 'Leads' });
  await expect(adminPage.categories).toHaveText(['Glue0 items', 'Leads1 item']);
  expect(await db.items()).toMatchObject([{ category: 'Leads' }]);

  await adminPage.button('Delete Leads').click();
  await expect(adminPage.dialog.getByRole('option')).toHaveText(['No category', 'Glue']);
  await adminPage.confirm('Delete');
  await expect(adminPage.categories).toHaveText(['Glue0 items']);
  await adminPage.button('Delete Glue').click();
  await expect(page.getByRole('alertdialog')).toHaveText('Delete Glue?DeleteCancel');
  await adminPage.confirm('Delete');
  await expect(page.getByText('No categories yet')).toBeVisible();
  expect(await db.items()).toMatchObject([{ name: 'Test lead', category: null }]);
});

import { SESSION_COOKIE } from '@ainventory/contract/constants';
import type { Stack } from 'soundstage';
import { stateOf } from '../fixtures/auth.ts';
import type { StoredData } from '../fixtures/db.ts';
import { people } from '../fixtures/directory-data.ts';
import { expect, test, users } from '../fixtures/index.ts';
import { expireSessions } from '../utils/expire-sessions.ts';
import { noteCalls, recordRequests, stopClock } from '../utils/network.ts';

const WRONG = 'The username or password is wrong.';

test.use({ signedInAs: null });

for (const [person, role] of [
  [people.chief, 'admin'],
  [people.editor, 'member'],
  [people.auditor, 'viewer'],
] as const) {
  test(`a directory user signs in as the ${role} that their group makes them`, { tag: '@login-01' }, async ({
    ldap: _,
    loginPage,
    shell,
    db,
  }) => {
    await loginPage.open();
    await loginPage.signIn(person);

    await expect(shell.heading).toHaveText('Dashboard');
    await expect(shell.identity).toHaveText(`Signed in as ${person.name} (${role})`);
    await expect(shell.tab('Admin')).toBeVisible({ visible: role === 'admin' });
    expect(await db.rows("SELECT username, role, password_hash FROM users WHERE source = 'directory'")).toEqual([
      { username: person.username, role, password_hash: null },
    ]);
  });
}

test('a local user signs in, with a cookie that scripts cannot read', { tag: '@login-02' }, async ({
  loginPage,
  shell,
  context,
  db,
}) => {
  await loginPage.open();
  await loginPage.signIn(users.member);

  await expect(shell.heading).toHaveText('Dashboard');
  await expect(shell.identity).toHaveText('Signed in as Test Member (member)');
  const [cookie] = await context.cookies();
  expect(cookie).toMatchObject({ name: SESSION_COOKIE, httpOnly: true, sameSite: 'Lax' });
  expect(cookie?.expires).toBeGreaterThan(Date.now() / 1000);
  expect(await db.signedIn()).toEqual([users.member.name]);
  expect((await db.download()).includes(cookie?.value ?? '')).toBe(false);
});

test('a wrong directory password looks the same as an unknown name', { tag: '@login-03' }, async ({
  ldap: _,
  loginPage,
  context,
  api,
  db,
}) => {
  await loginPage.open();
  await loginPage.signIn({ ...people.editor, password: 'not-the-password' });

  await expect(loginPage.problem).toHaveText(WRONG);
  expect(await context.cookies()).toEqual([]);
  expect(await db.signedIn()).toEqual([]);

  const answerFor = async (username: string) => {
    const response = await api.as(null).call('POST', '/api/session', { username, password: 'not-the-password' });
    return [response.status, await response.text()];
  };
  expect(await answerFor('nobody')).toEqual(await answerFor(people.editor.username));
});

test('a wrong local password gives the same error, and repeats are slowed down', { tag: '@login-04' }, async ({
  loginPage,
  shell,
  context,
  request,
  db,
}) => {
  const guess = { username: users.member.username, password: 'not-the-password' };
  await loginPage.open();
  await loginPage.signIn(guess);
  await expect(loginPage.problem).toHaveText(WRONG);

  // Through the frontend, so that they come from the same address as the browser's.
  const replies = await Promise.all(Array.from({ length: 6 }, () => request.post('/api/session', { data: guess })));
  expect(replies.map((reply) => reply.status()).sort()).toEqual([401, 401, 401, 401, 429, 429]);

  // The first wait is seconds long and could run out during the test. This is the wait five failures later.
  await db.rewrite('UPDATE sign_in_throttles SET failures = failures + 5');
  await loginPage.signIn(users.member);
  await expect(loginPage.problem).toHaveText('Too many failed attempts. Try again in 3 minutes.');
  expect(await context.cookies()).toEqual([]);

  await db.rewrite("UPDATE sign_in_throttles SET failed_at = strftime('%Y-%m-%dT%H:%M:%fZ', failed_at, '-3 minutes')");
  await loginPage.submit.click();
  await expect(shell.heading).toHaveText('Dashboard');
});

test('an empty name or password is refused at the field, and by the server', { tag: '@login-05' }, async ({
  loginPage,
  page,
  api,
}) => {
  const sent = recordRequests(page, 'POST', '/api/session');
  await loginPage.open();

  await loginPage.signIn({ username: '  ', password: 'something' });
  await expect(loginPage.username).toHaveAccessibleDescription('Enter your username.');
  await expect(loginPage.username).toBeFocused();

  await loginPage.signIn({ username: 'member', password: '' });
  await expect(loginPage.password).toHaveAccessibleDescription('Enter your password.');
  await expect(loginPage.username).toHaveAccessibleDescription('');
  await expect(page).toBeAccessible();
  expect(sent).toEqual([]);

  expect(await api.as(null).status('POST', '/api/session', { username: '', password: 'something' })).toBe(400);
  expect(await api.as(null).status('POST', '/api/session', { username: 'member', password: '' })).toBe(400);
});

test.describe('when signed in', () => {
  test.use({ signedInAs: users.member });

  test('an expired sign-in opens the login screen, which returns to the page', { tag: '@login-06' }, async ({
    shell,
    loginPage,
    page,
    stack,
  }) => {
    await shell.open('/');
    await expireSessions(stack);
    await page.goto('/items?shelf=low');

    await expect(loginPage.heading).toHaveText('Sign in');
    await expect(page.getByRole('status')).toHaveText('Your sign-in has ended. Sign in again to continue.');

    await loginPage.signIn(users.member);
    await expect(shell.heading).toHaveText('Items');
    await expect(page.getByRole('radio', { name: 'Low stock' })).toBeChecked();
  });

  test('after signing out, the old cookie and the Back button give nothing', { tag: '@login-07' }, async ({
    shell,
    loginPage,
    page,
    context,
    api,
  }) => {
    await shell.open('/items');
    expect(await api.as(users.member).status('GET', '/api/items')).toBe(200);
    await shell.signOut();

    expect(await context.cookies()).toEqual([]);
    expect(await api.as(users.member).status('GET', '/api/items')).toBe(401);

    await page.goBack();
    await page.goBack();
    await expect(page).toHaveURL('/items');
    await expect(loginPage.heading).toHaveText('Sign in');
    await expect(page.getByText(users.member.name)).toBeHidden();

    // A device that still knew the user would open as them, until the server told it otherwise.
    await page.reload();
    await expect(loginPage.heading).toHaveText('Sign in');
    await expect(page.getByText('Your sign-in has ended')).toBeHidden();
  });

  test('signing out offline revokes the cookie once the connection is back', async ({
    shell,
    loginPage,
    page,
    context,
    api,
  }) => {
    await shell.open('/');
    await context.setOffline(true);
    await shell.signOut();
    await context.setOffline(false);

    await expect.poll(() => api.as(users.member).status('GET', '/api/items')).toBe(401);
    await page.reload();
    await expect(loginPage.heading).toHaveText('Sign in');
  });

  test('a new password works, and ends the other sign-ins', async ({ shell, page, api, db }) => {
    await api.as(null).must('POST', '/api/session', users.member);
    await shell.open('/account');
    await shell.fill({ 'Current password': users.member.password, 'New password': 'a much longer password' });
    await shell.button('Change password').click();

    await expect(shell.toast).toContainText('Your password is changed');
    await expect(page).toBeAccessible();
    expect(await db.signedIn()).toEqual([]);
    expect(await api.as(users.member).status('GET', '/api/session')).toBe(200);
    expect(await api.as(null).status('POST', '/api/session', users.member)).toBe(401);
    expect(
      await api.as(null).status('POST', '/api/session', { ...users.member, password: 'a much longer password' }),
    ).toBe(200);
  });

  test("another site's form cannot act with the cookie", async ({ page, stack }) => {
    // Another port is another origin, but the same site: the browser sends the cookie along.
    await page.route('**/lure', (route) =>
      route.fulfill({
        contentType: 'text/html',
        body: `<form method="post" enctype="text/plain" action="${stack.url('frontend')}/api/sync"><button>Go</button></form>`,
      }),
    );
    await page.goto(`${stack.url('backend')}/lure`);
    await page.getByRole('button').click();

    await expect(page.getByText('The request came from another site.')).toBeVisible();
  });
});

test('people who sign in at once are each signed in once, as themselves', { tag: '@login-08' }, async ({
  loginPage,
  shell,
  openDevice,
  db,
}) => {
  const [second, third] = await Promise.all([openDevice(null), openDevice(null)]);
  const crowd = [
    { user: users.admin, loginPage, shell },
    { user: users.member, ...second },
    { user: users.viewer, ...third },
  ];
  for (const { user, loginPage } of crowd) {
    await loginPage.open();
    await loginPage.type(user);
  }

  await Promise.all([loginPage.submit.dblclick(), second.loginPage.submit.click(), third.loginPage.submit.click()]);

  for (const { user, shell } of crowd)
    await expect(shell.identity).toHaveText(`Signed in as ${user.name} (${user.role})`);
  const names = crowd.map(({ user }) => user.name);
  expect(await db.signedIn()).toEqual(names);
  expect((await db.audit()).map((entry) => entry.userName).sort()).toEqual(names);
});

for (const [state, fault] of [
  ['is down', 'stop'],
  ['hangs', 'pause'],
] as const) {
  test(`when the directory ${state}, its users are told and local accounts work`, { tag: '@login-09' }, async ({
    ldap: _,
    loginPage,
    shell,
    stack,
    api,
  }) => {
    await api.configure('directory', { timeoutSeconds: 1.5 });
    await loginPage.open();
    await stack[fault]('ldap');

    await loginPage.signIn(people.editor);
    await expect(loginPage.problem).toHaveText(
      'The directory cannot be reached. Try again later, or use a local account.',
    );

    await loginPage.signIn(users.member);
    await expect(shell.heading).toHaveText('Dashboard');
  });
}

test("while the directory is down, a local user's wrong password is called that, and only it counts", async ({
  ldap: _,
  loginPage,
  shell,
  request,
  stack,
  db,
}) => {
  await loginPage.open();
  await stack.stop('ldap');
  for (let attempt = 0; attempt < 6; attempt++) await request.post('/api/session', { data: people.editor });
  await loginPage.signIn(people.editor);
  await expect(loginPage.problem).toContainText('The directory cannot be reached.');
  expect(await db.rows('SELECT * FROM sign_in_throttles')).toEqual([]);

  await loginPage.signIn({ ...users.member, password: 'not-the-password' });
  await expect(loginPage.problem).toHaveText(WRONG);
  expect(await db.rows('SELECT DISTINCT failures FROM sign_in_throttles')).toEqual([{ failures: 1 }]);

  await stack.start('ldap');
  await loginPage.signIn(people.editor);
  await shell.openAccount();
  await expect(shell.content.getByRole('heading')).toHaveText(['Account', people.editor.name, 'This device']);
});

test('a local sign-in never waits for the directory, because it does not ask it', { tag: '@login-09' }, async ({
  ldap: _,
  stack,
  api,
}) => {
  await api.as(null).must('POST', '/api/session', users.member);
  await api.as(null).must('POST', '/api/session', people.editor);

  await expect.poll(() => stack.logs('ldap')).toContain(`BIND dn="${people.editor.dn}"`);
  expect(await stack.logs('ldap')).not.toContain(`uid=${users.member.username}`);
});

test('a request that times out twice is retried after 1 s and 2 s', { tag: '@login-10' }, async ({
  loginPage,
  shell,
  page,
  stack,
}) => {
  await page.clock.install();
  await loginPage.open();
  await loginPage.type(users.member);
  await stopClock(page);
  const callTimes = await noteCalls(page, '/api/session');
  await stack.pause('backend');

  await loginPage.password.press('Enter');
  await page.clock.runFor(10_000 + 1000 + 10_000 + 2000);
  await expect(loginPage.submit).toHaveAttribute('aria-busy', 'true');
  expect(await callTimes()).toEqual([0, 11_000, 23_000]);

  await stack.resume('backend');
  await expect(shell.heading).toHaveText('Dashboard');
});

test('a malformed cookie leads to the login screen, not to a server error', { tag: '@login-11' }, async ({
  loginPage,
  shell,
  page,
  context,
  api,
}) => {
  await context.addCookies(stateOf({ sessionToken: '%E0%A4%A{"id":1}' }).cookies);
  const answered = page.waitForResponse('**/api/session');
  await loginPage.open();

  expect((await answered).status()).toBe(401);
  await expect(loginPage.heading).toHaveText('Sign in');
  for (const sessionToken of ['', '%00', "' OR 1=1 --", 'x'.repeat(4000)]) {
    expect(await api.as({ sessionToken }).status('GET', '/api/session')).toBe(401);
  }

  await loginPage.signIn(users.member);
  await expect(shell.heading).toHaveText('Dashboard');
});

/** Removes every account, and returns the token of the link that the server then prints. */
async function newSetupToken(stack: Stack, db: StoredData): Promise<string | undefined> {
  const latest = async () => [...(await stack.logs('backend')).matchAll(/\/setup#(\S+)/g)].at(-1)?.[1];
  const earlier = await latest();
  await db.rewrite('DELETE FROM users');
  await expect.poll(latest).not.toBe(earlier);
  return latest();
}

test('the set-up link stops working once a script has added an admin', async ({ shell, page, stack, api, db }) => {
  await page.goto(`${stack.url('backend')}/setup#${await newSetupToken(stack, db)}`);
  await shell.fill({ 'Full name': 'Late', Username: 'late', Email: 'late@store.example', Password: 'a long password' });
  const { id, ...deputy } = users.deputy;
  await api.must('POST', '/api/admin/users', deputy);
  await shell.button('Create admin').click();

  await expect(shell.problem).toContainText('link');
  expect(await db.rows('SELECT username FROM users')).toEqual([{ username: deputy.username }]);
  await page.reload();
  await expect(shell.heading).toHaveText('Sign in');
});

test('the first admin is made through a link that works once', async ({ shell, page, stack, api, db }) => {
  const token = await newSetupToken(stack, db);

  // The backend serves the app itself here, as it does after `npm start`.
  await page.goto(`${stack.url('backend')}/setup#${token}`);
  await shell.fill({
    'Full name': 'First Admin',
    Username: 'first',
    Email: 'first@store.example',
    Password: 'a long first password',
  });
  await expect(page).toBeAccessible();
  await shell.button('Create admin').click();

  await expect(shell.identity).toHaveText('Signed in as First Admin (admin)');
  expect(await api.as(null).status('POST', '/api/setup', { ...users.deputy, token })).toBe(403);
  expect(await db.rows('SELECT username, role, password_hash FROM users')).toEqual([
    { username: 'first', role: 'admin', password_hash: expect.stringMatching(/^\$argon2id\$/) },
  ]);
});

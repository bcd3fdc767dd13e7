import { BusyError, Client } from 'ldapts';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { PASSWORD, testServer } from '../testing/test-server.ts';
import { startSession } from './sessions.ts';
import { beginAttempt, TooManyAttempts } from './throttle.ts';
import { saveDirectoryUser } from './users.ts';

afterEach(() => vi.useRealTimers());

const signIn = (server, username, password, options = {}) =>
  server.call('POST', '/api/session', { username, password }, { as: null, ...options });

function later(ms) {
  const then = Date.now() + ms;
  vi.useFakeTimers({ toFake: ['Date'] });
  vi.setSystemTime(then);
}

test('a sign-in ends after the hours of the setting', async () => {
  const server = await testServer({ settings: { signIn: { values: { sessionHours: 2 } } } });
  const cookie = (await signIn(server, ' MEMBER@store.example', PASSWORD)).headers['set-cookie'];
  const status = async () =>
    (await server.call('GET', '/api/session', undefined, { headers: { cookie: cookie.split(';')[0] } })).status;
  expect(cookie).toMatch(/; Max-Age=7200; Path=\/; HttpOnly; SameSite=Lax$/);

  later(7_000_000);
  expect(await status()).toBe(200);
  later(200_000);
  expect(await status()).toBe(401);
});

test('a sign-in lasts at least a quarter of an hour, also if less was stored', async () => {
  const server = await testServer({ settings: { signIn: { values: { sessionHours: 0.0001 } } } });
  const url = '/api/admin/settings/signIn';

  expect((await signIn(server, 'admin', PASSWORD)).headers['set-cookie']).toContain('Max-Age=900;');
  expect((await server.get(url)).values).toEqual({ sessionHours: 0.25 });
  expect((await server.call('PUT', url, { values: { sessionHours: 0.24 }, revision: 1 })).status).toBe(400);
});

test('by default a sign-in lasts 14 days, and a password is an Argon2id hash of 19 MiB and two passes', async () => {
  const server = await testServer();

  expect((await signIn(server, 'admin', PASSWORD)).headers['set-cookie']).toContain(`Max-Age=${14 * 86_400};`);
  expect(server.db.get('SELECT password_hash AS hash FROM users').hash).toContain('$argon2id$v=19$m=19456,t=2,');
});

test('a directory user is checked every 5 minutes, and is signed out when the directory is turned off', async () => {
  const directory = { values: { enabled: true, url: 'ldap://127.0.0.1:1', baseDn: 'dc=example' } };
  const { call, get, db } = await testServer({ settings: { directory } });
  later(0);
  startSession(
    db,
    saveDirectoryUser(db, { directoryId: 'pat', username: 'pat', name: 'Pat', email: '' }, 'member').id,
    8,
    'pat',
  );
  async function isCheckedAfter(ms) {
    later(ms);
    expect((await get('/api/session', { as: 'pat' })).user.role).toBe('member');
    return db.all('SELECT 1 FROM users WHERE checked_at = ?', new Date().toISOString()).length > 0;
  }
  expect([await isCheckedAfter(299_000), await isCheckedAfter(2000)]).toEqual([false, true]);
  const change = await call('PUT', '/api/password', { currentPassword: 'any', password: PASSWORD }, { as: 'pat' });
  expect(change.body.error).toMatchObject({ code: 'not-local', message: 'Change your password in the directory.' });

  const url = '/api/admin/settings/directory';
  const { values, revision } = await get(url);
  const turnOff = (timeoutSeconds) =>
    call('PUT', url, { values: { ...values, enabled: false, timeoutSeconds }, revision });
  expect([values.timeoutSeconds, (await turnOff(8.1)).status, (await turnOff(8)).status]).toEqual([5, 400, 200]);
  expect((await call('GET', '/api/session', undefined, { as: 'pat' })).status).toBe(401);
});

test('the cookie is Secure behind a trusted HTTPS proxy', async () => {
  const server = await testServer({}, { trustProxy: '127.0.0.1' });

  const { headers } = await signIn(server, 'member', PASSWORD, { headers: { 'x-forwarded-proto': 'https' } });
  expect(headers['set-cookie']).toContain('; Secure');
});

describe('repeated failures', () => {
  async function fail(server, times, username = 'member', options = {}) {
    for (let attempt = 0; attempt < times; attempt++)
      expect((await signIn(server, username, 'wrong', options)).status).toBe(401);
  }

  test('wait twice as long each time, also for an unknown name', async () => {
    const server = await testServer();
    later(0);
    await fail(server, 5, 'nobody');
    for (const seconds of [5, 10, 20]) {
      expect(await signIn(server, ' Nobody', 'wrong')).toMatchObject({
        status: 429,
        headers: { 'retry-after': String(seconds) },
      });
      later(seconds * 1000);
      await fail(server, 1, 'nobody');
    }
  });

  test('from one address do not lock the owner out at another', async () => {
    const server = await testServer();
    await fail(server, 5, 'member', { remoteAddress: '127.0.0.9' });

    expect((await signIn(server, 'member', PASSWORD)).status).toBe(200);
  });

  test('from many addresses are slowed down too', async () => {
    const server = await testServer();
    later(0);
    for (let host = 1; host <= 5; host++) await fail(server, 5, 'member', { remoteAddress: `127.0.1.${host}` });

    expect((await signIn(server, 'member', 'wrong')).status).toBe(429);
  });

  test('under many names from one address are slowed down, and forgotten after an hour', async () => {
    const server = await testServer();
    later(0);
    for (let name = 0; name < 10; name++) await fail(server, 5, `name${name}`);
    expect((await signIn(server, 'member', PASSWORD)).status).toBe(429);

    later(3_599_000);
    await fail(server, 1, 'another');
    expect((await signIn(server, 'member', PASSWORD)).status).toBe(429);
    later(3_601_000);
    await fail(server, 2, 'another');
  });

  test('never wait longer than 15 minutes', async () => {
    const server = await testServer();
    later(0);
    await fail(server, 1);
    server.db.run('UPDATE sign_in_throttles SET failures = 100');

    expect((await signIn(server, 'member', PASSWORD)).headers['retry-after']).toBe('900');
  });

  describe('while the directory is down', () => {
    const withDirectoryAt = (url) =>
      testServer({ settings: { directory: { values: { enabled: true, url, baseDn: 'dc=example' } } } });

    test("are a local user's wrong passwords, which are slowed down as ever", async () => {
      const server = await withDirectoryAt('ldap://127.0.0.1:1');
      later(0);
      await fail(server, 5);

      expect((await signIn(server, 'member', PASSWORD)).status).toBe(429);
    });

    test('are not the tries of directory users, which neither add to earlier failures nor clear them', async () => {
      const server = await withDirectoryAt('ldap://127.0.0.1:1');
      for (let failure = 0; failure < 4; failure++) beginAttempt(server.db, 'pat', '127.0.0.1');
      const before = server.db.all('SELECT * FROM sign_in_throttles');

      for (const name of ['pat', 'pat', 'pat', 'sam']) expect((await signIn(server, name, 'secret')).status).toBe(503);
      expect(server.db.all('SELECT * FROM sign_in_throttles')).toEqual(before);
    });

    test('include tries whose password the directory got before it failed', async () => {
      const entry = { dn: 'uid=pat,dc=example', entryUUID: 'id', uid: 'pat' };
      const search = async (_, { attributes }) => ({ searchEntries: attributes.includes('uid') ? [entry] : [] });
      const spies = [
        vi.spyOn(Client.prototype, 'search').mockImplementation(search),
        vi.spyOn(Client.prototype, 'bind').mockRejectedValue(new BusyError()),
      ];
      onTestFinished(() => spies.map((spy) => spy.mockRestore()));
      const server = await withDirectoryAt('ldap://127.0.0.1:1');
      later(0);

      const statuses = [];
      for (let guess = 0; guess < 6; guess++) statuses.push((await signIn(server, 'pat', 'guess')).status);
      expect(statuses).toEqual([503, 503, 503, 503, 503, 429]);
    });
  });

  test('are forgotten after a success', async () => {
    const server = await testServer();
    await fail(server, 4);
    await signIn(server, 'member', PASSWORD);

    await fail(server, 5);
  });
});

test.each([
  [{ origin: 'http://elsewhere.example' }, 403],
  [{ origin: 'http://store.example:81' }, 403],
  [{ origin: 'null' }, 403],
  [{ 'sec-fetch-site': 'same-site', origin: 'http://store.example' }, 403],
  [{ 'sec-fetch-site': 'same-origin' }, 200],
  [{ 'sec-fetch-site': 'none' }, 200],
  [{ origin: 'http://store.example' }, 200],
  [{}, 200],
])('a request with %o gets %i', async (headers, status) => {
  const server = await testServer();

  expect((await signIn(server, 'member', PASSWORD, { headers: { host: 'store.example', ...headers } })).status).toBe(
    status,
  );
});

test.each([
  ['secret', 'Bearer secret', 200],
  ['secret', 'Bearer other', 401],
  ['', 'Bearer ', 401],
])('with the admin token %j, %j gets %i', async (adminToken, authorization, status) => {
  const server = await testServer({}, { adminToken });

  expect(
    (await server.call('GET', '/api/admin/users', undefined, { as: null, headers: { authorization } })).status,
  ).toBe(status);
});

test.each([
  [90, '90 s'],
  [91, '2 minutes'],
])('a wait of %i s is told as %s', (seconds, wait) => {
  expect(new TooManyAttempts(seconds)).toMatchObject({
    code: 'too-many-attempts',
    message: `Too many failed attempts. Try again in ${wait}.`,
  });
});

test('behind a proxy that is named, failures are counted for each client', async () => {
  const server = await testServer({}, { trustProxy: '127.0.0.1' });
  const from = async (client, password) =>
    (await signIn(server, 'member', password, { headers: { 'x-forwarded-for': client } })).status;
  later(0);
  for (let guess = 0; guess < 5; guess++) await from('10.0.0.1', 'wrong');

  expect([await from('10.0.0.1', PASSWORD), await from('10.0.0.2', PASSWORD)]).toEqual([429, 200]);
});

test('a sign-in ends the one whose cookie it replaces, and drops those that have run out', async () => {
  const server = await testServer();
  startSession(server.db, 'viewer', -1);
  await signIn(server, 'admin', PASSWORD, { as: 'member' });

  const signedIn = server.db.all('SELECT user_id AS id FROM sessions ORDER BY 1').map(({ id }) => id);
  expect(signedIn).toEqual(['admin', 'admin', 'colleague', 'viewer']);
  expect(server.db.all("SELECT user_id AS id FROM audit WHERE action = 'session.start'")).toEqual([{ id: 'admin' }]);
});

test('a new password needs the present one, whose guesses are slowed down, and accents may be typed either way', async () => {
  const server = await testServer();
  const change = (currentPassword) =>
    server.call(
      'PUT',
      '/api/password',
      { currentPassword, password: 'cre\u0300me bru\u0302le\u0301e' },
      { as: 'member' },
    );
  later(0);

  for (let guess = 0; guess < 4; guess++) await change('wrong');
  expect((await change(PASSWORD)).status).toBe(204);
  expect((await signIn(server, 'member', 'crème brûlée')).status).toBe(200);
  expect(server.db.all("SELECT user_id AS id FROM audit WHERE action = 'user.password'")).toEqual([{ id: 'member' }]);
  const statuses = [];
  for (let guess = 0; guess < 6; guess++) statuses.push((await change('wrong')).status);
  expect(statuses).toEqual([400, 400, 400, 400, 400, 429]);
});

test.each([
  [{}, 'Sign in to continue.'],
  [{ authorization: 'bearer wrong' }, "The token is not the server's AINVENTORY_ADMIN_TOKEN."],
])('a caller with %j is told what is missing, in a reply that no cache keeps', async (headers, message) => {
  const server = await testServer({}, { adminToken: 'secret' });

  expect(await server.call('GET', '/api/items', undefined, { as: null, headers })).toMatchObject({
    headers: { 'cache-control': 'no-store' },
    body: { error: { code: 'signed-out', message } },
  });
});

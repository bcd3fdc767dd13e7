import { expect, test } from 'vitest';
import { startSession } from '../auth/sessions.ts';
import { saveDirectoryUser } from '../auth/users.ts';
import { PASSWORD, testServer } from '../testing/test-server.ts';

const USERS = '/api/admin/users';
const CATEGORIES = '/api/admin/categories';
const newcomer = { name: 'New', username: 'new', email: 'new@store.example', password: PASSWORD, role: 'viewer' };

test.each([
  [{ username: 'MEMBER' }, { username: 'This username is taken.' }],
  [{ email: 'Member@store.example' }, { email: 'This email address is taken.' }],
  [{ email: 'nowhere' }, { email: 'Enter an address such as name@example.org.' }],
  [{ password: 'short' }, { password: 'Use at least 10 characters.' }],
])('a user with %o is refused at that field', async (change, fields) => {
  const { call, get } = await testServer();

  expect((await call('POST', USERS, { ...newcomer, ...change })).body.error.fields).toEqual(fields);
  expect((await get('/api/audit')).entries).toEqual([]);
});

test('a corrected name, username and email address apply at once, and the old ones are free', async () => {
  const { call, get } = await testServer();
  const details = { name: 'Mo Müller', username: 'Mo', email: 'mo@store.example' };
  const statusOf = async (username) =>
    (await call('POST', '/api/session', { username, password: PASSWORD }, { as: null })).status;
  await call('PATCH', `${USERS}/member`, details);
  await call('PATCH', `${USERS}/member`, details);

  expect((await get('/api/changes', { as: 'member' })).user).toMatchObject({
    id: 'member',
    role: 'member',
    ...details,
  });
  expect((await get('/api/audit')).entries).toMatchObject([
    { action: 'user.update', changes: { username: { before: 'member', after: 'Mo' } } },
  ]);
  expect(await Promise.all(['mo', 'MO@store.example', 'member'].map(statusOf))).toEqual([200, 200, 401]);
  expect((await call('PATCH', `${USERS}/member`, { username: 'MO' })).status).toBe(200);
  expect((await call('PATCH', `${USERS}/viewer`, { username: 'member' })).status).toBe(200);
});

test.each([
  [{ username: 'VIEWER' }, { username: 'This username is taken.' }],
  [{ email: 'Viewer@store.example' }, { email: 'This email address is taken.' }],
  [{ name: ' ' }, { name: 'Enter a name.' }],
])('an edit with %o is refused at that field, and changes nothing', async (change, fields) => {
  const { call, get } = await testServer();

  expect((await call('PATCH', `${USERS}/member`, { role: 'admin', ...change })).body.error.fields).toEqual(fields);
  expect((await get('/api/session', { as: 'member' })).user).toMatchObject({ username: 'member', role: 'member' });
});

test('blocking works while the directory is down, but not on oneself or on someone unknown', async () => {
  const values = { enabled: true, url: 'ldap://127.0.0.1:1', baseDn: 'dc=example' };
  const { call, get, db } = await testServer({ settings: { directory: { values } } });
  for (const name of ['chief', 'leaver']) {
    const { id } = saveDirectoryUser(db, { directoryId: name, username: name, name, email: '' }, 'admin');
    startSession(db, id, 8, name);
  }
  const block = (directoryId) => call('PUT', '/api/admin/blocks', { directoryId, blocked: true }, { as: 'chief' });

  expect([(await block('leaver')).status, (await block('leaver')).status]).toEqual([204, 204]);
  expect((await call('GET', '/api/items', undefined, { as: 'leaver' })).status).toBe(401);
  expect((await block('chief')).body.error).toEqual({ code: 'own-account', message: 'You cannot block yourself.' });
  expect((await block('stranger')).body.error.code).toBe('directory-unreachable');
  expect((await get(USERS)).users.filter(({ blocked }) => blocked)).toMatchObject([{ username: 'leaver' }]);
  expect((await get('/api/audit')).entries).toMatchObject([{ action: 'user.block', user: 'chief' }]);
});

test('a new role applies at once, and a deleted user is signed out with their history kept', async () => {
  const { call, get, sync } = await testServer();
  await call('PATCH', `${USERS}/viewer`, { role: 'member' });
  await sync([{ type: 'item.create', itemId: 'a', item: { name: 'A' } }], { as: 'viewer' });
  await call('DELETE', `${USERS}/viewer`);

  expect((await call('GET', '/api/items', undefined, { as: 'viewer' })).status).toBe(401);
  expect((await get('/api/audit')).entries).toMatchObject([
    { action: 'user.delete' },
    { action: 'item.create', user: 'viewer' },
    { action: 'user.role' },
  ]);
  expect((await get('/api/audit?q=viewer&action=user')).entries).toHaveLength(2);
});

test.each([['DELETE'], ['PATCH', { role: 'member' }]])(
  '%s cannot remove the last local admin',
  async (method, body) => {
    const { call, get } = await testServer();

    expect((await call(method, `${USERS}/admin`, body)).body.error.code).toBe('last-admin');
    expect((await get('/api/session')).user.role).toBe('admin');
  },
);

test('a category in use is only deleted with a place for its items', async () => {
  const { call, get } = await testServer({
    categories: ['Leads'],
    operations: [{ type: 'item.create', itemId: 'a', item: { name: 'A', category: 'Cables' } }],
  });
  const [cables, leads] = (await get(CATEGORIES)).categories;

  expect((await call('POST', CATEGORIES, { name: ' cables' })).status).toBe(409);
  expect((await call('DELETE', `${CATEGORIES}/${cables.id}`)).body.error.code).toBe('in-use');
  expect((await call('DELETE', `${CATEGORIES}/${cables.id}?moveTo=${leads.id}`)).status).toBe(204);
  expect((await get('/api/items/a')).category).toBe('Leads');
});

test('of two admins who save the same settings, the second is refused', async () => {
  const { call } = await testServer();
  const save = (sessionHours) => call('PUT', '/api/admin/settings/signIn', { values: { sessionHours }, revision: 0 });

  expect((await save(1)).body).toMatchObject({ values: { sessionHours: 1 }, revision: 1 });
  expect((await save(2)).body.error.code).toBe('stale');
});

test('a stored secret is not sent to a new address', async () => {
  const { call, get } = await testServer({ settings: { ai: { values: {}, secrets: { geminiKey: 'secret' } } } });
  const { values } = await get('/api/admin/settings/ai');

  const { body } = await call('POST', '/api/admin/settings/ai/test', {
    values: { ...values, geminiBaseUrl: 'http://127.0.0.1:1' },
  });
  expect(body.error.fields).toEqual({ 'secrets.geminiKey': 'The address has changed, so enter this again.' });
});

async function withDirectoryUser() {
  const server = await testServer({
    operations: [{ type: 'item.create', itemId: 'a', item: { name: 'A', category: 'Cables' } }],
  });
  const { id } = saveDirectoryUser(server.db, { directoryId: 'dir', username: 'pat', name: 'Pat', email: '' }, 'admin');
  startSession(server.db, id, 8, 'pat');
  return { ...server, patId: id, cables: (await server.get(CATEGORIES)).categories[0] };
}

test('each refusal has its status, its code and a message that says what to do', async () => {
  const { call, patId, cables } = await withDirectoryUser();
  const notLocal = '409 not-local This account is managed in the directory. Change it there.';
  const inUse = '409 in-use Cables is in use. Say where its items go.';

  for (const [request, expected] of [
    [['PATCH', `${USERS}/nobody`, {}], '404 not-found There is no such user.'],
    [['PATCH', `${USERS}/${patId}`, { role: 'viewer' }], notLocal],
    [['DELETE', `${USERS}/${patId}`], notLocal],
    [['DELETE', `${USERS}/admin`], '409 last-admin This is the last local admin. Make another admin first.'],
    [
      ['PUT', '/api/admin/blocks', { directoryId: 'stranger', blocked: true }],
      '404 not-found There is no such directory user.',
    ],
    [['POST', CATEGORIES, { name: ' ' }], '400 invalid name: Enter a name.'],
    [['POST', CATEGORIES, { name: 'CABLES' }], '409 taken There is a category named Cables already.'],
    [['PUT', `${CATEGORIES}/nothing`, { name: 'Leads' }], '404 not-found There is no such category.'],
    [['DELETE', `${CATEGORIES}/${cables.id}`], inUse],
    [['DELETE', `${CATEGORIES}/${cables.id}?moveTo=${cables.id}`], inUse],
    [['DELETE', `${CATEGORIES}/${cables.id}?moveTo=nothing`], '404 not-found There is no such category.'],
  ]) {
    const { status, body } = await call(...request);
    expect(`${status} ${body.error?.code} ${body.error?.message}`).toBe(expected);
  }
});

test('the audit log has what each change to a person or a category changed, and no repeat of it', async () => {
  const { call, get, cables } = await withDirectoryUser();
  const { body: added } = await call('POST', USERS, newcomer);
  const { body: leads } = await call('POST', CATEGORIES, { name: 'Leads' });
  const block = (blocked) => ['PUT', '/api/admin/blocks', { directoryId: 'dir', blocked }];
  for (const request of [
    ['PATCH', `${USERS}/${added.id}`, { role: 'viewer' }],
    ['PATCH', `${USERS}/${added.id}`, { name: 'Newer', role: 'member', password: PASSWORD }],
    ['DELETE', `${USERS}/${added.id}/sessions`],
    ['DELETE', `${USERS}/${added.id}`],
    ...[true, true, false, false].map(block),
    ['PUT', `${CATEGORIES}/${cables.id}`, { name: 'CABLES' }],
    ['DELETE', `${CATEGORIES}/${cables.id}?moveTo=${leads.id}`],
  ]) {
    expect((await call(...request)).status, request.join()).toBeLessThan(300);
  }

  const describe = ({ action, changes }) =>
    [action, ...Object.entries(changes).map(([name, { before, after }]) => `${name}: ${before} → ${after}`)].join(', ');
  expect((await get('/api/audit')).entries.reverse().slice(1).map(describe)).toEqual([
    'user.create, user: null → new, role: null → viewer',
    'category.create, category: null → Leads',
    'user.update, name: New → Newer, user: null → new',
    'user.role, role: viewer → member, user: null → new',
    'user.password, user: null → new',
    'session.revoke, user: null → new',
    'user.delete, user: new → null, role: member → null',
    'user.block, user: null → pat',
    'user.unblock, user: null → pat',
    'category.rename, category: Cables → CABLES',
    'item.update, category: CABLES → Leads',
    'category.delete, category: CABLES → null, itemsMovedTo: null → Leads',
  ]);
});

test('with the directory off, its users are listed without a role, and a block outlasts the account', async () => {
  const { call, get, db, patId } = await withDirectoryUser();
  const pat = { username: 'pat', name: 'Pat', email: '', source: 'directory', role: null, directoryId: 'dir' };
  const listed = async () => (await get(USERS)).users.filter(({ source }) => source !== 'local');
  expect(await listed()).toEqual([{ ...pat, id: patId, sessions: 1, blocked: false }]);

  await call('PUT', '/api/admin/blocks', { directoryId: 'dir', blocked: true });
  db.run('DELETE FROM users WHERE id = ?', patId);
  expect(await listed()).toEqual([{ ...pat, id: null, sessions: 0, blocked: true }]);
});

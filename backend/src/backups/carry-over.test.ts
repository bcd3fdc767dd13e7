import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_SETTINGS } from '@ainventory/contract';
import { describe, expect, test } from 'vitest';
import { listBlocks } from '../auth/blocks.ts';
import { resetPassword } from '../auth/reset-password.ts';
import { startSession } from '../auth/sessions.ts';
import { saveDirectoryUser } from '../auth/users.ts';
import { addJob, updateJob } from '../extraction/jobs.ts';
import { addDemoData } from '../seed/demo.ts';
import { SecretBox } from '../settings/secret-box.ts';
import { SettingsStore } from '../settings/settings-store.ts';
import { FORMAT_2_ACCOUNTS, upgradedFrom } from '../testing/old-formats.ts';
import { running } from '../testing/program.ts';
import { PASSWORD, tempDir, testServer } from '../testing/test-server.ts';
import { readAccess, readSetAside } from './access/stored-access.ts';

const NEWER = 'a newer password';
const asScript = { as: null, headers: { authorization: 'Bearer script' } };
const account = (username, role, password = PASSWORD) => ({
  ...{ username, name: username, email: `${username}@store.example` },
  ...{ role, password },
});

/** A server that a script manages, so that no test depends on a sign-in that it takes away. */
async function managed(seed = {}) {
  const server = await testServer(seed, { adminToken: 'script' });
  const call = (method, path, body?) => server.call(method, `/api/admin/${path}`, body, asScript);
  const signIn = (username, password = PASSWORD) =>
    server.call('POST', '/api/session', { username, password }, { as: null });
  return {
    server,
    call,
    signIn,
    snapshot: async () => (await call('GET', 'database')).body,
    restore: async (file, query = '') => expect((await call('PUT', `database?${query}`, file)).status).toBe(204),
    preview: async (file) => (await call('PUT', 'database?dryRun=true', file)).body,
    async undo() {
      const [copy] = (await call('GET', 'backups')).body.backups;
      expect((await call('POST', `backups/${copy.id}/restore`)).status).toBe(204);
    },
    /** The role that these credentials give, if they work. */
    roleOf: async (...credentials) => (await signIn(...credentials)).body.user?.role,
    isSignedIn: async (as) => (await server.call('GET', '/api/session', undefined, { as })).status === 200,
    usernames: () => server.db.all('SELECT username FROM users ORDER BY 1').map(({ username }) => username),
  };
}

/** The server of a new machine, with the admin from its set-up link. */
async function newMachine(username = 'installer') {
  const machine = await managed({ users: [] });
  await machine.call('POST', 'users', account(username, 'admin', 'the password of the installer'));
  return machine;
}

test('sign-ins that have ended stay ended, and those that last go on', async () => {
  const { server, call, signIn, snapshot, restore, isSignedIn } = await managed();
  const file = await snapshot();
  const [, later] = /=([^;]+)/.exec((await signIn('admin')).headers['set-cookie']);
  await server.call('DELETE', '/api/session', undefined, { as: 'admin' });
  await call('DELETE', 'users/member/sessions');
  await call('PATCH', 'users/colleague', { password: NEWER });
  server.db.run("UPDATE sessions SET expires_at = '2000-01-01T00:00:00.000Z' WHERE user_id = 'viewer'");

  for (const query of ['', 'accounts=backup']) {
    await restore(file, query);
    const cookies = ['admin', 'member', 'colleague', 'viewer', later];
    expect(await Promise.all(cookies.map(isSignedIn))).toEqual([false, false, false, false, true]);
  }
});

test('removed accounts, old passwords and higher roles stay away, through several restores and an undo', async () => {
  const { server, call, snapshot, restore, undo, roleOf, usernames } = await managed();
  const oldest = await snapshot();
  const { body: leaver } = await call('POST', 'users', account('leaver', 'admin'));
  const middle = await snapshot();
  await call('POST', 'users', account('successor', 'admin'));
  await call('DELETE', `users/${leaver.id}`);
  await call('DELETE', 'users/viewer');
  await call('PATCH', 'users/admin', { role: 'viewer' });
  await call('PATCH', 'users/member', { password: NEWER });
  const reset = await resetPassword(server.db.path, 'colleague');

  for (const step of [() => restore(oldest), () => restore(middle), undo, () => restore(oldest)]) {
    await step();
    expect(usernames()).toEqual(['admin', 'colleague', 'member', 'successor']);
  }
  expect([await roleOf('admin'), await roleOf('successor')]).toEqual(['viewer', 'admin']);
  expect([await roleOf('member'), await roleOf('member', NEWER)]).toEqual([undefined, 'member']);
  expect([await roleOf('colleague'), await roleOf('colleague', reset)]).toEqual([undefined, 'member']);
});

test('a preview lists what is withheld, only what is chosen comes back, and the safety copy undoes that', async () => {
  const { server, call, restore, undo, roleOf, isSignedIn, usernames } = await managed();
  const { body: backup } = await call('POST', 'backups');
  await call('DELETE', 'users/viewer');
  await call('DELETE', 'users/colleague');
  await call('PATCH', 'users/member', { role: 'viewer', password: NEWER });
  const url = `backups/${backup.id}/restore`;

  const { withheld } = (await call('POST', `${url}?dryRun=true`)).body;
  expect(withheld.map(({ id }) => id).sort()).toEqual([
    'account:colleague',
    'account:viewer',
    'password:member',
    'role:member',
  ]);
  expect((await call('GET', 'backups')).body.backups).toEqual([backup]);
  expect((await call('POST', `${url}?bringBack=account:nobody`)).body.error.message).toContain(
    '"account:nobody" cannot',
  );

  expect((await call('POST', `${url}?bringBack=account:viewer,password:member`)).status).toBe(204);
  expect([await roleOf('viewer'), await roleOf('colleague'), await roleOf('member')]).toEqual([
    'viewer',
    undefined,
    'viewer',
  ]);
  expect(await isSignedIn('viewer')).toBe(false);
  const [entry] = (await server.get('/api/audit?action=database.restore')).entries;
  expect(entry.changes['brought back'].after).toBe('the password of member, the account of viewer');

  await undo();
  expect(usernames()).toEqual(['admin', 'member']);
  expect([await roleOf('member'), await roleOf('member', NEWER)]).toEqual([undefined, 'viewer']);
  await restore((await call('GET', `backups/${backup.id}`)).body, 'accounts=backup');
  expect([await roleOf('colleague'), await roleOf('member')]).toEqual(['member', 'member']);
});

test('what a server of format 2 took away stays away, also under a reused name', async () => {
  const { server, restore, preview, call, roleOf } = await managed();
  server.db.close();
  writeFileSync(server.db.path, FORMAT_2_ACCOUNTS.later);
  await server.restart();

  const { withheld } = await preview(FORMAT_2_ACCOUNTS.earlier);
  expect(withheld).toMatchObject([
    { kind: 'password', username: 'boss' },
    { kind: 'role', username: 'demoted', role: 'admin' },
    { kind: 'account', username: 'leaver', canComeBack: true },
    { kind: 'account', username: 'sam', canComeBack: false },
  ]);
  expect((await call('PUT', `database?bringBack=${withheld[3].id}`, FORMAT_2_ACCOUNTS.earlier)).status).toBe(400);
  await restore(FORMAT_2_ACCOUNTS.earlier);
  await restore(FORMAT_2_ACCOUNTS.earlier);
  for (const username of ['boss', 'leaver', 'sam']) expect(await roleOf(username), username).toBeUndefined();
  expect([await roleOf('boss', NEWER), await roleOf('sam', NEWER), await roleOf('demoted')]).toEqual([
    'admin',
    'viewer',
    'viewer',
  ]);
});

test("on a new machine the backup's accounts work, and a later backup brings their later state", async () => {
  const { restore, preview, roleOf, usernames } = await newMachine('boss');

  expect(await preview(FORMAT_2_ACCOUNTS.earlier)).toEqual({ withheld: [], replacesAccounts: true });
  await restore(FORMAT_2_ACCOUNTS.earlier);
  expect([await roleOf('boss'), await roleOf('leaver')]).toEqual(['admin', 'admin']);
  expect(await roleOf('boss', 'the password of the installer')).toBeUndefined();

  await restore(FORMAT_2_ACCOUNTS.later);
  expect(usernames()).toEqual(['boss', 'demoted', 'sam']);
  expect([await roleOf('boss', NEWER), await roleOf('sam', NEWER), await roleOf('demoted')]).toEqual([
    'admin',
    'viewer',
    'viewer',
  ]);
});

test('the backup of another database in between, even with no safety copy left, forgets nothing', async () => {
  const { server, call, snapshot, restore, roleOf, usernames } = await managed();
  const own = await snapshot();
  await call('DELETE', 'users/viewer');
  await call('PATCH', 'users/member', { password: NEWER });
  await restore(FORMAT_2_ACCOUNTS.later);
  rmSync(join(server.dir, 'backups'), { recursive: true });

  await restore(own);
  expect(usernames()).toEqual(['admin', 'colleague', 'member']);
  expect([await roleOf('member'), await roleOf('member', NEWER)]).toEqual([undefined, 'member']);
  await restore(FORMAT_2_ACCOUNTS.earlier);
  expect(usernames()).toEqual(['boss', 'demoted', 'sam']);
});

test('a server that has lost its database learns from its newest backup what was taken away', async () => {
  const { server, call, usernames } = await managed();
  const { body: older } = await call('POST', 'backups');
  await call('DELETE', 'users/viewer');
  await call('POST', 'backups');
  server.db.close();
  rmSync(server.db.path);
  await server.restart();

  await call('POST', `backups/${older.id}/restore`);
  expect(usernames()).toEqual(['admin', 'colleague', 'member']);
});

test('sample data, which has no accounts, leaves the present ones', async () => {
  const demo = await managed({ users: [] });
  addDemoData(demo.server.db);
  const { server, restore, isSignedIn } = await managed();
  await restore(await demo.snapshot());

  expect(await isSignedIn('admin')).toBe(true);
  expect((await server.get('/api/items')).items.length).toBeGreaterThan(10);
});

test("two machines that each removed the other's admin still leave one", async () => {
  const [here, there] = [await managed(), await newMachine()];
  const { body: second } = await here.call('POST', 'users', account('second', 'admin'));
  await there.restore(await here.snapshot());
  await here.call('DELETE', `users/${second.id}`);
  await there.call('DELETE', 'users/admin');

  await here.restore(await there.snapshot());
  expect([await here.roleOf('admin'), await here.roleOf('second')]).toEqual(['admin', undefined]);
});

test('directory users keep the sign-in and the role that they have now, and none comes back', async () => {
  const values = { ...DEFAULT_SETTINGS.directory, enabled: true, url: 'ldap://127.0.0.1:1', baseDn: 'dc=example' };
  const { server, call, snapshot, restore } = await managed({ settings: { directory: { values } } });
  const save = (name, role) =>
    saveDirectoryUser(server.db, { directoryId: name, username: name, name, email: '' }, role).id;
  const signIn = (name, role) => startSession(server.db, save(name, role), 8, name);
  const rolesOf = (cookies) =>
    Promise.all(cookies.map(async (as) => (await server.get('/api/session', { as })).user?.role));
  const cookies = ['stayer', 'demoted', 'leaver'].map((name) => signIn(name, 'admin'));
  const file = await snapshot();
  save('demoted', 'viewer');
  await call('DELETE', `users/${save('leaver', 'admin')}/sessions`);
  cookies.push(signIn('newcomer', 'member'));

  await restore(file);
  expect(await rolesOf(cookies)).toEqual(['admin', 'viewer', undefined, 'member']);
  await restore(file, 'accounts=backup');
  expect(await rolesOf(cookies)).toEqual(['admin', 'viewer', undefined, undefined]);
});

describe('a block', () => {
  const directoryId = 'uid=pat,dc=example';
  const settings = { directory: { values: { enabled: true, url: 'ldap://127.0.0.1:1', baseDn: 'dc=example' } } };

  async function withPat() {
    const machine = await managed({ settings });
    const { server, call } = machine;
    const signInPat = () =>
      startSession(
        server.db,
        saveDirectoryUser(server.db, { directoryId, username: 'pat', name: 'Pat', email: '' }, 'member').id,
        8,
        'pat',
      );
    const block = async (blocked) => expect((await call('PUT', 'blocks', { directoryId, blocked })).status).toBe(204);
    return { ...machine, signInPat, block, isBlocked: () => listBlocks(server.db).length > 0 };
  }

  test('outlasts any restore unless it is chosen, and the safety copy undoes that choice', async () => {
    const { snapshot, restore, preview, undo, signInPat, block, isBlocked, isSignedIn } = await withPat();
    const beforeFirstSignIn = await snapshot();
    signInPat();
    const signedIn = await snapshot();
    await block(true);

    for (const file of [signedIn, beforeFirstSignIn, FORMAT_2_ACCOUNTS.later, signedIn]) {
      await restore(file);
      expect([isBlocked(), await isSignedIn('pat')]).toEqual([true, false]);
    }
    const { withheld } = await preview(signedIn);
    expect(withheld).toMatchObject([{ kind: 'block', username: 'pat' }]);
    for (const query of [`bringBack=${encodeURIComponent(withheld[0].id)}`, 'accounts=backup']) {
      await restore(signedIn, query);
      expect(isBlocked()).toBe(false);
      await undo();
      expect(isBlocked()).toBe(true);
    }
  });

  test('that was lifted stays lifted, and one from a later backup signs its person out', async () => {
    const [here, there] = [await withPat(), await withPat()];
    here.signInPat();
    await here.block(true);
    const blocked = await here.snapshot();
    await here.block(false);
    here.signInPat();
    await here.restore(blocked);
    expect([here.isBlocked(), await here.isSignedIn('pat')]).toEqual([false, true]);

    await there.restore(await here.snapshot());
    await there.block(true);
    await here.restore(await there.snapshot());
    expect([here.isBlocked(), await here.isSignedIn('pat')]).toEqual([true, false]);
  });
});

test('the removed and set-aside accounts of format 7 are kept by the upgrade', () => {
  const removed = [
    { id: null, username: 'early', created_at: '' },
    { id: 'late', username: 'late', created_at: '2030' },
  ];
  const access = { accounts: [], removed, settings: {}, changedAt: { 'role late': 1_900_000_000_000 } };
  const db = upgradedFrom(7, (old) => {
    for (const row of removed) old.prepare('INSERT INTO removed_users VALUES (@id, @username, @created_at)').run(row);
    old.prepare('INSERT INTO set_aside_access VALUES (?)').run(JSON.stringify(access));
  });

  expect(readAccess(db).removed).toEqual(removed);
  expect(readSetAside(db)).toEqual([{ ...access, blocks: [] }]);
});

test('corrected names stay, and an account that was removed under another name stays removed', async () => {
  const { server, call, snapshot, restore, usernames } = await managed();
  server.db.run("UPDATE users SET created_at = ''");
  const file = await snapshot();
  await call('DELETE', 'users/viewer');
  await call('PATCH', 'users/colleague', { username: 'viewer' });
  await call('DELETE', 'users/colleague');
  await call('PATCH', 'users/member', { username: 'viewer' });
  await restore(file);
  await call('PATCH', 'users/member', { username: 'mo' });

  await restore(file);
  expect(usernames()).toEqual(['admin', 'mo']);
  await restore(file, 'accounts=backup');
  expect(usernames()).toEqual(['admin', 'colleague', 'member', 'viewer']);
});

test('a later backup brings its names, except one that the server has given to someone else', async () => {
  const [here, there] = [await managed(), await newMachine()];
  await there.restore(await here.snapshot());
  await there.call('PATCH', 'users/member', { username: 'sam' });
  await there.call('PATCH', 'users/admin', { username: 'member' });
  await there.call('PATCH', 'users/viewer', { username: 'vi' });
  await here.call('PATCH', 'users/colleague', { username: 'sam' });

  await here.restore(await there.snapshot());
  expect(here.server.db.all('SELECT username FROM users ORDER BY id').map(({ username }) => username)).toEqual([
    'admin',
    'sam',
    'member',
    'vi',
  ]);
});

test('directory groups and the length of a sign-in stay, unless the old ones are chosen', async () => {
  const generous = { ...DEFAULT_SETTINGS.directory, adminGroups: ['cn=everyone'] };
  const settings = { directory: { values: generous }, signIn: { values: { sessionHours: 8760 } } };
  const { server, call, snapshot, restore, preview } = await managed({ settings });
  const file = await snapshot();
  await call('PUT', 'settings/directory', { values: { ...generous, adminGroups: [] }, revision: 1 });
  await call('PUT', 'settings/signIn', { values: { sessionHours: 8 }, revision: 1 });
  const read = (section) => new SettingsStore(server.db, new SecretBox('key')).read(section).values;

  await restore(file);
  expect([read('directory').adminGroups, read('signIn').sessionHours]).toEqual([[], 8]);
  expect((await preview(file)).withheld).toMatchObject([{ id: 'settings:directory' }, { id: 'settings:signIn' }]);
  await restore(file, 'bringBack=settings:directory');
  expect([read('directory').adminGroups, read('signIn').sessionHours]).toEqual([['cn=everyone'], 8]);
});

test.each(['', 'accounts=backup'])('the backup settings and the backups stay as they are (%s)', async (query) => {
  const { call, snapshot, restore } = await managed({ settings: { backups: { values: { keep: 2 } } } });
  const file = await snapshot();
  const values = { scheduled: true, everyHours: 6, keep: 30, folder: join(tempDir(), 'disk') };
  mkdirSync(values.folder);
  await call('PUT', 'settings/backups', { values, revision: 1 });
  const { body: backup } = await call('POST', 'backups');

  await restore(file, query);
  expect((await call('GET', 'settings/backups')).body).toMatchObject({ values, revision: 2 });
  expect((await call('GET', 'backups')).body.backups).toEqual([
    expect.objectContaining({ kind: 'before-restore' }),
    backup,
  ]);
});

test.each([
  ['its owner sends it', 'member'],
  ['an admin takes it over from someone who was removed', 'admin'],
])("an item that waits in a phone's queue keeps its photo, when %s", async (_, as) => {
  const { server, call, snapshot, restore } = await managed();
  const file = await snapshot();
  addJob(server.db, { id: 'job', userId: 'member', mode: 'items' }, Buffer.from('the photo'));
  updateJob(server.db, 'job', { status: 'done' });
  const { photoId } = await server.get('/api/extractions/job', { as: 'member' });
  if (as === 'admin') await call('DELETE', 'users/member');

  await restore(file);
  await restore(await snapshot());
  await server.sync([{ type: 'item.create', itemId: 'relay', item: { name: 'Relay', photoId } }], { as });
  expect((await server.get('/api/items/relay')).photoId).toBe(photoId);
  expect(String(await server.get(`/api/photos/${photoId}`))).toBe('the photo');
});

test.each([
  ['adds an admin', (server) => server.call('POST', '/api/admin/users', account('scripted', 'admin'))],
  ['restores a backup', (server, { id }) => server.call('POST', `/api/admin/backups/${id}/restore`)],
])('the set-up link stops working once a script %s', async (_, fill) => {
  const [data, id] = [tempDir(), 'ainventory-2020-01-01T00-00-00.000Z-manual.db'];
  mkdirSync(join(data, 'backups'));
  writeFileSync(join(data, 'backups', id), FORMAT_2_ACCOUNTS.later);
  const server = await running(data, ['--demo']);
  const token = await server.printed(/(?<=\/setup#)\S+/);
  await fill(server, { id });

  const { status, body } = await server.call('POST', '/api/setup', { ...account('late', 'admin'), token });
  expect([status, body.error?.message]).toEqual([403, 'This set-up link is not valid. An admin exists: sign in.']);
});

test('a server that is given exactly the accounts of a backup with no admin prints a new set-up link', async () => {
  const server = await running(tempDir());
  const first = await server.printed(/(?<=\/setup#)\S+/);
  const { id } = (await server.call('POST', '/api/admin/backups')).body;
  await server.call('POST', '/api/admin/users', account('scripted', 'admin'));
  await server.call('POST', `/api/admin/backups/${id}/restore?accounts=backup`);

  const token = await server.printed(new RegExp(`(?<=/setup#)(?!${first})\\S+`));
  expect((await server.call('POST', '/api/setup', { ...account('late', 'admin'), token })).status).toBe(200);
});

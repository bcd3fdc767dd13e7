import { randomBytes } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readdirSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_SETTINGS } from '@ainventory/contract';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { running } from '../testing/program.ts';
import { PASSWORD, tempDir, testServer } from '../testing/test-server.ts';

const URL = '/api/admin/backups';
const create = (itemId) => ({ type: 'item.create', itemId, item: { name: itemId } });
const addPhoto = (db, bytes) => db.run("INSERT INTO photos (id, jpeg) VALUES ('photo', ?)", bytes);
const setFolder = ({ call }, folder) =>
  call('PUT', '/api/admin/settings/backups', { values: { ...DEFAULT_SETTINGS.backups, folder }, revision: 0 });

/** Large enough to be checked in a thread. */
const LARGE = 3_000_000;

test('a backup is taken, downloaded with its photos, restored and deleted, and each change is audited', async () => {
  const { call, get, sync, db, dir } = await testServer({ operations: [create('old')] });
  const photo = randomBytes(LARGE);
  addPhoto(db, photo);

  const { body: backup } = await call('POST', URL);
  const file = await get(`${URL}/${backup.id}`);
  expect(backup).toMatchObject({ kind: 'manual', status: 'complete', bytes: file.length });
  expect(new Sqlite(file).prepare('SELECT jpeg FROM photos').pluck().get().equals(photo)).toBe(true);
  expect(statSync(join(dir, 'backups', backup.id)).mode & 0o777).toBe(0o600);
  expect((await get('/api/audit?action=database')).entries).toMatchObject([
    { action: 'database.backup', user: 'admin' },
  ]);

  await sync([create('new')]);
  expect((await call('POST', `${URL}/${backup.id}/restore`)).status).toBe(204);
  expect((await get('/api/items')).items).toMatchObject([{ id: 'old' }]);
  expect((await get(`${URL}/${backup.id}`)).equals(file)).toBe(true);

  expect((await call('DELETE', `${URL}/${backup.id}`)).status).toBe(204);
  expect((await get(URL)).backups).toMatchObject([{ kind: 'before-restore' }]);
  expect((await get('/api/audit?action=database')).entries).toMatchObject([
    { action: 'database.deleteBackup', user: 'admin', changes: { backup: { after: backup.id } } },
    { action: 'database.restore', user: 'admin', changes: { backup: { after: backup.id } } },
  ]);
});

test('during a backup people read, sign in and change stock, and only imports and exports wait', async () => {
  const { call, get, sync, db } = await testServer();
  const copyTo = db.copyTo.bind(db);
  let backup: Promise<unknown>;
  const finish = await new Promise((begin) => {
    vi.spyOn(db, 'copyTo').mockImplementationOnce((to) => copyTo(to).then(() => new Promise(begin)));
    backup = call('POST', URL);
  });
  onTestFinished(() => finish());
  const [exporting, importing] = [get('/api/export.csv'), call('POST', '/api/import', Buffer.from('name\nPen'))];
  await expect.poll(() => get('/api/import/progress')).toEqual({ stage: 'waiting', done: 0, total: 0 });

  expect((await call('POST', '/api/session', { username: 'viewer', password: PASSWORD }, { as: null })).status).toBe(
    200,
  );
  expect(await sync([create('meanwhile')])).toMatchObject([{ status: 'applied' }]);
  expect((await get('/api/items')).items).toMatchObject([{ id: 'meanwhile' }]);
  const [unfinished] = (await get(URL)).backups;
  expect(unfinished.status).toBe('unfinished');
  expect((await call('GET', `${URL}/${unfinished.id}`)).status).toBe(404);

  finish();
  expect((await backup).body.status).toBe('complete');
  expect(String(await exporting)).toContain('meanwhile');
  expect((await importing).body.created).toBe(1);
});

test('a download is a SQLite file with a name, and the audit log says what a restore came from', async () => {
  const { call, get } = await testServer();
  const { body: backup } = await call('POST', URL);
  const [stored, live] = [await call('GET', `${URL}/${backup.id}`), await call('GET', '/api/admin/database')];
  expect(stored.headers).toMatchObject({
    'content-type': 'application/vnd.sqlite3',
    'content-length': String(backup.bytes),
    'content-disposition': `attachment; filename="${backup.id}"`,
  });
  expect(live.headers['content-disposition']).toMatch(/^attachment; filename="ainventory-\d{4}-\d\d-\d\d\.db"$/);
  expect((await get('/api/audit')).entries[0].changes).toMatchObject({ backup: { after: backup.id } });

  await call('DELETE', '/api/admin/users/viewer');
  await call('PATCH', '/api/admin/users/member', { role: 'viewer' });
  await call('PATCH', '/api/admin/users/colleague', { role: 'viewer' });
  await call('PUT', '/api/admin/database?bringBack=account:viewer,role:member', live.body);
  expect((await get('/api/audit')).entries[0].changes).toEqual({
    backup: { before: null, after: 'an uploaded file' },
    'safety copy': { before: null, after: (await get(URL)).backups[0].id },
    'brought back': { before: null, after: 'the role of member, the account of viewer' },
  });
});

const safetyCopies = async ({ get }) => (await get(URL)).backups.filter(({ kind }) => kind === 'before-restore');
const itemIds = async ({ get }) => (await get('/api/items')).items.map(({ id }) => id);

test("trying many backups in a row keeps the newest three safety copies, and the one with today's data", async () => {
  const server = await testServer();
  const tried = [];
  for (const name of ['a', 'b', 'c', 'd', 'e', 'f']) {
    tried.push((await server.call('POST', URL)).body);
    await server.sync([create(name)]);
  }
  for (const { id } of tried) await server.call('POST', `${URL}/${id}/restore`);
  const copies = await safetyCopies(server);

  expect(copies).toHaveLength(4);
  await server.call('POST', `${URL}/${copies[3].id}/restore`);
  expect(await itemIds(server)).toEqual(['a', 'b', 'c', 'd', 'e', 'f']);
  expect(await safetyCopies(server)).toContainEqual(copies[3]);
});

test('every safety copy with a change of its own stays, and so does one that is damaged', async () => {
  const server = await testServer();
  const { body: empty } = await server.call('POST', URL);
  const damaged = 'ainventory-2020-01-01T00-00-00.000Z-before-restore.db';
  writeFileSync(join(server.dir, 'backups', damaged), 'no longer a database');
  for (const name of ['a', 'b', 'c', 'd', 'e']) {
    await server.sync([create(name)]);
    await server.call('POST', `${URL}/${empty.id}/restore`);
  }
  const copies = await safetyCopies(server);

  expect(copies).toHaveLength(6);
  await server.call('POST', `${URL}/${copies[4].id}/restore`);
  expect(await itemIds(server)).toEqual(['a']);
});

test('an old backup is not deleted while a new one is being written', async () => {
  const { call, get, db } = await testServer();
  addPhoto(db, randomBytes(LARGE));
  const { body: old } = await call('POST', URL);

  await Promise.all([call('POST', URL), call('DELETE', `${URL}/${old.id}`)]);
  const { entries } = await get('/api/audit?action=database');
  expect(entries.map(({ action }) => action)).toEqual(['database.deleteBackup', 'database.backup', 'database.backup']);
});

test('a server that has lost its database lists the backups in its folder, and restores one', async () => {
  const { call, db, dir } = await testServer({ operations: [create('kept')] });
  await call('POST', URL);
  db.close();
  rmSync(db.path);
  const server = await running(dir);

  const [backup] = (await server.call('GET', URL)).body.backups;
  await server.call('POST', `${URL}/${backup.id}/restore`);
  expect((await server.call('GET', '/api/items')).body.items).toMatchObject([{ id: 'kept' }]);
});

test('only its own files can be listed, read or deleted', async () => {
  const { call, get, dir } = await testServer();
  mkdirSync(join(dir, 'backups'));
  writeFileSync(join(dir, 'backups', 'notes.db'), 'mine');

  expect((await get(URL)).backups).toEqual([]);
  for (const id of ['notes.db', '..%2Finventory.db']) {
    for (const method of ['GET', 'DELETE']) expect((await call(method, `${URL}/${id}`)).status).toBe(404);
  }
});

test('a folder that is missing is refused, and one that goes missing is reported until it is back', async () => {
  const server = await testServer();
  const disk = join(tempDir(), 'disk');
  expect((await setFolder(server, disk)).body.error.fields).toEqual({
    'values.folder': `Cannot write to ${disk}: the folder does not exist.`,
  });
  mkdirSync(disk);
  expect((await setFolder(server, disk)).status).toBe(200);

  rmSync(disk, { recursive: true });
  const cause = `The backup to ${disk} failed: the folder does not exist.`;
  expect((await server.call('POST', URL)).body.error).toEqual({
    code: 'backup-failed',
    message: `${cause} Your data and the earlier backups are unchanged.`,
  });
  expect((await server.get(URL)).failure.message).toBe(cause);
  expect((await server.get('/api/audit')).entries[0].changes).toMatchObject({ cause: { after: cause } });

  mkdirSync(disk);
  const { body: backup } = await server.call('POST', URL);
  expect(readdirSync(disk)).toEqual([backup.id]);
  expect(await server.get(URL)).toEqual({ backups: [backup], nextAt: expect.any(String) });
});

test.each([
  ['small', 10],
  ['large', LARGE],
])('a backup of a %s database that is damaged fails its check, and is not kept', async (_, size) => {
  const server = await testServer({ operations: [create('item')] });
  addPhoto(server.db, randomBytes(size));
  const { body: earlier } = await server.call('POST', URL);
  const { rootpage } = server.db.get("SELECT rootpage FROM sqlite_schema WHERE name = 'items_by_part'");
  await server.restart();
  const live = openSync(server.db.path, 'r+');
  writeSync(live, Buffer.alloc(4096, 255), 0, 4096, (rootpage - 1) * 4096);
  closeSync(live);

  expect((await server.call('POST', URL)).body.error.message).toContain('the copy failed its check');
  expect(readdirSync(join(server.dir, 'backups'))).toEqual([earlier.id]);
  // The safety copy is not checked, so the damage does not stand in the way of a restore.
  expect((await server.call('POST', `${URL}/${earlier.id}/restore`)).status).toBe(204);
  expect((await server.call('POST', URL)).body.status).toBe('complete');
});

test('a write that fails halfway leaves no file, and the server goes on', async () => {
  const { db, dir, call } = await testServer({ operations: [create('kept')] });
  addPhoto(db, randomBytes(LARGE));
  const { body: earlier } = await call('POST', URL);
  db.close();
  // No file may grow past 1 MB or so, whoever runs this.
  const server = await running(dir, [], { under: ['/bin/sh', '-c', 'ulimit -f 2000; exec "$@"', 'sh'] });

  expect((await server.call('POST', URL)).body.error.message).toContain('the disk gave a read or write error');
  await server.printed(/The backup to \S+ failed/);
  expect(readdirSync(join(dir, 'backups'))).toEqual([earlier.id]);
  expect((await server.call('GET', '/api/items')).body.items).toMatchObject([{ id: 'kept' }]);
});

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { FORMAT_1 } from '../testing/old-formats.ts';
import { PASSWORD, testServer } from '../testing/test-server.ts';

const URL = '/api/admin/database';
const create = (itemId) => ({ type: 'item.create', itemId, item: { name: itemId } });
const edited = (sql) => (snapshot) => new Sqlite(snapshot).exec(sql).serialize();

test('a restore brings back the snapshot, keeps what it replaces, and starts a new epoch', async () => {
  const { call, get, sync, dir } = await testServer({ operations: [create('old')] });
  const snapshot = await get(URL);
  await sync([create('new')]);
  const before = await get('/api/changes');

  expect((await call('PUT', URL, snapshot)).status).toBe(204);
  const after = await get('/api/changes');
  expect(after).toMatchObject({ items: [{ id: 'old' }], cursor: before.cursor });
  expect(after.epoch).not.toBe(before.epoch);
  const [safetyCopy] = (await get('/api/admin/backups')).backups;
  expect(safetyCopy.kind).toBe('before-restore');
  const kept = new Sqlite(join(dir, 'backups', safetyCopy.id));
  expect(kept.prepare('SELECT id FROM items').pluck().all()).toEqual(['new', 'old']);
  kept.close();
});

test.each([
  ['small', 0],
  ['large', 5_000_000],
])('the snapshot of a %s database has the latest change, and opens without a log', async (_, bytes) => {
  const { call, db, sync } = await testServer();
  db.run('CREATE TABLE ballast (content)');
  db.run('INSERT INTO ballast VALUES (zeroblob(?))', bytes);
  await sync([create('latest')]);

  const { body, headers } = await call('GET', URL);
  expect(headers).toMatchObject({
    'content-type': 'application/vnd.sqlite3',
    'content-length': String(body.length),
    'content-disposition': expect.stringMatching(/^attachment; filename="ainventory-[\d-]+\.db"$/),
  });
  const snapshot = new Sqlite(body);
  expect(snapshot.prepare('SELECT id FROM items').pluck().all()).toEqual(['latest']);
  expect(snapshot.pragma('integrity_check', { simple: true })).toBe('ok');
});

test('a file is restored whose tables are defined in other words', async () => {
  const { call, get } = await testServer();
  const reworded = edited('ALTER TABLE stock RENAME TO other; ALTER TABLE other RENAME TO stock')(await get(URL));

  expect((await call('PUT', URL, reworded)).status).toBe(204);
});

test.each([
  ['no database', () => Buffer.from('name,quantity\n'.repeat(100)), 'it is not a SQLite database'],
  ['nothing', () => Buffer.alloc(0), 'it is not a database of aInventory'],
  [
    "another app's database",
    () => new Sqlite(':memory:').exec('CREATE TABLE t (a)').serialize(),
    'it is not a database of aInventory',
  ],
  ['a newer format', edited('PRAGMA user_version = 999'), 'it has format 999'],
  ['a missing table', edited('DROP TABLE stock'), 'its tables are not those of its format version'],
  ['a missing column', edited('ALTER TABLE extractions DROP mode'), 'its tables are not those of its format version'],
  [
    'stock of no item',
    edited("PRAGMA foreign_keys = OFF; INSERT INTO stock VALUES ('gone', NULL, 1)"),
    'it is damaged',
  ],
  ['half a file', (snapshot) => snapshot.subarray(0, 40_960), 'it is damaged'],
  ['damaged pages', (snapshot) => snapshot.fill(255, 20_480, 61_440), 'it is damaged'],
])('a restore of %s is refused, and leaves no trace', async (_, spoil, cause) => {
  const { call, get, dir } = await testServer({ operations: [create('kept')] });

  const { status, body } = await call('PUT', URL, spoil(await get(URL)));
  expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)]);
  expect((await get('/api/items')).items).toMatchObject([{ id: 'kept' }]);
  expect(readdirSync(dir, { recursive: true }).filter((name) => !name.startsWith('inventory.db'))).toEqual(['backups']);
});

test('a restore is refused while another program has the database open', async () => {
  const { call, get, db, sync } = await testServer();
  const other = new Sqlite(db.path);
  other.prepare('SELECT 1 FROM items').all();
  db.all('PRAGMA busy_timeout = 0');

  expect((await call('PUT', URL, await get(URL))).body.error.code).toBe('busy');
  expect(await sync([create('still-works')])).toMatchObject([{ status: 'applied' }]);
  other.close();
});

test('a backup holds no secret in the clear, and restores without its key', async () => {
  const origin = await testServer({ settings: { ai: { values: {}, secrets: { geminiKey: 'very-secret' } } } });
  const snapshot = await origin.get(URL);
  const elsewhere = await testServer({}, { secretKey: 'another key' });
  await elsewhere.call('PUT', URL, snapshot);

  expect(snapshot.includes('very-secret')).toBe(false);
  expect((await origin.get('/api/admin/settings/ai')).secretsSet).toEqual(['geminiKey']);
  expect(await elsewhere.get('/api/admin/settings/ai')).toMatchObject({ secretsSet: [], revision: 1 });
});

test('a file of format 1 is migrated, with its stock, photo, account and secret', async () => {
  const { call, get, db } = await testServer();
  const { format } = await get(`${URL}/status`);
  expect(new Sqlite(FORMAT_1).pragma('user_version', { simple: true })).toBe(1);

  expect((await call('PUT', URL, FORMAT_1)).status).toBe(204);
  const signedIn = await call('POST', '/api/session', { username: 'admin', password: PASSWORD });
  const asAdmin = { headers: { cookie: signedIn.headers['set-cookie'].split(';')[0] } };
  const { items } = await get('/api/items?q=fuse', asAdmin);
  expect(items).toMatchObject([{ name: 'Fuse 5 A', quantity: 38, location: 'Lab / Drawer 3' }]);
  expect((await get(`/api/photos/${items[0].photoId}`, asAdmin)).toString('hex', 0, 2)).toBe('ffd8');
  expect((await get('/api/admin/settings/ai', asAdmin)).secretsSet).toEqual(['geminiKey']);
  expect((await get(`${URL}/status`, asAdmin)).format).toBe(format);
  expect(db.all('SELECT mode FROM extractions')).toEqual([{ mode: 'items' }]);
});

test('a restore brings back the AI settings and the categories of the backup', async () => {
  const { call, get } = await testServer({ categories: ['Cables'] });
  const [snapshot, ai] = [await get(URL), await get('/api/admin/settings/ai')];
  expect(
    (await call('PUT', '/api/admin/settings/ai', { ...ai, values: { ...ai.values, timeoutSeconds: 7 } })).status,
  ).toBe(200);
  await call('POST', '/api/admin/categories', { name: 'Leads' });

  await call('PUT', URL, snapshot);
  expect(await get('/api/admin/settings/ai')).toEqual(ai);
  expect((await get('/api/admin/categories')).categories).toMatchObject([{ name: 'Cables' }]);
});

test('nothing is restored when no safety copy can be kept', async () => {
  const { call, get, sync, dir } = await testServer();
  const snapshot = await get(URL);
  await sync([create('kept')]);
  writeFileSync(join(dir, 'backups'), '');

  expect((await call('PUT', URL, snapshot)).body.error.message).toMatch(/no safety copy.*a file is in the place/);
  expect((await get('/api/items')).items).toMatchObject([{ id: 'kept' }]);
});

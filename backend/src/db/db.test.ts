import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempDir } from '../testing/test-server.ts';
import { claimDataDir } from './data-dir.ts';
import { Db } from './db.ts';

function opened(path = join(tempDir(), 'inventory.db')) {
  const db = new Db(path);
  onTestFinished(() => db.close());
  return db;
}

const addPhoto = (db, id, bytes = 1) => db.insert('photos', { id, jpeg: Buffer.alloc(bytes) });
const photosIn = (db) => db.lists('SELECT id FROM photos ORDER BY id').flat();

test('a change is on the disk before it is acknowledged, and references are checked', () => {
  const db = opened();

  expect(db.get('SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys')).toEqual({
    journal_mode: 'wal',
    synchronous: 2,
    foreign_keys: 1,
  });
});

test('a transaction that fails is taken back, and one inside another takes back only itself', () => {
  const db = opened();
  const failing =
    (id, sql = 'SELECT 1') =>
    () =>
      db.transaction(() => {
        addPhoto(db, id);
        db.run(sql);
        throw new Error(id);
      });

  expect(failing('outer')).toThrow('outer');
  expect(failing('rolled back by SQLite', 'ROLLBACK')).toThrow('rolled back by SQLite');
  db.transaction(() => {
    addPhoto(db, 'kept');
    expect(failing('inner')).toThrow('inner');
  });
  expect(photosIn(db)).toEqual(['kept']);
});

test('a copy lets other work run between its steps, and is one whole file though that work writes', async () => {
  const [db, folder] = [opened(), tempDir()];
  addPhoto(db, 'large', 4_000_000);
  const path = join(folder, 'copy.db');
  const copying = db.copyTo(path);
  while (!readdirSync(folder).includes('copy.db-journal')) await setImmediate();
  addPhoto(db, 'meanwhile');
  await copying;

  expect(readdirSync(folder)).toEqual(['copy.db']);
  expect(photosIn(opened(path))).toEqual(['large', 'meanwhile']);
  await expect(db.copyTo(path)).rejects.toThrow('EEXIST');
});

test('the file is replaced only if the present one could be kept', async () => {
  const db = opened();
  const other = `${db.path}.other`;
  await db.copyTo(other);
  addPhoto(db, 'present');
  const replaced = vi.fn();
  db.on('replaced', replaced);

  expect(() => db.replaceWith(other, () => expect.unreachable('no room'))).toThrow('no room');
  expect([photosIn(db), replaced.mock.calls.length]).toEqual([['present'], 0]);
  db.replaceWith(other, () => {});
  expect([photosIn(db), replaced.mock.calls.length]).toEqual([[], 1]);
});

test.each([
  ['PRAGMA application_id = 1', /^cannot open .*inventory\.db: it is not a database of aInventory$/],
  ['PRAGMA application_id = 0; PRAGMA user_version = 0', /it is not a database of aInventory$/],
  ['PRAGMA user_version = 999', /it has format 999, and this aInventory reads up to \d+\. Upgrade aInventory first$/],
])('a file after %s is not opened', (sql, message) => {
  const { path } = opened();
  new Sqlite(path).exec(sql).close();

  expect(() => new Db(path)).toThrow(message);
});

test('the data folder is made for its owner alone, and one that cannot be made says why', () => {
  const [data, file] = [join(tempDir(), 'new', 'data'), join(tempDir(), 'file')];
  writeFileSync(file, '');
  claimDataDir(data).close();

  expect([statSync(data).mode & 0o777, readdirSync(data)]).toEqual([0o700, ['server.lock']]);
  expect(() => claimDataDir(file)).toThrow(
    `${file} cannot be used as the data folder (it is a file). Choose another --data`,
  );
  expect(() => claimDataDir(join(file, 'data'))).toThrow('(ENOTDIR');
});

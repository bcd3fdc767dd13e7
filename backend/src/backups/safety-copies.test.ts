import { linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { FORMAT_1, FORMAT_2_ACCOUNTS } from '../testing/old-formats.ts';
import { running, start } from '../testing/program.ts';
import { tempDir } from '../testing/test-server.ts';

function oldDataFolder() {
  const data = tempDir();
  writeFileSync(join(data, 'inventory.db'), FORMAT_1);
  return data;
}

test('an upgrade keeps a copy in the old format, once', async () => {
  const data = oldDataFolder();
  const server = await running(data);
  const copy = new Sqlite(readFileSync(await server.printed(/(?<=is kept as )\S+/)));

  expect(copy.pragma('user_version', { simple: true })).toBe(1);
  expect(copy.prepare('SELECT name FROM items').pluck().all()).toEqual(['Fuse 5 A']);
  expect((await server.call('GET', '/api/items')).body.items).toMatchObject([{ quantity: 38 }]);
  await server.stop();
  await (await running(data)).stop();
  expect(readdirSync(join(data, 'backups')).filter((name) => name.includes('before-upgrade'))).toHaveLength(1);
});

test('without room for that copy, the database stays as it is', async () => {
  const data = oldDataFolder();
  writeFileSync(join(data, 'backups'), '');
  const server = start(data);

  expect(await server.exitCode).toBe(1);
  expect(server.output()).toMatch(/was not upgraded.*a file is in the place of the folder/);
  expect(readFileSync(join(data, 'inventory.db')).equals(FORMAT_1)).toBe(true);
});

test('of the older copies from before an upgrade, one stays that alone holds its changes', async () => {
  const data = oldDataFolder();
  const nameOf = (day) => `ainventory-2020-01-0${day}T00-00-00.000Z-before-upgrade.db`;
  mkdirSync(join(data, 'backups'));
  for (const [index, file] of [FORMAT_2_ACCOUNTS.later, FORMAT_1, FORMAT_1, FORMAT_1].entries()) {
    writeFileSync(join(data, 'backups', nameOf(index + 1)), file);
  }
  await (await running(data)).stop();

  expect(readdirSync(join(data, 'backups')).filter((name) => name.includes('2020-01'))).toEqual([1, 3, 4].map(nameOf));
});

test('a server that was killed just before the swap keeps its data, and no copy that would change with it', async () => {
  const data = oldDataFolder();
  mkdirSync(join(data, 'backups'));
  linkSync(join(data, 'inventory.db'), join(data, 'backups', 'ainventory-2020-01-01T00-00-00.000Z-before-restore.db'));
  writeFileSync(join(data, '.transfer-left'), FORMAT_2_ACCOUNTS.later);
  const server = await running(data);

  expect((await server.call('GET', '/api/items')).body.items).toMatchObject([{ quantity: 38 }]);
  expect(readdirSync(data, { recursive: true }).filter((name) => /before-restore|transfer/.test(name))).toEqual([]);
});

import { expect, test } from 'vitest';
import { folder } from '../../flow/testing/site.ts';
import { openDataFolder } from './database.ts';

test('a database has format 1, and a newer one is refused', () => {
  const { dir } = folder();
  const data = openDataFolder(dir);
  expect(data.db.pragma('user_version', { simple: true })).toBe(1);
  data.db.pragma('user_version = 2');
  data.close();

  expect(() => openDataFolder(dir)).toThrow('needs a newer Soundstage');
});

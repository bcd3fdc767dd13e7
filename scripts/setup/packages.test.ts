import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJson, root } from './shell.mjs';

test('better-sqlite3 is held at the last release that has a prebuilt binary for Node 20', () => {
  const { packages } = readJson(join(root, 'package-lock.json'));
  const locked = Object.keys(packages).filter((path) => path.endsWith('node_modules/better-sqlite3'));

  expect(locked.map((path) => packages[path].version)).toEqual(['12.9.0']);
  expect(readJson(join(root, 'package.json')).devDependencies['better-sqlite3']).toBe('12.9.0');
  expect(readJson(join(root, 'backend/package.json')).dependencies['better-sqlite3']).toBe('12.9.0');
});

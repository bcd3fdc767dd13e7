import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { tempDir, tempFile } from '../../kit/testing/helpers.ts';
import { readJson, root } from './shell.mjs';

test('better-sqlite3 is held at the last release that has a prebuilt binary for Node 20', () => {
  const { packages } = readJson(join(root, 'package-lock.json'));
  const locked = Object.keys(packages).filter((path) => path.endsWith('node_modules/better-sqlite3'));

  expect(locked.map((path) => packages[path].version)).toEqual(['12.9.0']);
  expect(readJson(join(root, 'package.json')).devDependencies['better-sqlite3']).toBe('12.9.0');
  expect(readJson(join(root, 'backend/package.json')).dependencies['better-sqlite3']).toBe('12.9.0');
});

test("packages that an unsupported Node has installed without Rolldown's binary are installed again, with no scripts", async () => {
  const dir = tempDir();
  const write = (path, packages) => writeFileSync(join(dir, path), JSON.stringify({ workspaces: [], packages }));
  cpSync(join(root, 'scripts'), join(dir, 'scripts'), { recursive: true });
  mkdirSync(join(dir, 'node_modules'));
  write('package.json');
  write('package-lock.json', { 'node_modules/@rolldown/binding-linux-x64-gnu': { version: '1.0.0', optional: true } });
  write('node_modules/.package-lock.json', {});
  const env = { npm_execpath: tempFile('npm-cli.js', 'console.log("npm", ...process.argv.slice(2)); process.exit(1)') };

  const { stderr } = await execa(process.execPath, ['scripts/run.mjs', 'build'], { cwd: dir, env, reject: false });

  expect(stderr).toContain('npm ci --include=dev --ignore-scripts');
});

test('a node_modules that links to another folder is never installed over, which would empty that folder', async () => {
  const dir = tempDir();
  cpSync(join(root, 'scripts'), join(dir, 'scripts'), { recursive: true });
  for (const name of ['package.json', 'package-lock.json'])
    writeFileSync(join(dir, name), '{"workspaces":[],"packages":{}}');
  symlinkSync(tempDir(), join(dir, 'node_modules'));
  const env = { npm_execpath: tempFile('npm-cli.js', 'console.log("npm ran"); process.exit(1)') };

  const { stderr } = await execa(process.execPath, ['scripts/run.mjs', 'build'], { cwd: dir, env, reject: false });

  expect(stderr).toContain('node_modules is a link to another folder');
  expect(stderr).not.toContain('npm ran');
});

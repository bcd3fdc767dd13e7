import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { running, start, TOKEN } from './testing/program.ts';
import { tempDir } from './testing/test-server.ts';

test('it serves the app with sample data, prints a link for the first admin, and stops on SIGTERM', async () => {
  const data = tempDir();
  const server = start(data, ['--demo']);
  const { origin, hash } = new URL(await server.printed(/http:\S+\/setup#\S+/));
  const post = (path, body) =>
    fetch(origin + path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  const account = { name: 'First', username: 'first', email: 'first@store.example', password: 'a long password' };

  expect(await (await fetch(`${origin}/items/any`)).text()).toContain('<div id="root">');
  expect((await (await fetch(`${origin}/api/nothing`)).json()).error.code).toBe('not-found');
  const { items } = await (
    await fetch(`${origin}/api/items`, { headers: { authorization: `Bearer ${TOKEN}` } })
  ).json();
  expect(items.length).toBeGreaterThan(10);
  // The manual's first steps take some of this one.
  expect(items).toContainEqual(expect.objectContaining({ partNumber: 'CAB-0042', quantity: 28 }));
  expect((await post('/api/setup', { ...account, token: 'guess' })).status).toBe(403);
  expect((await post('/api/setup', { ...account, token: hash.slice(1) })).status).toBe(200);
  server.child.kill('SIGTERM');
  expect(await server.exitCode).toBe(0);
  expect(server.output()).not.toContain('no samples were added');

  const again = start(data, ['--demo']);
  await again.printed(/is running at/);
  again.child.kill('SIGTERM');
  await again.exitCode;
  expect(again.output()).toContain('no samples were added');
  expect(again.output()).not.toContain('/setup#');
});

test('a second server on the same data or port is refused, until the first has died', async () => {
  const data = tempDir();
  const first = await running(data);
  const { port } = new URL(first.origin);
  const [second, onItsPort] = [start(data), start(tempDir(), [`--port=${port}`])];
  expect([await second.exitCode, await onItsPort.exitCode]).toEqual([1, 1]);
  expect(second.output()).toContain('another aInventory is running on');
  expect(onItsPort.output()).toBe(`aInventory cannot start: port ${port} is taken. Choose another with --port.\n`);

  first.child.kill('SIGKILL');
  await first.exitCode;
  await start(data).printed(/is running at/);
});

test.each([
  [['--port=http'], 'the port "http" is not a number'],
  [['--colour'], "Unknown option '--colour'"],
  [[], 'inventory.db: file is not a database'],
])('it says why it cannot start with %j', async (args, cause) => {
  const data = tempDir();
  writeFileSync(join(data, 'inventory.db'), 'something else '.repeat(100));
  const server = start(data, args);

  expect(await server.exitCode).toBe(1);
  expect(server.output()).toContain(cause);
  expect(server.output().includes('Usage:')).toBe(args[0] === '--colour');
});

test('--help prints the usage, and starts nothing', async () => {
  const program = start(tempDir(), ['--help']);

  expect(await program.exitCode).toBe(0);
  expect(program.output()).toMatch(/^Usage: npm start -- .*\nExample: [^\n]+\n$/s);
});

test('on a new machine, the secrets of a backup open with the content of the old secret.key', async () => {
  const [route, data] = ['/api/admin/settings/directory', tempDir()];
  const old = await running(data);
  await old.call('PUT', route, { ...(await old.call('GET', route)).body, secrets: { bindPassword: 'hush' } });
  const { id } = (await old.call('POST', '/api/admin/backups')).body;
  const env = { AINVENTORY_SECRET_KEY: readFileSync(join(data, 'secret.key'), 'utf8') };
  const next = await running(tempDir(), [], { env });
  const [headers, body] = [{ authorization: `Bearer ${TOKEN}` }, readFileSync(join(data, 'backups', id))];
  await fetch(`${next.origin}/api/admin/database`, { method: 'PUT', headers, body });

  expect((await next.call('GET', route)).body.secretsSet).toEqual(['bindPassword']);
  expect(next.output()).toMatch(
    /^aInventory is running at http:\/\/127\.0\.0\.1:\d+, with its data in \S+\nThere is no admin/,
  );
});

import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { running } from '../testing/program.ts';
import { tempDir, testServer } from '../testing/test-server.ts';

test('a stop outlasts a slow step', async () => {
  const { app } = await testServer();
  const begun = new Promise((begin) => void app.addHook('preClose', () => new Promise(begin)));
  await app.ready();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());

  const closed = app.close();
  const finish = await begun;
  vi.advanceTimersByTime(60_000);
  finish();

  await expect(closed).resolves.toBeUndefined();
});

test('a request that is still running after 8 s is cut off, and the log says so', async () => {
  const { app } = await testServer();
  const warn = vi.spyOn(app.log, 'warn');
  const origin = await app.listen({ host: '127.0.0.1', port: 0 });
  const endless = request(`${origin}/api/session`, { method: 'POST', headers: { 'content-type': 'application/json' } });
  const cutOff = once(endless, 'error');
  endless.write(' ');
  await once(app.server, 'request');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());

  const closed = app.close();
  while (app.server.listening) await new Promise(setImmediate);
  vi.advanceTimersByTime(7999);
  expect(warn).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  await Promise.all([closed, cutOff]);

  expect(warn.mock.calls).toEqual([[{ running: 1 }, 'requests were cut off by the stop']]);
});

test('a stop does not keep the port open while a backup has its turn', async () => {
  const { app, db, call } = await testServer();
  const origin = await app.listen({ host: '127.0.0.1', port: 0 });
  const copyTo = db.copyTo.bind(db);
  const release = await new Promise((begin) => {
    vi.spyOn(db, 'copyTo').mockImplementation((to) => new Promise(begin).then(() => copyTo(to)));
    void call('POST', '/api/admin/backups');
  });
  onTestFinished(() => release());

  const closed = app.close();
  await expect.poll(() => app.server.listening).toBe(false);
  await expect(fetch(`${origin}/health`)).rejects.toThrow('fetch failed');
  release();
  await closed;

  expect(db.all("SELECT 1 FROM audit WHERE action = 'database.backup'")).toHaveLength(1);
});

test('a stop that fails is logged as one, and the database is still closed', async () => {
  const fault = `import { subscribe } from 'node:diagnostics_channel';
    subscribe('fastify.initialization', ({ fastify }) => fastify.addHook('preClose', () => Promise.reject(new Error('stuck'))));`;
  const data = tempDir();
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(fault)}` };
  const server = await running(data, [], { env });

  expect(await server.stop()).toBe(1);
  expect(server.output()).not.toContain('cannot start');
  expect(JSON.parse(server.log())).toMatchObject({ level: 'error', msg: 'The server did not stop cleanly: stuck' });
  expect(readdirSync(data)).not.toContain('inventory.db-wal');
});

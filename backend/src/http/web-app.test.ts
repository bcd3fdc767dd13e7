import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir, testServer } from '../testing/test-server.ts';

test('each screen gets the page, and only files with a hash in their name are cached', async () => {
  const webRoot = tempDir();
  mkdirSync(join(webRoot, 'assets'));
  const files = { 'index.html': 'page', 'assets/app-1.js': 'plain', 'assets/app-1.js.br': 'packed' };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(webRoot, name), content);
  const { call } = await testServer({}, { webRoot });
  async function served(url, headers = {}) {
    const reply = await call('GET', url, undefined, { headers });
    return `${reply.body} ${reply.headers['cache-control']}`;
  }

  expect(await served('/items/api/1')).toBe('page no-cache');
  expect(await served('/assets/app-1.js')).toBe('plain public, max-age=31536000, immutable');
  expect(await served('/assets/app-1.js', { 'accept-encoding': 'br' })).toMatch(/^packed /);
  for (const route of ['GET /assets/app-0.js', 'GET /api/nothing', 'POST /items'])
    expect((await call(...route.split(' '))).status, route).toBe(404);

  const { headers } = await call('GET', '/');
  expect(headers).toMatchObject({ 'x-frame-options': 'DENY', 'referrer-policy': 'same-origin' });
  expect([headers['content-security-policy'], headers['strict-transport-security']]).toEqual([undefined, undefined]);
});

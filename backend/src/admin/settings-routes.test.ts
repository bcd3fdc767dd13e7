import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { testServer } from '../testing/test-server.ts';

const AI = '/api/admin/settings/ai';

/** A server whose providers are a local stand-in. That notes each key, and answers once `provider.ready` has resolved. */
async function withProvider() {
  const provider = { keys: [], ready: Promise.resolve() };
  const standIn = createServer(async ({ headers }, response) => {
    provider.keys.push(headers['x-goog-api-key'] ?? headers['x-api-key']);
    await provider.ready;
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ models: ['g', 'g2', 'c'].map((name) => ({ name })) }));
  }).listen(0, '127.0.0.1');
  await once(standIn, 'listening');
  onTestFinished(() => void standIn.close().closeAllConnections());
  const origin = `http://127.0.0.1:${standIn.address().port}`;
  const values = { geminiBaseUrl: origin, geminiModel: 'g', claudeBaseUrl: origin, claudeModel: 'c' };
  const server = await testServer({ settings: { ai: { values, secrets: { geminiKey: 'G', claudeKey: 'C' } } } });
  async function send(method, url, changes, secrets) {
    const present = await server.get(AI);
    return server.call(method, url, { ...present, values: { ...present.values, ...changes }, secrets });
  }
  return { ...server, provider, origin, send, save: (changes, secrets?) => send('PUT', AI, changes, secrets) };
}

test('a save tries only the keys and the provider that it changes, and a test the chosen one too', async () => {
  const { save, send, provider, origin } = await withProvider();

  for (const [changes, secrets, tried] of [
    [{ timeoutSeconds: 9, claudeModel: 'other' }, { geminiKey: '' }, []],
    [{ geminiModel: 'g2' }, {}, ['G']],
    [{ claudeModel: 'c' }, { claudeKey: ' C2 ' }, ['C2']],
    [{ claudeBaseUrl: `${origin}/v1` }, { claudeKey: 'C2' }, ['C2']],
    [{ provider: 'claude' }, {}, ['C2']],
  ]) {
    const { status, body } = await save(changes, secrets);
    expect([status, body.warning, provider.keys.splice(0)], JSON.stringify(changes)).toEqual([200, undefined, tried]);
  }
  expect((await send('POST', `${AI}/test`, {}, { geminiKey: 'G2' })).body).toEqual({
    message: 'Claude accepts the key. Gemini accepts the key.',
  });
});

test('the audit log says which secrets were changed or removed, and a key must fit into a header', async () => {
  const { save, get } = await withProvider();

  for (const geminiKey of ['two words', 'ключ']) {
    expect((await save({}, { geminiKey })).body.error.fields).toEqual({
      'secrets.geminiKey': 'A key has only plain letters, digits and signs, with no space. Copy it again.',
    });
  }
  await save({}, { geminiKey: 'G2', claudeKey: '' });
  expect((await save({}, { geminiKey: null })).body).toMatchObject({
    secretsSet: ['claudeKey'],
    warning: 'Gemini has no API key, so no photo can be read. Enter one.',
  });
  expect((await get('/api/audit')).entries.map(({ changes }) => changes)).toEqual([
    { geminiKey: { before: null, after: 'removed' } },
    { geminiKey: { before: null, after: 'changed' } },
  ]);
});

test('a save is refused if another one has finished while its key was being tried', async () => {
  const { save, get, provider } = await withProvider();
  let answer: () => void;
  provider.ready = new Promise((resolve) => {
    answer = resolve;
  });
  const slow = save({}, { geminiKey: 'G2' });
  await expect.poll(() => provider.keys).toEqual(['G2']);
  await save({ timeoutSeconds: 9 });
  answer();

  expect(await slow).toMatchObject({ status: 409, body: { error: { code: 'stale' } } });
  expect(await get(AI)).toMatchObject({ values: { timeoutSeconds: 9 }, revision: 2 });
});

test('a directory is tried before it is turned on, and a bind password may have spaces', async () => {
  const { call, get } = await testServer();
  const url = '/api/admin/settings/directory';
  const values = { ...(await get(url)).values, url: 'ldap://127.0.0.1:1', baseDn: 'dc=test' };
  const save = (enabled) =>
    call('PUT', url, { values: { ...values, enabled }, secrets: { bindPassword: 'a b' }, revision: 0 });

  expect(await save(true)).toMatchObject({ status: 422, body: { error: { code: 'test-failed' } } });
  expect(await save(false)).toMatchObject({ status: 200, body: { secretsSet: ['bindPassword'] } });
});

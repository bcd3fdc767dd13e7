import { DEFAULT_SETTINGS } from '@ainventory/contract';
import { delay, http } from 'msw';
import { setupServer } from 'msw/node';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { providerHandlers } from '../../../e2e/fixtures/model-mock/handlers.ts';
import { Script } from '../../../e2e/fixtures/model-mock/script.ts';
import { blurred, labelPhoto } from '../../../e2e/utils/images.ts';
import { now } from '../db/db.ts';
import { saveCategory } from '../inventory/categories.ts';
import { testServer } from '../testing/test-server.ts';
import { addJob, findJob } from './jobs.ts';

const script = new Script();
const mock = setupServer(...providerHandlers(script));
beforeAll(() => mock.listen({ onUnhandledRequest: 'error' }));
beforeEach(() => {
  script.reset();
  mock.resetHandlers();
});
afterAll(() => mock.close());

const photo = (await labelPhoto('Relay')).buffer;
const relay = { name: 'Relay', partNumber: 'RL-1', category: 'Parts' };
const answer = { kind: 'answer', text: JSON.stringify({ items: [relay] }) };

async function extractor(values = {}, key = 'test-key') {
  const addresses = { geminiBaseUrl: 'http://mock.test/gemini/v1beta', claudeBaseUrl: 'http://mock.test/claude/v1' };
  const ai = { values: { ...addresses, retryWaitSeconds: 0, ...values }, secrets: { geminiKey: key, claudeKey: key } };
  const server = await testServer({ settings: { ai } });
  const start = (id, options?) => server.call('PUT', `/api/extractions/${id}`, photo, options);
  async function outcome(id) {
    const job = await server.get(`/api/extractions/${id}?wait=true`);
    return ['done', 'failed'].includes(job.status) ? job : outcome(id);
  }
  return { ...server, start, outcome, extract: () => start('job').then(() => outcome('job')) };
}

describe.each(['gemini', 'claude'])('%s', (provider) => {
  test('is asked again after temporary errors', async () => {
    script.replies = [{ kind: 'rate-limit' }, { kind: 'overloaded' }, answer];

    expect(await (await extractor({ provider })).extract()).toMatchObject({ status: 'done', provider, items: [relay] });
    expect(script.requests.map((request) => request.provider)).toEqual([provider, provider, provider]);
  });

  test.each([
    [{ kind: 'rate-limit' }, 'is limiting requests', 3],
    [{ kind: 'rate-limit', retryAfterSeconds: 31 }, 'Try again in 31 s', 1],
    [{ kind: 'overloaded' }, 'is overloaded', 3],
    [{ kind: 'refusal' }, 'declined to describe', 1],
    [{ kind: 'blocked' }, provider === 'gemini' ? 'blocked this photo' : 'declined to describe', 1],
    [{ kind: 'cut-off', text: '{"items": [{"na' }, 'was cut off', 1],
    [{ kind: 'answer', text: 'It is a relay.' }, 'cannot be read', 1],
    [{ kind: 'answer', text: '{"items": [{"name": 5}]}' }, 'cannot be read', 1],
    [{ kind: 'answer', text: '{"items": []}' }, 'found no item', 1],
  ])('%o ends as "%s"', async (reply, problem, calls) => {
    script.replies = Array(4).fill(reply);

    expect(await (await extractor({ provider })).extract()).toMatchObject({
      status: 'failed',
      problem: expect.stringContaining(problem),
    });
    expect(script.requests).toHaveLength(calls);
  });

  test('is left alone for as long as it asks', async () => {
    script.replies = [{ kind: 'rate-limit', retryAfterSeconds: 1 }, answer];

    expect((await (await extractor({ provider })).extract()).status).toBe('done');
    const [first, second] = script.requests;
    expect(second.at - first.at).toBeGreaterThanOrEqual(1000);
  });

  test('an unknown model is named', async () => {
    const { extract } = await extractor({ provider, [`${provider}Model`]: 'no-such-model' });
    expect((await extract()).problem).toContain('does not know the model');
  });

  test.each([
    ['a web page', () => new Response('<html>Hello</html>'), 'does not seem to be at this address (HTTP 200)'],
    ['a redirect', () => Response.redirect('http://mock.test/elsewhere', 307), '(HTTP 307)'],
    ['an echo of the key', () => new Response('test-key', { status: 500 }), 'has a fault of its own (HTTP 500)'],
    ['no permission', () => new Response('', { status: 403 }), 'does not allow this with the API key'],
    ['no connection', () => Response.error(), 'cannot be reached'],
  ])('%s in place of an answer is named', async (_, response, message) => {
    const paths = new Set();
    mock.use(http.all('*', ({ request }) => paths.add(request.url) && response()));
    const { problem } = await (await extractor({ provider })).extract();

    expect(problem).toContain(message);
    expect(problem).not.toContain('test-key');
    expect(paths.size).toBe(1);
  });

  test.each([
    [500, 'has a fault of its own', 3],
    [402, 'has no credit left', 1],
    [403, 'does not allow this', 1],
    [404, 'does not know the model', 1],
    [401, 'refused the API key', 1],
  ])('HTTP %i ends as "%s" after %i calls', async (status, problem, expected) => {
    let calls = 0;
    mock.use(http.all('*', () => ++calls && new Response('', { status })));

    expect((await (await extractor({ provider })).extract()).problem).toContain(problem);
    expect(calls).toBe(expected);
  });

  test('a bad key is named, and a new one is tried before it is saved', async () => {
    const { extract, call, get } = await extractor({ provider }, 'bad-key');
    expect((await extract()).problem).toContain('refused the API key');

    const save = async (key) =>
      call('PUT', '/api/admin/settings/ai', {
        ...(await get('/api/admin/settings/ai')),
        secrets: { [`${provider}Key`]: key },
      });
    expect((await save('also-bad')).status).toBe(422);
    const saved = await save('test-key-2');
    expect(saved.status).toBe(200);
    expect(JSON.stringify([saved.body, await get('/api/audit')])).not.toContain('test-key-2');
  });
});

test.each(['claude-haiku-4-5', 'claude-sonnet-5-5', 'claude-opus-5-6'])(
  '%s accepts our request',
  async (claudeModel) => {
    script.replies = [answer];
    expect(await (await extractor({ provider: 'claude', claudeModel })).extract()).toMatchObject({ problem: null });
  },
);

test.each([
  ['gemini-flash-latest', 'low'],
  ['gemini-3-pro-preview', 'low'],
  ['gemini-2.5-flash', 512],
  ['gemini-2.5-flash-lite', undefined],
  ['gemini-2.0-flash', undefined],
  ['gemma-3-27b-it', undefined],
])('%s is asked for little thinking, in its own terms', async (geminiModel, thinking) => {
  script.replies = [answer];

  expect(await (await extractor({ geminiModel })).extract()).toMatchObject({ problem: null });
  expect(script.requests[0].thinking).toBe(thinking);
});

test("a provider's own words about an error are logged, without the key or a part of it", async () => {
  const key = 'test-key-0123456789/abcdef';
  const message = `Location is not supported for ${key}, ?key=${encodeURIComponent(key)} or ${key.slice(-12)}`;
  mock.use(http.all('*', () => Response.json({ error: { message } }, { status: 400 })));
  const { extract, app } = await extractor({}, key);
  const warn = vi.spyOn(app.log, 'warn');

  expect((await extract()).problem).not.toContain('Location');
  expect(warn.mock.calls.join()).toMatch(/HTTP 400.*It said: .*"Location is not supported for \*{3} \*{3} or \*{3}"/);
});

test("the model is offered the user's categories", async () => {
  script.replies = [answer];
  const { extract, call } = await extractor();
  await call('POST', '/api/admin/categories', { name: 'Relays "24 V"' });
  await extract();

  expect(script.requests[0].prompt).toContain(JSON.stringify(['Relays "24 V"']));
});

test('the model is offered 200 categories at most, and 20 of its suggestions are kept', async () => {
  script.replies = [{ kind: 'answer', text: JSON.stringify({ items: Array(21).fill(relay) }) }];
  const { db, extract } = await extractor();
  db.transaction(() => Array.from({ length: 201 }, (_, index) => saveCategory(db, `Kind ${index}`)));

  expect((await extract()).items).toHaveLength(20);
  expect(script.requests[0].prompt.match(/"Kind \d+"/g)).toHaveLength(200);
});

test("a user's 101st waiting photo is refused, and a colleague's is not", async () => {
  script.replies = Array(2).fill({ kind: 'silence' });
  const { db, start } = await extractor();
  db.transaction(() =>
    Array.from({ length: 99 }, (_, id) => addJob(db, { id: `${id}`, userId: 'admin', mode: 'items' }, photo)),
  );

  expect([(await start('100th')).status, (await start('101st')).status]).toEqual([202, 429]);
  expect((await start('other', { as: 'colleague' })).status).toBe(202);
  await vi.waitFor(() => expect(script.requests).toHaveLength(2), { timeout: 10_000 });
});

test('a photo that no item uses is deleted after 30 days', async () => {
  const { db, sync } = await extractor();
  const add = (id) => addJob(db, { id, userId: 'member', mode: 'items' }, Buffer.from(id));
  const ages = { used: 31, old: 30.1, recent: 29.9 };
  for (const id in ages) add(id);
  await sync([{ type: 'item.create', itemId: 'a', item: { name: 'A', photoId: findJob(db, 'used').photoId } }]);
  for (const id in ages) db.run('UPDATE extractions SET created_at = ? WHERE id = ?', now(-ages[id] * 86_400_000), id);
  add('new');

  expect(db.all('SELECT jpeg FROM photos ORDER BY 1').map(({ jpeg }) => String(jpeg))).toEqual([
    'new',
    'recent',
    'used',
  ]);
});

test('an answer becomes single lines that fit their fields', async () => {
  const unruly = { name: ` Relay\n\u202e24\u0000V ${'x'.repeat(300)}`, partNumber: '<b>1</b>', category: '', id: 'x' };
  const nameless = { name: ' ', partNumber: '', category: 'Parts' };
  script.replies = [{ kind: 'answer', text: JSON.stringify({ items: [unruly, nameless, ...Array(50).fill(relay)] }) }];
  const { items } = await (await extractor()).extract();

  expect(items).toEqual([
    { name: 'Relay 24 V '.padEnd(200, 'x'), partNumber: '<b>1</b>', category: '' },
    ...Array(19).fill(relay),
  ]);
});

test('a blurred photo is refused until it is allowed', async () => {
  script.replies = [answer];
  const { call, outcome } = await extractor();
  const put = async (query) => call('PUT', `/api/extractions/job${query}`, await blurred(photo));

  expect(await put('')).toMatchObject({ status: 422, body: { error: { code: 'blurred' } } });
  expect((await put('?allowBlurred=true')).status).toBe(202);
  expect((await outcome('job')).status).toBe('done');
});

test("a photo is not taken under another's name", async () => {
  const { start, db } = await extractor();

  expect((await start('job?userId=member')).status).toBe(401);
  expect(db.all('SELECT id FROM photos')).toEqual([]);
});

test("one user's jobs wait for each other, and not for a colleague's", async () => {
  script.replies = [{ ...answer, held: true }, answer, answer];
  const { start, get, outcome } = await extractor({ timeoutSeconds: 120 });
  await start('first');
  await expect.poll(() => script.requests).toHaveLength(1);
  await start('second');
  await start('theirs', { as: 'member' });

  expect((await get('/api/extractions/theirs?wait=true', { as: 'member' })).status).toBe('done');
  expect((await get('/api/extractions/second')).status).toBe('waiting');
  script.release();
  expect((await outcome('second')).status).toBe('done');
});

test('a job that a restart interrupted is run again', async () => {
  script.replies = [{ kind: 'silence' }, answer];
  const { start, restart, outcome } = await extractor({ timeoutSeconds: 120 });
  await start('job');
  await expect.poll(() => script.requests).toHaveLength(1);
  await restart();

  expect(await outcome('job')).toMatchObject({ status: 'done', items: [relay] });
});

test('Test also tries a new key of the other provider, and warns of a model that is not listed', async () => {
  const { call, get } = await extractor({ claudeModel: 'claude-nope' });
  const { values } = await get('/api/admin/settings/ai');
  const tryKey = async (claudeKey) =>
    (await call('POST', '/api/admin/settings/ai/test', { values, secrets: { claudeKey } })).body;

  expect((await tryKey('wrong')).error.message).toBe('Claude refused the API key.');
  expect((await tryKey('test-key-2')).message).toBe(
    'Gemini accepts the key. Claude accepts the key, but does not list the model claude-nope. Check its name.',
  );
});

describe('saving', () => {
  async function save({ call, get }, changes, secrets = {}) {
    const { values, revision } = await get('/api/admin/settings/ai');
    return (await call('PUT', '/api/admin/settings/ai', { values: { ...values, ...changes }, secrets, revision })).body;
  }

  test('refuses a switch to a provider whose stored key no longer works, and asks nobody about a time-out', async () => {
    const server = await extractor({}, 'revoked');

    expect(await save(server, { timeoutSeconds: 30 })).not.toHaveProperty('warning');
    expect(script.requests).toEqual([]);
    expect((await save(server, { provider: 'claude' })).error.message).toBe('Claude refused the API key.');
    expect((await server.get('/api/admin/settings/ai')).values.provider).toBe('gemini');
  });

  test('tries the same key again at a new address', async () => {
    const changes = { geminiBaseUrl: 'http://mock.test/elsewhere' };
    mock.use(http.get('http://mock.test/elsewhere/models', () => new Response('<html>')));

    expect((await save(await extractor(), changes, { geminiKey: 'test-key' })).error.message).toContain(
      'does not seem to be at this address',
    );
  });

  test.each([
    [() => Response.error(), 'Gemini cannot be reached. Check its address, or try again.'],
    [() => delay('infinite'), 'Gemini did not answer within 0.1 s. Try again, or type the details in.', 0.1],
    [
      () => Response.redirect('http://mock.test/elsewhere', 307),
      'Gemini does not seem to be at this address (HTTP 307).',
    ],
  ])(
    'keeps the old settings if the provider gives no list of models (%#)',
    async (reply, message, timeoutSeconds = 60) => {
      mock.use(http.get(/\/models$/, reply));
      const server = await extractor();

      expect((await save(server, { geminiModel: 'gemini-pro', timeoutSeconds })).error.message).toBe(message);
      expect((await server.get('/api/admin/settings/ai')).revision).toBe(1);
    },
  );

  test('warns when the chosen provider has no key', async () => {
    expect((await save(await extractor(), {}, { geminiKey: null })).warning).toContain('Gemini has no API key');
  });

  test.each([
    ['gemini-flash', { models: [{ name: 'models/gemini-flash-latest' }] }, 'does not list'],
    [
      'gemini-embedding',
      { models: [{ name: 'models/gemini-embedding', supportedGenerationMethods: ['embedContent'] }] },
      'cannot describe',
    ],
    ['models/gemini-pro', { models: [{ name: 'models/gemini-pro' }] }, undefined],
    ['claude-sonnet-4-5', { data: [{ id: 'claude-sonnet-4-5-20250929', capabilities: null }] }, undefined],
    ['claude-sonnet', { data: [{ id: 'claude-sonnet-4-5-20250929' }] }, 'does not list'],
    [
      'claude-old',
      { data: [{ id: 'claude-old', capabilities: { structured_outputs: { supported: false } } }] },
      'cannot describe',
    ],
  ])('the model %s, where the list is %j, warns: %s', async (model, list, warning) => {
    const provider = 'data' in list ? 'claude' : 'gemini';
    mock.use(http.get(/\/models$/, () => Response.json(list)));
    const saved = await save(await extractor(), { provider, [`${provider}Model`]: model });

    expect([saved.revision, saved.warning]).toEqual([2, warning && expect.stringContaining(warning)]);
  });
});

test('without a key, it says how to add one and calls nobody', async () => {
  expect((await (await extractor({}, '')).extract()).problem).toContain('An admin can add one');
  expect(script.requests).toEqual([]);
});

test("asking twice calls the provider once, and nobody sees another's job", async () => {
  script.replies = [answer, answer];
  const { start, extract, call } = await extractor();
  await Promise.all([start('job'), start('job')]);
  await extract();

  expect(script.requests).toHaveLength(1);
  expect((await call('GET', '/api/extractions/job', undefined, { as: 'member' })).status).toBe(404);
});

test('a job is discarded by its owner or an admin, which ends its reading and starts the next', async () => {
  script.replies = [{ kind: 'silence' }, answer];
  const { start, call, get, db } = await extractor({ timeoutSeconds: 120 });
  const asMember = { as: 'member' };
  const left = () =>
    db.all('SELECT extractions.id FROM photos LEFT JOIN extractions ON photo_id = photos.id ORDER BY seq');
  for (const id of ['first', 'second']) await start(id, asMember);
  await expect.poll(() => script.requests, { timeout: 30_000 }).toHaveLength(1);

  await call('DELETE', '/api/extractions/first', undefined, { as: 'colleague' });
  expect(left()).toEqual([{ id: 'first' }, { id: 'second' }]);
  await call('DELETE', '/api/extractions/first', undefined, asMember);
  await expect
    .poll(() => get('/api/extractions/second', asMember), { timeout: 30_000 })
    .toMatchObject({ status: 'done' });
  expect((await call('POST', '/api/extractions/second/retry', undefined, asMember)).body.status).toBe('done');
  const address = `/api/photos/${findJob(db, 'second').photoId}`;
  expect((await call('GET', address)).headers).toMatchObject({
    'content-type': 'image/jpeg',
    'cache-control': 'private, max-age=86400, immutable',
  });

  await call('DELETE', '/api/extractions/second');
  expect([left(), (await call('GET', address)).status]).toEqual([[], 404]);
});

test('a photo may have 20 MB', async () => {
  const { call } = await extractor();
  const codeFor = async (bytes) => (await call('PUT', '/api/extractions/job', Buffer.alloc(bytes))).body.error.code;

  expect([await codeFor(20 * 1024 ** 2), await codeFor(20 * 1024 ** 2 + 1)]).toEqual(['not-an-image', 'too-large']);
});

test('the defaults are those of the manual', () => {
  expect(DEFAULT_SETTINGS.ai).toMatchObject({
    ...{ geminiModel: 'gemini-flash-latest', claudeModel: 'claude-haiku-4-5' },
    ...{ timeoutSeconds: 60, retryWaitSeconds: 1 },
  });
});

test('a restore starts a running job again, although the backup is older', async () => {
  script.replies = [{ kind: 'silence' }, answer];
  const { start, call, get } = await extractor({ timeoutSeconds: 120 });
  const snapshot = await get('/api/admin/database');
  await start('stuck');
  await expect.poll(() => script.requests, { timeout: 30_000 }).toHaveLength(1);
  await call('PUT', '/api/admin/database', snapshot);

  await expect.poll(() => get('/api/extractions/stuck'), { timeout: 30_000 }).toMatchObject({ status: 'done' });
});

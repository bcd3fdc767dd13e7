import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { ApiError, api, apiEvents, messageOf, Unreachable } from './client.ts';

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const refusal =
  (status, code, rest = {}) =>
  () =>
    Response.json({ error: { code, message: 'No.', ...rest } }, { status });
const webPage = (status) => () => new Response('<html>', { status });
const silence = ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject));

/** Answers every request with `reply`, and returns the list of requests. */
function serve(reply) {
  const requests = [];
  vi.stubGlobal(
    'fetch',
    async (path, options) => requests.push({ path, at: Date.now(), ...options }) && reply(options),
  );
  return requests;
}

async function outcomeOf(call) {
  const outcome = call.catch((error) => error);
  await vi.runAllTimersAsync();
  return outcome;
}

test.each([
  [undefined, undefined, undefined],
  [{ name: 'Nut' }, '{"name":"Nut"}', 'application/json'],
  [new Blob(['photo']), expect.any(Blob), 'application/octet-stream'],
])('the body %o is sent as %o', async (body, sent, type) => {
  const requests = serve(() => Response.json({ id: 1 }));

  expect(await api('PUT', '/api/things', { body })).toEqual({ id: 1 });
  expect(requests.map(({ path, method, body, headers }) => [path, method, body, headers?.['content-type']])).toEqual([
    ['/api/things', 'PUT', sent, type],
  ]);
  expect(vi.getTimerCount()).toBe(0);
});

test('a reply without content gives nothing', async () => {
  serve(() => new Response(null, { status: 204 }));
  expect(await api('DELETE', '/api/things')).toBeUndefined();
});

test.each([
  ['no connection', () => Promise.reject(new TypeError('Failed to fetch')), {}, [0, 1000, 3000]],
  ["a Wi-Fi portal's page", webPage(200), {}, [0, 1000, 3000]],
  ["a gateway's own JSON", () => Response.json({ message: 'Bad gateway' }, { status: 502 }), {}, [0, 1000, 3000]],
  ['silence', silence, {}, [0, 11_000, 23_000]],
  ['silence, with a time-out of its own', silence, { timeoutMs: 500 }, [0, 1500, 4000]],
  ['silence, without retries', silence, { retry: false }, [0]],
])('%s counts as unreachable', async (_, reply, options, times) => {
  const requests = serve(reply);

  expect(await outcomeOf(api('GET', '/api/things', options))).toBeInstanceOf(Unreachable);
  expect(requests.map(({ at }) => at)).toEqual(times);
});

test.each([
  [refusal(400, 'invalid', { fields: { name: 'Enter it.' } }), { status: 400, fields: { name: 'Enter it.' } }, []],
  [refusal(401, 'wrong-credentials'), { status: 401, code: 'wrong-credentials', message: 'No.', fields: {} }, []],
  [refusal(401, 'signed-out'), { code: 'signed-out' }, ['signed-out']],
  [refusal(403, 'forbidden'), { code: 'forbidden' }, ['forbidden']],
  [refusal(413, 'too-large'), { code: 'too-large' }, []],
  [webPage(413), { status: 413, code: 'proxy-limit' }, []],
])('a refusal is not retried (%#)', async (reply, expected, events) => {
  const [requests, heard, listening] = [serve(reply), [], new AbortController()];
  onTestFinished(() => listening.abort());
  for (const type of ['signed-out', 'forbidden']) apiEvents.addEventListener(type, () => heard.push(type), listening);

  const error = await outcomeOf(api('GET', '/api/things'));
  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject(expected);
  expect([requests.length, heard]).toEqual([1, events]);
});

test('a cancelled call ends at once with its reason, and a later one is not made', async () => {
  const [requests, cancel] = [serve(silence), new AbortController()];
  const call = () => api('GET', '/api/things', { signal: cancel.signal, retry: false });
  const first = call();
  cancel.abort('left');

  await expect(first).rejects.toBe('left');
  await expect(call()).rejects.toBe('left');
  expect(requests).toHaveLength(1);
});

test('anything that is thrown has a message', () => {
  expect([new Error('Broken'), 'Text'].map(messageOf)).toEqual(['Broken', 'Text']);
});

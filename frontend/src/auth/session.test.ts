import { afterEach, expect, test, vi } from 'vitest';

// The hook then gives the present session outside React.
vi.mock('../ui/observable.ts', async (original) => ({ ...(await original()), useObservable: (value) => value.get() }));
afterEach(() => vi.unstubAllGlobals());

const pat = { id: 'pat', username: 'pat', name: 'Pat', email: '', source: 'local', role: 'member' };
const sam = { ...pat, id: 'sam', name: 'Sam' };
const error = (code, status) => Response.json({ error: { code, message: 'No.' } }, { status });
const noContent = () => new Response(null, { status: 204 });
/** Lets all promises that are ready run. */
const turn = () => new Promise(setImmediate);

/** Loads the module as a new page does. Each request waits in `requests` until the test answers it. */
async function loadPage(preferences = {}) {
  const stored = new Map(
    Object.entries(preferences).map(([name, value]) => [`ainventory.v1.${name}`, JSON.stringify(value)]),
  );
  const [window, requests] = [new EventTarget(), []];
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
    removeItem: (key) => stored.delete(key),
  });
  vi.stubGlobal('addEventListener', window.addEventListener.bind(window));
  vi.stubGlobal(
    'fetch',
    (path, { method }) => new Promise((resolve) => requests.push({ call: `${method} ${path}`, resolve })),
  );
  vi.resetModules();
  return {
    ...(await import('./session.ts')),
    ...(await import('../api/client.ts')),
    stored,
    names: () => [...stored.keys()].map((key) => key.replace('ainventory.v1.', '')).sort(),
    calls: () => requests.map(({ call }) => call),
    fire: (type, fields) => window.dispatchEvent(Object.assign(new Event(type), fields)),
    async answer(index, response) {
      await turn();
      requests[index].resolve(response);
      await turn();
    },
  };
}

test('a new device asks who is signed in, and remembers them', async () => {
  const page = await loadPage();
  expect([page.useSession(), page.calls()]).toEqual([{ status: 'checking' }, ['GET /api/session']]);
  await page.answer(0, Response.json({ user: pat }));

  expect([page.useSession(), page.names()]).toEqual([{ status: 'signed-in', user: pat }, ['name.pat', 'user']]);
});

test.each([
  ['nobody', {}, error('signed-out', 401), { status: 'signed-out' }],
  ['a damaged user', { user: { id: 'pat' } }, error('signed-out', 401), { status: 'signed-out' }],
  ['a user', { user: pat }, error('internal', 500), { status: 'signed-in', user: pat }],
  [
    'a user',
    { user: pat },
    error('signed-out', 401),
    { status: 'signed-out', notice: expect.stringContaining('ended') },
  ],
])('a device that remembers %s follows the answer to its check (%#)', async (_, preferences, response, session) => {
  const page = await loadPage(preferences);
  await page.answer(0, response);

  expect(page.useSession()).toEqual(session);
  expect(page.names()).toEqual(session.user ? ['user'] : []);
});

test.each([
  ['a refusal of the old cookie', error('signed-out', 401)],
  ['the earlier user', Response.json({ user: pat })],
])('%s that comes after a new sign-in changes nothing', async (_, late) => {
  const page = await loadPage({ user: pat });
  await turn();
  void page.signIn('/api/session', {});
  await page.answer(1, Response.json({ user: sam }));
  await page.answer(0, late);

  expect(page.useSession()).toEqual({ status: 'signed-in', user: sam });
});

test('a sign-out that was not sent is repeated at the next start, and a sign-in waits for it', async () => {
  const page = await loadPage({ user: pat, 'sign-out-pending': true });
  void page.signIn('/api/session', {});
  await turn();
  expect([page.useSession(), page.calls()]).toEqual([{ status: 'signed-out' }, ['DELETE /api/session']]);

  await page.answer(0, new Response('<html>'));
  expect(page.names()).toEqual(['sign-out-pending']);
  await page.answer(1, Response.json({ user: sam }));
  expect(page.names()).toEqual(['name.sam', 'user']);
});

test("a sync changes only its own user's details, and not during a sign-out", async () => {
  const page = await loadPage({ user: pat });
  const report = (detail) => page.apiEvents.dispatchEvent(new CustomEvent('user', { detail }));
  const first = page.useSession();
  for (const user of [undefined, sam, { ...pat }]) report(user);
  await page.answer(0, Response.json({ user: pat }));
  expect(page.useSession()).toBe(first);
  report({ ...pat, role: 'admin' });
  expect(page.useSession().user.role).toBe('admin');

  void page.signOut();
  report(pat);
  expect(page.useSession().user.role).toBe('admin');
  await page.answer(1, noContent());
  report(pat);
  expect([page.useSession(), page.names()]).toEqual([{ status: 'signed-out' }, ['name.pat']]);
});

test('the session is checked again after a refusal and a return of the network, and read again after another tab', async () => {
  const page = await loadPage({ user: pat });
  page.apiEvents.dispatchEvent(new Event('forbidden'));
  page.fire('online');
  expect(page.calls()).toEqual(Array(3).fill('GET /api/session'));
  for (const index of [0, 1, 2]) await page.answer(index, Response.json({ user: pat }));

  page.stored.set('ainventory.v1.user', JSON.stringify(sam));
  page.fire('storage', { key: 'ainventory.v1.theme' });
  page.fire('pageshow', { persisted: false });
  expect(page.useSession().user).toEqual(pat);
  page.fire('pageshow', { persisted: true });
  expect(page.useSession().user).toEqual(sam);
  page.stored.set('ainventory.v1.user', '{');
  page.fire('storage', { key: 'ainventory.v1.user' });
  expect(page.useSession()).toEqual({ status: 'signed-out' });
});

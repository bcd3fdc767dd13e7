import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { testServer } from '../../testing/test-server.ts';

const FILE = 'name,quantity\nPen,3\n';

function send(server, file, query = '') {
  return server.call('POST', `/api/import${query}`, file, { as: 'member', headers: { 'content-type': 'text/csv' } });
}

/** Collects the threads that start during the test. One that has ended has the id -1. */
function startedThreads() {
  const threads = [];
  const collect = (thread) => threads.push(thread);
  process.on('worker', collect);
  onTestFinished(() => void process.off('worker', collect));
  return threads;
}

/** An export takes its turn after the import's thread has let go of the database. */
const untilIdle = (server) => server.get('/api/export.csv');

test('previews, a refused file, an import and its undoing share a thread, which ends with the server', async () => {
  const server = await testServer();
  const threads = startedThreads();

  expect((await send(server, FILE, '?dryRun')).body).toMatchObject({ created: 1 });
  expect(await send(server, '\0')).toMatchObject({ status: 400 });
  expect((await send(server, 'name,minimum\nInk,few', '?dryRun')).body).toMatchObject({ errorCount: 1 });
  const imported = await send(server, FILE);
  expect(imported.body).toMatchObject({ created: 1, errorCount: 0 });
  await server.call('POST', `/api/imports/${imported.headers['import-id']}/undo`);
  expect(await server.get('/api/items')).toMatchObject({ items: [] });
  expect(threads).toHaveLength(1);

  await server.restart();
  expect(threads[0].threadId).toBe(-1);
});

test('between two jobs of a thread, others can write and the database can be replaced', async () => {
  const server = await testServer();
  const empty = await server.get('/api/admin/database');
  await send(server, FILE);
  await server.sync([{ type: 'item.create', itemId: 'ink', item: { name: 'Ink' } }]);
  expect((await send(server, 'name\nPen\nInk', '?dryRun')).body).toMatchObject({ created: 0, unchanged: 2 });

  await server.call('PUT', '/api/admin/database', empty);

  expect((await send(server, 'name\nPen\nInk')).body).toMatchObject({ created: 2 });
  expect((await server.get('/api/items')).items).toHaveLength(2);
});

test('a thread ends a minute after its last job, and the next job gets a new one', async () => {
  const server = await testServer();
  const threads = startedThreads();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());

  for (let job = 0; job < 3; job++) {
    vi.advanceTimersByTime(59_000);
    await send(server, FILE, '?dryRun');
    await untilIdle(server);
  }
  expect(threads).toHaveLength(1);
  vi.advanceTimersByTime(60_000);
  await once(threads[0], 'exit');

  expect((await send(server, FILE)).body).toMatchObject({ created: 1 });
  expect(threads).toHaveLength(2);
});

test('a thread that has needed much memory ends with its job', async () => {
  const server = await testServer();
  const threads = startedThreads();
  const rows = Array.from({ length: 30_000 }, (_, index) => `Part ${index},${'word '.repeat(100)}`);

  expect((await send(server, ['name,description', ...rows].join('\n'), '?dryRun')).body.created).toBe(30_000);
  await untilIdle(server);

  expect(threads.map(({ threadId }) => threadId)).toEqual([-1]);
  expect((await send(server, FILE)).body).toMatchObject({ created: 1 });
});

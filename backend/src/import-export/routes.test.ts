import { request } from 'node:http';
import { MAX_IMPORT_BYTES } from '@ainventory/contract';
import { expect, test } from 'vitest';
import { testServer } from '../testing/test-server.ts';

const FILE = 'name,quantity\nPen,3\n';
const LONG_FILE = ['name', ...Array.from({ length: 20_000 }, (_, index) => `Part ${index}`)].join('\n');

/** By default with the content type that curl gives `--data-binary`. */
function send(server, file, query = '', type = 'application/x-www-form-urlencoded') {
  return server.call('POST', `/api/import${query}`, file, { as: 'member', headers: { 'content-type': type } });
}

/** Asks for the progress, as the app does, until the import is at that stage. */
async function until(server, stage) {
  let progress: { stage?: string } = {};
  while (progress.stage !== stage) {
    await new Promise(setImmediate);
    progress = await server.get('/api/import/progress', { as: 'member' });
  }
  return progress;
}

const countOf = (server) => server.db.get('SELECT count(*) AS items FROM items').items;

test('a dry run tells what an import then does, and devices get it by their cursor', async () => {
  const server = await testServer();
  const { epoch, cursor } = await server.get('/api/changes');
  const changes = async () => (await server.get(`/api/changes?epoch=${epoch}&cursor=${cursor}`)).items;

  const preview = await send(server, FILE, '?dryRun=true', 'application/json');
  expect(preview.body).toMatchObject({ created: 1, updated: 0, errors: [] });
  expect(await changes()).toEqual([]);

  expect((await send(server, FILE, '?dryRun=false')).body).toEqual(preview.body);
  expect(await changes()).toMatchObject([{ name: 'Pen', stock: [{ quantity: 3 }] }]);
  const exported = await server.call('GET', '/api/export.csv', undefined, { as: 'viewer' });
  expect(exported.headers['content-disposition']).toMatch(/^attachment; filename="ainventory-[\d-]+\.csv"$/);
  expect(exported.headers['content-type']).toBe('text/csv; charset=utf-8');
  expect(String(exported.body)).toContain('\r\nPen,,,3,');
});

test.each([
  ['a misspelt option', FILE, '?dryrun=true', undefined, 400, /dryrun/],
  ['an unknown field', FILE, '?columns=name,price', undefined, 400, /columns.1/],
  ['an unknown encoding', FILE, '?encoding=klingon', undefined, 400, /Give an encoding/],
  ['a form', FILE, '', 'multipart/form-data; boundary=x', 400, /--data-binary/],
  ['a file that is no table', '\0', '', undefined, 400, /not a table/],
  ['too large a file', Buffer.alloc(MAX_IMPORT_BYTES + 1), '', undefined, 413, /larger than 50 MB\. Split it.*xlsx/],
])('%s is refused with its cause', async (_, file, query, type, status, message) => {
  const server = await testServer();

  expect(await send(server, file, query, type)).toMatchObject({
    status,
    body: { error: { message: expect.stringMatching(message) } },
  });
  expect(countOf(server)).toBe(0);
});

test('while an import is saved, reading goes on, and a change and a backup wait for it', async () => {
  const server = await testServer();
  // A write that would block the thread fails at once.
  server.db.get('PRAGMA busy_timeout = 0');
  const importing = send(server, LONG_FILE);
  expect(await until(server, 'saving')).toMatchObject({ total: 20_000 });
  expect((await server.call('GET', '/api/import/progress', undefined, { as: 'colleague' })).status).toBe(404);

  const change = server.sync([{ type: 'item.create', itemId: 'pen', item: { name: 'Pen' } }]);
  const backup = server.call('POST', '/api/admin/backups');
  expect(await server.get('/api/items')).toMatchObject({ items: [] });

  expect(await change).toMatchObject([{ status: 'applied' }]);
  expect(await backup).toMatchObject({ status: 200 });
  expect(await importing).toMatchObject({ body: { created: 20_000 } });
  expect(countOf(server)).toBe(20_001);
});

test('an import goes on when its sender has left', async () => {
  const server = await testServer();
  const origin = await server.app.listen({ host: '127.0.0.1', port: 0 });
  const headers = { cookie: 'ainventory_session=member' };
  const sent = request(`${origin}/api/import`, { method: 'POST', headers }).end(FILE);
  await until(server, 'waiting');
  sent.on('error', () => {}).destroy();
  // An export waits for the import.
  await server.get('/api/export.csv');

  expect(countOf(server)).toBe(1);
});

test('eight imports can run or wait, a ninth is refused, and a stop cancels those that wait', async () => {
  const server = await testServer();
  const progress = () => server.get('/api/import/progress', { as: 'member' });
  expect((await progress()).error.message).toBe('There is no such import under way.');
  const replies = Array.from({ length: 9 }, () => send(server, FILE));
  await Promise.race(replies);
  await server.restart();

  expect((await Promise.all(replies)).map(({ body }) => `${body.error.code}: ${body.error.message}`).sort()).toEqual([
    'busy: Many imports are waiting. Try again shortly.',
    ...Array(8).fill('cancelled: The server is stopping, so nothing was changed. Try again when it is back.'),
  ]);
});

test('a script can give each option', async () => {
  const server = await testServer();
  const query =
    'dryRun=no&overwriteQuantities=1&columns=name,+,+quantity&headerRow=1&decimal=point&sameName=one&useFile=a,b';

  expect((await send(server, 'a;b;c\nPen;x;1.250', `?${query}`)).body.preview).toMatchObject([{ quantity: 1.25 }]);
  expect(countOf(server)).toBe(1);
});

test('a restore waits for an import, and then replaces it', async () => {
  const server = await testServer();
  const snapshot = await server.get('/api/admin/database');
  const importing = send(server, LONG_FILE);
  await until(server, 'reading');

  expect(await server.call('PUT', '/api/admin/database', snapshot)).toMatchObject({ status: 204 });
  expect(await importing).toMatchObject({ body: { created: 20_000 } });
  expect(countOf(server)).toBe(0);
});

test('stopping the server cancels an import, and keeps none of it', async () => {
  const server = await testServer();
  const importing = send(server, LONG_FILE);
  await until(server, 'saving');
  await server.restart();

  expect(await importing).toMatchObject({ status: 503, body: { error: { code: 'cancelled' } } });
  expect(countOf(server)).toBe(0);
});

test('a preview has every change on its pages, for the one who asked for it', async () => {
  const server = await testServer();
  const rows = Array.from({ length: 250 }, (_, index) => `Part ${index},1`);
  const { body } = await send(server, ['name,quantity', ...rows].join('\n'), '?dryRun');
  const page = (number, as = 'member') =>
    server.call('GET', `/api/import/previews/${body.previewId}/changes?page=${number}`, undefined, { as });

  expect(body.pages).toEqual({ changes: 3, conflicts: 0 });
  const pages = await Promise.all([1, 2, 3].map((number) => page(number)));
  expect(pages.flatMap((reply) => reply.body.entries.map(({ name }) => `${name},1`))).toEqual(rows);
  expect(pages[0].body.entries).toEqual(body.preview);
  expect([await page(4), await page(1, 'admin')]).toMatchObject([{ status: 404 }, { status: 404 }]);
});

test('an import is refused if it would no longer do what its preview showed', async () => {
  const server = await testServer();
  await server.sync([{ type: 'item.create', itemId: 'pen', item: { name: 'Pen', quantity: 10 } }]);
  const importAfterTake = async (file) => {
    const { previewId } = (await send(server, file, '?overwriteQuantities&dryRun')).body;
    await server.sync([{ type: 'stock.adjust', itemId: 'pen', delta: -1 }]);
    return send(server, file, `?overwriteQuantities&previewId=${previewId}`);
  };

  expect(await importAfterTake(FILE)).toMatchObject({ status: 409, body: { error: { code: 'preview-outdated' } } });
  expect(await importAfterTake('name,minimum\nPen,2')).toMatchObject({ body: { updated: 1 } });
  expect(await server.get('/api/items/pen')).toMatchObject({ quantity: 8, minimum: 2 });
});

test('a member sees an import in the history, and can undo it once', async () => {
  const server = await testServer();
  const id = (await send(server, FILE, '?fileName=pens.csv')).headers['import-id'];
  const undo = (as) => server.call('POST', `/api/imports/${id}/undo`, undefined, { as });

  expect(await server.get('/api/imports')).toMatchObject({ imports: [{ id, fileName: 'pens.csv', created: 1 }] });
  expect([await undo('viewer'), await undo('member'), await undo('member')]).toMatchObject([
    { status: 403 },
    { body: { removed: 1 } },
    { status: 409 },
  ]);
  expect((await server.get('/api/audit', { as: 'member' })).entries).toMatchObject([
    { action: 'item.delete', note: 'Import undone', before: 3, after: 0 },
    { action: 'item.create', note: 'Imported from a file' },
  ]);
});

test.each([
  ['after the export, leaves what was done up to the backup', true, { conflicts: [], unchanged: 1 }],
  ['before the export, asks which value is right', false, { conflicts: [{ stored: '10', file: '7' }] }],
])('an export from before a restore to a backup from %s', async (_, isBackupNewer, expected) => {
  const server = await testServer();
  const take = () => server.sync([{ type: 'stock.adjust', itemId: 'pen', delta: -3 }]);
  await server.sync([{ type: 'item.create', itemId: 'pen', item: { name: 'Pen', quantity: 10 } }]);
  const older = await server.get('/api/admin/database');
  await take();
  const file = await server.get('/api/export.csv');
  await take();
  await server.call('PUT', '/api/admin/database', isBackupNewer ? await server.get('/api/admin/database') : older);

  expect((await send(server, file, '?dryRun')).body).toMatchObject(expected);
});

import { expect, test } from 'vitest';
import { testServer } from '../testing/test-server.ts';

const DISK_FULL = "507 disk-full The server's disk is full, so nothing was saved. Tell an admin.";
const lineOf = ({ status, body: { error } }) => `${status} ${error.code} ${error.message}`;

test('a failure of the server is named without its details', async () => {
  const { app, call } = await testServer();
  app.get('/fail/:code', ({ params }) => Promise.reject(Object.assign(new Error('hush'), params)));
  app.get('/fail', () => Promise.reject(Object.assign(new Error('hush'), { statusCode: 500 })));

  const replies = ['/SQLITE_BUSY', '/SQLITE_FULL', '/ENOSPC', ''].map((code) => call('GET', `/fail${code}`));
  expect((await Promise.all(replies)).map(lineOf)).toEqual([
    '503 busy Another program has the database open. Close it and try again.',
    DISK_FULL,
    DISK_FULL,
    '500 internal The server ran into an error. Try again; its log has the cause.',
  ]);
});

test('a bad request is told what is wrong with it', async () => {
  const { call } = await testServer();
  const post = (body, type = 'application/json') =>
    call('POST', '/api/session', body, { headers: { 'content-type': type } });

  expect((await post('{}')).body.error).toEqual({
    code: 'invalid',
    message: 'username: Enter your username. password: Enter your password.',
    fields: { username: 'Enter your username.', password: 'Enter your password.' },
  });
  expect(
    [
      await post('7'),
      await post('{'),
      await post('a', 'text/csv'),
      await post(' '.repeat(2 ** 20 + 1)),
      await call('GET', '/nothing'),
    ].map(lineOf),
  ).toEqual([
    '400 invalid Invalid input: expected object, received number',
    expect.stringMatching(/^400 bad-request Body is not valid JSON/),
    '415 bad-request Send JSON, with Content-Type: application/json.',
    '413 too-large The request is larger than the limit of 1 MB.',
    '404 not-found There is no such route. /api/openapi.json lists the routes.',
  ]);
});

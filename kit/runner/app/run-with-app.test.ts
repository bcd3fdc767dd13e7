import { expect, test } from 'vitest';
import { APP, freeUrl, read, runJson, scriptProject, serve, startRun } from '../testing/project.ts';

const FETCHES = `fetch(process.env.BASE_URL).then(({ status }) => require('node:assert').equal(status, STATUS));`;
const HANGS = `console.log('testing'); setInterval(() => {}, 1000);`;
const app = { 'app.js': APP };

test.for([
  [200, 'DONE'],
  [201, 'NEEDS_CONTEXT'],
])('the app is started for tests that expect %i, and stopped with its children', async ([status, verdict]) => {
  const scripts = { start: 'exit 1', dev: 'node app.js' };
  const dir = scriptProject(FETCHES.replace('STATUS', status), { ...app, 'package.json': { scripts } });
  const run = startRun(dir, ['--json'], { BASE_URL: await freeUrl() });

  expect(await run.ended).toMatchObject({ verdict, stderr: expect.stringContaining('npm run dev') });
  await expect.poll(run.remains, { timeout: 30_000 }).toEqual([]);
});

test.for(['SIGINT', 'SIGTERM', 'SIGKILL'])('%s leaves neither the app nor the tests running', async (signal) => {
  const env = { BASE_URL: await freeUrl(), E2E_START_CMD: 'node app.js & exit' };
  const run = startRun(scriptProject(HANGS, app), ['--json'], env);
  await run.untilSaid('testing');

  run.child.kill(signal);

  const reported = { exitCode: 2, verdict: 'BLOCKED', environment: [{ kind: 'interrupted' }] };
  expect(await run.ended).toMatchObject(signal === 'SIGKILL' ? { stdout: '' } : reported);
  await expect.poll(run.remains, { timeout: 30_000 }).toEqual([]);
});

test('E2E_TIMEOUT ends the tests and the app', async () => {
  const env = { BASE_URL: await freeUrl(), E2E_START_CMD: 'node app.js', E2E_TIMEOUT: '0.2' };
  const run = startRun(scriptProject(HANGS, app), ['--json'], env);

  expect(await run.ended).toMatchObject({ exitCode: 2, environment: [{ kind: 'time-out' }] });
  await expect.poll(run.remains, { timeout: 30_000 }).toEqual([]);
});

test('an app that is already running, also on ::1 alone, is used and not started again', async () => {
  // Not every CI runner has IPv6.
  const { url } = await serve(undefined, '::1').catch(() => serve());
  const dir = scriptProject('');

  expect(await runJson(dir, { BASE_URL: url, E2E_START_CMD: 'echo > started' })).toMatchObject({ verdict: 'DONE' });
  expect(read(dir, 'started')).toBeUndefined();
});

test('a redirect counts as an answer, and is not followed', async () => {
  const elsewhere = await serve();
  const redirecting = APP.replace('response.end', `response.writeHead(302, { location: '${elsewhere.url}' }).end`);
  const env = { BASE_URL: await freeUrl(), E2E_START_CMD: 'node app.js' };

  expect(await runJson(scriptProject('', { 'app.js': redirecting }), env)).toMatchObject({ verdict: 'DONE' });
  expect(elsewhere.connections()).toBe(0);
});

test.for([
  ['throws', 'node -e "null.total"', {}, { verdict: 'NEEDS_CONTEXT', environment: [] }, 'TypeError'],
  ['is missing', 'no-such-server', {}, { environment: [{ kind: 'missing-program' }] }, 'not found'],
  [
    'stays silent',
    'tail -f /dev/null',
    { E2E_STARTUP_TIMEOUT: '0.2' },
    { environment: [{ kind: 'time-out' }] },
    '0.2 s',
  ],
])('an app that %s is reported, and no test runs', async ([, command, env, expected, words]) => {
  const dir = scriptProject(`require('node:fs').writeFileSync('ran', '');`);
  const result = await runJson(dir, { BASE_URL: await freeUrl(), E2E_START_CMD: command, ...env });

  expect(result).toMatchObject({ ...expected, stdout: expect.stringContaining(words) });
  expect(read(dir, 'ran')).toBeUndefined();
});

test('the debug log shows the framework, the wait for the app and the run, and no secret', async () => {
  const url = await freeUrl();
  const env = { BASE_URL: `${url}/plum-secret`, E2E_START_CMD: 'node app.js', NODE_DEBUG: 'soundstage-runner' };
  const { stderr } = await runJson(scriptProject('', app), env);

  expect(stderr.match(/(?<=^SOUNDSTAGE-RUNNER \d+: \S+ ).*/gm)).toEqual([
    expect.stringMatching(/^chose selenium in .*, with no config$/),
    `nothing listens on port ${new URL(url).port}`,
    `waiting up to 30 s for the app on port ${new URL(url).port}`,
    'the app answered',
    expect.stringMatching(/^running the tests with node/),
    'the tests exited with code 0',
  ]);
});

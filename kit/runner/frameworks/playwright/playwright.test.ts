import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { APP, freeUrl, playwrightProject, read, runJson, serve, startRun } from '../../testing/project.ts';

const spec = (tests) => `import { expect, test } from '@playwright/test';\n${tests}`;
const OPENS = `test('opens', async ({ request }) => expect(await (await request.get('/')).text()).toBe('shop'));`;

test("runs against the config's URL with the user's arguments and reporters", async () => {
  const { port } = await serve();
  const dir = playwrightProject({
    'playwright.config.ts': `
      console.log('loading');
      const port: number = ${port};
      export default { use: { baseURL: 'http://localhost:' + port }, reporter: [['html', { open: 'always' }], ['json', { outputFile: 'mine.json' }]] };`,
    'shop.spec.ts': spec(
      `${OPENS}\ntest('adds', () => expect(1 + 1).toBe(3));\ntest('other', () => expect(1).toBe(2));`,
    ),
  });

  const result = await runJson(dir, {}, ['shop', '--', '--grep-invert', 'other']);

  expect(result).toMatchObject({ exitCode: 1, verdict: 'NEEDS_CONTEXT', counts: { passed: 1, failed: 1 } });
  expect(result.groups[0].failures).toMatchObject([{ title: 'adds', file: 'shop.spec.ts', line: 3 }]);
  expect(result.stderr).toContain('Running 2 tests');
  expect(JSON.parse(read(dir, 'mine.json')).stats.unexpected).toBe(1);
  expect(read(dir, 'playwright-report/index.html')).toContain('Playwright');
});

test('the settings override the config, and leave no file behind', async () => {
  const { url } = await serve();
  const checks = `test('is set', ({ headless }, { project, config }) =>
    expect([headless, project.retries, config.workers, process.env.SOUNDSTAGE_RUN]).toEqual([true, 2, 1, '1']));`;
  const dir = playwrightProject({
    'playwright.config.js': `module.exports = { testDir: 'e2e', workers: 4, projects: [{ use: { baseURL: '${await freeUrl()}', headless: false } }] };`,
    'e2e/shop.spec.js': spec(`${OPENS}\n${checks}`),
  });
  const before = readdirSync(dir);

  const result = await runJson(dir, { E2E_BASE_URL: url, E2E_RETRIES: '2', E2E_WORKERS: '1' });

  expect(result).toMatchObject({ exitCode: 0, verdict: 'DONE', counts: { passed: 2 } });
  expect(readdirSync(dir)).toEqual([...before, 'test-results']);
});

test("an interrupted run keeps its results, and Playwright's webServer starts and stops the app", async () => {
  const url = await freeUrl();
  const dir = playwrightProject({
    'package.json': { scripts: { dev: 'echo > started' } },
    'app.js': APP.replace('detached: true', 'detached: false'),
    'playwright.config.js': `module.exports = { timeout: 0, webServer: { command: 'node app.js', port: ${new URL(url).port}, env: { PORT: '${new URL(url).port}' } } };`,
    'shop.spec.js': spec(`${OPENS}\ntest('hangs', () => new Promise(() => console.log('hanging' + ' now')));`),
  });
  const run = startRun(dir, ['--json']);
  await run.untilSaid('hanging now');

  run.child.kill('SIGTERM');

  expect(await run.ended).toMatchObject({ verdict: 'BLOCKED', counts: { passed: 1, unfinished: 1 } });
  expect(read(dir, 'started')).toBeUndefined();
  await expect.poll(run.remains, { timeout: 30_000 }).toEqual([]);
});

test('a remote URL of a project that the chosen one depends on needs --allow-remote', async () => {
  const { url, port } = await serve();
  const projects = [
    { name: 'unused', use: { baseURL: 'http://[::ffff:0.0.0.0]:1' } },
    { name: 'sign in', use: { baseURL: `http://[::ffff:0.0.0.0]:${port}` } },
    { name: 'local', dependencies: ['sign in'], use: { baseURL: url } },
  ];
  const dir = playwrightProject({ 'playwright.config.js': `module.exports = ${JSON.stringify({ projects })};` });

  const { environment } = await runJson(dir, {}, ['--project', 'loc*']);

  expect(environment).toMatchObject([
    { cause: expect.stringContaining(`:${port} (from playwright.config.js) is not`) },
  ]);
});

test('a config that throws is BLOCKED with its error', async () => {
  const result = await runJson(playwrightProject({ 'playwright.config.js': 'throw new Error("no token");' }));

  expect(result).toMatchObject({ verdict: 'BLOCKED', notes: expect.arrayContaining(['│ Error: no token']) });
});

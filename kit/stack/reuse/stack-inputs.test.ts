import { chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { tempDir } from '../../testing/helpers.ts';
import { defineConfig } from '../config.ts';
import { baseImagesOf } from '../docker/base-images.ts';
import { processRuntime } from '../process/process-runtime.ts';
import { readDeclaredStack } from '../supervisor/declared-stack.ts';
import { StackInputs } from './stack-inputs.ts';
import { stackUseOf } from './stack-use.ts';

const COMPOSE = `
services:
  web:
    env_file: ../secrets/web.env
    volumes: ['../theme:/theme:ro', './pgdata:/var/lib/postgresql/data']
    build: ../context
    image: postgres
    x-state: none
    x-process: { command: 'serve ../app/main.js', environment: { MODE: '\${SHOP_MODE:-}' }, ignore: [volumes] }`;

const FILES = {
  'shop/compose.yml': COMPOSE,
  'shop/.gitignore': 'dist\n*local*',
  'shop/local.ini': 'one',
  'shop/soundstage.config.ts': `import { seed } from '../shared/seed.js'; import './e2e/users.spec.ts';`,
  'shop/db/seed.sql': 'one',
  'shop/dist/app.js': 'one',
  'shop/pgdata/PG_VERSION': '17',
  'shop/e2e/users.spec.ts': 'one',
  'shop/node_modules/.package-lock.json': 'one',
  'shared/seed.ts': `export const seed = () => import('./rows').then(() => process.env.SEED_ROWS);`,
  'shared/rows.ts': 'one',
  'secrets/web.env': 'A=1',
  'app/main.js': 'one',
  'linked/index.js': 'one',
  'scoped/index.js': 'one',
  'shop/node_modules/@acme/installed/index.js': 'one',
  'bin/serve': 'one',
};

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

/** A project whose stack has been started. `whileStarting` runs between the start and the end of the seed. */
async function started({ inContainers = false, whileStarting = (_write) => {} } = {}) {
  const top = tempDir();
  const root = join(top, 'shop');
  const write = (path, text = 'two') => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (const [path, text] of Object.entries(FILES)) write(`../${path}`, text);
  chmodSync(join(top, 'bin/serve'), 0o755);
  symlinkSync(join(top, 'linked'), join(root, 'node_modules/linked'));
  symlinkSync(join(top, 'scoped'), join(root, 'node_modules/@acme/linked'));
  vi.stubEnv('PATH', `${join(top, 'bin')}:${process.env.PATH}`);
  const images = { postgres: 'first' };
  const runtime = { ...processRuntime, inContainers, imageIds: async () => ({ ...images }) };
  const inputs = new StackInputs(root, runtime, join(top, 'run/app'));
  const config = { composeFile: 'compose.yml', reuse: { watch: ['../watched'], ignore: ['e2e/pages', '**/*.md'] } };
  const playwright = {
    testDir: 'e2e',
    testMatch: /\.e2e\./,
    outputDir: 'out',
    reporter: [['junit', { outputFile: 'junit.xml' }]],
  };
  const asked = { configs: [join(root, 'soundstage.config.ts')], loadedAt: Number.POSITIVE_INFINITY };
  async function want() {
    const use = { ...stackUseOf({ config, workflow: { name: 'app' } }, root, [], playwright), ...asked };
    inputs.want(use, await readDeclaredStack(use.description, processRuntime, join(top, 'run/app')));
  }
  async function start() {
    await want();
    await inputs.beforeStart();
    whileStarting(write);
    await inputs.afterSeed();
  }
  await start();
  const whyStale = async () => (await want().then(() => inputs.whyStale()))?.replace(top, '..');
  return { root, write, config, images, asked, start, whyStale };
}

test.each([
  'compose.yml',
  'soundstage.config.ts',
  'db/seed.sql',
  'db/new.sql',
  'db/durations.json',
  'dist/app.js',
  'mapping.yml',
  'config/config.test.js',
  'node_modules/.package-lock.json',
  'e2e/users.spec.ts',
  'e2e/rows.e2e.csv',
  'src/not-in-the-test-folder.e2e.ts',
  '../shared/rows.ts',
  '../app/imported.js',
  '../linked/index.js',
  '../scoped/index.js',
  '../watched/dump.sql',
])('an edit of %s makes the stack stale', async (path) => {
  const { write, whyStale } = await started();
  write(path, `${COMPOSE}\n# edited`);
  expect(await whyStale()).toBe(`${path} has changed`);
});

test.each(['../theme/style.css', '../context/Dockerfile'])('in containers, so does one of %s', async (path) => {
  const { write, whyStale } = await started({ inContainers: true });
  write(path);
  expect(await whyStale()).toBe(`${path} has changed`);
});

test('tests, their results, the files of tools and what is only written again leave it as it is', async () => {
  const { write, whyStale } = await started({ inContainers: true });
  for (const path of [
    ...['e2e/cart.e2e.ts', 'e2e/.cart.e2e.ts.swp', 'e2e/a.spec.ts-snapshots/cart.png'],
    ...['out/trace.zip', 'junit.xml', 'playwright-report/index.html', 'other/.last-run.json', '.soundstage/logs/a'],
    ...['flows/pay.flow.yml', 'flows/flow-memory.yml', 'e2e/pages/cart.ts', 'docs/a.md', '.git/index', 'log/app.log'],
    ...['node_modules/.cache/x', 'node_modules/@acme/installed/index.js', 'pgdata/base/1', '../elsewhere/file'],
  ])
    write(path);
  write('src/cart.test.tsx', "it.each([1])('adds', () => {});");
  write('flows/mapping.yml', 'version: 1\npages: {}');
  write('playwright/.auth/user.json', JSON.stringify({ cookies: [], origins: [] }, null, 2));
  write('times/durations-1-of-2.json', JSON.stringify({ version: 1, testsOfAllShards: 2 }));
  write('db/seed.sql', 'one');
  expect(await whyStale()).toBeUndefined();
});

test.each([
  ['db/seed.sql has changed', ({ root }) => rmSync(join(root, 'db/seed.sql'))],
  ['db/seed.sql has changed', ({ root }) => chmodSync(join(root, 'db/seed.sql'), 0o755)],
  ['the variable SEED_ROWS has changed', () => vi.stubEnv('SEED_ROWS', '5')],
  ['the variable FLAG has changed', ({ config }) => Object.assign(config, { env: { FLAG: '1' } })],
  ['its config has changed', ({ config }) => Object.assign(config, { host: 'localhost' })],
  ['the Compose settings of web have changed', () => vi.stubEnv('SHOP_MODE', 'dark')],
  ['the Compose settings of web have changed', ({ write }) => write('../secrets/web.env', 'A=2')],
  ['the program serve has changed', () => vi.stubEnv('PATH', '/usr/bin')],
  ['the image postgres may have changed', ({ images }) => Object.assign(images, { postgres: 'pulled' })],
  ['it was seeded by soundstage.config.ts', ({ asked }) => Object.assign(asked, { configs: ['/other.config.ts'] })],
  ['it was seeded on another day', () => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 25 * 3_600_000 })],
  [undefined, () => vi.stubEnv('READ_BY_NOTHING', '1')],
])('the reason is: %s', async (reason, change) => {
  const project = await started();
  change(project);
  expect(await project.whyStale()).toBe(reason);
});

const inDoubt = (path) => `${path} was written during the first start, perhaps by another program`;

test.each([
  ['dist/app.js', 'two'],
  ['dist/app.js', 'one'],
  ['dist/new.js', 'two'],
])('a watcher that writes %s as %j during the first start is not taken for the start', async (path, text) => {
  let watcher = (write) => write(path, text);
  const { write, start, whyStale } = await started({ whileStarting: (writeFile) => watcher(writeFile) });
  expect(await whyStale()).toBe(inDoubt(path));
  watcher = () => {};
  await start();
  expect(await whyStale()).toBeUndefined();

  watcher = () => write(path, 'late');
  write('src/app.ts');
  await start();
  expect(await whyStale()).toBe(`${path} has changed`);
});

test.each(['dist/run-#.pid', 'local-#.pid'])('a start may write a %s of another name each time', async (pattern) => {
  let count = 0;
  const { start, whyStale } = await started({ whileStarting: (write) => write(pattern.replace('#', `${++count}`)) });
  await start();
  expect(await whyStale()).toBeUndefined();
});

test('what the start builds is no edit, but an edit during the start is, as is a build that lags behind one', async () => {
  let [count, path] = [0, 'dist/app.js'];
  const { write, start, whyStale } = await started({ whileStarting: (writeFile) => writeFile(path, `${++count}`) });
  await start();
  expect(await whyStale()).toBeUndefined();

  path = 'db/seed.sql';
  await start();
  expect(await whyStale()).toBe('db/seed.sql has changed');

  path = 'dist/by-a-watcher.js';
  write('src/app.ts');
  await start();
  expect(await whyStale()).toBe('dist/by-a-watcher.js has changed');
});

test('output that two starts only wrote again is known as built, and so is the next with other names', async () => {
  let [text, path] = ['one', 'dist/app.js'];
  const { root, write, start, whyStale } = await started({ whileStarting: (writeFile) => writeFile(path, text) });
  await start();
  text = 'edited';
  write('src/app.ts', text);
  await start();
  expect(await whyStale()).toBeUndefined();

  // A service that restarts builds again.
  write(path, text);
  expect(await whyStale()).toBeUndefined();

  path = 'dist/assets/app-4f2a.js';
  write('src/app.ts', 'edited again');
  rmSync(join(root, 'dist'), { recursive: true });
  await start();
  expect(await whyStale()).toBeUndefined();
  write(path, 'by hand');
  expect(await whyStale()).toBe(`${path} has changed`);
});

test.each(['.env.local', 'local.ini'])('an edit of the ignored %s during the start is no build', async (path) => {
  let count = 0;
  const { start, whyStale } = await started({ whileStarting: (write) => write(path, `${++count}`) });
  expect(await whyStale()).toBe(inDoubt(path));
  // Only the start itself writes a file every time.
  await start();
  expect(await whyStale()).toBeUndefined();
});

test('a link that leads to another folder of the project makes the stack stale', async () => {
  const { root, start, whyStale } = await started();
  const link = (target) => {
    rmSync(join(root, 'current'), { force: true });
    symlinkSync(target, join(root, 'current'));
  };
  link('db');
  await start();
  link('db');
  expect(await whyStale()).toBeUndefined();
  link('e2e');
  expect(await whyStale()).toBe('current has changed');
});

test('an edit is named before the files that were built from it', async () => {
  const { write, whyStale } = await started();
  for (const path of ['dist/app.js', 'src/app.ts']) write(path);
  expect(await whyStale()).toBe('src/app.ts and 1 more have changed');
});

test('a hook that was edited after it was loaded has not made the seed', async () => {
  const { asked, start, whyStale } = await started();
  asked.loadedAt = 0;
  await start();
  expect(await whyStale()).toMatch(/ and 3 more have changed$/);
});

test('a build is compared by the images that it starts from', () => {
  const dockerfile_inline = `ARG BASE=node:20\nARG TAG\nFROM $BASE AS build\nFROM nginx:\${TAG}\nCOPY --from=busybox /a /b`;
  expect(baseImagesOf({ dockerfile_inline, args: { TAG: '1' } })).toEqual(['node:20', 'nginx:1', 'busybox']);
});

test.each([{ ignore: 'docs' }, { ignored: [] }, { watch: [''] }, true])('reuse: %j is refused', (reuse) => {
  expect(() => defineConfig({ composeFile: 'compose.yml', reuse })).toThrow('reuse takes the lists watch and ignore');
});

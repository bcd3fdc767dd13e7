import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { isRunning, packageFile } from '../../common/index.ts';
import { soundstage } from '../../testing/command-line.ts';
import { docker, server as healthyServer, idle } from '../../testing/docker-project.ts';
import { dockerObjects, processesWith } from '../../testing/helpers.ts';
import { notesSuite, RESTORED, SPEC } from '../../testing/notes-suite.ts';

const REUSED = 'app: reusing the stack that is up, and restoring it to its seed.';
const rebuilt = (reason) => `app: rebuilding the stack that is up, because ${reason}.`;
const SEED = `async seed(stack) {
  const { readFileSync } = await import('node:fs');
  await fetch(stack.url('web') + '/notes?text=' + readFileSync('seed.txt'), { method: 'POST' });
}`;
const SHOWS = `${SPEC} test('shows', async ({ stack }) => console.log('found', JSON.stringify(await notes(stack))));`;

/** A project whose stack is up. `run` returns the lines about that stack, and those in which tests say what they found. */
async function upProject(playwright, files, hooks = SEED, env = {}) {
  const project = notesSuite(playwright, { 'seed.txt': 'seed', 'app.spec.js': SHOWS, ...files }, hooks);
  const variables = { TMPDIR: project.temp, E2E_RUNTIME: 'process', FORCE_COLOR: '0', ...env };
  const call = (...args) => soundstage(project.dir, args, variables, { all: true });
  onTestFinished(() => call('down'));
  const cli = join(project.dir, 'node_modules/@playwright/test/cli.js');
  const start = (args = [], more = {}) =>
    execa(process.execPath, [cli, 'test', '--reporter=list', ...args], {
      ...{ cwd: project.dir, env: { ...variables, ...more }, all: true, reject: false, detached: true },
    });
  async function run(args?, more?, exitCode = 0) {
    const result = await start(args, more);
    expect(result.exitCode, result.all).toBe(exitCode);
    return [
      ...(result.stderr.match(/^app: .*stack that is up.*/gm) ?? []),
      ...(result.stdout.match(/^found .*/gm) ?? []),
    ];
  }
  const recordFile = () =>
    readdirSync(project.temp)
      .map((name) => join(project.temp, name, '.run.json'))
      .find((file) => existsSync(file) && JSON.parse(readFileSync(file, 'utf8')).lender);
  const record = () => JSON.parse(readFileSync(recordFile(), 'utf8'));
  const url = () => `http://127.0.0.1:${record().kept.info.services.web.ports[0].published}`;
  const data = async () => (await fetch(`${url()}/data`)).json();
  const up = await call('up');
  expect(up.all).toContain('Each restores it to its seed');
  return { ...project, call, start, run, recordFile, record, url, data, variables, up };
}

test('runs and flows share the stack from its seed, and rebuild it when more than a spec has changed', async () => {
  const signIn = `${SPEC} test('signs in', async ({ stack, request }) => {
    await add(stack, 'account');
    await request.post('/sign-in');
    await request.storageState({ path: 'user.json' });
    (await import('node:fs')).writeFileSync('token.txt', String(Math.random()));
  });`;
  const { run, write, read, call, url, data, temp, recordFile, record } = await upProject(
    `{ workers: 1, projects: [{ name: 'setup', testMatch: 'sign-in.js' }, { name: 'user', dependencies: ['setup'], use: { storageState: 'user.json' } }] }`,
    { ...RESTORED, 'sign-in.js': signIn },
  );
  await fetch(`${url()}/notes?text=clicked`, { method: 'POST' });
  const { startedAs } = await data();
  expect((await call('up')).stdout).toContain('app is already up.');
  expect((await data()).notes).toEqual(['seed', 'clicked']);
  // pnpm links the same files into every project that installs the kit.
  const link = packageFile(`test-results/link-${process.pid}`);
  mkdirSync(packageFile('test-results'), { recursive: true });
  linkSync(packageFile('dist/stack/reuse/lender-main.js'), link);
  rmSync(link);
  expect(await run()).toEqual([REUSED, 'found ["seed","account"]']);

  write(
    'app.spec.js',
    `${SHOWS} test('fails', async ({ stack, request }) => {
      console.log('found', (await (await request.get('/data')).json()).isSignedIn);
      await stack.pause('web');
      throw new Error('on purpose');
    });`,
  );
  expect(await run([], {}, 1)).toEqual([REUSED, 'found ["seed","account"]', 'found true']);
  expect(read('test-results/stacks/app/web.log')).toMatch(/^\S+ --- test: signs in.*--- pause/s);
  expect(read('test-results/app-fails-user/web.log')).toContain('--- pause');

  write('a.flow.yml', `version: 1\nname: seed\nworkflow: app\nsteps:\n  - checkpoint: it runs\n    run: 'true'`);
  expect((await call('flow', 'run', 'a.flow.yml', '--out=evidence')).all).toContain(REUSED);
  expect(await data()).toMatchObject({ notes: ['seed'], startedAs });

  write('seed.txt', 'new');
  expect(await run(['--grep=shows'])).toEqual([rebuilt('seed.txt has changed'), 'found ["new","account"]']);
  expect(await call('reset')).toMatchObject({ stdout: 'app is back at its seed.', stderr: '' });
  expect((await data()).notes).toEqual(['new']);

  const old = record();
  writeFileSync(recordFile(), JSON.stringify({ ...old, lender: { ...old.lender, basis: {} } }));
  expect(await run(['--grep=shows'])).toEqual([rebuilt('Soundstage has changed'), 'found ["new","account"]']);
  expect((await call('down')).stdout).toBe('Removed app.');
  expect([...processesWith(temp), ...readdirSync(temp).filter((name) => name.startsWith('soundstage'))]).toEqual([]);
});

test('a second run gets its own stack, and an interrupted or killed run leaves this one working', async () => {
  const hangs = `${SPEC}
    test.beforeAll(({ stack }) => add(stack, 'before all'));
    test('hangs', async ({ stack }) => {
      await stack.kill('web');
      console.log('hanging');
      await new Promise(() => {});
    });`;
  const { start, run, call, data, record } = await upProject('{ timeout: 0 }', { ...RESTORED, 'hangs.spec.js': hangs });
  async function hanging() {
    const running = start(['hangs']);
    onTestFinished(() => void running.kill('SIGKILL'));
    await new Promise((hangs) => running.stdout.on('data', (text) => text.includes('hanging') && hangs(true)));
    return { pid: running.pid, ended: running };
  }

  const first = await hanging();
  const inUse = `another run is using it (pid ${first.pid})`;
  expect(await run(['app.spec'])).toEqual([`app: not using the stack that is up, because ${inUse}.`, 'found ["seed"]']);
  expect((await call('reset')).stderr).toBe(`app cannot be reset now, because ${inUse}.`);
  process.kill(-first.pid, 'SIGINT');
  await first.ended;
  expect(await run(['app.spec'])).toEqual([REUSED, 'found ["seed"]']);

  const second = await hanging();
  process.kill(-second.pid, 'SIGKILL');
  await expect.poll(() => data().then(Boolean, () => false), { timeout: 20_000 }).toBe(true);
  expect(await run(['app.spec'])).toEqual([rebuilt('a run was cut off while it used the stack'), 'found ["seed"]']);
  expect(record().lender.usedBy).toBeUndefined();

  const third = await hanging();
  const { supervisor } = record();
  expect((await call('down')).stdout).toBe(`app is in use (pid ${third.pid}), and is removed when that run ends.`);
  expect(isRunning(supervisor)).toBe(true);
  expect((await call('logs')).stderr).toContain('No stack of this project is up.');
  process.kill(-third.pid, 'SIGINT');
  await third.ended;
  expect(isRunning(supervisor)).toBe(false);
});

test('a crash, a failed rebuild and E2E_KEEP never give a run a stack that is not at its seed', async () => {
  const fails = `${SPEC} test('fails', async ({ stack }) => { await add(stack, 'kept'); throw new Error('on purpose'); });`;
  const { start, run, call, write, read, data, record } = await upProject('{}', {
    ...RESTORED,
    'fails.spec.js': fails,
  });
  await call(
    'exec',
    'web',
    'sh',
    '-c',
    `kill -9 $(ps -A -o pid= -o ppid= -o args= | awk '$2 == ${record().supervisor.pid} && /server[.]mjs$/ { print $1 }')`,
  );
  await expect.poll(() => read('.soundstage/logs/app/web.log')).toContain('--- exited');
  expect(await run(['app.spec'])).toEqual([rebuilt('web has crashed'), 'found ["seed"]']);

  const server = read('server.mjs');
  write('server.mjs', 'a typo');
  expect(await run(['app.spec'], {}, 2)).toEqual([rebuilt('server.mjs has changed')]);
  write('server.mjs', server);
  expect(await run(['app.spec'])).toEqual([rebuilt('its last start did not succeed'), 'found ["seed"]']);

  const { all: told } = await start(['fails'], { E2E_KEEP: '1' });
  expect(told).toContain('app: not using the stack that is up, because E2E_KEEP needs a new stack.');
  const [, keptUrl, keptId] = /E2E_KEEP: the stack.*web: (\S+).*soundstage logs (\S+)/s.exec(told);
  expect.soft(told).toContain(`To remove it, run: npx soundstage down ${keptId}`);
  expect((await data()).notes).toEqual(['seed']);
  expect.soft((await call('exec', 'web', 'true')).stderr).toContain(`this is ${keptId}, which E2E_KEEP left up.`);
  expect.soft((await call('reset')).stderr).toContain(`For another: npx soundstage reset ${keptId}`);
  expect((await (await fetch(`${keptUrl}/data`)).json()).notes).toEqual(['seed', 'kept']);
  await call('down', record().kept.project);
  expect(await run(['app.spec'])).toEqual(['found ["seed"]']);
  expect((await call('down')).stdout).toBe('Removed app.');
});

test("an editor's test server finds out before each of its runs whether the stack is stale", async () => {
  const { dir, variables, write, data, call } = await upProject("{ reporter: 'soundstage/reporter' }", RESTORED);
  const cli = join(dir, 'node_modules/@playwright/test/cli.js');
  const server = execa(process.execPath, [cli, 'test-server'], { cwd: dir, env: variables, reject: false });
  onTestFinished(() => void server.kill('SIGINT'));
  const [address] = /ws:\S+/.exec(
    await server
      .iterable()
      .next()
      .then(({ value }) => value),
  );
  // Node 20 has no WebSocket of its own.
  const { ws: WebSocket } = createRequire(import.meta.url)('playwright-core/lib/utilsBundle');
  const socket = new WebSocket(address);
  await new Promise((opened) => socket.once('open', opened));
  let [heard, lastId] = ['', 0];
  socket.on('message', (text) => {
    heard += text;
  });
  const ask = (method, params = {}) =>
    new Promise((answered) => {
      const id = ++lastId;
      socket.on('message', (text) => JSON.parse(text).id === id && answered(JSON.parse(text).result?.status));
      socket.send(JSON.stringify({ id, method, params }));
    });
  await ask('initialize', { interceptStdio: true, closeOnDisconnect: true });
  expect(await ask('runGlobalSetup')).toBe('passed');

  const { startedAs } = await data();
  for (const _ of [1, 2]) expect(await ask('runTests', { locations: [] })).toBe('passed');
  expect((await data()).startedAs).toBe(startedAs);
  write('seed.txt', 'new');
  expect(await ask('runTests', { locations: [] })).toBe('passed');
  expect((await data()).notes).toEqual(['new']);
  expect(heard.match(/app: [^"]*?stack that is up[^"]*?\.(?=\\n)/g)).toEqual([REUSED, rebuilt('seed.txt has changed')]);
  // The server replaces `process.stderr.write`, and the triage's reporter must let each run end all the same.
  expect(heard.match(/DONE: 1 passed/g)).toHaveLength(3);
  expect((await call('down')).stdout).toBe('Removed app.');
  socket.close();
  await server;
});

test('up starts again when files were built meanwhile, so that no run meets old output or a needless rebuild', async () => {
  const builds = SEED.replace(/}$/, "(await import('node:fs')).writeFileSync('dist/app.js', String(Math.random())); }");
  const { run, write, up } = await upProject('{}', { ...RESTORED, '.gitignore': 'dist', 'dist/app.js': 'old' }, builds);
  expect(up.all).toContain('app: rebuilding the stack, because dist/app.js was written during the first start');
  expect(await run()).toEqual([REUSED, 'found ["seed"]']);
  write('seed.txt', 'new');
  expect(await run()).toEqual([rebuilt('seed.txt has changed'), 'found ["new"]']);
  expect(await run()).toEqual([REUSED, 'found ["new"]']);
});

test('a rebuild names the request that has outlived the last test', async () => {
  const outlives = `${SPEC} test('does not wait', ({ stack }) => {
    fetch(stack.url('web') + '/never', { method: 'POST' }).catch(() => {});
  });`;
  const { run } = await upProject('{}', { ...RESTORED, 'outlives.spec.js': outlives });
  await run(['outlives']);
  expect(await run(['app.spec'])).toEqual([
    expect.stringContaining('because it may not return to its seed. POST /never outlived its test'),
    'found ["seed"]',
  ]);
});

test('a stack that nothing restores is rebuilt for each run', async () => {
  const { run, url } = await upProject('{}', { 'compose.yml': RESTORED['compose.yml'].replace(/x-state.*/, '') });
  await fetch(`${url()}/notes?text=clicked`, { method: 'POST' });
  expect(await run()).toEqual([rebuilt('it has no x-state and no reset hook to restore it'), 'found ["seed"]']);
});

describe.runIf(inject('runtimes').includes('docker'))('on docker', () => {
  test('the stack is rebuilt when a mounted file or the image behind a tag has changed', async () => {
    const image = `soundstage-reuse-${process.pid}`;
    const build = (label) =>
      execaSync('docker', ['build', '--tag', image, '-'], { input: `FROM soundstage-sample\nLABEL build=${label}` });
    build('first');
    onTestFinished(() => void execaSync('docker', ['image', 'rm', '--force', image]));
    const compose = `
      services:
        web:
          image: ${image}
          user: root
          entrypoint: [node, /app/server.mjs]
          ports: ['8080']
          volumes: ['./server.mjs:/app/server.mjs']
          environment: { PORT: '8080', DATA: /notes }
          x-ready: /data
          x-state: { folders: [/notes] }`;
    const server = readFileSync(new URL('../../testing/notes-server.mjs', import.meta.url), 'utf8').replace(
      ", '127.0.0.1'",
      '',
    );
    const files = { 'compose.yml': compose, 'server.mjs': server };
    const { run, write, call, url, record } = await upProject('{}', files, SEED, { E2E_RUNTIME: 'docker' });
    await fetch(`${url()}/notes?text=clicked`, { method: 'POST' });
    expect(await run()).toEqual([REUSED, 'found ["seed"]']);
    write('server.mjs', server.replace("searchParams.get('text')", "'edited'"));
    expect(await run()).toEqual([rebuilt('server.mjs has changed'), 'found ["edited"]']);
    build('second');
    expect(await run()).toEqual([rebuilt(`the image ${image} may have changed`), 'found ["edited"]']);
    const { id } = record();
    await call('down');
    expect(dockerObjects(id)).toEqual([]);
  });

  test('a container that was changed by hand is named, and a stack that down left to a run is gone when that ends', async () => {
    const services = {
      web: { ...healthyServer, ports: ['8080'], 'x-state': { folders: ['/notes'] } },
      queue: { ...idle, init: true },
    };
    const files = {
      'compose.yml': JSON.stringify({ services }),
      'app.spec.js': `${SPEC} test('runs', ({ stack }) => stack.exec('queue', 'true'));`,
      'down.spec.js': `${SPEC} test('calls down', async () => {
        const { execFileSync } = await import('node:child_process');
        const env = { ...process.env, TMPDIR: process.env.OUTER_TMPDIR };
        console.log('found', String(execFileSync(process.execPath, [process.env.CLI, 'down'], { env })));
      });`,
    };
    const { run, record, temp } = await upProject('{}', files, '', { E2E_RUNTIME: 'docker' });
    const { id } = record();
    for (const [command, reason] of [
      ['pause CONTAINER', 'has been paused'],
      ['network disconnect NETWORK CONTAINER', 'has been given other networks'],
      ['stop CONTAINER', 'has been stopped'],
      ['rm --force CONTAINER', 'has been removed'],
    ]) {
      const { project } = record().kept;
      docker(...command.replace('CONTAINER', `${project}-queue-1`).replace('NETWORK', `${project}_default`).split(' '));
      expect.soft(await run(['app.spec'])).toEqual([rebuilt(`a container of queue ${reason}`)]);
    }
    const told = await run(['down.spec'], { CLI: packageFile('dist/cli/main.js'), OUTER_TMPDIR: temp });
    expect(dockerObjects(id)).toEqual([]);
    expect(told).toEqual([REUSED, expect.stringContaining('is removed when that run ends')]);
  });
});

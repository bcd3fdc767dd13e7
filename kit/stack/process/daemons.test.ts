import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { identify } from '../../common/processes/process-table.ts';
import { killWithReaper, supervisorIn, userProject } from '../../testing/command-line.ts';
import { isAlive, stateOf } from '../../testing/helpers.ts';
import { sample } from '../../testing/sample-stack.ts';

/** Starts a daemon in a session of its own, notes its pid, and exits. A bare daemon inherits no variable. */
const DETACH = `const [name, bare] = process.argv.slice(2);
  const daemon = require('child_process').spawn('/bin/sleep', ['120'], { detached: true, stdio: 'ignore', env: bare && {} });
  require('fs').appendFileSync(name + '.pid', daemon.pid + ' ');
  daemon.unref();`;
const canFindBare = existsSync('/usr/bin/prlimit');

/** A service, its health check and a job, each of which leaves a daemon. */
function projectWithDaemons(option = '') {
  const project = userProject(
    {
      'soundstage.config.ts': "export default { composeFile: 'compose.yml', workflows: [{ name: 'shop' }] };",
      'detach.cjs': DETACH,
      'compose.yml': `services:
        web:
          x-process:
            command: [sh, -c, "node detach.cjs web ${option} && touch started && exec sleep 120"]
            healthcheck: [sh, -c, "test -f started && node detach.cjs check ${option}"]
        job:
          x-one-off: true
          x-process: { command: node detach.cjs job ${option} }`,
    },
    { E2E_RUNTIME: 'process' },
  );
  const pidsOf = (name) => readFileSync(join(project.dir, `${name}.pid`), 'utf8').match(/\d+/g);
  const living = () => ['web', 'check', 'job'].filter((name) => pidsOf(name).some(isAlive));
  return { ...project, composeFile: join(project.dir, 'compose.yml'), pidsOf, living };
}

test.each(canFindBare ? ['', 'bare'] : [''])('a %j daemon is paused and ended with what started it', async (option) => {
  const [own, neighbour] = [projectWithDaemons(option), projectWithDaemons(option)];
  const [{ workflow, close }, other] = [sample('process', own), sample('process', neighbour)];
  const [stack] = await Promise.all([workflow.start(), other.workflow.start()]);
  expect(own.living()).toEqual(['web', 'check', 'job']);

  await stack.fault('pause', 'web');
  await expect.poll(() => stateOf(own.pidsOf('web')[0])).toMatch(/^T/);
  await stack.fault('stop', 'web');
  expect(own.living()).toEqual(['job']);
  await stack.recover();
  expect(await close()).toEqual([]);
  expect(own.living()).toEqual([]);
  expect(neighbour.living()).toEqual(['web', 'check', 'job']);
});

test('the daemons of a killed supervisor end by themselves', async () => {
  const { call, temp, living } = projectWithDaemons(canFindBare ? 'bare' : '');
  onTestFinished(() => call('down'));
  await call('up');
  expect(living()).toEqual(['web', 'check', 'job']);

  process.kill(supervisorIn(temp), 'SIGKILL');
  await expect.poll(living, { timeout: 30_000 }).toEqual([]);
});

test('down ends the services that a killed run of release 0.1.0 recorded', async () => {
  const { call, dir: root, temp } = projectWithDaemons();
  const service = spawn('/bin/sleep', ['120'], { detached: true });
  onTestFinished(() => void service.kill());
  const [dir, supervisor] = [join(temp, 'soundstage-abc123'), { pid: process.pid, start: 'long ago' }];
  const record = { version: 1, id: 'abc123', supervisor, runtime: 'process', root, dir, tempDir: dir, logDir: dir };
  mkdirSync(join(dir, 'shop'), { recursive: true });
  writeFileSync(join(dir, '.run.json'), JSON.stringify(record));
  writeFileSync(join(dir, 'shop/.web.process.json'), JSON.stringify(identify(service.pid)));

  await call('down');
  expect(isAlive(service.pid)).toBe(false);
  expect(existsSync(dir)).toBe(false);
});

test('down ends the daemons of a supervisor that was killed with its reaper, and no other process', async () => {
  const { call, dir, temp, living } = projectWithDaemons(canFindBare ? 'bare' : '');
  onTestFinished(() => call('down'));
  await call('up');
  const bystander = spawn('/bin/sleep', ['120'], { cwd: dir, detached: true, env: {} });
  onTestFinished(() => void bystander.kill());
  await killWithReaper(supervisorIn(temp));
  expect(living()).toEqual(['web', 'check', 'job']);

  await call('down');
  expect(living()).toEqual([]);
  expect(isAlive(bystander.pid)).toBe(true);
});

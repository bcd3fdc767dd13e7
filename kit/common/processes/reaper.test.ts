import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { killWithReaper } from '../../testing/command-line.ts';
import { isAlive, tempDir } from '../../testing/helpers.ts';
import { packageFile } from '../paths.ts';
import { identify, sendSignal } from './process-table.ts';

const COMMON = JSON.stringify(pathToFileURL(packageFile('dist/common/index.js')));

function runScript(temp, body) {
  const script = `import * as kit from ${COMMON}; import fs from 'node:fs'; ${body}`;
  return execa(process.execPath, ['--input-type=module', '-e', script], {
    cwd: temp,
    env: { TMPDIR: temp },
    reject: false,
  });
}

/** An owner of a folder, of a program that ignores SIGTERM, and of a program that it has given up. */
async function startOwner() {
  const temp = tempDir();
  const owner = runScript(
    temp,
    `fs.mkdirSync('scratch');
    kit.temporaryPath(process.cwd() + '/scratch');
    const start = () => new kit.ManagedProcess('trap "" TERM; echo $$; exec sleep 120', { cwd: '/', env: process.env, graceMs: 50 });
    const programs = [start(), start()];
    const pids = await Promise.all(programs.map(({ stdout }) => new Promise((resolve) => stdout.once('data', resolve))));
    programs[1].tree.release();
    console.log(JSON.stringify(pids.map(Number)));`,
  );
  const [owned, released] = JSON.parse(await once(owner.stdout, 'data'));
  onTestFinished(() => {
    for (const pid of [owned, released]) sendSignal(pid, 'SIGKILL');
    owner.kill();
  });
  return { temp, owner, owned, released };
}

test('the reaper removes what a killed process owned, and spares what it gave up', async () => {
  const { temp, owner, owned, released } = await startOwner();
  owner.kill('SIGKILL');

  await expect.poll(() => readdirSync(temp), { timeout: 30_000 }).toEqual([]);
  expect([isAlive(owned), isAlive(released)]).toEqual([false, true]);
});

test('a list is reaped later if its reaper was killed too, but never while its owner lives', async () => {
  const { temp, owner, owned, released } = await startOwner();
  await runScript(temp, 'await kit.reapAbandoned();');
  await killWithReaper(owner.pid);
  expect(readdirSync(temp)).toContain('scratch');
  expect(isAlive(owned)).toBe(true);

  await runScript(temp, 'await kit.reapAbandoned();');
  expect(readdirSync(temp)).toEqual([]);
  expect([isAlive(owned), isAlive(released)]).toEqual([false, true]);
});

test('a process that cleans up after itself ends, and leaves no list', async () => {
  const temp = tempDir();
  const { exitCode } = await runScript(
    temp,
    "await new kit.ManagedProcess('sleep 120', { cwd: '/', env: process.env }).stop();",
  );

  expect(exitCode).toBe(0);
  expect(readdirSync(temp)).toEqual([]);
});

test('a relative path is removed from where its owner was', async () => {
  const temp = tempDir();
  await runScript(temp, "fs.mkdirSync('left-by-owner'); kit.temporaryPath('left-by-owner');");

  await expect.poll(() => readdirSync(temp), { timeout: 30_000 }).toEqual([]);
});

/** Writes the list of an owner that has ended. */
function abandonList(temp, leftovers) {
  const header = { version: 1, host: hostname(), owner: { pid: process.pid, start: 'earlier' } };
  const lines = [header, ...leftovers.map((leftover, id) => ({ id, leftover }))];
  writeFileSync(join(temp, 'soundstage_reaper-old'), lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
}

test('a damaged list, or a path that cannot be removed, does not hold up the rest', async () => {
  const temp = tempDir();
  mkdirSync(join(temp, 'scratch'));
  writeFileSync(join(temp, 'soundstage_reaper-damaged'), '{"vers\0\0\n');
  abandonList(temp, [{ path: join(temp, 'x'.repeat(300)) }, { path: join(temp, 'scratch') }]);
  const { exitCode, stderr } = await runScript(temp, 'await kit.reapAbandoned();');

  expect(exitCode, stderr).toBe(0);
  expect(readdirSync(temp)).toEqual(['soundstage_reaper-damaged']);
});

test("an old list spares a daemon whose group has the pid of the list's program, and ends its own program", async () => {
  const temp = tempDir();
  const launcher = execa('sh', ['-c', 'sleep 120 >/dev/null 2>&1 & echo $!'], { detached: true });
  const daemon = Number((await launcher).stdout);
  const own = execa('sleep', ['120'], { detached: true, reject: false });
  onTestFinished(() => {
    sendSignal(daemon, 'SIGKILL');
    own.kill();
  });
  const leaders = [{ pid: launcher.pid, start: 'earlier' }, identify(own.pid)];
  abandonList(
    temp,
    leaders.map((leader) => ({ tree: { leader, graceMs: 0 } })),
  );
  await runScript(temp, 'await kit.reapAbandoned();');

  expect([isAlive(daemon), isAlive(own.pid)]).toEqual([true, false]);
});

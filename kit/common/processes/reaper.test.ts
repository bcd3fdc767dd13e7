import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { killWithReaper } from '../../testing/command-line.ts';
import { isAlive, tempDir } from '../../testing/helpers.ts';
import { packageFile } from '../paths.ts';
import { sendSignal } from './process-table.ts';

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

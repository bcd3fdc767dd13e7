import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { soundstage, supervisorIn } from '../../testing/command-line.ts';
import { sampleDir, tempDir, tempFile } from '../../testing/helpers.ts';
import { startRun } from '../../testing/sample-run.ts';

/* However a run ends, nothing of it is left. Its service here ignores SIGTERM, and has a child that does too. */

const stubborn = () => ({ SAMPLE_ENV_FILE: tempFile('.env', 'MODE=stubborn') });
const untilGone = (run) => expect.poll(run.remains, { timeout: 30_000, interval: 250 }).toEqual([]);

describe.each(inject('runtimes'))('on %s', (runtime) => {
  test.each([
    ['Ctrl-C', (pid) => process.kill(-pid, 'SIGINT')],
    ['SIGTERM', (pid) => process.kill(pid, 'SIGTERM')],
    ['SIGKILL to the runner', (pid) => process.kill(pid, 'SIGKILL')],
    ['SIGKILL to the runner and its workers', (pid) => process.kill(-pid, 'SIGKILL')],
  ])('nothing is left after %s', async (_, end) => {
    const run = startRun(runtime, ['--grep=@hangs'], stubborn());
    await run.untilSaid('now hanging');
    expect(run.remains()).toEqual(
      expect.arrayContaining(
        [/^soundstage-/, /service\.mjs|^container/, /chrom/].map((kind) => expect.stringMatching(kind)),
      ),
    );

    end(run.child.pid);
    await untilGone(run);
  });

  test('nothing is left after SIGKILL to the supervisor', async () => {
    const run = startRun(runtime, ['--grep=@hangs'], stubborn());
    await run.untilSaid('now hanging');
    process.kill(supervisorIn(join(run.dir, 't')), 'SIGKILL');
    process.kill(-run.child.pid, 'SIGINT');

    await untilGone(run);
  });

  test('a run ends by itself, and says why, when its supervisor is killed', async () => {
    const run = startRun(runtime, ['--grep=@hangs', '--timeout=0']);
    await run.untilSaid('now hanging');
    process.kill(supervisorIn(join(run.dir, 't')), 'SIGKILL');

    expect(await run.exitCode).toBe(2);
    expect(run.output()).toMatch(/The supervisor has ended early\. See .*supervisor\.log/);
    expect(run.output()).not.toContain('birpc');
    await untilGone(run);
  });

  test('nothing is left after Ctrl-C during a set-up that hangs', async () => {
    const run = startRun(runtime, ['first.spec.ts'], { SAMPLE_ENV_FILE: tempFile('.env', 'MODE=unhealthy') });
    const log = 'results/stacks/first/web.log';
    await expect.poll(() => run.has(log) && run.read(log), { timeout: 60_000 }).toContain('is listening');
    process.kill(-run.child.pid, 'SIGINT');

    expect(await run.exitCode).toBe(130);
    await untilGone(run);
  });

  test('E2E_KEEP stops at the first failure, and leaves that stack as it is until it is removed', async () => {
    const run = startRun(runtime, ['--grep=@fails|@second', '--retries=0'], { E2E_KEEP: '1' });
    expect(await run.exitCode).toBe(1);
    const [, url, removal] = /the stack of first [\s\S]*web: (\S+)[\s\S]*To remove it, run: npx soundstage (.*)/.exec(
      run.output(),
    );
    const remove = () => soundstage(sampleDir, removal.split(' '), { TMPDIR: join(run.dir, 't') });
    onTestFinished(remove);

    expect(run.results()[1].status).toBe('not run');
    expect(run.output()).toContain(`its folder: ${run.dir}`);
    expect(await (await fetch(url)).json()).toMatchObject({ value: 'dirty' });
    expect(run.remains().filter((what) => /service\.mjs|^container/.test(what))).toHaveLength(1);
    expect((await remove()).stdout).toBe('Removed first.');
    await untilGone(run);
  });
});

test('a seed hook that hangs ends the run, and leaves nothing', async () => {
  const run = startRun(inject('runtimes')[0], ['first.spec.ts'], { SAMPLE_SEED: 'hangs', E2E_STARTUP_TIMEOUT: '4' });

  expect(await run.exitCode).toBe(2);
  expect(run.output()).toContain('first: the seed hook did not end within 4 s.');
  expect(run.remains()).toEqual([]);
});

test.runIf(process.platform === 'linux')('a temporary folder too deep for a socket is left empty', async () => {
  const deep = join(tempDir(), 'deep'.repeat(25), 't');
  mkdirSync(deep, { recursive: true });
  const run = startRun(inject('runtimes')[0], ['first.spec.ts', '--grep=@passes'], { TMPDIR: deep });

  expect(await run.exitCode, run.output()).toBe(0);
  expect(readdirSync(join(deep, '../..'), { recursive: true })).toHaveLength(2);
});

import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { identify } from '../../common/processes/process-table.ts';
import { PASSES, suite } from '../../testing/guarded-suite.ts';
import { isAlive, tempDir } from '../../testing/helpers.ts';

test('a stack that release 0.1.0 has left up shows its logs, is left alone by a run, and is removed by down', async () => {
  const temp = tempDir();
  const { call, playwright, write, dir: given } = suite('stacks({})', PASSES, { env: { TMPDIR: temp } });
  const supervisor = spawn('/bin/sleep', ['120'], { detached: true });
  onTestFinished(() => void supervisor.kill());
  const [root, dir] = [realpathSync(given), join(temp, 'soundstage-abc123')];
  const web = {
    ports: [{ target: 8080, published: 9, internal: 9 }],
    internalHost: '127.0.0.1',
    changesNetwork: false,
  };
  const info = { workflow: 'app', dir: join(dir, 'app'), env: { WEB_PORT: '9' }, services: { web }, seeded: true };
  const record = {
    ...{ version: 1, id: 'soundstage-abc123', supervisor: identify(supervisor.pid), runtime: 'process', root, dir },
    ...{ tempDir: join(temp, 'soundstage-def456'), logDir: join(root, '.soundstage/logs') },
    kept: { name: 'app', project: 'soundstage-abc123-app', info, supervisorPid: supervisor.pid },
  };
  mkdirSync(info.dir, { recursive: true });
  writeFileSync(join(dir, '.run.json'), JSON.stringify(record));
  write('.soundstage/logs/app/web.log', '2026-01-02T03:04:05.678Z listening\n');

  const run = await playwright();
  expect(run.exitCode, run.all).toBe(0);
  expect(run.all).toContain('app: ready in');
  expect(isAlive(supervisor.pid)).toBe(true);
  expect(await call('logs')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('listening') });
  expect((await call('reset')).stderr).toContain('An older Soundstage started app.');
  expect(await call('down')).toMatchObject({ exitCode: 0, stdout: 'Removed app.' });
  expect([isAlive(supervisor.pid), existsSync(dir)]).toEqual([false, false]);
});

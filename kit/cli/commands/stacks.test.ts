import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { killWithReaper, soundstage, supervisorIn, userProject } from '../../testing/command-line.ts';
import { dockerObjects, processesWith, sampleDir } from '../../testing/helpers.ts';
import { startRun } from '../../testing/sample-run.ts';

const config = (hooks) => `export default { composeFile: 'compose.yml', workflows: [{ name: 'notes', ${hooks} }] };`;
const addNote = (note) =>
  `async (stack: any) => void (await fetch(stack.url('web') + '/notes', { method: 'POST', body: 'note=${note}' }))`;

async function example(runtime, hooks = '') {
  const project = userProject({}, { E2E_RUNTIME: runtime });
  await project.call('init');
  project.write('soundstage.config.ts', config(hooks));
  onTestFinished(() => project.call('down'));
  const remains = () => {
    const id = /soundstage-\w+/.exec(project.read('.soundstage/logs/supervisor.log'))[0];
    return [
      ...readdirSync(project.temp),
      ...processesWith(project.temp),
      ...(runtime === 'docker' ? dockerObjects(id) : []),
    ];
  };
  return { ...project, remains };
}

describe.each(inject('runtimes'))('on %s', (runtime) => {
  test('up leaves a seeded stack running, logs shows it, exec passes bytes through it, and down removes it', async () => {
    const { call, dir, temp, remains } = await example(
      runtime,
      `seed: ${addNote('seeded')}, reset: ${addNote('reset')}`,
    );
    const { stdout, stderr } = await call('up');
    const [url] = /http:\S+/.exec(stdout) ?? expect.fail(stderr);
    expect(await (await fetch(url)).text()).toContain('<li>seeded</li><li>reset</li>');
    expect(JSON.parse((await call('up', 'notes', '--json')).stdout).urls).toEqual({ web: [url] });

    let followed = '';
    const following = call('logs', '--follow', '--tail', '1');
    following.stdout.on('data', (chunk) => {
      followed += chunk;
    });
    await expect.poll(() => followed, { timeout: 20_000 }).toMatch(/^\S+ web \| GET \/\n$/);
    await fetch(`${url}/later`);
    await expect.poll(() => followed).toContain('web | GET /later');
    expect((await call('logs', 'notes', 'web')).stdout.match(/POST \/notes/g)).toHaveLength(2);
    expect(await call('logs', 'db')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('no service "db"') });

    const input = Buffer.alloc(17_000_000, Buffer.from([0, 255, 128, 10, 195, 40, 65]));
    const asBytes = { input, encoding: 'buffer', stripFinalNewline: false };
    const copied = await soundstage(dir, ['exec', '--stdin', 'web', 'cat'], { TMPDIR: temp }, asBytes);
    expect(input.equals(copied.stdout)).toBe(true);
    expect(await call('exec', 'web', 'nothing')).toMatchObject({ exitCode: 127, stdout: '' });

    expect((await call('down')).stdout).toBe('Removed notes.');
    expect((await following).exitCode).toBe(0);
    expect(remains()).toEqual([]);
  });

  test('doctor finds what a killed supervisor left, and down removes it', async () => {
    const { call, temp, remains } = await example(runtime);
    await call('up');
    await killWithReaper(supervisorIn(temp));
    expect(remains()).toContainEqual(expect.stringMatching(/server\.mjs|^container/));

    expect((await call('doctor')).stdout).toMatch(/warning +leftovers +A killed run in .*\n +Fix: npx soundstage down/);
    await call('down');
    expect(remains()).toEqual([]);
  });
});

test('up removes the stack when a hook fails, and says where', async () => {
  const { call, remains } = await example(inject('runtimes')[0], "reset() { throw new Error('no such table'); }");
  const { exitCode, stderr } = await call('up');

  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/the reset hook failed[\s\S]*no such table[\s\S]*soundstage\.config\.ts:1/);
  expect(remains()).toEqual([]);
  expect((await call('up', 'nots')).stderr).toBe('There is no workflow "nots". The config has notes.');
});

test('logs shows each of two kept stacks its own log, after the results are gone', async () => {
  const keep = async (dir) => {
    const run = startRun(inject('runtimes')[0], ['--grep=@fails'], { E2E_KEEP: '1' }, dir);
    await run.exitCode;
    const [, url, logs] = /the stack of first [\s\S]*web: (\S+)[\s\S]*Its logs: npx soundstage (.*)/.exec(run.output());
    return { dir: run.dir, url, logs: logs.split(' ') };
  };
  const older = await keep();
  const call = (args) => soundstage(sampleDir, args, { TMPDIR: join(older.dir, 't') });
  onTestFinished(() => call(['down', '--config=playwright.config.ts']));
  const newer = await keep(older.dir);
  rmSync(join(older.dir, 'results'), { recursive: true });
  await fetch(`${older.url}/?by=older`);
  await fetch(`${newer.url}/?by=newer`);
  const asked = async (args) => (await call(args)).stdout.match(/set=dirty|by=\w+/g);

  await expect.poll(() => asked(older.logs), { timeout: 20_000 }).toEqual(['set=dirty', 'by=older']);
  await expect.poll(() => asked(newer.logs), { timeout: 20_000 }).toEqual(['set=dirty', 'by=newer']);
  const { stdout, stderr } = await call(['logs', 'first', '--config=playwright.config.ts']);
  expect(stdout).toContain('by=newer');
  expect(stderr).toContain(`For another: npx soundstage logs ${older.logs[1]}\n  web: ${older.url}`);
});

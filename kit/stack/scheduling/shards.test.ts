import { execa } from 'execa';
import { expect, test } from 'vitest';
import { KIT, PLAIN, suite } from '../../testing/guarded-suite.ts';
import { DURATIONS_FILE, formatDurations } from './durations.ts';

const tests = (...titles) => titles.map((title) => `test(${JSON.stringify(title)}, () => {});`).join('\n');
const TWO_WORKFLOWS = { workflows: [{ name: 'shop' }, { name: 'admin' }] };
const specsOf = (group) => [...(group.specs ?? []), ...(group.suites ?? []).flatMap(specsOf)];
const runsIn = (report) =>
  specsOf(JSON.parse(report)).flatMap(({ title, tests }) => tests.map((one) => ({ ...one, title })));
const namesIn = (report) => runsIn(report).map(({ projectName, title }) => `${projectName} ${title}`);

function recordOf(files, cores = 1) {
  const workflows = new Map(['shop', 'admin'].map((name) => [name, { startUp: 0.1 }]));
  const projects = new Map(Object.entries(files).map(([name, times]) => [name, new Map(Object.entries(times))]));
  return formatDurations({ cores, workers: cores, workflows, projects });
}

test('shards list each selected test once, keep groups together, and all have the setup projects', async () => {
  const project = suite(
    `stacks({ projects: [
      { name: 'setup', testMatch: /setup\\.js/, teardown: 'clean' },
      { name: 'clean', testMatch: /clean\\.js/ },
      { name: 'desktop', dependencies: ['setup'] },
      { name: 'phone', dependencies: ['setup'], fullyParallel: false, testMatch: 'shop.spec.js' },
    ] })`,
    {
      'setup.js': `${KIT} ${tests('signs in')}`,
      'clean.js': `${KIT} ${tests('cleans')}`,
      'shop.spec.js': `${KIT} ${tests('s1', 's2', 's3', 'unselected')}
        test('on machine ' + process.env.MACHINE, () => {});
        test.describe.serial('in order', () => { ${tests('o1', 'o2', 'o3')} });`,
      'admin.spec.js': `${KIT} test.beforeAll(() => {}); ${tests('a1', 'a2', 'a3', 'a4')}`,
      'plain.spec.js': `${PLAIN} test.skip(process.env.MACHINE === '1'); ${tests('p1', 'p2')}`,
      [DURATIONS_FILE]: recordOf({
        desktop: { 'shop.spec.js': [1, 1, 1, 1, 30, 30, 30], 'admin.spec.js': [9], gone: [1] },
      }),
    },
    { soundstage: TWO_WORKFLOWS },
  );
  const list = async (machine, ...args) => {
    const cli = ['node_modules/@playwright/test/cli.js', 'test', '--list', '--reporter=json'];
    const selection = ['--repeat-each=2', '--grep-invert=unselected'];
    const options = { cwd: project.dir, env: { MACHINE: machine } };
    const { stdout } = await execa(process.execPath, [...cli, ...selection, ...args], options);
    return namesIn(stdout.replace(/on machine \d/g, 'on a machine'));
  };
  const all = await list('0');
  const shards = await Promise.all(['1', '2', '3'].map((number) => list(number, `--shard=${number}/3`)));
  const isSetup = (name) => /^(setup|clean)/.test(name);

  expect(
    shards
      .flat()
      .filter((name) => !isSetup(name))
      .sort(),
  ).toEqual(all.filter((name) => !isSetup(name)).sort());
  for (const names of shards) {
    const countOf = (name) => names.filter((one) => one === name).length;
    expect(names.filter(isSetup).sort()).toEqual(['clean cleans', 'setup signs in']);
    expect(new Set(['desktop o1', 'desktop o2', 'desktop o3'].map(countOf)).size).toBe(1);
    expect(new Set(['phone s1', 'phone s3', 'phone o3'].map(countOf)).size).toBe(1);
    // The serial group takes so long that its two repetitions must not meet.
    expect(countOf('desktop o1')).toBeLessThan(2);
  }
});

test('shards run by the record, with any reporter, and their merged run refreshes it', async () => {
  const before = recordOf({ shop: { 'shop.spec.js': [60, 1, 1] }, admin: { 'admin.spec.js': [1] } });
  const project = suite(
    'stacks({})',
    {
      'shop.spec.js': `${KIT} ${tests('slow', 's2', 's3')}`,
      'admin.spec.js': `${KIT} ${tests('a1')}`,
      [DURATIONS_FILE]: before,
    },
    { soundstage: TWO_WORKFLOWS, env: { E2E_DURATIONS_DIR: 'blob-report', PWTEST_BLOB_DO_NOT_REMOVE: '1' } },
  );

  const first = await project.playwright('--shard=1/2', '--reporter=json,blob');
  expect(first.stderr).toMatch(/Shard 1\/2 has \d of 4 tests, by the times in soundstage.durations.json/);
  expect(await project.call('durations')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('shard 2 of 2'),
  });
  const second = await project.call('run', '--', '--shard=2/2', '--reporter=blob');
  expect(second.exitCode, second.stderr).toBe(0);
  const merge = ['node_modules/@playwright/test/cli.js', 'merge-reports', '--reporter=json', 'blob-report'];
  const merged = await execa(process.execPath, merge, { cwd: project.dir });

  expect(['shop slow', 'admin a1,shop s2,shop s3']).toContain(namesIn(first.stdout).sort().join());
  expect(
    runsIn(merged.stdout)
      .map(({ title, status }) => `${title} ${status}`)
      .sort(),
  ).toEqual(['a1', 's2', 's3', 'slow'].map((title) => `${title} expected`));
  expect(project.read(DURATIONS_FILE)).toBe(before);
  expect((await project.call('durations')).stdout).toContain('Recorded the times of 4 tests');
  const after = JSON.parse(project.read(DURATIONS_FILE));
  expect(after.projects.shop['shop.spec.js']).toEqual(Array(3).fill(expect.any(Number)));
  expect(after.projects.shop['shop.spec.js'][0]).not.toBe(60);
  expect(after.workflows.shop.startUp).toBeGreaterThanOrEqual(1);
});

test('a workflow that is selected alone gets more stacks, on a machine with cores for them', async () => {
  const project = suite(
    'stacks({})',
    {
      'cores.cjs': `Object.assign(require('node:os'), { availableParallelism: () => 16, totalmem: () => 2 ** 36 });
        require('node:module').syncBuiltinESMExports();`,
      // Each test ends only once both have begun.
      'shop.spec.js': `${KIT} import { appendFileSync, readFileSync } from 'node:fs';
        for (const title of ['s1', 's2']) test(title, async ({ stack }) => {
          appendFileSync('begun.txt', stack.url('web') + ' ');
          await expect.poll(() => new Set(readFileSync('begun.txt', 'utf8').trim().split(' ')).size, { timeout: 25_000 }).toBe(2);
        });`,
      'admin.spec.js': `${KIT} ${tests('a1')}`,
      [DURATIONS_FILE]: recordOf({ shop: { 'shop.spec.js': [20, 20] } }),
    },
    { soundstage: TWO_WORKFLOWS, env: { NODE_OPTIONS: '--require ./cores.cjs' } },
  );
  const { exitCode, all } = await project.playwright('shop');

  expect(exitCode, all).toBe(0);
  expect(all).toContain('shop.2: ready');
});

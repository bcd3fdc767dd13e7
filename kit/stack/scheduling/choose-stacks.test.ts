import { afterEach, expect, test, vi } from 'vitest';
import { userProject } from '../../testing/command-line.ts';
import { roomForStacks } from '../docker/room-for-stacks.ts';
import { hasFixedPort } from '../isolation/port-variables.ts';
import { projectsOnStacks } from '../playwright/projects.ts';
import { chooseStacks } from './choose-stacks.ts';
import { defaultWorkers } from './default-workers.ts';
import { NO_DURATIONS } from './durations.ts';
import { cpuLimit } from './machine.ts';
import { Stopwatch } from './stopwatch.ts';

const GIB = 2 ** 30;
const FIVE = { a: 30, b: 90, c: 30, d: 40, e: 35 };

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

/** The stacks that each workflow may have, if it has so many selected tests, and the limit on workers. */
async function stacksFor(
  tests,
  { cores, memory = 64, room = 100, stacks = {}, workers, projects, listed = FIVE, ...more },
) {
  const machine = { cores, memory: memory * GIB };
  const config = {
    ...more,
    composeFile: '',
    workflows: Object.keys(listed).map((name) => ({ name, stacks: stacks[name] })),
  };
  const playwright = {
    projects: projectsOnStacks(config, { projects }),
    workers: workers ?? defaultWorkers(config, machine),
  };
  const jobs = playwright.projects.flatMap((project) => {
    const workflow = project.use?.soundstage?.workflow.name;
    const isSelected = !projects || projects.some(({ name }) => name === project.name);
    const projectSuite = { project: () => project, _fullProject: { project } };
    return Array((isSelected && tests[workflow]) || 0).fill({ workflow, projectSuite, seconds: 3 });
  });
  const limits = [];
  const supervisor = { roomForStacks: async () => room, limitStacks: async (given) => limits.push(...given) };
  await chooseStacks(playwright, jobs, { machine, durations: NO_DURATIONS, supervisor, hasDefaultWorkers: !workers });
  return `${limits.map((limit) => limit.join('')).join(' ')}, ${playwright.workers} workers`;
}

test.each([
  ['two cores run five workflows at once, the longest on two stacks', FIVE, { cores: 2 }, 'a1 b2 c1 d1 e1, 6 workers'],
  ['equal workflows need no spare stack', { a: 30, b: 30, c: 30 }, { cores: 2 }, 'a1 b1 c1, 6 workers'],
  ['one workflow keeps two cores busy', { b: 90 }, { cores: 2 }, 'b2, 6 workers'],
  ['one core runs three workers', FIVE, { cores: 1 }, 'a1 b1 c1 d1 e1, 3 workers'],
  ['16 cores are used', FIVE, { cores: 16 }, 'a2 b4 c2 d2 e2, 12 workers'],
  ['16 cores are used by one workflow', { b: 90 }, { cores: 16 }, 'b12, 12 workers'],
  ['a few tests do not wait for more stacks', { b: 4 }, { cores: 16 }, 'b1, 12 workers'],
  ['little memory holds 16 cores back', { b: 90 }, { cores: 16, memory: 4 }, 'b2, 6 workers'],
  ['very little memory runs workflows in turn', FIVE, { cores: 16, memory: 1.5 }, 'a1 b1 c1 d1 e1, 2 workers'],
  ["Docker's room holds 16 cores back", FIVE, { cores: 16, room: 6 }, 'a1 b2 c1 d1 e1, 12 workers'],
  ['stacks that share a volume stay single', { b: 90 }, { cores: 16, shared: { volumes: ['db'] } }, 'b1, 5 workers'],
  [
    'so does one with an outside server',
    { b: 90 },
    { cores: 16, listed: { b: 0 }, outsideAddresses: ['http://localhost:1'] },
    'b1, 1 workers',
  ],
  ['stacks is kept', { a: 4, b: 90 }, { cores: 16, stacks: { a: 3, b: 1 } }, 'a3 b1, 12 workers'],
  ['workers is kept', { b: 90 }, { cores: 16, workers: 3 }, 'b3, 3 workers'],
  ["a project's workers is kept", { b: 90 }, { cores: 16, projects: [{ name: 'p', workers: 2 }] }, 'b3, 12 workers'],
  ['the only workflow follows the cores', { b: 90 }, { cores: 16, listed: { b: 0 } }, 'b12, 12 workers'],
  ['the only workflow has one stack for a few tests', { b: 4 }, { cores: 16, listed: { b: 0 } }, 'b1, 1 workers'],
  [
    'the only workflow has a stack for each worker',
    { b: 4 },
    { cores: 2, listed: { b: 0 }, workers: 4 },
    'b4, 4 workers',
  ],
  ['without workflows, half of the cores', { app: 90 }, { cores: 16, listed: {} }, 'app8, 8 workers'],
  ["without workflows, within Docker's room", { app: 90 }, { cores: 64, listed: {}, room: 20 }, 'app20, 20 workers'],
  ['without workflows, within the memory', { app: 90 }, { cores: 64, memory: 4, listed: {} }, 'app2, 2 workers'],
])('%s', async (_, tests, circumstances, expected) => {
  expect(await stacksFor(tests, circumstances)).toBe(expected);
});

test('E2E_STACKS is kept, whatever the machine', async () => {
  vi.stubEnv('E2E_STACKS', '2');

  expect(await stacksFor(FIVE, { cores: 1, memory: 1, room: 3 })).toBe('a2 b2 c2 d2 e2, 10 workers');
});

test("Docker's room follows its free subnets, a stack's networks and the engine's memory", () => {
  const [plain, three] = [{ web: {} }, { web: { networks: { front: null, back: null } }, db: {} }];
  const pools = [
    { Base: '10.0.0.0/16', Size: 24 },
    { Base: 'fd00::/48', Size: 64 },
  ];

  expect([
    roomForStacks([plain], { DefaultAddressPools: null }, 1),
    roomForStacks([plain, three], {}, 1),
    roomForStacks([plain], {}, 25),
    roomForStacks([plain], {}, 40),
    roomForStacks([three], { DefaultAddressPools: pools }, 4),
    roomForStacks([plain], { MemTotal: 7.7 * GIB }, 1),
  ]).toEqual([20, 6, 4, 1, 56, 7]);
});

test('without Docker, a port that has no variable allows one stack', () => {
  const ports = [80, 81].map((target) => ({ target, published: target, protocol: 'tcp' }));
  const variables = [{ service: 'web' }, { service: 'web' }, { service: 'mail' }];

  expect([
    hasFixedPort({ web: { ports }, mail: { ports, 'x-mock': 'smtp' } }, variables),
    hasFixedPort({ web: { ports } }, variables.slice(1)),
    hasFixedPort({ mail: { ports, 'x-mock': 'smtp' } }, []),
  ]).toEqual([false, true, true]);
});

test.each([
  ['0::/\n', { 'cpu.max': '150000 100000\n' }, 1.5],
  ['0::/\n', { 'cpu.max': 'max 100000\n' }, Infinity],
  ['0::/ci/job\n', { 'ci/cpu.max': '200000 100000\n', 'ci/job/cpu.max': '400000 100000\n' }, 2],
  ['3:cpu,cpuacct:/docker/a\n', { 'cpu/cpu.cfs_quota_us': '300000\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 3],
  ['3:cpu:/\n', { 'cpu/cpu.cfs_quota_us': '-1\n', 'cpu/cpu.cfs_period_us': '100000\n' }, Infinity],
  ['', {}, Infinity],
])('the control groups %j with %j allow %d cores', (groups, files, cores) => {
  const { dir, write } = userProject({ 'proc/self/cgroup': groups });
  for (const [path, text] of Object.entries(files)) write(`sys/fs/cgroup/${path}`, text);

  expect(cpuLimit(dir)).toBe(cores);
});

test("a test's time leaves out its stack's start, and what other tests took of the cores", () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const stopwatch = new Stopwatch(1);
  const [first, second] = [0, 1].map((workerIndex) => ({ workerIndex, status: 'passed', expectedStatus: 'passed' }));
  const step = { title: 'Fixture "start the stack"' };

  stopwatch.beginTest(first);
  stopwatch.beginStep(step);
  vi.advanceTimersByTime(5000);
  stopwatch.endStep(first, first, step);
  stopwatch.beginTest(second);
  vi.advanceTimersByTime(4000);
  stopwatch.endTest(second, second);
  vi.advanceTimersByTime(1000);
  stopwatch.endTest(first, first);

  expect([stopwatch.tests.get(first), stopwatch.tests.get(second)]).toEqual([3, 2]);
  expect(stopwatch.startUps()).toEqual([{ test: first, seconds: 6 }]);
});

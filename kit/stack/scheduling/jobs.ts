import { relative, sep } from 'node:path';
import type { Suite, TestCase } from '@playwright/test/reporter';
import type { Group } from '../playwright/internals.ts';
import { groupsOf } from '../playwright/worker-fixtures.ts';
import { workflowOf } from '../playwright/workflow-option.ts';
import { type Durations, timesIn } from './durations.ts';
import type { TimedJob } from './split.ts';
import { sumOf } from './stack-counts.ts';

/** Where a test is, in terms that are the same on every machine. */
export interface TestPlace {
  project: string;
  /** The path from the config's folder, with slashes. */
  file: string;
  /** The test's number among the selected tests of its file, from 0. */
  position: number;
}

export interface PlacedTest extends TestPlace {
  test: TestCase;
  seconds: number;
}

/** Tests that must run together, in one worker. */
export interface Job extends TimedJob {
  projectSuite: Suite;
  tests: PlacedTest[];
}

/** Stands for the workflow of tests that have no stack. No workflow can have this name. */
const NO_WORKFLOW = 'no workflow';

/**
 * The jobs of these projects, in an order that depends on no machine. `ways` is the number of shards or workers that
 * they are for.
 */
export function jobsOf(projectSuites: Suite[], root: string, durations: Durations, ways: number): Job[] {
  const timesOf = timesIn(durations);
  const files = projectSuites.flatMap((projectSuite) =>
    projectSuite.suites.map((fileSuite) => {
      const workflow = workflowOf(projectSuite.project())?.workflow.name ?? NO_WORKFLOW;
      const project = projectSuite.title;
      const file = relative(root, fileSuite.location?.file ?? '').replaceAll(sep, '/');
      const tests = fileSuite.allTests();
      const times = timesOf(project, file, tests.length);
      const placed = tests.map((test, position) => ({ test, project, file, position, seconds: times[position] ?? 0 }));
      const jobs = groupTests(placed, ways).map((group): Job => {
        return { workflow, projectSuite, tests: group, seconds: sumOf(group.map(({ seconds }) => seconds)) };
      });
      // Each repetition of `--repeat-each` needs a new worker, so its files stay together.
      return { jobs, key: [workflow, project, tests[0]?.repeatEachIndex, file].join('\0') };
    }),
  );
  return files.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).flatMap(({ jobs }) => jobs);
}

/**
 * Groups a file's tests by Playwright's rules. Tests that are not parallel stay together. Parallel tests that share a
 * `beforeAll` or `afterAll` make up at most `ways` groups, because each group runs the hook again.
 */
function groupTests(tests: PlacedTest[], ways: number): PlacedTest[][] {
  const groups = new Map<object, PlacedTest[]>();
  const withHooks: PlacedTest[] = [];
  for (const placed of tests) {
    const around = groupsOf(placed.test as { parent?: object } as { parent?: Group });
    const isParallel = around.some(({ _parallelMode }) => _parallelMode === 'parallel');
    const inOrder = around.find(({ _parallelMode }) => _parallelMode === 'serial' || _parallelMode === 'default');
    const hasHook = around.some(({ _hooks }) => _hooks.some(({ type }) => type.endsWith('All')));
    const key = isParallel ? (inOrder ?? placed) : tests;
    if (key === placed && hasHook) withHooks.push(placed);
    else groups.set(key, [...(groups.get(key) ?? []), placed]);
  }
  const size = Math.ceil(withHooks.length / ways);
  while (withHooks.length > 0) groups.set({}, withHooks.splice(0, size));
  return [...groups.values()];
}

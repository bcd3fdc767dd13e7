import { dirname, join, resolve } from 'node:path';
import type { FullConfig, Reporter, TestCase, TestResult, TestStep } from '@playwright/test/reporter';
import { attempt, messageOf, plural } from '../../common/index.ts';
import { shardableProjectsOf } from '../playwright/internals.ts';
import { say } from '../playwright/runner-output.ts';
import { workflowOf } from '../playwright/workflow-option.ts';
import { stacksOf } from '../settings.ts';
import { chooseStacks } from './choose-stacks.ts';
import { DURATIONS_FILE, type Durations, NO_DURATIONS } from './durations.ts';
import { durationsForShards, durationsOnDisk, type FoundDurations } from './find-durations.ts';
import { type Job, jobsOf } from './jobs.ts';
import { takeBackListingReporter } from './listing.ts';
import { thisMachine } from './machine.ts';
import { type Measurement, writeMeasurement } from './measurement.ts';
import { supervisorOf } from './shared-supervisor.ts';
import { splitJobs } from './split.ts';
import { Stopwatch } from './stopwatch.ts';

type Preprocessing = Parameters<NonNullable<Reporter['preprocess']>>[0];

/** This reporter chooses a shard's tests and the number of stacks, and measures the tests. It must be the last. */
export default class Scheduler implements Reporter {
  readonly #hasDefaultWorkers: boolean;
  readonly #machine = thisMachine();
  readonly #stopwatch = new Stopwatch(this.#machine.cores);
  #saveMeasurement: (() => void) | undefined;

  constructor({ hasDefaultWorkers = false }) {
    this.#hasDefaultWorkers = hasDefaultWorkers;
    takeBackListingReporter();
  }

  version(): string {
    return 'v2';
  }

  printsToStdio(): boolean {
    return false;
  }

  async preprocess({ config, suite, testRun }: Preprocessing): Promise<void> {
    const root = config.configFile ? dirname(config.configFile) : process.cwd();
    const shard = takesOverSharding(config, testRun) ? config.shard : null;
    const found = shard ? durationsForShards(root) : durationsOnDisk(root);
    const durations = typeof found === 'string' ? NO_DURATIONS : found;
    const all = jobsOf(shardableProjectsOf(suite, testRun), root, durations, shard?.total ?? config.workers);
    const own = shard ? keepShard(all, shard, durations, testRun) : all;
    if (shard) say(describeShard(shard, own, all, found));

    const supervisor = supervisorOf(config);
    if (!supervisor) return;
    const { workers } = config;
    const hasDefaultWorkers = this.#hasDefaultWorkers;
    await chooseStacks(config, own, { machine: this.#machine, durations, supervisor, hasDefaultWorkers });
    // The tests of a shard that was chosen elsewhere have no known positions.
    if (config.shard && !shard) return;
    const run = { workers, cores: this.#machine.cores, shard: shard ?? { current: 1, total: 1 } };
    const outputDir = config.projects.find(workflowOf)?.outputDir ?? root;
    const folder = resolve(process.env.E2E_DURATIONS_DIR || join(outputDir, 'stacks'));
    this.#saveMeasurement = () => writeMeasurement(folder, { version: 1, ...run, ...this.#measured(all, own) });
  }

  onTestBegin(_: TestCase, result: TestResult): void {
    this.#stopwatch.beginTest(result);
  }

  onStepBegin(_: TestCase, __: TestResult, step: TestStep): void {
    this.#stopwatch.beginStep(step);
  }

  onStepEnd(test: TestCase, result: TestResult, step: TestStep): void {
    this.#stopwatch.endStep(test, result, step);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    this.#stopwatch.endTest(test, result);
  }

  /** This follows `onEnd`, in which the blob reporter empties its folder. */
  async onExit(): Promise<void> {
    try {
      this.#saveMeasurement?.();
    } catch (error) {
      // Playwright fails a run whose reporter throws.
      say(`Soundstage could not save the durations of this run: ${messageOf(error)}`);
    }
  }

  #measured(all: Job[], own: Job[]): Pick<Measurement, 'testsOfAllShards' | 'tests' | 'startUps'> {
    const isOwn = new Set(own.flatMap(({ tests }) => tests));
    const placed = all.flatMap(({ tests }) => tests);
    return {
      testsOfAllShards: placed.length,
      tests: placed.flatMap((one, index) => {
        const { test, ...place } = one;
        return isOwn.has(one) ? { ...place, index, seconds: this.#stopwatch.tests.get(test) } : [];
      }),
      startUps: this.#stopwatch.startUps().flatMap(({ test, seconds }) => {
        const workflow = workflowOf(test.parent.project())?.workflow;
        return workflow ? { workflow: workflow.name, seconds, stacks: stacksOf(workflow) } : [];
      }),
    };
  }
}

/** A user who has given the shards weights, or has a reporter that splits the tests, keeps that split. */
function takesOverSharding({ shard }: FullConfig, testRun: Preprocessing['testRun']): boolean {
  if (!shard || process.env.PWTEST_SHARD_WEIGHTS) return false;
  const skipped = attempt('taking over the sharding', () => {
    testRun.skipSharding();
    return true;
  });
  return skipped === true;
}

type Shard = Measurement['shard'];

function keepShard(all: Job[], { current, total }: Shard, durations: Durations, run: Preprocessing['testRun']): Job[] {
  const own = new Set(splitJobs(all, total, durations)[current - 1]);
  for (const { test } of all.filter((job) => !own.has(job)).flatMap(({ tests }) => tests)) run.exclude(test);
  return all.filter((job) => own.has(job));
}

function describeShard({ current, total }: Shard, own: Job[], all: Job[], found: FoundDurations): string {
  const countOf = (jobs: Job[]): number => jobs.flatMap(({ tests }) => tests).length;
  const share = `Shard ${current}/${total} has ${countOf(own)} of ${plural(countOf(all), 'test')}`;
  if (typeof found !== 'string') return `${share}, by the times in ${DURATIONS_FILE}.`;
  const refresh = 'After a run, "npx soundstage durations" writes it.';
  const next = { missing: refresh, damaged: refresh, 'not committed': 'Commit it.' }[found as string];
  return `${share}. All count the same, because ${DURATIONS_FILE} is ${found}. ${next ?? 'Upgrade Soundstage.'}`;
}

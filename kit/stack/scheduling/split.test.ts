import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_DURATIONS } from './durations.ts';
import { secondsOfShard, splitJobs } from './split.ts';
import { sumOf } from './stack-counts.ts';

const SETTINGS = { seed: 22, numRuns: Number(process.env.FC_RUNS ?? 60) };

const tenths = (least, most) => fc.integer({ min: least * 10, max: most * 10 }).map((number) => number / 10);
const jobsOf = (times) => times.flatMap((own, index) => own.map((seconds) => ({ workflow: `w${index}`, seconds })));
const record = (cores, workers, workflows) => ({
  ...{ ...NO_DURATIONS, cores, workers },
  workflows: new Map(workflows.map((one, index) => [`w${index}`, one])),
});
const timesOf = (shards, durations) => shards.map((shard) => secondsOfShard(shard, durations));
const imbalanceOf = (times) => Math.max(...times) / (sumOf(times) / times.length);

test('each job is in exactly one shard, and every shard computes the same split', () => {
  const workflow = fc.record({
    startUp: tenths(0, 30),
    stacks: fc.option(fc.integer({ min: 1, max: 4 }), { nil: undefined }),
  });
  const times = fc.array(fc.array(fc.oneof(tenths(0, 3), tenths(0, 600)), { maxLength: 15 }), { maxLength: 5 });
  const durations = fc.tuple(tenths(0.5, 64), fc.integer({ min: 1, max: 32 }), fc.array(workflow, { maxLength: 5 }));

  fc.assert(
    fc.property(times, fc.integer({ min: 1, max: 12 }), durations, (seconds, total, measured) => {
      const ownPart = (index) => {
        const jobs = jobsOf(seconds);
        const shards = splitJobs(jobs, total, record(...measured));
        expect(shards).toHaveLength(total);
        return shards[index].map((job) => jobs.indexOf(job));
      };
      const run = Array.from({ length: total }, (_, index) => ownPart(index)).flat();

      expect(run.sort((a, b) => a - b)).toEqual(seconds.flat().map((_, index) => index));
    }),
    SETTINGS,
  );
});

test('four shards of a suite with many short tests end within 5% of their mean', () => {
  const times = fc.array(fc.array(tenths(0.5, 4), { minLength: 40, maxLength: 80 }), { minLength: 4, maxLength: 6 });

  fc.assert(
    fc.property(times, fc.constantFrom(2, 4), (seconds, cores) => {
      const durations = record(cores, 6, Array(6).fill({ startUp: 3 }));

      expect(imbalanceOf(timesOf(splitJobs(jobsOf(seconds), 4, durations), durations))).toBeLessThanOrEqual(1.05);
    }),
    { ...SETTINGS, numRuns: Math.ceil(SETTINGS.numRuns / 3), endOnFailure: true },
  );
});

test('a shard does not start a slow stack for a few tests', () => {
  const shards = splitJobs(
    jobsOf([Array(21).fill(1), Array(19).fill(1)]),
    2,
    record(1, 1, Array(2).fill({ startUp: 20 })),
  );

  expect(shards.map((jobs) => [...new Set(jobs.map(({ workflow }) => workflow))])).toEqual([['w0'], ['w1']]);
});

test('workflows that are held to one stack are spread over the shards of a large machine', () => {
  const durations = record(16, 2, Array(2).fill({ startUp: 1, stacks: 1 }));
  const shards = splitJobs(jobsOf([Array(20).fill(5), Array(20).fill(5)]), 2, durations);

  expect(shards.map((jobs) => jobs.filter(({ workflow }) => workflow === 'w0').length)).toEqual([10, 10]);
  expect(shards.map((jobs) => jobs.length)).toEqual([20, 20]);
});

test('no shard stays empty while another has two workflows, although it has cores for both', () => {
  expect(splitJobs(jobsOf([[3], [3]]), 2, NO_DURATIONS)).toEqual([jobsOf([[3]]), jobsOf([[], [3]])]);
});

test('long jobs that follow each other go to different shards', () => {
  const durations = record(1, 1, [{ startUp: 0 }]);
  const shards = splitJobs(jobsOf([[60, 60, 60, 40, 40, 40]]), 3, durations);

  expect(shards.map((jobs) => jobs.map(({ seconds }) => seconds))).toEqual(Array(3).fill([60, 40]));
});

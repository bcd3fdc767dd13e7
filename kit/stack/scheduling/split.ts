/* Each shard computes the whole split, and runs its own part. So the result depends on nothing but the arguments. */

import { groupBy } from '../../common/index.ts';
import { type Durations, startUpOf } from './durations.ts';
import { mostWorkers } from './machine.ts';
import { chooseStackCounts, type Load, sumOf } from './stack-counts.ts';

export interface TimedJob {
  workflow: string;
  seconds: number;
}

type Estimate = (shard: TimedJob[]) => number;

/** Evening out stops when it has looked at this many jobs. A limit in time would give each shard another result. */
const MOST_EFFORT = 1_000_000;
const BISECTIONS = 20;
/** The model lets work on a spare core cost nothing. This share of it still counts, so that ties go to less work. */
const SHARE_OF_ALL_WORK = 0.05;

/** Splits jobs so that the slowest shard ends early. The jobs of a workflow must follow each other. */
export function splitJobs<Job extends TimedJob>(jobs: Job[], total: number, durations: Durations): Job[][] {
  const estimate: Estimate = (shard) => secondsOfShard(shard, durations);
  const slowest = (shards: Job[][]): number => Math.max(...shards.map(estimate));
  const inOrder = evenedOut(cutInOrder(jobs, total, estimate), estimate);
  const dealt = evenedOut(dealLongestFirst(jobs, total), estimate);
  return slowest(dealt) < slowest(inOrder) ? dealt : inOrder;
}

/** How long a shard with these jobs takes, with its stacks' start, on a machine like the one that was measured. */
export function secondsOfShard(jobs: TimedJob[], durations: Durations): number {
  const loads = [...groupBy(jobs, ({ workflow }) => workflow)].map(([workflow, own]) => {
    const stacks = durations.workflows.get(workflow)?.stacks;
    return loadOf(own, durations, stacks ?? 1, stacks ?? Infinity);
  });
  const { cores } = durations;
  const wanted = Math.max(mostWorkers({ cores, memory: Infinity }, loads.length), sumOf(loads.map((one) => one.least)));
  const { seconds } = chooseStackCounts(loads, { cores, workers: Math.min(durations.workers, wanted) });
  return seconds + SHARE_OF_ALL_WORK * sumOf(loads.map(({ startUp, work }) => startUp + work));
}

/** The load of these jobs, which belong to one workflow and may have from `least` to `most` stacks. */
export function loadOf(jobs: TimedJob[], durations: Durations, least: number, most: number): Load {
  const times = jobs.map(({ seconds }) => seconds);
  const longestJob = times.reduce((a, b) => Math.max(a, b), 0);
  const startUp = startUpOf(jobs[0]?.workflow ?? '', durations);
  return { work: sumOf(times), jobs: jobs.length, longestJob, startUp, least, most };
}

/** Keeps neighbours together, so that few shards start the same workflow. This suits many short jobs. */
function cutInOrder<Job extends TimedJob>(jobs: Job[], total: number, estimate: Estimate): Job[][] {
  function cutAt(limit: number): Job[][] {
    let start = 0;
    return Array.from({ length: total }, (_, index) => {
      let [end, tooFar] = [index === total - 1 ? jobs.length : start, jobs.length + 1];
      while (tooFar - end > 1) {
        const middle = Math.floor((end + tooFar) / 2);
        if (estimate(jobs.slice(start, middle)) <= limit) end = middle;
        else tooFar = middle;
      }
      const shard = jobs.slice(start, end);
      start = end;
      return shard;
    });
  }
  let [tooShort, enough] = [0, estimate(jobs)];
  for (let step = 0; step < BISECTIONS; step++) {
    const limit = (tooShort + enough) / 2;
    if (estimate(cutAt(limit).at(-1) ?? []) <= limit) enough = limit;
    else tooShort = limit;
  }
  return cutAt(enough);
}

/** Gives each job to the shard with the least work. This suits long jobs, and workflows that are held to one stack. */
function dealLongestFirst<Job extends TimedJob>(jobs: Job[], total: number): Job[][] {
  const shards = Array.from({ length: total }, () => ({ jobs: [] as Job[], work: 0 }));
  for (const job of jobs.toSorted((a, b) => b.seconds - a.seconds)) {
    const lightest = shards.reduce((a, b) => (b.work < a.work ? b : a));
    lightest.jobs.push(job);
    lightest.work += job.seconds;
  }
  return shards.map((shard) => shard.jobs);
}

/** Moves single jobs from one shard to another, as long as that shortens the slower of the two. */
function evenedOut<Job extends TimedJob>(split: Job[][], estimate: Estimate): Job[][] {
  const timed = (jobs: Job[]): { jobs: Job[]; seconds: number } => ({ jobs, seconds: estimate(jobs) });
  const shards = split.map(timed);
  let effort = 0;
  for (let hasMoved = true; hasMoved; ) {
    hasMoved = false;
    for (const from of shards.toSorted((a, b) => b.seconds - a.seconds)) {
      for (const to of shards.toSorted((a, b) => a.seconds - b.seconds)) {
        for (const job of from.jobs.toReversed()) {
          if (to.seconds >= from.seconds || effort > MOST_EFFORT) break;
          effort += from.jobs.length + to.jobs.length;
          const [less, more] = [timed(from.jobs.filter((other) => other !== job)), timed([...to.jobs, job])];
          if (Math.max(less.seconds, more.seconds) >= from.seconds) continue;
          Object.assign(from, less);
          Object.assign(to, more);
          hasMoved = true;
        }
      }
    }
  }
  return shards.map(({ jobs }) => jobs);
}

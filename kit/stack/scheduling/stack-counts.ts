/*
 * A model of how long a run takes. All shards must compute the same figures, so it reads nothing of this machine, and
 * uses only arithmetic whose results are the same everywhere. Times are in seconds, for a test that has cores to spare.
 */

import { CORES_PER_TEST } from './machine.ts';

/** Tests that share stacks. */
export interface Load {
  work: number;
  /** The number of jobs, each of which runs on one stack. */
  jobs: number;
  longestJob: number;
  /** The time to start one more stack, with its worker and browser. */
  startUp: number;
  /** The least and the most stacks that it may have. */
  least: number;
  most: number;
}

export interface Capacity {
  cores: number;
  workers: number;
}

/** A further stack must shorten the run at least to this share. */
const WORTHWHILE = 0.97;

export const sumOf = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);

/** How many stacks each load gets, so that the run ends soonest, and how long it then takes. */
export function chooseStackCounts(loads: Load[], capacity: Capacity): { counts: number[]; seconds: number } {
  const plan = loads.map((load) => ({ load, count: Math.min(load.least, load.jobs) }));
  const outcome = () => ({ counts: plan.map(({ count }) => count), seconds: durationOf(plan, capacity) });
  let best = outcome();
  for (let total = sumOf(best.counts); total < capacity.workers; total++) {
    const [slowest] = plan
      .filter(({ load, count }) => count < Math.min(load.most, load.jobs) && load.work / (count + 1) >= load.startUp)
      .sort((a, b) => b.load.work / b.count - a.load.work / a.count);
    if (!slowest) break;
    slowest.count++;
    const next = outcome();
    if (next.seconds < best.seconds * WORTHWHILE) best = next;
  }
  return best;
}

/** All stacks start together and share the cores, so the others get faster whenever one has finished. */
function durationOf(plan: { load: Load; count: number }[], { cores, workers }: Capacity): number {
  const atFullSpeed = Math.min(workers, cores / CORES_PER_TEST);
  const lengths = plan.map(({ load, count }) => ({ count, length: load.startUp + load.work / count }));
  let [running, done, seconds] = [sumOf(plan.map(({ count }) => count)), 0, 0];
  for (const { count, length } of lengths.sort((a, b) => a.length - b.length)) {
    seconds += (length - done) * Math.max(1, running / atFullSpeed);
    [running, done] = [running - count, length];
  }
  return Math.max(seconds, ...plan.map(({ load }) => load.startUp + load.longestJob));
}

import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { join } from 'node:path';
import { ancestorsOf, attempt } from '../../common/index.ts';
import { MOST_STACKS } from '../settings.ts';

/** What a run may use of its machine. A container's limits count. */
export interface Machine {
  cores: number;
  /** In bytes. */
  memory: number;
}

/** A test, with its worker, browser and stack, keeps about this many cores busy. */
export const CORES_PER_TEST = 4 / 3;
/** Workflows run side by side on few cores too, but with more than this their tests would come near their time-outs. */
const MOST_WORKERS_PER_CORE = 3;
const MEBIBYTE = 2 ** 20;
/** The memory that a worker with its browser and stack is given if it only adds speed, and the least that it needs. */
const MEMORY_PER_WORKER = { ample: 1536 * MEBIBYTE, least: 640 * MEBIBYTE };

export function thisMachine(): Machine {
  return {
    cores: Math.min(availableParallelism(), attempt('reading the CPU limit', () => cpuLimit()) ?? Infinity),
    // Without a limit, Node answers with 0, undefined or a huge number, depending on its version.
    memory: Math.min(totalmem(), process.constrainedMemory() || Infinity),
  };
}

/** The cores that this process's control groups allow it. Node 20 does not count those limits. */
export function cpuLimit(root = '/'): number {
  const read = (...path: string[]): string => (existsSync(join(...path)) ? readFileSync(join(...path), 'utf8') : '');
  const own = [...read(root, 'proc/self/cgroup').matchAll(/^\d+:(?:|(?:.*,)?cpu(?:,.*)?):(\/.*)$/gm)];
  const limits = own
    .flatMap(([, group = '/']) => ancestorsOf(group))
    .flatMap((group) => {
      const inVersion1 = (name: string): string => read(root, 'sys/fs/cgroup/cpu', group, `cpu.cfs_${name}_us`);
      return [read(root, 'sys/fs/cgroup', group, 'cpu.max').split(' '), ['quota', 'period'].map(inVersion1)];
    })
    .map(([quota, period]) => Number(quota) / Number(period));
  return Math.min(...limits.filter((cores) => cores > 0));
}

/** Playwright's own default, half of the cores, within the limits of a container and of the memory. */
export function workersWithoutWorkflows({ cores, memory }: Machine): number {
  return asCount(Math.min(cores / 2, memory / MEMORY_PER_WORKER.ample));
}

/** One worker for each of so many workflows, or as many as the machine can bear. */
export function workersSideBySide({ cores, memory }: Machine, workflows: number): number {
  return asCount(Math.min(workflows, cores * MOST_WORKERS_PER_CORE, memory / MEMORY_PER_WORKER.least));
}

/** The most workers for so many workflows. Several get a spare one, so that the longest need not end the run alone. */
export function mostWorkers(machine: Machine, workflows: number): number {
  const keepCoresBusy = Math.min(Math.ceil(machine.cores / CORES_PER_TEST), machine.memory / MEMORY_PER_WORKER.ample);
  return Math.max(asCount(keepCoresBusy), workersSideBySide(machine, workflows > 1 ? workflows + 1 : 1));
}

function asCount(workers: number): number {
  return Math.max(1, Math.min(MOST_STACKS, Math.floor(workers)));
}

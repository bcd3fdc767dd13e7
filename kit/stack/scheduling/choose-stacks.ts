import type { FullConfig, Suite } from '@playwright/test/reporter';
import { debugLog, groupBy } from '../../common/index.ts';
import { workflowsOf } from '../config.ts';
import { limitWorkersOf } from '../playwright/internals.ts';
import { type ProjectsWorkflow, stackLimitOf, workflowOf } from '../playwright/workflow-option.ts';
import { stacksOf } from '../settings.ts';
import type { LaunchedSupervisor } from '../supervisor/launch.ts';
import type { Durations } from './durations.ts';
import type { Job } from './jobs.ts';
import { type Machine, mostWorkers } from './machine.ts';
import { loadOf } from './split.ts';
import { chooseStackCounts, type Load, sumOf } from './stack-counts.ts';

export interface Circumstances {
  machine: Machine;
  durations: Durations;
  supervisor: Pick<LaunchedSupervisor, 'roomForStacks' | 'limitStacks'>;
  /** Whether the user has left the number of workers to Soundstage. */
  hasDefaultWorkers: boolean;
}

/** The selected tests that one Playwright project runs on one workflow's stacks. */
interface Part {
  suite: Suite;
  option: ProjectsWorkflow;
  jobs: Job[];
}

/** Sets the limits on workers, and so on stacks, for the jobs that the run has selected. */
export async function chooseStacks(playwright: FullConfig, jobs: Job[], circumstances: Circumstances): Promise<void> {
  const { machine, durations, supervisor, hasDefaultWorkers } = circumstances;
  const parts = [...groupBy(jobs, ({ projectSuite }) => projectSuite)].flatMap(([suite, own]): Part[] => {
    const option = workflowOf(suite.project());
    return option ? [{ suite, option, jobs: own }] : [];
  });
  const [first] = parts;
  if (!first) return;
  const { config, workflow } = first.option;
  const selected = new Map(parts.map(({ option }) => [option.workflow.name, option.workflow]));
  const least = sumOf([...selected.values()].map((one) => stacksOf(one) ?? 1));
  let room: Promise<number> | undefined;
  /** Asking Docker takes time, so a run that needs no further stack does not. */
  const roomForStacks = (): Promise<number> => (room ??= supervisor.roomForStacks());

  if (workflowsOf(config).length > 1) {
    const loads = parts.map(({ option, jobs }): Load => {
      const { workers = 1, canGrowTo = workers } = option;
      return loadOf(jobs, durations, workers, canGrowTo);
    });
    const countsWith = (workers: number): number[] => chooseStackCounts(loads, { ...machine, workers }).counts;
    const workers = Math.min(playwright.workers, mostWorkers(machine, parts.length));
    const wantsMore = countsWith(workers).some((count, index) => count > (loads[index]?.least ?? 1));
    const counts = wantsMore ? countsWith(Math.min(workers, await roomForStacks())) : [];
    for (const [index, { suite, option }] of parts.entries()) {
      option.workers = Math.max(option.workers ?? 1, counts[index] ?? 1);
      limitWorkersOf(suite, option.workers);
    }
  } else if (hasDefaultWorkers && config.workflows?.length && stacksOf(workflow) === undefined) {
    const own = parts.flatMap((part) => part.jobs);
    const capacity = { ...machine, workers: playwright.workers };
    playwright.workers = sumOf(chooseStackCounts([loadOf(own, durations, 1, Infinity)], capacity).counts);
  }

  // A stack stays up until the run ends, so each project can add its own to a workflow's.
  const mostStacksOf = (name: string): number => {
    const own = parts.filter(({ option }) => option.workflow.name === name);
    const usable = own.map(({ option, jobs }) => Math.min(option.workers ?? Infinity, jobs.length));
    return Math.min(playwright.workers, sumOf(usable));
  };
  const mostStacks = (): number => sumOf([...selected.keys()].map(mostStacksOf));
  while (hasDefaultWorkers && playwright.workers > least && mostStacks() > least) {
    if (mostStacks() <= (await roomForStacks())) break;
    playwright.workers--;
  }
  const limits = [...selected.keys()].map((name): [string, number] => [name, stackLimitOf(name, playwright)]);
  debugLog('stack', `at most ${playwright.workers} workers, and these stacks: ${limits.join(' ')}`);
  await supervisor.limitStacks(limits);
}

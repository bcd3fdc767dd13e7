import type { FullConfig } from '@playwright/test';
import { playwrightHas } from '../../common/index.ts';
import { reportersOf } from '../playwright/internals.ts';

/**
 * Adds the scheduler to a run. A reporter in the config would not do, because `--reporter` replaces those.
 * `defaultWorkers` is the number that Soundstage has put into the config, if the user has given none there.
 */
export function schedulingPlugin(defaultWorkers: number | undefined): object {
  async function setup({ workers }: FullConfig, _: string, runnersReporter: object): Promise<void> {
    if (!playwrightHas('preprocess')) return;
    const { default: Scheduler } = await import('./scheduler.ts');
    const isOnCommandLine = process.argv.some((argument) => /^(--workers(=|$)|-x?j)/.test(argument));
    const hasDefaultWorkers = workers === defaultWorkers && !isOnCommandLine;
    reportersOf(runnersReporter).push(new Scheduler({ hasDefaultWorkers }));
  }
  return { name: 'soundstage-scheduling', setup };
}

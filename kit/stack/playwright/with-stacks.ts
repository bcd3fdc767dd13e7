import type { PlaywrightTestConfig } from '@playwright/test';
import { attempt, packageFile } from '../../common/index.ts';
import { type SoundstageConfig, withHostOf } from '../config.ts';
import { defaultWorkers } from '../scheduling/default-workers.ts';
import { addListingReporter } from '../scheduling/listing.ts';
import { schedulingPlugin } from '../scheduling/plugin.ts';
import { isOn } from '../settings.ts';
import { guardRunner } from './addresses/guard-runner.ts';
import { guardWorker, isWorker } from './addresses/guard-worker.ts';
import { withAllowedServers } from './addresses/web-servers.ts';
import { projectsOnStacks } from './projects.ts';
import { reportPlugin } from './report-plugin.ts';
import { setupStack } from './run-setup-project.ts';

/** A run that repeats a setup project is part of another, which has already done these. */
const DONE_BY_THE_FIRST_RUN = { globalSetup: undefined, globalTeardown: undefined, webServer: undefined, shard: null };

/**
 * Puts the projects of a Playwright config on stacks. It adds the set-up that supervises those stacks, and the guard
 * that keeps the config's addresses from leading anywhere else.
 */
export function withStacks(given: SoundstageConfig, playwright: PlaywrightTestConfig = {}): PlaywrightTestConfig {
  const config = withHostOf(given, playwright);
  const own = playwright.projects?.map((project) => withAllowedServers(project, config, playwright.use?.baseURL));
  const projects = projectsOnStacks(config, { ...playwright, projects: own });
  const workers = playwright.workers === undefined ? defaultWorkers(config) : undefined;
  addListingReporter();
  return {
    fullyParallel: true,
    ...withAllowedServers(playwright, config),
    workers: workers ?? playwright.workers,
    // Only a plugin runs before the web servers, and still runs when a spread has replaced `globalSetup`.
    ...{
      '@playwright/test': { plugins: [() => guardRunner(config, playwright), reportPlugin, schedulingPlugin(workers)] },
    },
    ...(attempt('reading E2E_KEEP', () => isOn('E2E_KEEP')) && { maxFailures: 1, retries: 0 }),
    globalSetup: [playwright.globalSetup ?? [], packageFile('dist/stack/playwright/global-setup.js')].flat(),
    projects: isWorker() ? guardWorker(config, playwright, projects) : projects,
    ...(setupStack() && DONE_BY_THE_FIRST_RUN),
  };
}

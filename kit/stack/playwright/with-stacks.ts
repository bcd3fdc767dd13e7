import type { PlaywrightTestConfig, Project } from '@playwright/test';
import { attempt, packageFile } from '../../common/index.ts';
import type { SoundstageConfig, Workflow } from '../config.ts';
import { isOn, stacksOf } from '../settings.ts';
import { guardRunner } from './addresses/guard-runner.ts';
import { guardWorker, isWorker } from './addresses/guard-worker.ts';
import { withAllowedServers } from './addresses/web-servers.ts';
import type { WorkflowOption } from './workflow-option.ts';

/**
 * Adds to a Playwright config a project for each workflow, the set-up that supervises their stacks, and the guard
 * that keeps the config's addresses from leading anywhere else.
 */
export function withStacks(config: SoundstageConfig, playwright: PlaywrightTestConfig = {}): PlaywrightTestConfig {
  const specsOf = ({ name, testMatch }: Workflow): Project['testMatch'] =>
    testMatch ?? `${name}.?(*.)@(spec|test).?(c|m)[jt]s?(x)`;
  // A bad setting is ignored here, because an error from the config would exit like a failed test.
  // The global set-up reports it.
  const workersOf = (workflow: Workflow): number => attempt('reading E2E_STACKS', () => stacksOf(workflow)) ?? 1;
  const projects = config.workflows.map(
    (workflow): Project => ({
      name: workflow.name,
      testMatch: specsOf(workflow),
      // Each test resets the stack, so a stack serves one test at a time.
      workers: workersOf(workflow),
      use: { soundstage: { config, workflow } } satisfies WorkflowOption as Project['use'],
    }),
  );
  // A spec with a misspelt name would otherwise never run. Here it does, and is told that it has no stack.
  const unmatched: Project = {
    name: 'no workflow',
    testIgnore: [playwright.testIgnore, ...config.workflows.map(specsOf)].flatMap((patterns) => patterns ?? []),
  };
  const shared = withAllowedServers(playwright, config);
  const own = playwright.projects?.map((project) => withAllowedServers(project, config, playwright.use?.baseURL));
  const all = [...projects, ...(own ?? [unmatched])];
  return {
    fullyParallel: true,
    workers: config.workflows.reduce((workers, workflow) => workers + workersOf(workflow), 0),
    ...shared,
    // Only a plugin runs before the web servers, and still runs when a spread has replaced `globalSetup`.
    ...{ '@playwright/test': { plugins: [() => guardRunner(config, playwright)] } },
    ...(attempt('reading E2E_KEEP', () => isOn('E2E_KEEP')) && { maxFailures: 1, retries: 0 }),
    globalSetup: [playwright.globalSetup ?? [], packageFile('dist/stack/playwright/global-setup.js')].flat(),
    projects: isWorker() ? guardWorker(config, playwright, all) : all,
  };
}

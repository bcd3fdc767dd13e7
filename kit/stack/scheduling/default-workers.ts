import { attempt, playwrightHas } from '../../common/index.ts';
import { type SoundstageConfig, sharesWithHost, workflowsOf } from '../config.ts';
import { isInteractive } from '../playwright/runner-output.ts';
import { stacksOf } from '../settings.ts';
import { mostWorkers, thisMachine, workersSideBySide, workersWithoutWorkflows } from './machine.ts';
import { sumOf } from './stack-counts.ts';

/** The run's limit on workers if the user has set none. Once the tests are known, `chooseStacks` may use fewer. */
export function defaultWorkers(config: SoundstageConfig, machine = thisMachine()): number {
  const given = workflowsOf(config).map((workflow) => attempt('reading E2E_STACKS', () => stacksOf(workflow)));
  const fixed = sumOf(given.map((stacks) => stacks ?? 0));
  const open = given.filter((stacks) => stacks === undefined).length;
  if (open === 0) return fixed;
  if (!config.workflows?.length) return workersWithoutWorkflows(machine);
  const mayAddStacks = playwrightHas('preprocess') && !isInteractive() && !sharesWithHost(config);
  return Math.max(fixed + workersSideBySide(machine, open), mayAddStacks ? mostWorkers(machine, given.length) : 0);
}

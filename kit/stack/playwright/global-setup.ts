import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { FullConfig } from '@playwright/test';
import { messageOf, plainError, thisProcess } from '../../common/index.ts';
import { COVERAGE_VARIABLE } from '../coverage/settings.ts';
import { shareSupervisor } from '../scheduling/shared-supervisor.ts';
import { checkSwitches, isOn } from '../settings.ts';
import { describeRun } from '../supervisor/describe-run.ts';
import { launchSupervisor } from '../supervisor/launch.ts';
import { ADDRESS_VARIABLE, type RunDescription } from '../supervisor/protocol.ts';
import { describeTimings } from '../supervisor/timings.ts';
import { ADDRESSES_VARIABLE } from './addresses/run-addresses.ts';
import { describeKept } from './kept-stack.ts';
import { couldNotRun, exitAsNotRun, isInteractive, say } from './runner-output.ts';
import { NOT_CONFIGURED, stackLimitOf, type WorkflowOption } from './workflow-option.ts';

const NOT_GUARDED =
  'The config\'s addresses are not guarded. Export all that withStacks() returns, with its key "@playwright/test".';

/** Starts the run's supervisor. No stack starts here: only the workers know which ones a filter selects. */
export default async function globalSetup(playwright: FullConfig): Promise<() => Promise<void>> {
  let startFailure: string | undefined;
  try {
    checkSwitches();
    const run = runOf(playwright);
    if (!process.env[ADDRESSES_VARIABLE]) throw new Error(NOT_GUARDED);
    const reportCoverage = await coverageOf(playwright, run);
    say(`Stacks run on the ${run.runtime} runtime`);
    const supervisor = await launchSupervisor(run, {
      notice: say,
      startFailed(message) {
        // UI mode and editors show the failure at the test, and must stay open.
        if (startFailure || isInteractive()) return;
        startFailure = message;
        exitAsNotRun();
        // Playwright has no call that ends a run. On this event it stops its workers, tears down and reports.
        process.emit('SIGINT');
      },
    });
    process.env[ADDRESS_VARIABLE] = supervisor.address;
    shareSupervisor(playwright, supervisor);

    return async () => {
      const { timings, kept, ...report } = await supervisor.close();
      mkdirSync(run.logDir, { recursive: true });
      writeFileSync(join(run.logDir, 'timings.json'), JSON.stringify({ version: 1, stacks: timings }));
      const closingLines = [
        timings.length > 0 && describeTimings(timings),
        kept && describeKept(kept, playwright.configFile),
        !startFailure && (await reportCoverage?.()),
      ].filter(Boolean);
      // These lines are printed at the exit, so that they follow the reporter's summary.
      if (closingLines.length > 0) process.once('exit', () => say(`\n${closingLines.join('\n\n')}`));
      const problems = [startFailure ?? [], report.problems].flat();
      if (problems.length > 0) throw plainError(problems.join('\n\n'));
    };
  } catch (error) {
    throw couldNotRun(messageOf(error));
  }
}

async function coverageOf({ projects }: FullConfig, run: RunDescription): Promise<(() => Promise<string>) | undefined> {
  delete process.env[COVERAGE_VARIABLE];
  if (!isOn('E2E_COVERAGE')) return undefined;
  const { startCoverage } = await import('../coverage/start-coverage.ts');
  const selected = projects.map(({ use }) => (use as Partial<WorkflowOption>).soundstage).find(Boolean);
  return startCoverage(run, selected?.config.coverage);
}

function runOf(playwright: FullConfig): RunDescription {
  const { projects, configFile } = playwright;
  const bound = projects.flatMap(({ use, outputDir }) => {
    const selected = (use as Partial<WorkflowOption>).soundstage;
    return selected ? [{ ...selected, outputDir }] : [];
  });
  const [first] = bound;
  if (!first) throw new Error(NOT_CONFIGURED);
  const root = configFile ? dirname(configFile) : process.cwd();
  const byWorkflow = new Map(bound.map((selected) => [selected.workflow.name, selected]));
  const run = describeRun([...byWorkflow.values()], root, join(first.outputDir, 'stacks'));
  for (const stack of run.stacks) stack.stacks = stackLimitOf(stack.workflow, playwright);
  return { ...run, runner: { ...thisProcess(), isInteractive: isInteractive() } };
}

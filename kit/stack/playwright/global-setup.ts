import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { FullConfig } from '@playwright/test';
import { describeRun } from '../describe-run.ts';
import { messageOf, plainError } from '../errors.ts';
import { checkSwitches } from '../settings.ts';
import { launchSupervisor } from '../supervisor/launch.ts';
import { ADDRESS_VARIABLE, type RunDescription } from '../supervisor/protocol.ts';
import { describeTimings } from '../supervisor/timings.ts';
import { type BindingOption, NOT_CONFIGURED } from './binding.ts';
import { describeKept } from './kept-stack.ts';

const COULD_NOT_RUN = 2;

/** Starts the run's supervisor. No stack starts here: only the workers know which ones a filter selects. */
export default async function globalSetup(playwright: FullConfig): Promise<() => Promise<void>> {
  let startFailure: string | undefined;
  try {
    checkSwitches();
    const run = runOf(playwright);
    say(`Stacks run on the ${run.runtime} runtime`);
    const supervisor = await launchSupervisor(run, {
      notice: say,
      startFailed(message) {
        if (startFailure || isInteractive()) return;
        startFailure = message;
        exitWith(COULD_NOT_RUN);
        // Playwright has no call that ends a run. On this event it stops its workers, tears down and reports.
        process.emit('SIGINT');
      },
    });
    process.env[ADDRESS_VARIABLE] = supervisor.address;

    return async () => {
      const { timings, kept, ...report } = await supervisor.close();
      mkdirSync(run.logDir, { recursive: true });
      writeFileSync(join(run.logDir, 'timings.json'), JSON.stringify({ version: 1, stacks: timings }));
      const lastWords = [
        timings.length > 0 && describeTimings(timings),
        kept && describeKept(kept, playwright.configFile),
      ].filter(Boolean);
      // After the reporter's summary, which comes later than this.
      if (lastWords.length > 0) process.once('exit', () => say(`\n${lastWords.join('\n\n')}`));
      const problems = [startFailure ?? [], report.problems].flat();
      if (problems.length > 0) throw plainError(problems.join('\n\n'));
    };
  } catch (error) {
    exitWith(COULD_NOT_RUN);
    // By this name the triage tells a fault in the set-up from an error of the user's own code.
    throw plainError(`Soundstage: ${messageOf(error)}`);
  }
}

function runOf({ projects, configFile }: FullConfig): RunDescription {
  const bound = projects.flatMap(({ use, outputDir }) => {
    const binding = (use as Partial<BindingOption>).soundstage;
    return binding ? [{ ...binding, outputDir }] : [];
  });
  const [first] = bound;
  if (!first) throw new Error(NOT_CONFIGURED);
  const root = configFile ? dirname(configFile) : process.cwd();
  return describeRun(bound, root, join(first.outputDir, 'stacks'));
}

/** On standard error, because a reporter may be writing JSON to standard output. */
function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

function exitWith(code: number): void {
  process.once('exit', () => {
    process.exitCode = code;
  });
}

/** UI mode and editors show the failure at the test, and must stay open. */
function isInteractive(): boolean {
  return process.argv.some((argument) => /^(--ui(-.*)?|test-server)$/.test(argument));
}

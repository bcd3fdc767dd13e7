import { excerpt, plural } from '../common/index.ts';
import type { Obstacle } from './findings.ts';
import { matchEnvironment } from './match.ts';
import type { RunResults } from './results.ts';
import { otherFailureIn } from './signatures/other-failures.ts';
import type { Signatures } from './signatures/signature.ts';
import type { SortedRunErrors } from './sort-run-errors.ts';

type Status = Pick<RunResults, 'tests' | 'process' | 'failsOnFlaky' | 'otherFailure' | 'exitCodeCountsFailures'>;

const SHOWN_LINES = 12;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const STOP_CODES = [129, 130, 143];

/**
 * Holds the framework's own status against the tests' results. A run that the framework failed can pass only if that
 * status is just what its failed tests explain. `hasFailed` says that a test or an error has failed the run already.
 */
export function judgeEnding(results: RunResults, signatures: Signatures, hasFailed: boolean): SortedRunErrors {
  const { tests, process: ending } = results;
  const blocked = (obstacle: Obstacle): SortedRunErrors => ({ obstacles: [obstacle], errors: [] });
  const failed = (...lines: string[]): SortedRunErrors => ({ obstacles: [], errors: [{ message: lines.join('\n') }] });
  const fine = { obstacles: [], errors: [] };

  if (ending?.timedOutAfter !== undefined) {
    const cause = `The run did not end within ${ending.timedOutAfter / 1000} s.`;
    return blocked({ kind: 'time-out', cause, fix: 'Raise E2E_TIMEOUT, in seconds, or run fewer tests at a time.' });
  }
  if (hasFailed) return fine;

  const isExplained = failedOnlyForTests(results);
  const reason = otherFailureOf(results);
  const unfinished = tests.filter(({ status }) => status === 'unfinished').length;
  const wasStopped = STOP_SIGNALS.includes(ending?.signal ?? '') || STOP_CODES.includes(ending?.exitCode ?? 0);
  if (results.interrupted || (!isExplained && (wasStopped || (unfinished > 0 && !reason)))) {
    const cause = `The run was interrupted${unfinished > 0 ? `, and ${plural(unfinished, 'test')} did not finish` : ''}.`;
    return blocked({ kind: 'interrupted', cause, fix: 'Run it again.' });
  }

  const frameworkFailed = ending ? ending.exitCode !== 0 : results.failed;
  if (frameworkFailed === undefined && tests.length === 0) {
    const fix = "Check the filter, and where the framework's config looks.";
    return blocked({ kind: 'no-tests', cause: 'No test was found.', fix });
  }
  if (isExplained || (!frameworkFailed && unfinished === 0)) return fine;

  const lines = excerpt(ending?.output ?? '').split('\n');
  const obstacle = tests.length === 0 ? obstacleIn(lines, results, signatures) : undefined;
  if (obstacle) return blocked(obstacle);
  if (reason) return failed(reason, ...lines.slice(-SHOWN_LINES));
  if (!ending) return failed('The test runner failed the run, although no test failed.');

  const how = ending.signal ? `was ended by ${ending.signal}` : `exited with code ${ending.exitCode}`;
  const despite = failuresIn(results) > 0 ? 'which its failed tests do not explain' : 'although no test failed';
  const headline = `The test runner ${how}, ${tests.length > 0 ? despite : 'and left no results'}.`;
  return failed(headline, ...lines.slice(-SHOWN_LINES));
}

/** Whether the failed tests, and nothing else, account for the framework's status. */
export function failedOnlyForTests(status: Status): boolean {
  const failures = failuresIn(status);
  if (failures === 0 || otherFailureOf(status)) return false;
  const { exitCode } = status.process ?? { exitCode: 1 };
  // A count can be lower than ours: it has a cap, and after a retry it is that of the last attempt.
  return exitCode !== undefined && exitCode <= (status.exitCodeCountsFailures ? failures : 1);
}

function failuresIn({ tests, failsOnFlaky }: Status): number {
  return tests.filter(({ status }) => status === 'failed' || (status === 'flaky' && failsOnFlaky)).length;
}

function otherFailureOf(status: Status): string | undefined {
  return status.otherFailure ?? otherFailureIn(status.process?.output ?? '');
}

function obstacleIn(lines: string[], { appAnswered }: RunResults, signatures: Signatures): Obstacle | undefined {
  const all = lines.join('\n');
  // A run that died without results may still have printed a real failure, and quoted the page in it.
  if (/^\s*(?:Error: )?(?:expect\(|AssertionError\b)/m.test(all)) return undefined;
  return lines
    .map((line) => matchEnvironment(signatures, line.trim(), all))
    .find((suspect) => suspect && !(suspect.unless === 'the-app-answered' && appAnswered));
}

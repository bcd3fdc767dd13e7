import { EXIT } from '../common/index.ts';
import type { Failure, Verdict } from './findings.ts';
import type { RunResults, TestResult } from './results.ts';

export const NON_CRITICAL = '@non-critical';

/** Why a failed or flaky test does not fail the run, or undefined if it does. */
export function whyTolerated({ status, tags }: TestResult, { failsOnFlaky }: RunResults): Failure['concern'] {
  if (status === 'flaky' && !failsOnFlaky) return 'flaky';
  return tags.includes(NON_CRITICAL) ? 'non-critical' : undefined;
}

export function exitCodeOf(verdict: Verdict, strict = false): number {
  if (verdict === 'BLOCKED') return EXIT.couldNotRun;
  return verdict === 'NEEDS_CONTEXT' || (strict && verdict === 'DONE_WITH_CONCERNS') ? EXIT.testFailed : EXIT.passed;
}

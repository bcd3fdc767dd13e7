import type { Failure } from './findings.ts';
import type { RunResults, TestResult } from './results.ts';

export const NON_CRITICAL = '@non-critical';

/** Why a test that did not simply pass leaves the run passing, or undefined if it fails the run. */
export function concernOf({ status, tags }: TestResult, { failsOnFlaky }: RunResults): Failure['concern'] {
  if (status === 'flaky' && !failsOnFlaky) return 'flaky';
  return tags.includes(NON_CRITICAL) ? 'non-critical' : undefined;
}

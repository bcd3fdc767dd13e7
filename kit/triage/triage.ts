import { plural } from '../common/index.ts';
import { concernOf } from './concern.ts';
import { judgeEnding } from './ending.ts';
import type { EnvironmentFailure, EnvironmentKind, Obstacle, Triage } from './findings.ts';
import { judgeFocus } from './focus.ts';
import { groupFailures } from './group.ts';
import type { RunResults, TestError, TestResult } from './results.ts';
import { signaturesOf } from './signatures/index.ts';
import { sortRunErrors } from './sort-run-errors.ts';
import { sortTests } from './sort-tests.ts';
import type { Verdict } from './verdict.ts';

export type { Triage };

/** Says why a run failed, and gives its verdict. */
export function triage(results: RunResults): Triage {
  const signatures = signaturesOf(results.framework);
  const counts = countsOf(results.tests);
  const tests = sortTests(results, signatures);
  const run = sortRunErrors(results, signatures);
  const focus = judgeFocus(results);
  const isCritical = (test: TestResult): boolean => !concernOf(test, results);
  const hasFailed = tests.failed.some(isCritical) || [tests.obstacles, run.obstacles, run.errors].flat().length > 0;
  const ending = judgeEnding(results, signatures, hasFailed);

  const failed = [...[...run.errors, ...focus.errors, ...ending.errors].map(outsideTests), ...tests.failed];
  const environment = merge(tests.obstacles, [...run.obstacles, ...ending.obstacles]);
  const leavesDoubt = results.tests.some((test) => test.status === 'unfinished' && isCritical(test));
  const verdict = verdictOf(failed, isCritical, environment.length > 0, leavesDoubt);

  const notes = [...focus.notes];
  if (counts.unfinished > 0 && failed.length > 0) {
    notes.push(`${plural(counts.unfinished, 'test')} did not finish, and may fail too.`);
  }
  if (failed.some((test) => test.status === 'flaky' && isCritical(test))) {
    notes.push('A flaky test fails this run, because failOnFlakyTests is set.');
  }
  if (verdict === 'DONE' && counts.passed === 0) {
    notes.push(`${counts.skipped > 0 ? 'Every test was skipped' : 'No test ran'}, which the framework allows.`);
  }
  const groups = groupFailures(failed, signatures, results);
  return { verdict, framework: results.framework, counts, environment, groups, notes };
}

/** The triage of a run that could not begin. */
export function blocked(cause: string, fix: string, kind: EnvironmentKind = 'set-up'): Triage {
  const environment = [{ kind, cause, fix, tests: 0 }];
  return { verdict: 'BLOCKED', counts: countsOf([]), environment, groups: [], notes: [] };
}

/** A real failure outranks the environment: whoever sees BLOCKED runs the suite again, and reads no further. */
function verdictOf(
  failed: TestResult[],
  isCritical: (test: TestResult) => boolean,
  isBlocked: boolean,
  leavesDoubt: boolean,
): Verdict {
  if (failed.some(isCritical)) return 'NEEDS_CONTEXT';
  if (isBlocked) return 'BLOCKED';
  if (failed.length === 0) return 'DONE';
  return leavesDoubt ? 'NEEDS_CONTEXT' : 'DONE_WITH_CONCERNS';
}

function countsOf(tests: TestResult[]): Triage['counts'] {
  const counts = { passed: 0, failed: 0, flaky: 0, skipped: 0, unfinished: 0 };
  for (const { status } of tests) counts[status]++;
  return counts;
}

function outsideTests(error: TestError): TestResult {
  return { title: 'Outside any test', place: error.place, tags: [], status: 'failed', errors: [error], artifacts: [] };
}

function merge(ofTests: Obstacle[], ofRun: Obstacle[]): EnvironmentFailure[] {
  const byCause = new Map<string, EnvironmentFailure>();
  for (const [index, { kind, cause, fix }] of [...ofTests, ...ofRun].entries()) {
    const tests = (byCause.get(cause)?.tests ?? 0) + (index < ofTests.length ? 1 : 0);
    byCause.set(cause, { kind, cause, fix, tests });
  }
  return [...byCause.values()];
}

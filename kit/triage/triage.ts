import { plural, shownPath } from '../common/index.ts';
import { classifyRunErrors } from './classify-run-errors.ts';
import { classifyTests } from './classify-tests.ts';
import { checkExitStatus } from './exit-status.ts';
import type { EnvironmentFailure, EnvironmentKind, EnvironmentProblem, Triage, Verdict } from './findings.ts';
import { groupFailures } from './group.ts';
import type { RunResults, TestError, TestResult } from './results.ts';
import { signaturesOf } from './signatures/index.ts';
import { whyTolerated } from './verdict.ts';

/** Says why a run failed, and gives its verdict. */
export function triage(results: RunResults): Triage {
  const signatures = signaturesOf(results.framework);
  const counts = countsOf(results.tests);
  const tests = classifyTests(results, signatures);
  const run = classifyRunErrors(results, signatures);
  const focus = reportFocusedTests(results);
  const isCritical = (test: TestResult): boolean => !whyTolerated(test, results);
  const hasFailed = tests.failed.some(isCritical) || [tests.problems, run.problems, run.errors].flat().length > 0;
  const result = checkExitStatus(results, signatures, hasFailed);

  const failed = [...[...run.errors, ...focus.errors, ...result.errors].map(outsideTests), ...tests.failed];
  const environment = merge(tests.problems, [...run.problems, ...result.problems]);
  const hasUnfinishedCritical = results.tests.some((test) => test.status === 'unfinished' && isCritical(test));

  let verdict: Verdict = 'DONE';
  // A real failure takes precedence over the environment, because people answer BLOCKED by just running again.
  if (failed.some(isCritical)) verdict = 'NEEDS_CONTEXT';
  else if (environment.length > 0) verdict = 'BLOCKED';
  else if (failed.length > 0) verdict = hasUnfinishedCritical ? 'NEEDS_CONTEXT' : 'DONE_WITH_CONCERNS';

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
export function blockedTriage(cause: string, fix: string, kind: EnvironmentKind = 'set-up'): Triage {
  const environment = [{ kind, cause, fix, tests: 0 }];
  return { verdict: 'BLOCKED', counts: countsOf([]), environment, groups: [], notes: [] };
}

function countsOf(tests: TestResult[]): Triage['counts'] {
  const counts = { passed: 0, failed: 0, flaky: 0, skipped: 0, unfinished: 0 };
  for (const { status } of tests) counts[status]++;
  return counts;
}

function outsideTests(error: TestError): TestResult {
  return {
    title: 'Outside any test',
    location: error.location,
    tags: [],
    status: 'failed',
    errors: [error],
    artifacts: [],
  };
}

function merge(ofTests: EnvironmentProblem[], ofRun: EnvironmentProblem[]): EnvironmentFailure[] {
  const byCause = new Map<string, EnvironmentFailure>();
  for (const [index, { kind, cause, fix }] of [...ofTests, ...ofRun].entries()) {
    const tests = (byCause.get(cause)?.tests ?? 0) + (index < ofTests.length ? 1 : 0);
    byCause.set(cause, { kind, cause, fix, tests });
  }
  return [...byCause.values()];
}

/** Reports each stray `.only`, as an error if the run forbids it and otherwise as a note. */
function reportFocusedTests(results: RunResults): { errors: TestError[]; notes: string[] } {
  const { focused = [], forbidsFocus, root } = results;
  // Playwright's forbidOnly reports focused tests itself, and each project has its own copy of a test.
  const reported = new Set(results.errors?.map(({ location }) => `${location?.file}:${location?.line}`));
  const places = new Map(focused.map((location) => [`${location.file}:${location.line}`, location]));
  const errors = [...places]
    .filter(([key]) => !reported.has(key))
    .map(([, location]) => ({
      message: `A focused test (.only) at ${shownPath(location.file, root)}:${location.line} leaves other tests out.`,
      location,
    }));
  if (forbidsFocus) return { errors, notes: [] };
  return { errors: [], notes: errors.map(({ message }) => `${message} "soundstage run" fails for it in CI.`) };
}

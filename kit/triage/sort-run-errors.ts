import { excerpt, oneLine } from '../common/index.ts';
import { concernOf } from './concern.ts';
import type { Obstacle } from './findings.ts';
import { headlineOf } from './headline.ts';
import { matchEnvironment } from './match.ts';
import type { RunResults, TestError, TestResult } from './results.ts';
import { WEB_SERVER_THREW } from './signatures/playwright-environment.ts';
import type { Signatures } from './signatures/signature.ts';

const STOPPED_EARLY = /^Testing stopped early after \d+ maximum allowed failures/;
const REFUSAL = /^Soundstage: .+ would leave the stack\./;
/** The refusal itself, or how fetch, a browser and a child process pass it on. */
const FAILED_REQUEST = /would leave the stack|fetch failed|net::ERR_|NS_ERROR_|Command failed|\b502\b/;

export interface SortedRunErrors {
  obstacles: Obstacle[];
  errors: TestError[];
}

/** Sorts the errors outside any test. */
export function sortRunErrors(results: RunResults, signatures: Signatures): SortedRunErrors {
  const printed = excerpt(results.process?.output ?? results.output ?? '');
  const aTestRan = results.tests.some(({ status }) => status === 'passed' || status === 'flaky');
  const cutShort = results.tests.find(({ wasCutShort }) => wasCutShort);
  const doubts = {
    'a-test-ran': aTestRan,
    'the-app-answered': aTestRan || results.appAnswered,
    'a-test-was-cut-short': cutShort !== undefined,
  };
  // A test that does not fail the run cannot stand in for an error that does.
  const critical = results.tests.filter((test) => !concernOf(test, results));
  const said = new Set(critical.flatMap(({ errors }) => errors.slice(0, 1).map(keyOf)));
  const sorted: SortedRunErrors = { obstacles: [], errors: [] };
  for (const [index, error] of results.errors.entries()) {
    if (isDueToRefusal(error, results.errors[index + 1])) continue;
    const message = excerpt(error.message);
    if (STOPPED_EARLY.test(message) || said.has(keyOf(error))) continue;
    said.add(keyOf(error));
    const suspect = matchEnvironment(signatures, message, printed);
    if (suspect && !(suspect.unless && doubts[suspect.unless])) sorted.obstacles.push(suspect);
    else sorted.errors.push(withRunningTest(withServerError({ ...error, message }, printed), cutShort));
  }
  // A spec that cannot be loaded has no tests either.
  if (sorted.errors.length > 0) sorted.obstacles = sorted.obstacles.filter(({ kind }) => kind !== 'no-tests');
  return sorted;
}

/** A global set-up or teardown that does not catch a refused request ends with an error, just before the refusal's own. */
function isDueToRefusal({ message }: TestError, next: TestError | undefined): boolean {
  return REFUSAL.test(headlineOf(next?.message ?? '')) && FAILED_REQUEST.test(message);
}

/**
 * A stack that fails to start reports it to the test that waits for it, and again at the end of the run.
 * Playwright reports its globalTimeout for a phase, and again for that phase's teardown.
 */
function keyOf({ message, place }: TestError): string {
  return `${place?.file}:${place?.line} ${headlineOf(excerpt(message.slice(0, 400))).replace('teardown for ', '')}`;
}

/** Playwright's message says only that its web server failed. */
function withServerError(error: TestError, printed: string): TestError {
  const thrown = error.message.includes('config.webServer') && WEB_SERVER_THREW.exec(printed)?.[1];
  return thrown ? { ...error, message: `${error.message}\nIt printed: ${thrown}` } : error;
}

/** Playwright's message does not say which test its globalTimeout ended. */
function withRunningTest(error: TestError, test: TestResult | undefined): TestError {
  if (!test || !/^Timed out waiting [\d.]+s for the /.test(error.message)) return error;
  return { ...error, message: `${error.message}\nIt cut short: ${oneLine(test.title)}`, place: test.place };
}

import type { Obstacle } from './findings.ts';
import { matchEnvironment } from './match.ts';
import type { RunResults, TestError } from './results.ts';
import { WEB_SERVER_THREW } from './signatures/playwright-environment.ts';
import type { Signatures } from './signatures/signature.ts';
import { excerpt, headlineOf } from './text.ts';

const STOPPED_EARLY = /^Testing stopped early after \d+ maximum allowed failures/;

export interface SortedRunErrors {
  obstacles: Obstacle[];
  errors: TestError[];
}

/** Sorts the errors outside any test. */
export function sortRunErrors(results: RunResults, signatures: Signatures): SortedRunErrors {
  const printed = excerpt(results.process?.output ?? results.output ?? '');
  const aTestRan = results.tests.some(({ status }) => status === 'passed' || status === 'flaky');
  const said = new Set(results.tests.flatMap(({ errors }) => errors.slice(0, 1).map(keyOf)));
  const sorted: SortedRunErrors = { obstacles: [], errors: [] };
  for (const error of results.errors) {
    const message = excerpt(error.message);
    if (STOPPED_EARLY.test(message) || said.has(keyOf(error))) continue;
    said.add(keyOf(error));
    const suspect = matchEnvironment(signatures, message, printed);
    const doubt = aTestRan || (suspect?.unless === 'the-app-answered' && results.appAnswered);
    if (suspect && !(suspect.unless && doubt)) sorted.obstacles.push(suspect);
    else sorted.errors.push(withServerError({ ...error, message }, printed));
  }
  // A spec that cannot be loaded has no tests either.
  if (sorted.errors.length > 0) sorted.obstacles = sorted.obstacles.filter(({ kind }) => kind !== 'no-tests');
  return sorted;
}

/** A stack that fails to start reports it to the test that waits for it, and again at the end of the run. */
function keyOf({ message, place }: TestError): string {
  return `${place?.file}:${place?.line} ${headlineOf(excerpt(message.slice(0, 400)))}`;
}

/** Playwright's message says only that its web server failed. */
function withServerError(error: TestError, printed: string): TestError {
  const thrown = error.message.includes('config.webServer') && WEB_SERVER_THREW.exec(printed)?.[1];
  return thrown ? { ...error, message: `${error.message}\nIt printed: ${thrown}` } : error;
}

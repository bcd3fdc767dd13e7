import { existsSync, readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSuite, JSONReportTestResult } from '@playwright/test/reporter';

export interface Failure {
  /** The test's file, line and title, or `THE_RUN`. */
  where: string;
  testId?: string;
  message: string;
}

export interface PassedTest {
  id: string;
  seconds: number;
}

export interface Outcome {
  /** The tests that passed at their first attempt. */
  passed: PassedTest[];
  failures: Failure[];
}

export const THE_RUN = 'the run';

/** It follows from a failure that is listed anyway. */
const STOPPED_EARLY = /^Testing stopped early after \d+ maximum allowed failures/;

/** What Playwright's JSON report says of a run. A run that wrote none, or that ran no test, has failed. */
export function readOutcome(path: string): Outcome {
  const ofRun = (message = ''): Failure => ({ where: THE_RUN, message: stripVTControlCharacters(message) });
  if (!existsSync(path)) return { passed: [], failures: [ofRun('It ended without a report.')] };
  const { suites, errors, stats } = JSON.parse(readFileSync(path, 'utf8')) as JSONReport;
  const ofWholeRun = errors.map(({ message }) => ofRun(message)).filter(({ message }) => !STOPPED_EARLY.test(message));
  const failures = [...suites.flatMap(failuresIn), ...ofWholeRun];
  if (failures.length === 0 && stats.expected === 0) failures.push(ofRun('No test ran.'));
  return { passed: suites.flatMap(passedIn), failures };
}

function passedIn({ specs, suites = [] }: JSONReportSuite): PassedTest[] {
  const own = specs.flatMap(({ id, tests }) =>
    tests.flatMap(({ results: [first] }) => (first?.status === 'passed' ? { id, seconds: first.duration / 1000 } : [])),
  );
  return [...own, ...suites.flatMap(passedIn)];
}

function failuresIn({ specs, suites = [] }: JSONReportSuite): Failure[] {
  const hasFailed = ({ status }: JSONReportTestResult): boolean => status === 'failed' || status === 'timedOut';
  const own = specs.flatMap(({ id, title, file, line, tests }) =>
    tests.flatMap(({ results }) =>
      results.filter(hasFailed).map(({ errors }) => ({
        where: `${file}:${line} ${title}`,
        testId: id,
        message: stripVTControlCharacters(errors.map(({ message }) => message).join('\n')),
      })),
    ),
  );
  return [...own, ...suites.flatMap(failuresIn)];
}

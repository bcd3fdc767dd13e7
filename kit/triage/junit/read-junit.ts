import { resolve } from 'node:path';
import type { TestError, TestResult } from '../results.ts';
import { DIALECTS, type Dialect, screenshotAt } from './dialects.ts';
import { locationIn, unwrapMessage } from './error-text.ts';
import { childrenOf, parseXml, type XmlElement } from './xml.ts';

export type DialectName = keyof typeof DIALECTS;

const SCREENSHOT = /^\s*Screenshot: (.+\.png)$|\[\[ATTACHMENT\|(.+?\.png)\]\]/gm;

/** Reads the tests in a JUnit report. The report's paths are relative to `root`. */
export function readJunit(xml: string, dialect: DialectName, root: string): TestResult[] {
  const tests: TestResult[] = [];
  // Cypress names the spec only on an empty first suite.
  let suiteFile: string | undefined;
  const visit = (elements: XmlElement[], suites: string[]): void => {
    for (const element of elements) {
      const { name, attributes, children } = element;
      if (name === 'testcase') tests.push(toTest(element, suites, suiteFile, DIALECTS[dialect], root));
      if (name === 'testsuites') visit(children, suites);
      if (name !== 'testsuite') continue;
      suiteFile = attributes.file ?? suiteFile;
      visit(children, [...suites, attributes.name ?? '']);
    }
  };
  visit(parseXml(xml), []);
  return tests;
}

function toTest(
  testCase: XmlElement,
  suites: string[],
  suiteFile: string | undefined,
  dialect: Dialect,
  root: string,
): TestResult {
  const errorsIn = (...names: string[]): TestError[] =>
    childrenOf(testCase, ...names).map((failure) => ({
      message: unwrapMessage(dialect.messageOf(failure)),
      location: locationIn(failure.text, root),
    }));
  const last = errorsIn('failure', 'error');
  // Maven Surefire uses these two elements for an attempt that was retried.
  const earlier = errorsIn('flakyFailure', 'rerunFailure').map((error) => [error]);
  const [errors = [], ...retries] = last.length > 0 ? [...earlier, last] : earlier;

  const described = dialect.describe(testCase.attributes, suites);
  const { file = suiteFile ?? errors[0]?.location?.file, line } = testCase.attributes;
  const lineNumber = line ? Number(line) + 1 - (dialect.firstLine ?? 1) : undefined;
  const screenshots = testCase.children
    .flatMap(({ text }) => [...text.matchAll(SCREENSHOT)])
    .map(([, named, attached]) => screenshotAt(resolve(root, named ?? attached ?? '')));
  const unfailed = childrenOf(testCase, 'skipped').length > 0 ? 'skipped' : earlier.length > 0 ? 'flaky' : 'passed';
  // Node's runner reports the failure of a `todo` test, but does not count it.
  const hasFailed =
    last.length > 0 && !childrenOf(testCase, 'skipped').some(({ attributes }) => attributes.type === 'todo');

  return {
    ...described,
    location: file ? { file: resolve(root, file), line: lineNumber } : undefined,
    tags: tagsIn(described.title),
    status: hasFailed ? 'failed' : (described.status ?? unfailed),
    errors: errors.length > 0 ? errors : (described.errors ?? []),
    ...(retries.length > 0 && { retries }),
    artifacts: screenshots.length > 0 ? screenshots : (described.artifacts ?? []),
  };
}

/**
 * The tags in a title. Mocha names a failed hook after one test, but skips the rest of its group too. A hook therefore
 * gets only its group's tags. An `after all` hook belongs to no test, and gets none.
 */
function tagsIn(title: string): string[] {
  if (title.includes('"after all" hook')) return [];
  return title.replace(/"(?:before|after) (?:all|each)" hook.*/s, '').match(/(?<!\w)@[\w-]+/g) ?? [];
}

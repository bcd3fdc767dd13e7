import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { JSONReport, JSONReportSuite, TestCase } from '@playwright/test/reporter';
import { toTestError, toTestResult } from '../../playwright/test-result.ts';
import type { RunResults, TestResult } from '../../results.ts';

/** Reads what Playwright's `json` reporter wrote. */
export function readPlaywrightJson(path: string, root: string): RunResults {
  try {
    const { config, suites, errors }: JSONReport = JSON.parse(readFileSync(path, 'utf8'));
    return {
      framework: 'playwright',
      root,
      tests: suites.flatMap((file) => testsOf(file, [], config.rootDir)),
      errors: errors.map(toTestError),
      // Playwright starts no test before its web server answers.
      appAnswered: Boolean(config.webServer),
      failsOnFlaky: config.failOnFlakyTests,
    };
  } catch (cause) {
    const problem = (cause as Error).message;
    throw new Error(`Cannot read the Playwright report ${path}: ${problem}. Write it anew with --reporter=json.`, {
      cause,
    });
  }
}

function testsOf(suite: JSONReportSuite, titles: string[], rootDir: string): TestResult[] {
  const own = suite.specs.flatMap(({ title, file, line, tags, tests }) =>
    tests.map(({ projectName, status, expectedStatus, results }) =>
      toTestResult({
        title: [...titles, title].filter(Boolean).join(' › '),
        parent: { project: () => ({ name: projectName }) },
        location: { file: resolve(rootDir, file), line },
        tags: tags.map((tag) => `@${tag}`),
        outcome: () => status,
        expectedStatus,
        results: results.map((result) => ({
          ...result,
          stderr: result.stderr.map((entry) => ('text' in entry ? entry.text : Buffer.from(entry.buffer, 'base64'))),
        })),
      } as unknown as TestCase),
    ),
  );
  return [...own, ...(suite.suites ?? []).flatMap((inner) => testsOf(inner, [...titles, inner.title], rootDir))];
}

import type { Suite, TestCase } from '@playwright/test/reporter';
import type { TestResult } from '../results.ts';
import { toTestResult } from './test-result.ts';

export function fromReportedTest(test: TestCase): TestResult {
  return toTestResult({
    title: [...describesOf(test.parent), test.title].filter(Boolean).join(' › '),
    project: test.parent.project()?.name,
    place: { file: test.location.file, line: test.location.line },
    tags: test.tags,
    outcome: test.outcome(),
    expectedStatus: test.expectedStatus,
    attempts: test.results.map(({ status, errors, attachments, stderr }) => ({
      status,
      errors,
      attachments,
      stderr: stderr.join(''),
    })),
  });
}

function describesOf(suite: Suite | undefined): string[] {
  return suite?.type === 'describe' ? [...describesOf(suite.parent), suite.title] : [];
}

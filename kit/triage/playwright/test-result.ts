import { excerpt } from '../../common/index.ts';
import type { Artifact, TestError, TestResult } from '../results.ts';

const STDERR_LENGTH = 8000;

export interface Attempt {
  status?: string;
  errors: PlaywrightError[];
  attachments: { name: string; contentType: string; path?: string }[];
  stderr: string;
}

/** The facts about a test that both the JSON report and a reporter have. */
export interface PlaywrightTest extends Pick<TestResult, 'title' | 'project' | 'location' | 'tags'> {
  outcome: 'expected' | 'unexpected' | 'flaky' | 'skipped';
  expectedStatus: string;
  attempts: Attempt[];
}

export function toTestResult({ outcome, expectedStatus, attempts, ...test }: PlaywrightTest): TestResult {
  const failed = attempts.filter(
    ({ status = 'skipped' }) => ![expectedStatus, 'skipped', 'interrupted'].includes(status),
  );
  const [errors = [], ...retries] = failed.map(errorsOf);
  const skipped = expectedStatus === 'skipped' ? 'skipped' : 'unfinished';
  const status = ({ expected: 'passed', unexpected: 'failed', flaky: 'flaky', skipped } as const)[outcome];
  return {
    ...test,
    project: test.project || undefined,
    status,
    wasCutShort: status === 'unfinished' && attempts.length > 0,
    errors,
    retries,
    artifacts: failed.length > 0 ? artifactsOf(failed, attempts) : [],
    stderr: failed[0]?.stderr.slice(-STDERR_LENGTH),
  };
}

function errorsOf({ status, errors }: Attempt): TestError[] {
  return status === 'passed' ? [{ message: 'Expected to fail, but passed.' }] : errors.map(toTestError);
}

/** The artifacts of the first failed attempt, plus those that only a retry has, such as its trace. */
function artifactsOf(failed: Attempt[], all: Attempt[]): Artifact[] {
  const artifacts: Artifact[] = [];
  for (const { attachments } of new Set([...failed, ...all])) {
    const known = new Set(artifacts.map(({ name }) => name));
    for (const { name, contentType, path } of attachments) {
      if (path && !known.has(name)) artifacts.push({ name, contentType, path });
    }
  }
  return artifacts;
}

/** These patterns match the code frame and the stack trace that Playwright adds to a message. */
const CODE_FRAME = /^>? *\d* \|(?: |$)/;
const STACK_FRAME = /^ {3,}at (?:.*:\d+(?::\d+)?\)?|.*<anonymous>\)?|.*\(index \d+\))$/;

/** An error from a reporter or the JSON report. In the latter, the message includes code frame, stack and cause. */
export interface PlaywrightError {
  message?: string;
  value?: string;
  location?: { file: string; line: number };
  cause?: PlaywrightError;
}

export function toTestError(error: PlaywrightError): TestError {
  const lines = excerpt(textOf(error)).split('\n');
  const message = lines
    .filter((line) => !CODE_FRAME.test(line) && !STACK_FRAME.test(line))
    .join('\n')
    .replace(/^\[cause\]: /gm, 'Caused by: ')
    .replace(/\n+(?=\nCaused by: )|\n+(?=\n\n)/g, '')
    .trim();
  const { location } = error;
  return { message, location: location && { file: location.file, line: location.line } };
}

function textOf({ message, value, cause }: PlaywrightError): string {
  return `${message || value || ''}${cause ? `\n[cause]: ${textOf(cause)}` : ''}`;
}

import type { FullConfig, FullResult, Reporter, Suite, TestCase, TestError } from '@playwright/test/reporter';
import type { RunResults, SourceLocation } from '../results.ts';
import { NON_CRITICAL } from '../verdict.ts';
import { cleanUpErrorsOf } from './clean-up-errors.ts';
import { toTestError, toTestResult } from './test-result.ts';

/** A Playwright reporter that collects a run's results, for its subclass to print or to save. */
export class CollectingReporter implements Reporter {
  /** Whether the tests are only listed. */
  protected readonly isListing: boolean;
  readonly #errors: TestError[] = [];
  #config: FullConfig | undefined;
  #suite: Suite | undefined;
  #focused: SourceLocation[] | undefined;
  #status: FullResult['status'] | undefined;
  #otherFailure: string | undefined;

  /** Playwright passes the options itself. */
  constructor(options: object = {}) {
    this.isListing = (options as { _mode?: string })._mode === 'list' || process.argv.includes('--list');
  }

  /** Returning false makes Playwright show its progress even if this is the only reporter. */
  printsToStdio(): boolean {
    return false;
  }

  /** Playwright 1.62 and later call this with the tests of all shards. */
  async preprocess({ suite }: { suite: Suite }): Promise<void> {
    this.#focused = focusedIn(suite);
  }

  onBegin(config: FullConfig, suite: Suite): void {
    this.#config = config;
    this.#suite = suite;
    this.#focused ??= focusedIn(suite);
  }

  onError(error: TestError): void {
    this.#errors.push(error);
  }

  /**
   * Playwright assigns the status that a later reporter returns to this same object. Watching the assignment is the
   * only way to learn that a reporter fails a run in which a test has failed too.
   */
  onEnd(result: FullResult): void {
    this.#status = result.status;
    Object.defineProperty(result, 'status', {
      get: () => this.#status,
      set: (status: FullResult['status']) => {
        this.#status = status;
        this.#otherFailure = status === 'passed' ? undefined : `A reporter set the run's status to "${status}".`;
      },
    });
  }

  protected results(): Omit<RunResults, 'framework' | 'root'> {
    const tests = this.isListing ? [] : (this.#suite?.allTests() ?? []);
    const tolerated = tests.filter((test) => test.outcome() === 'unexpected' && test.tags.includes(NON_CRITICAL));
    return {
      tests: tests.map(toTestResult),
      errors: [...this.#errors, ...tolerated.flatMap(cleanUpErrorsOf)].map(toTestError),
      focused: this.#focused ?? [],
      // Playwright starts no test before its web server answers.
      appAnswered: Boolean(this.#config?.webServer),
      interrupted: this.#status === 'interrupted',
      failed: this.#status !== 'passed',
      // Older versions of Playwright have the flag, but do not show it in the config.
      failsOnFlaky: this.#config?.failOnFlakyTests || process.argv.includes('--fail-on-flaky-tests'),
      otherFailure: this.#otherFailure,
    };
  }
}

/** Reads Playwright's private record of `.only`. Unlike a search of the source, this works if `test` is renamed. */
function focusedIn(entry: (Suite | TestCase) & { _only?: boolean }): SourceLocation[] {
  const own = entry._only && entry.location ? [{ file: entry.location.file, line: entry.location.line }] : [];
  return entry.type === 'test' ? own : [...own, ...[...entry.suites, ...entry.tests].flatMap(focusedIn)];
}

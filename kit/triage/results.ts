/* These types hold a run's results in one form for all frameworks. */

export type Framework = 'playwright' | 'cypress' | 'webdriverio' | 'testcafe' | 'robot' | 'selenium';

export interface SourceLocation {
  /** The absolute path. */
  file: string;
  line?: number;
}

export interface TestError {
  message: string;
  /** Where the error was thrown, if the framework reports that. */
  location?: SourceLocation;
}

/** A screenshot, video, trace or log. */
export interface Artifact {
  name: string;
  contentType: string;
  /** The absolute path. */
  path: string;
}

export interface TestResult {
  title: string;
  /** The Playwright project, which on a stack is the workflow. */
  project?: string;
  /** Where the test is declared. */
  location?: SourceLocation;
  /** The tags, each with its `@`. */
  tags: string[];
  /** A `flaky` test passed on a retry. An `unfinished` test was meant to run, but was interrupted or never began. */
  status: 'passed' | 'failed' | 'flaky' | 'skipped' | 'unfinished';
  /** Whether the test began and did not finish. */
  wasCutShort?: boolean;
  /** The errors of the first failed attempt. */
  errors: TestError[];
  /** The errors of each further failed attempt. */
  retries?: TestError[][];
  artifacts: Artifact[];
  /** The end of what the test's own process wrote to standard error. */
  stderr?: string;
}

export interface RunResults {
  framework: Framework;
  /** The project's folder. Paths are shown relative to it. */
  root: string;
  tests: TestResult[];
  /** The errors outside any test, such as in a config or a global set-up. */
  errors?: TestError[];
  /** Whether the app was up when the tests began. A refused connection then means that it went down during the run. */
  appAnswered?: boolean;
  /** The end of the output outside any test, if the runner did not start the framework. */
  output?: string;
  /** Whether the run was stopped from outside, as by Ctrl-C. */
  interrupted?: boolean;
  /** Whether the framework reports the run as failed. This is used if there is no exit code. */
  failed?: boolean;
  /** Whether the framework is set to fail a run for a flaky test. */
  failsOnFlaky?: boolean;
  /** Why the framework failed the run or cut it short, where the reason is not among the tests or the errors. */
  otherFailure?: string;
  /** Whether the framework's exit code is the number of failed tests. Otherwise failed tests make it 1. */
  exitCodeCountsFailures?: boolean;
  /** Where a test or a group is focused with `.only`, which leaves the others out. */
  focused?: SourceLocation[];
  /** Whether a focused test fails the run. */
  forbidsFocus?: boolean;
  /** How the framework's process ended, if the runner started it. */
  process?: ProcessResult;
}

export interface ProcessResult {
  exitCode: number | undefined;
  signal?: string;
  /** The time limit in milliseconds, if the process exceeded it. */
  timedOutAfter?: number;
  /** The end of what the process printed. */
  output: string;
}

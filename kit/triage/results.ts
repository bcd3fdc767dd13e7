/* What a run's results come to, whichever framework wrote them. */

export type Framework = 'playwright' | 'cypress' | 'webdriverio' | 'testcafe' | 'robot' | 'selenium';

export interface Place {
  /** Absolute. */
  file: string;
  line?: number;
}

export interface TestError {
  message: string;
  stack?: string;
  /** Where it was thrown, if the framework tells. */
  place?: Place;
}

/** A screenshot, video, trace or log. */
export interface Artifact {
  name: string;
  contentType: string;
  /** Absolute. */
  path: string;
}

export interface TestResult {
  title: string;
  /** Playwright's project, which on our stacks is the workflow. */
  project?: string;
  /** Where the test is declared. */
  place?: Place;
  /** With their `@`. */
  tags: string[];
  /** `flaky` failed, and passed on a retry. */
  status: 'passed' | 'failed' | 'flaky' | 'skipped';
  /** Those of its first failed attempt. */
  errors: TestError[];
  artifacts: Artifact[];
}

export interface RunResults {
  framework: Framework;
  /** The project's folder. Paths are shown relative to it. */
  root: string;
  tests: TestResult[];
  /** Those outside any test, such as in a config or a global set-up. */
  errors: TestError[];
  /** How the framework's process ended, where we started it. `output` is the end of what it printed. */
  process?: { exitCode: number | undefined; signal?: string; timedOutAfter?: number; output: string };
}

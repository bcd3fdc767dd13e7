/* What a triage finds. `--json` prints it as it is, so a change here is a change of that format. */

import type { Framework, TestResult } from './results.ts';

export type Verdict = 'DONE' | 'DONE_WITH_CONCERNS' | 'NEEDS_CONTEXT' | 'BLOCKED';

export type EnvironmentKind =
  | 'browser'
  | 'connection-refused'
  | 'display'
  | 'time-out'
  | 'out-of-memory'
  | 'certificate'
  | 'docker'
  | 'port-taken'
  | 'missing-program'
  | 'set-up'
  | 'interrupted'
  | 'no-tests';

export type Category =
  | 'element-not-found'
  | 'assertion-mismatch'
  | 'navigation'
  | 'blocked-interaction'
  | 'time-out'
  | 'visual-difference'
  | 'other';

export type Confidence = 'HIGH' | 'MEDIUM' | 'LOW';

export interface EnvironmentProblem {
  kind: EnvironmentKind;
  /** One line. */
  cause: string;
  fix: string;
}

export interface EnvironmentFailure extends EnvironmentProblem {
  /** How many tests it made fail. */
  tests: number;
}

export interface Diagnosis {
  category: Category;
  /** The likely one. Failures that share it form a group. */
  cause: string;
  confidence: Confidence;
}

export interface FailedRequest {
  method: string;
  path: string;
  /** The answer's status, or the browser's error where none came. */
  status: number | string;
}

export interface ServiceError {
  service: string;
  message: string;
  /** The first frames of its stack trace. */
  stack: string[];
}

export interface FailureDetails {
  /** The failing line, with the ten around it. */
  source?: { file: string; line: number; firstLine: number; lines: string[] };
  request?: FailedRequest;
  serviceError?: ServiceError;
  /** What the page threw and nothing caught. */
  pageError?: string;
  artifacts: { kind: 'screenshot' | 'video' | 'trace'; path: string }[];
}

export interface Failure {
  title: string;
  project?: string;
  /** Where the test is declared, relative to the project. */
  file?: string;
  line?: number;
  /** Why it does not fail the run, if it does not. */
  concern?: 'flaky' | 'non-critical';
  message: string;
  /** Only in the first five files. */
  details?: FailureDetails;
}

export interface FailureGroup extends Diagnosis {
  failures: Failure[];
}

export interface Triage {
  verdict: Verdict;
  framework?: Framework;
  counts: Record<TestResult['status'], number>;
  environment: EnvironmentFailure[];
  groups: FailureGroup[];
  notes: string[];
}

import type { Category, Confidence, EnvironmentKind } from '../findings.ts';

/**
 * Fixed text, or text made from the pattern's groups (`''` for one that took no part), the whole message, and where it
 * was thrown, as ` at cart.spec.ts:12` or `''`. The place keeps failures apart whose message says little.
 */
export type MessageTemplate = string | ((groups: string[], message: string, at: string) => string);

export interface EnvironmentSignature {
  kind: EnvironmentKind;
  /**
   * Tried on an error's first line, without a leading `Error: `. Anchor it to the tool's own words: the rest of a
   * message can quote the page. Where a run left no results, it is tried on each line that the framework printed.
   */
  headline: RegExp;
  /** Must also be found: in the message, or in what the test's process or (outside tests) the framework printed. */
  detail?: RegExp;
  /** Must be found in none of those. */
  except?: RegExp;
  /**
   * For what a bug in the app can cause too. It is then a test failure if the test has a stack, or
   * - `a-test-ran`: another test passed, or failed in some other way;
   * - `the-app-answered`: the same, or the app was up when the run began, or the test had used it before;
   * - `a-test-was-cut-short`, for an error outside any test: a test was running, and may have hung.
   */
  unless?: 'a-test-ran' | 'the-app-answered' | 'a-test-was-cut-short';
  /** Its groups are those of `headline`, then those of `detail`. */
  cause: MessageTemplate;
  fix: MessageTemplate;
}

export interface FailureSignature {
  category: Category;
  /** Tried on the whole message, cut to 4,000 characters, without a leading `Error: `. The first match wins. */
  pattern: RegExp;
  confidence: Confidence;
  /** Leave out what differs from test to test, such as durations: failures are grouped by this text. */
  cause: MessageTemplate;
  /** Whether the message alone settles the cause, so that no failed request or logged error replaces it. */
  isFinal?: boolean;
}

export interface Signatures {
  environment: EnvironmentSignature[];
  failures: FailureSignature[];
}

/* These functions tell Playwright's runner about a flow, so they work only inside a test. */

import { stripVTControlCharacters } from 'node:util';
import { type TestStepInfo, test } from '@playwright/test';
import { type Redact, redactor } from '../../common/index.ts';
import { processVariable } from './variables.ts';

/** Ends the step as skipped if there is a reason, and notes that reason on the test. */
export function skipCheckpoint(step: TestStepInfo, reason: string | undefined): void {
  if (!reason) return;
  test.info().annotations.push({ type: 'skipped checkpoint', description: `${step.titlePath.at(-1)}: ${reason}` });
  step.skip(true, reason);
}

/** A test that has checked nothing must not count as passed. */
export function skipTestUnless(hasChecked: boolean): void {
  test.skip(!hasChecked, 'Every checkpoint of the flow was skipped.');
}

/** Hides the values of these environment variables in a text. */
export function redactVariables(names: string[], text: string): string {
  return redactor(names.flatMap((name) => processVariable(name) || []))(text);
}

export function redactErrors(redact: Redact): void {
  for (const error of test.info().errors) {
    // The colours of a diff can stand in the middle of a secret.
    if (error.message) error.message = redact(stripVTControlCharacters(error.message));
    if (error.stack) error.stack = redact(stripVTControlCharacters(error.stack));
  }
}

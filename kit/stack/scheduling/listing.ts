/* `--list` sets up no plugin, and must still show the tests that a shard runs. So a variable adds the scheduler. */

import { packageFile, playwrightHas } from '../../common/index.ts';

const SCHEDULER = packageFile('dist/stack/scheduling/scheduler.js');

export function addListingReporter(): void {
  if (process.argv.includes('--list') && playwrightHas('preprocess')) process.env.PW_TEST_REPORTER ||= SCHEDULER;
}

/** A program that a spec starts would inherit the variable. */
export function takeBackListingReporter(): void {
  if (process.env.PW_TEST_REPORTER === SCHEDULER) delete process.env.PW_TEST_REPORTER;
}

import { expect as base, type Expect, test } from '@playwright/test';
import { matchers } from '../matchers/matchers.ts';
import { type SnapshotTarget, snapshotMatcher } from '../matchers/snapshot-matcher.ts';

function targetInPlaywright(_: unknown, file: string): SnapshotTarget {
  const info = test.info();
  const flag = info.config.updateSnapshots;
  const isUpdate = flag === 'all' || flag === 'changed';
  return {
    path: info.snapshotPath(file),
    writes: isUpdate ? 'changed' : flag === 'none' ? 'none' : 'missing',
    failsWhenMissing: !isUpdate,
  };
}

/** Playwright's `expect`, with the matchers for terminals and files. */
export const expect: Expect<typeof matchers> = base.extend({
  ...matchers,
  toMatchScreenSnapshot: snapshotMatcher(targetInPlaywright),
});

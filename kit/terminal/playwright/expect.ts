import { expect as base, type Expect, test } from '@playwright/test';
import { checkedOptions } from '../arguments.ts';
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

type Matchers = typeof matchers;
type AnyMatcher = (this: { timeout: number }, received: unknown, expected: unknown, options?: object) => unknown;

/** Makes Playwright's assertion time-out the default. Every matcher takes one value and then its options. */
function withPlaywrightsTimeout(all: Matchers): Matchers {
  const wrap = (matcher: AnyMatcher): AnyMatcher =>
    function (received, expected, options) {
      return matcher.call(this, received, expected, { timeout: this.timeout, ...checkedOptions(options) });
    };
  const entries = Object.entries(all).map(([name, matcher]) => [name, wrap(matcher as AnyMatcher)]);
  return Object.fromEntries(entries);
}

/** Playwright's `expect`, with the matchers for terminals and files. */
export const expect: Expect<Matchers> = base.extend(
  withPlaywrightsTimeout({ ...matchers, toMatchScreenSnapshot: snapshotMatcher(targetInPlaywright) }),
);

import type { TestResult } from '../results.ts';

/** Merges the results of a run with those of its retry. */
export function mergeAttempts(first: TestResult[], second: TestResult[]): TestResult[] {
  const unpaired = new Set(second);
  const hasRecovered =
    second.length > 0 && second.every(({ status }) => status !== 'failed' && status !== 'unfinished');

  const merged = first.map((test): TestResult => {
    const again = [...unpaired].find((other) => isSame(test, other));
    if (again) unpaired.delete(again);
    if (test.status !== 'failed') return again?.status === 'failed' ? { ...again, status: 'flaky' } : test;
    // A hook is only reported when it fails.
    if (!again) return hasRecovered ? { ...test, status: 'flaky' } : test;
    if (again.status === 'failed') return { ...test, retries: [...(test.retries ?? []), again.errors] };
    return again.status === 'passed' || again.status === 'flaky' ? { ...test, status: 'flaky' } : test;
  });
  return [...merged, ...unpaired];
}

/** Node's runner names a test's file only when it fails. */
function isSame(a: TestResult, b: TestResult): boolean {
  return (
    a.title === b.title &&
    a.project === b.project &&
    (!a.location || !b.location || a.location.file === b.location.file)
  );
}

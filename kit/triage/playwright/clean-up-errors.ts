import type { Location, Suite, TestCase, TestError, TestStep } from '@playwright/test/reporter';

interface Hook {
  type: string;
  location: Location;
}

/**
 * The errors of `afterAll` hooks and of the worker's teardown. Playwright gives them to the test that ran last,
 * although they belong to no test.
 */
export function cleanUpErrorsOf(test: TestCase): TestError[] {
  const steps = test.results.at(-1)?.steps ?? [];
  const afterHooks = steps.find(({ title }) => title === 'After Hooks')?.steps ?? [];
  const isAfterAll = ({ title, location }: TestStep): boolean =>
    title === 'afterAll hook' ||
    hooksOf(test.parent).some(
      (hook) =>
        hook.type === 'afterAll' && hook.location.file === location?.file && hook.location.line === location.line,
    );
  return [...afterHooks.filter(isAfterAll), ...steps.filter(({ title }) => title === 'Worker Cleanup')].flatMap(
    ({ error }) => error ?? [],
  );
}

/** Only the private `_hooks` tells the kind of a hook that has its own title. Merged reports lack that field. */
function hooksOf(suite: (Suite & { _hooks?: Hook[] }) | undefined): Hook[] {
  return suite ? [...(suite._hooks ?? []), ...hooksOf(suite.parent)] : [];
}

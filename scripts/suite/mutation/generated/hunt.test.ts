import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlap } from './draw.ts';
import { hunt } from './hunt.ts';

const TESTS = Array.from({ length: 12 }, (_, index) => `test ${index}`);

/** A suite in which each mutant says which tests cover it, which of those it fails, and whether it breaks a whole run. */
function suiteOf(runs = []) {
  return {
    testsOf: (mutant) => mutant.covering,
    async run(mutants, tests) {
      runs.push(tests);
      expect(mutants.filter((a) => mutants.some((b) => a !== b && overlap(a, b)))).toEqual([]);
      if (mutants.some((mutant) => mutant.breaksRun)) return { broken: 'the run' };
      const failed = tests.filter((name) => mutants.some((mutant) => mutant.failing.includes(name)));
      const stopsAt = failed[1];
      return { failed: failed.slice(0, 2), notRun: stopsAt ? tests.slice(tests.indexOf(stopsAt) + 1) : [] };
    },
  };
}

const anyMutant = fc.shuffledSubarray(TESTS).chain((covering) =>
  fc.record({
    covering: fc.constant(covering),
    failing: fc.subarray(covering, { maxLength: Math.min(2, covering.length) }),
    breaksRun: fc.nat(9).map((lot) => lot === 5 && covering.length > 0),
    start: fc.nat(30),
  }),
);

test('the result is that of trying each mutant alone with all tests that cover it', async () => {
  const property = fc.asyncProperty(fc.array(anyMutant, { maxLength: 14, size: 'max' }), async (drawn) => {
    const mutants = drawn.map((mutant) => ({ ...mutant, file: 'a.ts', end: mutant.start + 2 }));
    const announced = [];

    const caught = await hunt(mutants, suiteOf(), (mutant) => announced.push(mutant));

    expect(announced).toEqual([...caught.keys()]);
    for (const mutant of mutants) {
      const expected = mutant.breaksRun ? ['the run'] : mutant.failing.length > 0 ? mutant.failing : [undefined];
      expect(expected).toContain(caught.get(mutant));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('survivors share one run of their remaining tests, and a test that covers no mutant never runs', async () => {
  const covering = TESTS.slice(0, 10);
  const mutants = ['a.ts', 'b.ts', 'c.ts'].map((file) => ({ file, covering, failing: [] }));
  const runs = [];

  expect(await hunt(mutants, suiteOf(runs), () => {})).toEqual(new Map());

  expect(runs.map((tests) => tests.length)).toEqual([1, 1, 1, 3, 3, 3, 6]);
  expect(new Set(runs.flat())).toEqual(new Set(covering));
});

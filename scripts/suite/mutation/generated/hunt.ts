/*
 * Finds out which mutants a suite catches, in few runs. Mutants share a run, and a failed test counts for a mutant only
 * if it covers no other mutant of that run.
 */

import { type Mutant, overlap } from './draw.ts';

export interface Suite {
  /** The tests that run the mutant's code. Those that are most likely to catch it come first. */
  testsOf(mutant: Mutant): string[];
  /** Runs the tests with all these mutants planted. It may stop after a failure. */
  run(mutants: Mutant[], tests: string[]): Promise<Outcome>;
}

/** The failed tests and those that an early stop has left, or why the run failed as a whole, as when the server does not start. */
export type Outcome = { failed: string[]; notRun: string[] } | { broken: string };

/** Most mutants fall to one of their first tests. These are the parts of the list that are tried before the rest. */
const FIRST_TRIES = [
  [0, 1],
  [1, 4],
] as const;

/** Returns what caught each mutant that was caught. */
export async function hunt(
  mutants: Mutant[],
  suite: Suite,
  onCatch: (mutant: Mutant, test: string) => void,
): Promise<Map<Mutant, string>> {
  const caught = new Map<Mutant, string>();
  const covering = new Map(mutants.map((mutant) => [mutant, suite.testsOf(mutant)]));
  const testsOf = (mutant: Mutant): string[] => covering.get(mutant) ?? [];
  const covers = (mutant: Mutant, tests: string[]): boolean => tests.some((test) => testsOf(mutant).includes(test));

  function note(mutant: Mutant, test: string): void {
    if (caught.has(mutant)) return;
    caught.set(mutant, test);
    onCatch(mutant, test);
  }

  /** Runs the group, and then narrows down each failure that more than one of its mutants could have caused. */
  async function tryTogether(candidates: Mutant[], offered: string[]): Promise<void> {
    const group = candidates.filter((mutant) => !caught.has(mutant) && covers(mutant, offered));
    const tests = offered.filter((test) => group.some((mutant) => covers(mutant, [test])));
    const [first] = group;
    if (!first) return;
    const outcome = await suite.run(group, tests);
    if ('broken' in outcome) return group.length === 1 ? note(first, outcome.broken) : tryHalves(group, tests);

    for (const test of outcome.failed) {
      const [suspect, ...others] = group.filter((mutant) => covers(mutant, [test]));
      if (suspect && others.length === 0) note(suspect, test);
    }
    const suspects = group.filter((mutant) => !caught.has(mutant) && covers(mutant, outcome.failed));
    const isExplained = group.some((mutant) => caught.has(mutant));
    await (isExplained ? tryTogether(suspects, outcome.failed) : tryHalves(suspects, outcome.failed));
    await tryTogether(group, outcome.notRun);
  }

  async function tryHalves(group: Mutant[], tests: string[]): Promise<void> {
    // The mutants that nearly all tests cover stay together, so one run can clear them all.
    const sorted = group.toSorted((a, b) => testsOf(a).length - testsOf(b).length);
    const middle = Math.ceil(sorted.length / 2);
    await Promise.all([tryTogether(sorted.slice(0, middle), tests), tryTogether(sorted.slice(middle), tests)]);
  }

  async function tryRound(from: number, to: number | undefined, keepsApart: boolean): Promise<void> {
    const turnOf = (mutant: Mutant): string[] => testsOf(mutant).slice(from, to);
    const clash = (a: Mutant, b: Mutant): boolean =>
      overlap(a, b) || (keepsApart && (covers(a, turnOf(b)) || covers(b, turnOf(a))));
    const waiting = mutants.filter((mutant) => !caught.has(mutant) && turnOf(mutant).length > 0);
    await Promise.all(pack(waiting, clash).map((group) => tryTogether(group, [...new Set(group.flatMap(turnOf))])));
  }

  for (const [from, to] of FIRST_TRIES) await tryRound(from, to, true);
  await tryRound(Math.max(...FIRST_TRIES.flat()), undefined, false);
  return caught;
}

/** Puts each mutant into the first group in which it clashes with no other. */
function pack(mutants: Mutant[], clash: (a: Mutant, b: Mutant) => boolean): Mutant[][] {
  const groups: Mutant[][] = [];
  for (const mutant of mutants) {
    const fitting = groups.find((group) => group.every((other) => !clash(mutant, other)));
    if (fitting) fitting.push(mutant);
    else groups.push([mutant]);
  }
  return groups;
}

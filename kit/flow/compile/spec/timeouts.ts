import { isCheck, isOptional, navigates, type Step, timeoutOf } from '../../format/flow.ts';
import { number } from './syntax.ts';

/** Playwright's own, for a whole test. */
const TEST_MS = 30_000;

type Kind = 'action' | 'navigation' | 'expectation';

/** For each kind of step that a flow has, the time-out that most of them share. */
export type Timeouts = Partial<Record<Kind, number>>;

export function commonTimeouts(steps: Step[]): Timeouts {
  const common = (kind: Kind): number | undefined => {
    const all = steps.filter((step) => kindOf(step) === kind).map(limitOf);
    const count = (limit: number): number => all.filter((other) => other === limit).length;
    return [...new Set(all)].sort((a, b) => count(b) - count(a))[0];
  };
  return { action: common('action'), navigation: common('navigation'), expectation: common('expectation') };
}

/** The code of a step's time-out, unless it is the common one of its kind. */
export function ownTimeout(step: Step, common: Timeouts): string | undefined {
  const kind = kindOf(step);
  const usual = kind ? common[kind] : limitOf({ ...step, timeout: undefined });
  return limitOf(step) === usual ? undefined : number(limitOf(step));
}

/** For the whole test, if its usual limit could cut a single step short. */
export function testTimeout(steps: Step[]): number | undefined {
  const limits = steps.map((step) => limitOf(step) + (isOptional(step) ? timeoutOf(step) : 0));
  return limits.some((limit) => limit >= TEST_MS) ? limits.reduce((sum, limit) => sum + limit, TEST_MS) : undefined;
}

/** Those without a kind go through a helper, which has the executor's default. */
function kindOf(step: Step): Kind | undefined {
  if (step.verb === 'checkpoint' || step.verb === 'expectResponse') return undefined;
  if (navigates(step)) return 'navigation';
  return isCheck(step) ? 'expectation' : 'action';
}

/** For an optional step, this counts from when its element shows. */
const limitOf = (step: Step): number => timeoutOf({ ...step, optional: false } as Step);

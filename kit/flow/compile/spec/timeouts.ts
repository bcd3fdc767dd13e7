import { isCheck, isOptional, isOutsidePage, navigates, quietOf, type Step, timeoutOf } from '../../format/flow.ts';
import { callTimeoutOf, waitsForRest } from '../../steps/browser-step.ts';

/** Playwright's default time-out for a whole test. */
const TEST_MS = 30_000;

/** The kinds of step for which Playwright has a time-out setting. */
type Kind = 'action' | 'navigation' | 'expectation';

export type Timeouts = Partial<Record<Kind, number>>;

/** Returns, for each kind of step in a flow, the time-out that most steps of that kind have. */
export function usualTimeouts(steps: Step[]): Timeouts {
  const usual = (kind: Kind): number | undefined => {
    const all = steps.filter((step) => kindOf(step) === kind).map(callTimeoutOf);
    const count = (timeout: number): number => all.filter((other) => other === timeout).length;
    return [...new Set(all)].sort((a, b) => count(b) - count(a))[0];
  };
  return { action: usual('action'), navigation: usual('navigation'), expectation: usual('expectation') };
}

export function isUsualTimeout(step: Step, usual: Timeouts): boolean {
  const kind = kindOf(step);
  return kind !== undefined && usual[kind] === callTimeoutOf(step);
}

/** Returns a time-out for the whole test, if Playwright's default could cut a single step short. */
export function testTimeout(steps: Step[]): number | undefined {
  const limits = steps.map((step) => callTimeoutOf(step) + (isOptional(step) ? timeoutOf(step) : 0));
  // On a page that polls, each of these steps takes its whole time even when it passes.
  const rests = steps.filter(waitsForRest).reduce((sum, step) => sum + timeoutOf(step) + quietOf(step), 0);
  const isLong = rests >= TEST_MS / 2 || limits.some((limit) => limit >= TEST_MS);
  return isLong ? limits.reduce((sum, limit) => sum + limit, TEST_MS + rests) : undefined;
}

/** A step that waits in the runtime has no kind, and its call always names its time-out. */
function kindOf(step: Step): Kind | undefined {
  if (isOutsidePage(step) || 'as' in step || ['expectResponse', 'switchTab', 'closeTab', 'upload'].includes(step.verb))
    return undefined;
  if (navigates(step)) return 'navigation';
  return isCheck(step) ? 'expectation' : 'action';
}

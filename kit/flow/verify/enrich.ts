import { REDACTED } from '../../common/index.ts';
import { Scan } from '../elements/scan.ts';
import type { ScannedElement } from '../elements/scan-result.ts';
import { wordsOf } from '../elements/stored-fingerprint.ts';
import { ERROR_WORDS } from '../elements/words.ts';
import type { Step } from '../format/flow.ts';
import type { Locator } from '../format/locator.ts';
import { literal, mapTexts } from '../format/template.ts';
import { patternOf, routeOf } from '../map/paths.ts';
import type { Executor } from '../run/executor.ts';

const SIGNS = ['dialog', 'status', 'heading'];
const WITH_EFFECT: Step['verb'][] = ['click', 'doubleClick', 'press', 'select', 'check', 'uncheck', 'upload'];

export type Proposal = { expectUrl: string; added: string } | { expectVisible: Locator; added: string };

export interface PageState {
  route: string;
  scan: Scan;
}

/** Whether this action has an effect that the next step does not check. */
export function isUnchecked(step: Step, next: Step | undefined): boolean {
  return WITH_EFFECT.includes(step.verb) && !next?.verb.match(/^(expect|checkpoint|waitFor)/);
}

export async function readPageState({ page, values }: Executor): Promise<PageState> {
  return { route: patternOf(routeOf(page.url())), scan: await Scan.of(page.mainFrame(), values.redact) };
}

/** Proposes an assertion of an action's effect: another page, or else a new dialog, status or heading. */
export async function propose(
  before: PageState,
  after: PageState,
  redact: (text: string) => string,
): Promise<Proposal | undefined> {
  const added = 'by verify, from what the page did';
  if (after.route !== before.route)
    return redact(after.route) === after.route ? { expectUrl: literal(after.route), added } : undefined;
  const keyOf = ({ fingerprint }: ScannedElement): string => `${fingerprint.role} ${wordsOf(fingerprint)}`;
  const old = new Set(before.scan.seen.map(keyOf));
  for (const role of SIGNS) {
    for (const seen of after.scan.seen.filter((one) => one.fingerprint.role === role && !old.has(keyOf(one)))) {
      const words = wordsOf(seen.fingerprint);
      // Text with a number may differ in the next run, and an error or a spinner should not be asserted.
      if (!words || /\d/.test(words) || ERROR_WORDS.test(words) || seen.spinner) continue;
      const locator =
        role === 'status' && seen.fingerprint.text && !words.includes(REDACTED)
          ? ({ role, hasText: seen.fingerprint.text } as const)
          : await after.scan.locatorFor(seen, ({ name }) => name !== undefined);
      if (locator) return { expectVisible: mapTexts(locator, literal), added };
    }
  }
  return undefined;
}

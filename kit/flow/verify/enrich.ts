import { REDACTED } from '../../common/index.ts';
import { Scan } from '../elements/scan.ts';
import type { ScannedElement } from '../elements/scan-result.ts';
import { wordsOf } from '../elements/stored-fingerprint.ts';
import { ERROR_WORDS } from '../elements/words.ts';
import type { Step } from '../format/flow.ts';
import type { Locator } from '../format/locator.ts';
import { literal, mapTexts } from '../format/template.ts';
import { patternOf } from '../map/paths.ts';
import type { Executor } from '../run/executor.ts';
import { urlPattern } from '../runtime/index.ts';

const SIGNS = ['dialog', 'status', 'heading'];
const WITH_EFFECT: Step['verb'][] = ['click', 'doubleClick', 'press', 'select', 'check', 'uncheck', 'upload'];

export type Proposal = { expectUrl: string; added: string } | { expectVisible: Locator; added: string };

export interface PageState {
  url: string;
  scan: Scan;
}

/** Whether this action has an effect that the next step does not check. */
export function isUnchecked(step: Step, next: Step | undefined): boolean {
  return WITH_EFFECT.includes(step.verb) && !next?.verb.match(/^(expect|checkpoint|waitFor)/);
}

export async function readPageState({ page, values }: Executor): Promise<PageState> {
  return { url: page.url(), scan: await Scan.of(page.mainFrame(), values.redact) };
}

/** Returns the pattern for `expectUrl` that has a URL's path and fragment, and leaves ids and queries open. */
function urlPatternOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  return patternOf(pathname) + (hash && (search ? '*' : '') + patternOf(hash.replace(/\?.*/, '*')));
}

/** Proposes an assertion of an action's effect: another page, or else a new dialog, status or heading. */
export async function propose(
  before: PageState,
  after: PageState,
  redact: (text: string) => string,
): Promise<Proposal | undefined> {
  const added = 'by verify, from what the page did';
  const route = urlPatternOf(after.url);
  const pattern = urlPattern([route]);
  // An assertion that held before the action proves nothing.
  if (pattern.test(after.url) && !pattern.test(before.url))
    return redact(route) === route ? { expectUrl: literal(route), added } : undefined;
  const keyOf = ({ fingerprint }: ScannedElement): string => `${fingerprint.role} ${wordsOf(fingerprint)}`;
  const old = new Set(before.scan.seen.map(keyOf));
  for (const role of SIGNS) {
    for (const seen of after.scan.seen.filter((one) => one.fingerprint.role === role && !old.has(keyOf(one)))) {
      const words = wordsOf(seen.fingerprint);
      // Text with a number may differ in the next run, and an error or a spinner should not be asserted.
      if (!words || /\d/.test(words) || ERROR_WORDS.test(words) || seen.spinner) continue;
      // `hasText` finds a part of a text, so "Saved" would also have found "Not saved".
      if (role === 'status' && [...old].some((key) => key.startsWith('status ') && key.slice(7).includes(words)))
        continue;
      const locator =
        role === 'status' && seen.fingerprint.text && !words.includes(REDACTED)
          ? ({ role, hasText: seen.fingerprint.text } as const)
          : await after.scan.locatorFor(seen, ({ name }) => name !== undefined);
      if (locator) return { expectVisible: mapTexts(locator, literal), added };
    }
  }
  return undefined;
}

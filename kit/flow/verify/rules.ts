/* These rules limit a repair, whatever the matcher says. */

import type { ElementKind, Overlay, ScannedElement } from '../elements/scan-result.ts';
import { wasThere, wordsOf } from '../elements/stored-fingerprint.ts';
import { DESTRUCTIVE } from '../elements/words.ts';
import { isAction, type Step, type Target } from '../format/flow.ts';
import type { StoredFingerprint } from '../format/mapping.ts';
import { isNegative, wordsIn } from './subjects.ts';

const KINDS: Partial<Record<Step['verb'], ElementKind[]>> = {
  fill: ['field'],
  select: ['choice'],
  check: ['toggle'],
  uncheck: ['toggle'],
  upload: ['file'],
  expectValue: ['field', 'choice'],
  expectChecked: ['toggle'],
};

const isAboutPresence = ({ verb }: Step): boolean => verb === 'expectVisible' || verb === 'waitFor';

/** Returns a reason if the step's locator is part of what it checks, and so must never be repaired. */
export function whyNever(step: Step, target: Target, before: StoredFingerprint): string | undefined {
  if (isAction(step)) return undefined;
  if (isNegative(step) || step.verb === 'expectCount') return 'its locator is what it checks';
  const { role, name, text, hasText } = target.locator;
  const isWorded = isAboutPresence(step)
    ? role !== undefined || wordsIn(target) !== undefined
    : step.verb === 'expectText' && Boolean(text || hasText || (name && !(before.path && before.name)));
  return isWorded ? 'its locator says what a person should see, and that is not there' : undefined;
}

export function canTake({ verb }: Step, { kind }: ScannedElement): boolean {
  return KINDS[verb]?.includes(kind) ?? true;
}

/** Returns why the best candidate must not be taken for the element, or undefined if it may be. */
export function whyNot(
  step: Step,
  before: StoredFingerprint,
  candidate: ScannedElement,
  overlay: Overlay | undefined,
): string | undefined {
  const [old, words] = [wordsOf(before), wordsOf(candidate.fingerprint)];
  if (wasThere(before, candidate)) return 'was already there beside it';
  if (old === words || step.verb === 'expectText') return undefined;
  if (isAboutPresence(step)) return 'says something else';
  if (!words) return 'has lost its name, so a screen reader cannot tell what it is';
  // A run goes on with a candidate before a person has seen it, so it must do no harm.
  if (DESTRUCTIVE.test(words) && !DESTRUCTIVE.test(old)) return 'may destroy something';
  if (overlay?.role && candidate.kind === 'control' && DESTRUCTIVE.test(overlay.text))
    return 'answers a dialog that may destroy something';
  return undefined;
}

/* These rules refuse a fix that leaves every expectation unchanged and would still hide a bug. */

import { isCheck, navigates, type Step, wordsIn } from '../../flow/index.ts';
import { enteredBy, expectedBy } from './step-texts.ts';

export const GOES_AROUND = 'a fix must get there as the flow does, through the page.';

interface Change {
  /** The steps of the flow before any try. */
  original: Step[];
  /** The steps that run before the added ones. */
  before: Step[];
  replaced: Step[];
  added: Step[];
}

export function whyHiding({ original, before, replaced, added }: Change): string | undefined {
  if (added.some(navigates) && !replaced.every(navigates)) return GOES_AROUND;
  const waits = (steps: Step[]): number => steps.filter(({ verb }) => verb === 'waitFor').length;
  if (waits(added) < waits(replaced)) return 'a waitFor checks the page too, and can only be replaced by another.';

  const inputs = typedIn(original);
  // A text field may have become a list or a set of buttons, so a choice with the same words counts as input.
  const offered = added.flatMap((step) => [enteredBy(step), wordsOf(step)]);
  const lost = typedIn(replaced).find((text) => inputs.includes(text) && !offered.includes(text));
  if (lost) return `the expectations depend on the flow's input, so a fix must still enter "${lost}".`;

  const answer = typedIn(added).find((text) => !inputs.includes(text) && original.map(expectedBy).includes(text));
  if (answer) return `a fix cannot type "${answer}", the text that an expectation looks for.`;

  const form = before.slice(before.findLastIndex((step) => isCheck(step) || navigates(step)) + 1);
  const over = added.find((step) => form.some((own) => inputs.includes(enteredBy(own) ?? '') && overwrites(step, own)));
  return over && `"${over.title}" types over what the flow has entered.`;
}

const typedIn = (steps: Step[]): string[] => steps.flatMap((step) => (step.verb === 'fill' && enteredBy(step)) || []);

const wordsOf = ({ target }: Step): string | undefined => target && wordsIn(target);

const overwrites = (step: Step, own: Step): boolean =>
  step.verb === 'fill' &&
  wordsOf(step) !== undefined &&
  wordsOf(step) === wordsOf(own) &&
  enteredBy(step) !== enteredBy(own);

/* These rules refuse a fix that leaves every expectation unchanged and would still hide a bug. */

import { isDeepStrictEqual } from 'node:util';
import { chainOf, isAction, isCheck, isOptional, navigates, type Step, wordsIn } from '../../flow/index.ts';
import { enteredBy, expectedBy } from './step-texts.ts';

export const GOES_AROUND = 'a fix must get there as the flow does, through the page.';

interface Change {
  /** The steps of the flow before any try. */
  original: Step[];
  /** The steps that run before the added ones. */
  before: Step[];
  replaced: Step[];
  /** Those of the replaced steps that come before the failing one, and so still run. */
  working: Step[];
  added: Step[];
}

export function whyHiding({ original, before, replaced, working, added }: Change): string | undefined {
  const moves = added.filter(navigates);
  const isMovedPage = moves.length === 1 && replaced.length === 1 && opens(moves[0]) && opens(replaced[0]);
  if (moves.length > 0 && !isMovedPage) return GOES_AROUND;
  const kept = replaced.find((step) => !isAction(step) || (navigates(step) && !isMovedPage));
  if (kept) return `"${kept.title}" is part of what the flow checks, and cannot be replaced.`;
  const doubles = (steps: Step[]): number => steps.filter(({ verb }) => verb === 'doubleClick').length;
  if (doubles(added) > doubles(replaced)) return 'a double click would hide that the app ignores a single one.';
  if (replaced.some(acts) && !added.some(acts)) return "a fix must do what the flow's action did, and cannot drop it.";

  const inputs = typedIn(original);
  // A text field may have become a list or a set of buttons, so a choice with the same words counts as input.
  const offered = added.flatMap((step) => [enteredBy(step), wordsOf(step)]);
  const lost = typedIn(replaced).find((text) => inputs.includes(text) && !offered.includes(text));
  if (lost) return `the expectations depend on the flow's input, so a fix must still enter "${lost}".`;

  const answer = typedIn(added).find((text) => !inputs.includes(text) && original.map(expectedBy).includes(text));
  if (answer) return `a fix cannot type "${answer}", the text that an expectation looks for.`;

  const form = before.slice(before.findLastIndex((step) => isCheck(step) || navigates(step)) + 1);
  const over = added.find((step) => form.some((own) => inputs.includes(enteredBy(own) ?? '') && overwrites(step, own)));
  if (over) return `"${over.title}" types over what the flow has entered.`;

  // A step that runs may only gain a setting, such as the answer to a new dialog.
  const avoided = working.find(
    (own) => !isMovedPage && !(added.length === 1 && added.some((step) => isSame(step, own))),
  );
  return avoided && `"${avoided.title}" still runs. If it no longer does its job, that is a bug.`;
}

const opens = (step: Step | undefined): boolean => step?.verb === 'goTo' || step?.verb === 'openTab';

const acts = (step: Step): boolean => isAction(step) && step.verb !== 'hover' && !isOptional(step);

function isSame(a: Step, b: Step): boolean {
  const gist = (step: Step): unknown[] => [
    step.verb,
    step.verb === 'press' ? step.press : enteredBy(step),
    chainOf(step.target).map(({ locator }) => locator),
  ];
  return isDeepStrictEqual(gist(a), gist(b));
}

const typedIn = (steps: Step[]): string[] => steps.flatMap((step) => (step.verb === 'fill' && enteredBy(step)) || []);

const wordsOf = ({ target }: Step): string | undefined => target && wordsIn(target);

const overwrites = (step: Step, own: Step): boolean =>
  step.verb === 'fill' &&
  wordsOf(step) !== undefined &&
  wordsOf(step) === wordsOf(own) &&
  enteredBy(step) !== enteredBy(own);

/* These rules must hold before a candidate counts as the element. A high score is not enough: neighbours have one. */

import { inRow, keepsKey } from './conflicts.ts';
import { type Likeness, mean } from './likeness.ts';
import type { Profile } from './profile.ts';
import { identifierWords, without } from './words.ts';

/** From this many candidates on, a page is likely to repeat its links and headings in a menu or a footer. */
const CROWD = 100;

const SAME_NEIGHBOURS = 0.9;

/** The similarity of surroundings that is required for a label that may occur twice, and for a reworded one. */
const SETTING = { namesake: 0.5, reworded: 0.75 };

/** Whether words were only added or only dropped. "Add to cart" and "Add to wishlist" do not pass. */
function extended(a: string[], b: string[]): boolean {
  return a.length > 0 && b.length > 0 && (without(a, b).length === 0 || without(b, a).length === 0);
}

function fitsLocator(before: Profile, after: Profile, { label, testId = 0 }: Likeness): boolean {
  if (label === 1 || testId === 1 || keepsKey(before, after)) return true;
  if (label === undefined)
    return testId > 0.5 && extended(identifierWords(before.testId), identifierWords(after.testId));
  return label > 0.5 && before.labels.some((old) => after.labels.some((now) => extended(old, now)));
}

function isReworded(before: Profile, after: Profile, likeness: Likeness): boolean {
  const { label = 0, near = 0, target } = likeness;
  // "First name" and "Middle name" share half of their words, so at one half the nearby words must agree too.
  if (label < 0.5 || (label === 0.5 && near < SAME_NEIGHBOURS)) return false;
  if (target === 1) return true;
  // If both the label and a key have changed, it is another element. An id with a digit may change with any build.
  const rekeyed = (['id', 'testId', 'field', 'target'] as const).some(
    (key) => after[key] && (likeness[key] ?? 1) <= 0.5 && !(key === 'id' && /\d/.test(before.id ?? '')),
  );
  return !rekeyed && mean(likeness, ['classes', 'path', 'place']) >= SETTING.reworded;
}

function isSameNameless(before: Profile, after: Profile, likeness: Likeness): boolean {
  const { target, near = 0, path = 0, place = 0 } = likeness;
  const isTold =
    near >= SAME_NEIGHBOURS || (path === 1 && extended(identifierWords(before.testId), identifierWords(after.testId)));
  return target === 1 || (before.tag === after.tag && isTold && Math.max(path, place) >= SETTING.reworded);
}

export function identifies(before: Profile, after: Profile, likeness: Likeness): boolean {
  if (!before.captured) return fitsLocator(before, after, likeness);
  // The rows of a list share their test id.
  if (likeness.label === 1 || keepsKey(before, after) || (likeness.testId === 1 && !inRow(before))) return true;
  return (before.labels.length > 0 ? isReworded : isSameNameless)(before, after, likeness);
}

/** Whether this may be a second link or heading that was always there, rather than the first in a new place. */
export function mayBeNamesake(before: Profile, after: Profile, likeness: Likeness, candidates: number): boolean {
  if (!before.captured || candidates < CROWD || keepsKey(before, after) || likeness.testId === 1) return false;
  // Pages seldom repeat a control, except in the footer.
  const control = after.role === 'button' || after.kind === 'field' || after.kind === 'toggle';
  if (control && likeness.region === 1) return false;
  return mean(likeness, ['path', 'place', 'near', 'region']) < SETTING.namesake;
}

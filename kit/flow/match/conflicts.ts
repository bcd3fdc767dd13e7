/* Signs that a candidate is another element, however alike it is. */

import type { Profile } from './profile.ts';
import { isNumber, partsOf, without } from './words.ts';

/** Words that turn a label into another command when one of them comes or goes. */
const TURNING = new Set(['no', 'not', 'dont', 'never', 'without', 'all', 'cancel', 'undo', 'delete', 'remove']);

const OPPOSITES = [
  ['in', 'out'],
  ['in', 'up'],
  ['up', 'down'],
  ['on', 'off'],
  ['next', 'previous'],
  ['first', 'last'],
  ['more', 'less'],
  ['show', 'hide'],
  ['open', 'close'],
  ['start', 'stop'],
  ['start', 'end'],
  ['enable', 'disable'],
  ['import', 'export'],
  ['upload', 'download'],
  ['increase', 'decrease'],
  ['accept', 'reject'],
  ['accept', 'decline'],
  ['approve', 'reject'],
] as const;

function opposed(a: string[], b: string[]): boolean {
  return (
    OPPOSITES.some(([one, other]) => a.includes(one) && b.includes(other)) ||
    a.some((word) => ['un', 'de', 'dis', 'in'].some((prefix) => b.includes(prefix + word)))
  );
}

/** An id or a field's name that stayed. One with a digit may be counted out by a framework, and pass to a neighbour. */
export function keepsKey(before: Profile, after: Profile): boolean {
  const kept = (key: 'id' | 'field'): boolean => /^\D+$/.test(before[key] ?? '') && before[key] === after[key];
  // Radio buttons and checkboxes share their name within a group.
  return kept('id') || (kept('field') && before.kind === 'field');
}

export const inRow = ({ steps }: Profile): boolean => steps.some((step) => /^(li|tr|article)(\[|$)/.test(step));

/** A heading that says "Sign in" is not the button that said so, nor the other way round. */
export function otherKind({ kind: before }: Profile, { kind: after }: Profile): boolean {
  if (!before || !after || before === after) return false;
  if (before === 'plain') return after === 'field' || after === 'toggle';
  return !(before === 'content' && after === 'plain');
}

/** What tells it from its like. A test id only serves where there is nothing else, as tests may renumber them. */
function wording(element: Profile, other: Profile): string[] {
  return element.labels[0] && other.labels[0] ? element.labels[0] : partsOf(element.testId);
}

export function otherMeaning(before: Profile, after: Profile): boolean {
  const [old, now] = [wording(before, after), wording(after, before)];
  if (old.length === 0 || now.length === 0 || old.join('') === now.join('')) return false;
  const [oldNumbers, numbers] = [old.filter(isNumber).join(), now.filter(isNumber).join()];
  if (oldNumbers !== numbers && ((oldNumbers && numbers) || !keepsKey(before, after))) return true;
  const [lost, gained] = [without(old, now), without(now, old)];
  const turns = (words: string[]): boolean => words.some((word) => TURNING.has(word));
  return turns(lost) !== turns(gained) || opposed(lost, gained) || opposed(gained, lost);
}

/** All that is new in its label stood beside the element before. */
export function wasNeighbour(before: Profile, after: Profile): boolean {
  if (keepsKey(before, after)) return false;
  const gained = without(after.labels[0] ?? [], before.labels.flat());
  return gained.length > 0 && gained.every((word) => before.nearSet.has(word));
}

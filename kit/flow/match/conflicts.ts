/* These rules recognise that a candidate is a different element, however similar it is. */

import type { Profile } from './profile.ts';
import { identifierWords, isNumber, without } from './words.ts';

/** Adding or removing one of these words turns a label into another command. */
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

/** Whether the id or field name is unchanged. One with a digit does not count, since it may be generated. */
export function keepsKey(before: Profile, after: Profile): boolean {
  const kept = (key: 'id' | 'field'): boolean => /^\D+$/.test(before[key] ?? '') && before[key] === after[key];
  // Radio buttons and checkboxes share their name within a group.
  return kept('id') || (kept('field') && before.kind === 'field');
}

export function inRow({ path = '' }: Profile): boolean {
  return /(^|\/)(li|tr|article)(\[|\/|$)/.test(path);
}

/** A heading that says "Sign in" is not the button that said so, nor the other way round. */
function otherKind({ kind: before, name }: Profile, { kind: after }: Profile): boolean {
  if (!after || before === after) return false;
  // A `label` shows a field's name, but has none itself.
  if (!before) return name !== undefined && after === 'plain';
  if (before === 'plain') return after === 'field' || after === 'toggle';
  return !(before === 'content' && after === 'plain');
}

function wording(element: Profile, other: Profile): string[] {
  return element.labels[0] && other.labels[0] ? element.labels[0] : identifierWords(element.testId);
}

function otherMeaning(before: Profile, after: Profile): boolean {
  const kept = keepsKey(before, after);
  // A placeholder is often an example, whose numbers and words mean nothing.
  if (kept && before.placeholder && (!before.name || before.name === before.placeholder)) return false;
  const [old, now] = [wording(before, after), wording(after, before)];
  if (old.length === 0 || now.length === 0) return false;
  const [oldNumbers, numbers] = [old.filter(isNumber).join(), now.filter(isNumber).join()];
  if (oldNumbers !== numbers && ((oldNumbers && numbers) || !kept)) return true;
  if (old.join('') === now.join('')) return false;
  const [lost, gained] = [without(old, now), without(now, old)];
  const turns = (words: string[]): boolean => words.some((word) => TURNING.has(word));
  return (!kept && turns(lost) !== turns(gained)) || opposed(lost, gained) || opposed(gained, lost);
}

/** Whether all new words in the candidate's label stood beside the element before. */
function wasNeighbour(before: Profile, after: Profile): boolean {
  if (keepsKey(before, after)) return false;
  const label = after.labels[0] ?? [];
  const gained = without(label, before.labels.flat());
  // Words that are still near the candidate have not moved into its label, so the whole label must match then.
  const telling = gained.every((word) => after.nearSet.has(word)) ? label : gained;
  return gained.length > 0 && telling.every((word) => before.nearSet.has(word));
}

/** Whether both are at the same position in a row or card, which may be another one that has moved up. */
function repeats(before: Profile, after: Profile): boolean {
  const shape = ({ path }: Profile): string | undefined => path?.replace(/\[\d+\]/g, '');
  const parent = ({ path }: Profile): string | undefined => path?.replace(/[^/]*$/, '');
  if (shape(before) !== shape(after)) return false;
  if (inRow(before)) return true;
  return (
    before.kind === 'action' && !!before.classes && before.classes === after.classes && parent(before) !== parent(after)
  );
}

/** Whether the candidate is in another row. Every row has its "Delete", and only the nearby words tell them apart. */
function otherRow(before: Profile, after: Profile): boolean {
  if (keepsKey(before, after) || (before.target && before.target === after.target)) return false;
  if (!repeats(before, after)) return false;
  const around = without([...before.nearSet], before.labels.flat());
  const lost = around.filter((word) => !after.nearSet.has(word));
  return lost.some(isNumber) || lost.length > around.length / 5;
}

export function conflicts(before: Profile, after: Profile): boolean {
  return [otherKind, otherMeaning, wasNeighbour, otherRow].some((sign) => sign(before, after));
}

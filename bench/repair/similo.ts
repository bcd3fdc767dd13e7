/* This is the baseline: Similo's fourteen properties with its plain weights, as wuhonglei/Similo2-JS sets them. */

import { distance } from 'fastest-levenshtein';
import type { Recorded } from './sites.ts';

type Text = string | string[] | null | undefined;

const textOf = (text: Text): string => [text ?? ''].flat().join(' ').toLowerCase();
const equal = (a: Text, b: Text): number => Number(textOf(a) !== '' && textOf(a) === textOf(b));
const ratio = (a?: number | null, b?: number | null): number => (a && b ? Math.min(a, b) / Math.max(a, b) : 0);

function spelling(a: Text, b: Text): number {
  const [one, other] = [textOf(a), textOf(b)];
  return one && other ? 1 - distance(one, other) / Math.max(one.length, other.length) : 0;
}

function score(a: Recorded, b: Recorded): number {
  const apart = a.location && b.location ? Math.hypot(a.location.x - b.location.x, a.location.y - b.location.y) : 100;
  const stable = [
    ...(['tag', 'name', 'id'] as const).map((key) => equal(a[key], b[key])),
    ...(['visibleText', 'neighborText'] as const).map((key) => spelling(a[key], b[key])),
  ];
  const others = [
    ...(['classList', 'href', 'alt', 'xpath', 'idxpath'] as const).map((key) => spelling(a[key], b[key])),
    ...(['area', 'shape'] as const).map((key) => ratio(a[key], b[key])),
    Number(a.isButton === b.isButton),
    Math.max(0, 1 - apart / 100),
  ];
  return [...stable.map((value) => 1.5 * value), ...others.map((value) => 0.5 * value)].reduce((x, y) => x + y);
}

/** Returns the index of the candidate that Similo picks. */
export function similo(before: Recorded, candidates: Recorded[]): number {
  const scores = candidates.map((candidate) => score(before, candidate));
  return scores.indexOf(Math.max(...scores));
}

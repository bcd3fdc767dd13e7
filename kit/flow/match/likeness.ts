import { distance } from 'fastest-levenshtein';
import type { Fingerprint } from './fingerprint.ts';
import type { Profile } from './profile.ts';
import { identifierWords, overlap } from './words.ts';

/** The weight of each feature. `npm run bench:repair` fits them to real redesigns, and prints them. */
export const WEIGHTS = {
  sameLabel: 1.9,
  label: 1.8,
  spelling: 0.7,
  key: 3.8,
  target: 4.5,
  tag: 0.6,
  kind: 0.6,
  classes: 1.3,
  path: 2,
  landmarks: 2,
  place: 5.6,
  size: 3,
  near: 2.4,
};

export type Feature = keyof typeof WEIGHTS;
export type Weights = Record<Feature, number>;
export const FEATURES = Object.keys(WEIGHTS) as Feature[];

/** The similarity of each feature from 0 to 1, or undefined if the old element does not have the feature. */
export type Likeness = Record<Feature, number | undefined>;

type Box = NonNullable<Fingerprint['box']>;

/** The distance in pixels at which two places are half alike. */
const HALF_AS_NEAR = 100;

function labelLikeness(before: Profile, after: Profile, of: (a: string[], b: string[]) => number): number | undefined {
  if (before.labels.length === 0) return before.captured ? Number(after.labels.length === 0) : undefined;
  return Math.max(0, ...before.labels.flatMap((old) => after.labels.map((label) => of(old, label))));
}

/** Compares the best of the given identifiers. */
function keyLikeness(before: Profile, after: Profile, keys: ('id' | 'testId' | 'field' | 'target')[]) {
  const values = keys
    .filter((key) => before[key])
    .map((key) =>
      before[key] === after[key] ? 1 : overlap(identifierWords(before[key]), identifierWords(after[key])),
    );
  return values.length > 0 ? Math.max(...values) : undefined;
}

function spelling(a = '', b = ''): number {
  return a && b ? 1 - distance(a, b) / Math.max(a.length, b.length) : 0;
}

/** Compares each axis by itself, since new content above an element pushes it down but leaves it in its column. */
function placeLikeness(a: Box, b: Box): number {
  const closeness = (x: number, y: number): number => HALF_AS_NEAR / (HALF_AS_NEAR + Math.abs(x - y));
  return (closeness(a[0], b[0]) + closeness(a[1], b[1])) / 2;
}

function sizeLikeness(a: Box, b: Box): number {
  const ratio = (x: number, y: number): number => (x === y ? 1 : Math.min(x, y) / Math.max(x, y));
  return (ratio(a[2], b[2]) + ratio(a[3], b[3])) / 2;
}

export function compare(before: Profile, after: Profile): Likeness {
  const same = (key: 'tag' | 'kind'): number => Number(before[key] === after[key]);
  const shared = (key: 'classList' | 'landmarks' | 'nearWords'): number | undefined =>
    before[key].length > 0 ? overlap(before[key], after[key]) : undefined;
  return {
    sameLabel: labelLikeness(before, after, (a, b) => Number(a.join('') === b.join(''))),
    label: labelLikeness(before, after, (a, b) => (a.join('') === b.join('') ? 1 : overlap(a, b))),
    spelling: labelLikeness(before, after, (a, b) => spelling(a.join(''), b.join(''))),
    key: keyLikeness(before, after, ['id', 'testId', 'field']),
    target: keyLikeness(before, after, ['target']),
    tag: before.tag ? same('tag') : undefined,
    kind: before.kind && same('kind'),
    classes: shared('classList'),
    path: before.path ? Math.max(spelling(before.path, after.path), spelling(before.idPath, after.idPath)) : undefined,
    landmarks: shared('landmarks'),
    place: before.box && (after.box ? placeLikeness(before.box, after.box) : 0),
    size: before.box && (after.box ? sizeLikeness(before.box, after.box) : 0),
    near: shared('nearWords'),
  };
}

/** Returns the weighted mean of the features that have a value. */
export function mean(likeness: Likeness, weights: Weights): number {
  const known = FEATURES.filter((feature) => likeness[feature] !== undefined);
  const total = known.reduce((sum, feature) => sum + weights[feature], 0);
  return total && known.reduce((sum, feature) => sum + weights[feature] * (likeness[feature] ?? 0), 0) / total;
}

import { distance } from 'fastest-levenshtein';
import type { Fingerprint } from './fingerprint.ts';
import type { Profile } from './profile.ts';
import { identifierWords, overlap, wordLikeness } from './words.ts';

/** The weight of each feature. Identity outweighs position, since a neighbour can take an element's place. */
const WEIGHTS = {
  label: 4,
  id: 2,
  testId: 2,
  field: 2,
  target: 2,
  kind: 2,
  classes: 1,
  path: 2,
  place: 2,
  size: 1,
  near: 2,
  region: 1,
};

type Feature = keyof typeof WEIGHTS;

/** The similarity of each feature from 0 to 1, or undefined if the feature says nothing about this pair. */
export type Likeness = Record<Feature, number | undefined>;

type Box = NonNullable<Fingerprint['box']>;

/** The distance in pixels at which two places are half alike. */
const HALF_AS_NEAR = 100;

function labelLikeness(before: Profile, after: Profile): number | undefined {
  if (before.labels.length === 0) return before.captured && after.labels.length > 0 ? 0 : undefined;
  return Math.max(0, ...before.labels.flatMap((old) => after.labels.map((label) => wordLikeness(old, label))));
}

function keyLikeness(before: string | undefined, after: string | undefined): number | undefined {
  if (!before) return undefined;
  if (!after) return 0;
  return before === after ? 1 : wordLikeness(identifierWords(before), identifierWords(after));
}

function kindLikeness(before: Profile, after: Profile): number | undefined {
  const keys = (['tag', 'role', 'type', 'kind'] as const).filter((key) => before[key]);
  return keys.length > 0 ? keys.filter((key) => before[key] === after[key]).length / keys.length : undefined;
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
  return {
    label: labelLikeness(before, after),
    id: keyLikeness(before.id, after.id),
    testId: keyLikeness(before.testId, after.testId),
    field: keyLikeness(before.field, after.field),
    target: keyLikeness(before.target, after.target),
    kind: kindLikeness(before, after),
    classes: before.classSet.size > 0 ? overlap(before.classSet, after.classSet) : undefined,
    path: before.path ? Math.max(spelling(before.path, after.path), spelling(before.idPath, after.idPath)) : undefined,
    place: before.box && (after.box ? placeLikeness(before.box, after.box) : 0),
    size: before.box && (after.box ? sizeLikeness(before.box, after.box) : 0),
    near: before.nearSet.size > 0 ? overlap(before.nearSet, after.nearSet) : undefined,
    region: before.path ? Number(before.inFooter === after.inFooter) : undefined,
  };
}

const FEATURES = Object.keys(WEIGHTS) as Feature[];

/** Returns the weighted mean of the features that have a value. */
export function mean(likeness: Likeness, features = FEATURES): number {
  let sum = 0;
  let weight = 0;
  for (const feature of features) {
    const value = likeness[feature];
    if (value === undefined) continue;
    sum += WEIGHTS[feature] * value;
    weight += WEIGHTS[feature];
  }
  return weight && sum / weight;
}

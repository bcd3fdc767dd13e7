import { isSame } from './evidence.ts';
import type { Fingerprint } from './fingerprint.ts';
import { compare, mean } from './likeness.ts';
import { type Profile, profileOf } from './profile.ts';

export interface Match {
  /** The index of the likeliest candidate, if there is any. */
  best?: number;
  /** From 0 to 1. */
  score: number;
  /** Why the likeliest must not be applied, if it must not. */
  declined?: 'nothing-alike' | 'too-close';
  /** With `too-close`, the index of the other candidate. */
  rival?: number;
}

/** How far the best score must lead. */
const MARGIN = 0.05;

function nested({ path: a }: Profile, { path: b }: Profile): boolean {
  return !!a && !!b && (a.startsWith(`${b}/`) || b.startsWith(`${a}/`));
}

/** Finds the element that `before` describes among the candidates, and says whether that is sure enough to act on. */
export function match(before: Fingerprint, candidates: Fingerprint[]): Match {
  const old = profileOf(before);
  const [first, ...others] = candidates
    .map((candidate, index) => {
      const profile = profileOf(candidate);
      const likeness = compare(old, profile);
      return { index, profile, likeness, score: mean(likeness) };
    })
    .sort((a, b) => b.score - a.score);
  if (!first) return { score: 0, declined: 'nothing-alike' };
  const found = { best: first.index, score: first.score };
  if (!isSame(old, first.profile, first.likeness, candidates.length)) return { ...found, declined: 'nothing-alike' };
  const rival = others.find(({ profile }) => !nested(first.profile, profile));
  if (rival && first.score - rival.score < MARGIN) return { ...found, declined: 'too-close', rival: rival.index };
  return found;
}

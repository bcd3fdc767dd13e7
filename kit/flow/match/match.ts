import { conflicts, keepsKey } from './conflicts.ts';
import type { Fingerprint } from './fingerprint.ts';
import { identifies, mayBeNamesake } from './identity.ts';
import { compare, mean } from './likeness.ts';
import { type Profile, profileOf } from './profile.ts';

export interface Match {
  /** The index of the likeliest candidate, if there is any. */
  best?: number;
  /** The best candidate's score, from 0 to 1. */
  score: number;
  /** The reason why the best candidate must not be used, or undefined if it may be. */
  declined?: 'nothing-alike' | 'too-close';
  /** With `too-close`, the index of the other candidate. */
  rival?: number;
}

/** The lead that the best score must have over the next. */
const MARGIN = { usual: 0.05, guess: 0.2 };

/** Whether one contains the other. A control and its wrappers are one thing to a user, and so are not rivals. */
function nested({ path: a }: Profile, { path: b }: Profile): boolean {
  return !!a && !!b && (a.startsWith(`${b}/`) || b.startsWith(`${a}/`));
}

function judge(before: Profile, candidate: Fingerprint, pageSize: number) {
  const profile = profileOf(candidate);
  const likeness = compare(before, profile);
  const alike = mean(likeness);
  const possible = identifies(before, profile, likeness) && !conflicts(before, profile);
  const sure = possible && !mayBeNamesake(before, profile, likeness, pageSize);
  // A doubtful score is halved, so that whatever took the element's old place ranks below the moved element.
  const score = sure ? alike : alike / 2;
  const depth = candidate.path?.split('/').length ?? 0;
  return { profile, alike, label: likeness.label ?? 0, possible, sure, score, depth };
}

/** Finds the element that `before` describes among the candidates, and says whether that is sure enough to act on. */
export function match(before: Fingerprint, candidates: Fingerprint[]): Match {
  const old = profileOf(before);
  const [first, ...others] = candidates
    .map((candidate, index) => ({ index, ...judge(old, candidate, candidates.length) }))
    .sort((a, b) => b.score - a.score || b.depth - a.depth);
  if (!first) return { score: 0, declined: 'nothing-alike' };
  const found = { best: first.index, score: first.score };
  if (!first.sure) return { ...found, declined: 'nothing-alike' };
  // A larger lead is required if only a locator is known and it has changed, since nothing confirms the choice.
  const margin = old.captured || first.score === 1 ? MARGIN.usual : MARGIN.guess;
  // "Save" may have become "Save draft" and "Save and send". Which of them has its old place then tells nothing.
  const isSplit = ({ profile, label }: typeof first): boolean =>
    first.label > 0 &&
    first.label < 1 &&
    label >= first.label &&
    profile.kind === old.kind &&
    !keepsKey(old, first.profile) &&
    !conflicts(old, profile);
  const rival = others.find(
    (other) =>
      ((other.possible && first.alike - other.alike < margin) || isSplit(other)) &&
      !nested(first.profile, other.profile),
  );
  return rival ? { ...found, declined: 'too-close', rival: rival.index } : found;
}

import type { Fingerprint } from './fingerprint.ts';
import { compare, mean, WEIGHTS, type Weights } from './likeness.ts';
import { doubtAbout, isOtherKind, isOtherRecord } from './meaning.ts';
import { type Profile, profileOf } from './profile.ts';

export interface Match {
  /** The index of the likeliest candidate, if there is any. */
  best?: number;
  /** The best candidate's score, from 0 to 1. */
  score: number;
  /** The reason why the best candidate must not be used, or undefined if it may be. */
  declined?: 'nothing-alike' | 'other-record' | 'too-close';
  /** With `too-close`, the index of the other candidate. */
  rival?: number;
  /** The reason why a person must accept the best candidate, or undefined if it surely means the same. */
  doubt?: string;
}

/** Candidates whose scores are closer than this are tied. */
const MARGIN = 0.05;
/** A doubtful candidate with a lower score is not worth a person's time. */
const LEAST_SCORE = 0.4;

interface Judged {
  index: number;
  profile: Profile;
  score: number;
  doubt: string | undefined;
}

/** Whether one contains the other. A control and its wrappers are one thing to a user, and so are not rivals. */
function nested({ path: a }: Profile, { path: b }: Profile): boolean {
  return !!a && !!b && (a.startsWith(`${b}/`) || b.startsWith(`${a}/`));
}

/** Returns the items that pass the test, or all of them if none does. */
export function preferring<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  return items.some(test) ? items.filter(test) : items;
}

const submitsForm = ({ tag, type = tag === 'button' ? 'submit' : '', path = '' }: Profile): boolean =>
  type === 'submit' && /(^|\/)form[[/]/.test(path);

/** Returns the candidates that are tied for the first place, best first. The old element's role settles a tie. */
function leaders(old: Profile, ranked: Judged[]): Judged[] {
  const top = ranked[0]?.score ?? 0;
  const tied = ranked.filter(({ score }) => top - score < MARGIN);
  return old.role ? preferring(tied, ({ profile }) => profile.role === old.role) : tied;
}

/** Finds the element that `before` describes among the candidates, and says whether that is sure enough to act on. */
export function match(before: Fingerprint, candidates: Fingerprint[], weights: Weights = WEIGHTS): Match {
  const old = profileOf(before);
  const depth = ({ profile }: Judged): number => profile.path?.split('/').length ?? 0;
  const ranked = candidates
    .map(profileOf)
    .map((profile, index) => ({
      index,
      profile,
      score: mean(compare(old, profile), weights),
      doubt: doubtAbout(old, profile),
    }))
    .sort((a, b) => b.score - a.score || depth(b) - depth(a));
  const ofItsKind = preferring(ranked, ({ profile }) => !isOtherKind(old, profile));
  // A stranger may have taken the element's place, so a candidate that is beyond doubt comes first.
  const fitting = preferring(ofItsKind, ({ doubt }) => !doubt);
  // If only a locator is known, the score is nearly all label, and is low for any rewording.
  const isGuess = !old.captured && old.labels.length > 0 && (fitting[0]?.score ?? 0) < LEAST_SCORE;
  const tied = leaders(old, fitting);
  const [first, ...others] = isGuess ? preferring(tied, ({ profile }) => submitsForm(profile)) : tied;
  if (!first) return { score: 0, declined: 'nothing-alike' };

  const { profile, score, doubt } = first;
  const found = { best: first.index, score };
  const isOfItsSort = old.role ? profile.role === old.role : profile.kind === 'field' || profile.kind === 'toggle';
  const isAlike = isGuess ? isOfItsSort : !doubt || score >= LEAST_SCORE;
  if (!isAlike || isOtherKind(old, profile)) return { ...found, declined: 'nothing-alike' };
  if (doubt && isOtherRecord(old, profile)) return { ...found, declined: 'other-record' };
  const rival = others.find((other) => !nested(profile, other.profile));
  if (rival) return { ...found, declined: 'too-close', rival: rival.index };
  return doubt ? { ...found, doubt } : found;
}

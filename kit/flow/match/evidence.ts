import { keepsKey, otherKind, otherMeaning, wasNeighbour } from './conflicts.ts';
import { type Likeness, mean } from './likeness.ts';
import type { Profile } from './profile.ts';

export function isSame(before: Profile, after: Profile, likeness: Likeness, _crowd: number): boolean {
  if (otherKind(before, after) || otherMeaning(before, after) || wasNeighbour(before, after)) return false;
  const { label, testId = 0, near = 0 } = likeness;
  if (!before.captured) return (label ?? testId) >= 0.6;
  const setting = mean(likeness, ['classes', 'path', 'place', 'size', 'near']);
  if (label === 1 || keepsKey(before, after) || testId === 1) return true;
  return setting >= 0.75 && (label === undefined ? near >= 0.7 : label >= 0.5);
}

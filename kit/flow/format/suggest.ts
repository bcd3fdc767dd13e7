import { closest, distance } from 'fastest-levenshtein';

const LISTED = 20;

/** Returns a sentence that suggests the likely name for an unknown one, or else lists the known names. */
export function suggest(name: string, known: readonly string[], mostListed = LISTED): string {
  if (known.length === 0) return '';
  const fold = (text: string): string => text.slice(0, 200).toLowerCase().replace(/[-_ ]/g, '');
  const folded = known.map(fold);
  const nearest = closest(fold(name), folded);
  const isNear = distance(fold(name), nearest) <= Math.max(2, nearest.length / 3);
  const index = isNear ? folded.indexOf(nearest) : folded.findIndex((one) => one.endsWith(fold(name)));
  if (index >= 0) return ` Did you mean "${known[index]}"?`;
  return known.length <= mostListed
    ? ` Use one of: ${known.join(', ')}.`
    : ` The nearest is "${known[folded.indexOf(nearest)]}".`;
}

import { distance } from 'fastest-levenshtein';

/** Enough to tell two texts apart, and it bounds the work for an element that holds a whole article. */
const LONGEST_TEXT = 400;

/** In lower case, and without the marks inside a word, so that "E-mail" is "email" and "U.S." is "us". */
export function splitWords(text = ''): string[] {
  const plain = text
    .slice(0, LONGEST_TEXT)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\p{L})[-.'’](?=\p{L})/gu, '');
  // A label such as "+" or "×" has only its symbols to go by.
  return plain.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? plain.match(/\S/gu) ?? [];
}

/** Parts of an identifier that say what sort of element it is, and not which. */
const SORTS = new Set(['btn', 'button', 'link', 'input', 'field']);

/** The telling words of an identifier or an address, in any of the usual cases. */
export function identifierWords(identifier = ''): string[] {
  return splitWords(identifier.replace(/(?<=\p{Ll})(?=\p{Lu})|[-.]/gu, ' ')).filter((part) => !SORTS.has(part));
}

export const isNumber = (word: string): boolean => /^\p{N}/u.test(word);

/** Whether they are one word, give or take an ending or a spelling: "video" and "videos", "color" and "colour". */
export function sameWord(a: string, b: string): boolean {
  if (a === b) return true;
  if (a[0] !== b[0] || Math.min(a.length, b.length) < 4 || isNumber(a)) return false;
  return Math.abs(a.length - b.length) === 1 && distance(a, b) === 1;
}

/** The words of `a` that `b` lacks. */
export function without(a: string[], b: string[]): string[] {
  return a.filter((word) => !b.some((other) => sameWord(word, other)));
}

/** From 0 to 1, where 1 is kept for the same letters in the same order. */
export function wordLikeness(a: string[], b: string[]): number {
  if (a.length === 0 || b.length === 0) return 0;
  if (a.join('') === b.join('')) return 1;
  const unshared = without(a, b).length + without(b, a).length;
  return Math.min(0.9, 1 - unshared / (a.length + b.length));
}

/** The share that two sets have in common (Dice's coefficient). */
export function overlap(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}

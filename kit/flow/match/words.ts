import { distance } from 'fastest-levenshtein';

/** Texts are cut to this length, which bounds the work for an element that holds a whole article. */
const LONGEST_TEXT = 400;

/** Splits a text into words in lower case. Punctuation in a word is dropped: "E-mail" is "email". */
export function splitWords(text = ''): string[] {
  const plain = text
    .slice(0, LONGEST_TEXT)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\p{L})[-.'’](?=\p{L})/gu, '');
  // A label such as "+" or "×" has only its symbols to go by.
  return plain.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? plain.match(/\S/gu) ?? [];
}

/** These parts of an identifier say what sort of element it is, and not which one. */
const SORTS = new Set(['btn', 'button', 'link', 'input', 'field']);

/** Splits an identifier or address, in camel, kebab or snake case, into the words that identify an element. */
export function identifierWords(identifier = ''): string[] {
  return splitWords(identifier.replace(/(?<=\p{Ll})(?=\p{Lu})|[-.]/gu, ' ')).filter((part) => !SORTS.has(part));
}

export const isNumber = (word: string): boolean => /^\p{N}/u.test(word);

/** Whether two words are the same but for an ending or a spelling: "video" and "videos", "color" and "colour". */
function sameWord(a: string, b: string): boolean {
  if (a === b) return true;
  if (a[0] !== b[0] || Math.min(a.length, b.length) < 4 || isNumber(a)) return false;
  return Math.abs(a.length - b.length) === 1 && distance(a, b) === 1;
}

/** Returns the words of `a` that `b` lacks. */
export function without(a: string[], b: string[]): string[] {
  return a.filter((word) => !b.some((other) => sameWord(word, other)));
}

/** Returns a similarity from 0 to 1. Only the same letters in the same order give 1. */
export function wordLikeness(a: string[], b: string[]): number {
  if (a.length === 0 || b.length === 0) return 0;
  if (a.join('') === b.join('')) return 1;
  const unshared = without(a, b).length + without(b, a).length;
  return Math.min(0.9, 1 - unshared / (a.length + b.length));
}

/** Returns the share that two sets have in common (Dice's coefficient). */
export function overlap(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}

/** Texts are cut to this length, which bounds the work for an element that holds a whole article. */
const LONGEST_TEXT = 400;

const plain = (text: string): string => text.slice(0, LONGEST_TEXT).normalize('NFKC').toLowerCase();

/** Splits a text into words in lower case. Punctuation in a word is dropped: "E-mail" is "email". */
export function splitWords(text = ''): string[] {
  const joined = plain(text).replace(/(?<=\p{L})[-.'’](?=\p{L})/gu, '');
  // A label such as "+" or "×" has only its symbols to go by.
  return joined.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? joined.match(/\S/gu) ?? [];
}

/** These parts of an identifier say what sort of element it is, and not which one. */
const SORTS = new Set(['btn', 'button', 'link', 'input', 'field']);

/** Splits an identifier or address, in camel, kebab or snake case, into the words that identify an element. */
export function identifierWords(identifier = ''): string[] {
  return splitWords(identifier.replace(/(?<=\p{Ll})(?=\p{Lu})|[-.]/gu, ' ')).filter((part) => !SORTS.has(part));
}

/** Returns the words of `a` that `b` lacks. */
export const without = (a: string[], b: string[]): string[] => a.filter((word) => !b.includes(word));

/** Returns the share that two lists have in common (Dice's coefficient). */
export function overlap(a: string[], b: string[]): number {
  const [one, other] = [new Set(a), new Set(b)];
  const shared = [...one].filter((word) => other.has(word)).length;
  return shared && (2 * shared) / (one.size + other.size);
}

/** Returns what a label says: its words without their layout, and the signs that stand by themselves, such as "→". */
function contentOf(label: string): { words: string; signs: string } {
  const parts = plain(label)
    .replace(/[()"“”]|(?<=\p{L})[-'’](?=\p{L})|[.,:!?*。]+(?=\s|$)/gu, '')
    .split(/\s+/);
  const isWord = (part: string): boolean => /[\p{L}\p{N}\p{Sc}%]/u.test(part);
  const words = parts.filter(isWord).join(' ');
  // A sign beside a number is part of the number, and a space between two numbers keeps them apart.
  const signs = parts.filter((part) => !isWord(part)).join('');
  return /\p{N}/u.test(words)
    ? { words: parts.join(' ').replace(/(?<!\p{N}) +| +(?!\p{N})/gu, ''), signs: '' }
    : { words: words.replaceAll(' ', ''), signs };
}

/**
 * Whether two labels differ only in letter case, spaces, punctuation, or a decoration that one of them lacks.
 * Any other change may be a change of meaning: "Save" and "Save and publish" differ as "Save" and "Save changes" do.
 */
export function saysTheSame(a: string, b: string): boolean {
  const [one, other] = [contentOf(a), contentOf(b)];
  if (one.words !== other.words) return false;
  return one.words ? one.signs === other.signs || !one.signs || !other.signs : a === b;
}

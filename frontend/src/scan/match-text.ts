import { type ItemRecord, searchKey } from '@ainventory/contract';

const LOOK_ALIKES: Record<string, string> = { o: '0', q: '0', i: '1', l: '1', '|': '1', z: '2', s: '5', b: '8' };

/** OCR splits a part number at its dashes, into at most this many words. */
const MOST_PIECES = 4;
const SHORTEST_PART = 3;
const SHORTEST_WITH_TYPO = 6;

/** Splits text into words, and makes the characters that OCR confuses the same. */
function foldedWords(text: string): string[] {
  const folded = searchKey(text).replace(/[oqil|zsb]/g, (character) => LOOK_ALIKES[character] ?? character);
  return folded.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Returns how well an item fits the text of a label: 0 for not at all. A part number outweighs a name. */
export function matcherFor(text: string): (item: Pick<ItemRecord, 'name' | 'partNumber'>) => number {
  const words = foldedWords(text);
  const runs = new Set(
    words.flatMap((_, start) =>
      Array.from({ length: MOST_PIECES }, (_, more) => words.slice(start, start + more + 1).join('')),
    ),
  );
  // Two texts are at most one slip apart when dropping at most a character from each makes them equal.
  const nearRuns = new Set(
    [...runs].filter((run) => run.length >= SHORTEST_WITH_TYPO - 1 && run.length <= 40).flatMap(withOneDropped),
  );
  const closeness = (word: string): number => {
    if (runs.has(word)) return 1;
    return word.length >= SHORTEST_WITH_TYPO && withOneDropped(word).some((form) => nearRuns.has(form)) ? 0.6 : 0;
  };

  return ({ name, partNumber }) => {
    const part = foldedWords(partNumber).join('');
    const nameWords = foldedWords(name);
    const letters = nameWords.join('').length;
    const nameShare = nameWords.reduce((total, word) => total + closeness(word) * word.length, 0) / letters;
    return (
      (part.length >= SHORTEST_PART ? 2 * closeness(part) : 0) +
      (letters >= SHORTEST_PART && nameShare >= 0.5 ? nameShare : 0)
    );
  };
}

function withOneDropped(text: string): string[] {
  return [text, ...Array.from(text, (_, index) => text.slice(0, index) + text.slice(index + 1))];
}

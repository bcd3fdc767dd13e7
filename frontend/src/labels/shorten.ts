/** A longer word may be cut, because it alone could fill a small label. */
const LONGEST_WHOLE_WORD = 20;

export interface Shortener {
  /** The number of parts that the text has. A part is a word, or a letter or number of a very long word. */
  partCount: number;
  /** Returns the text with only this many parts, and an ellipsis in each gap. */
  keep(count: number): string;
}

/**
 * Leaves out the parts of a text that say least. The parts at which it begins to differ from one of the `others` are
 * kept longest, then its end and its start, and then what is nearest to any of these.
 */
export function shortenerOf(text: string, others: string[]): Shortener {
  const parts = partsOf(text);
  const differences = others.filter((other) => other !== text).map((other) => firstDifference(text, other));
  // The last difference comes first, because it tells the text from the one that is most like it.
  const anchors = [...new Set([...differences.sort((a, b) => b - a).filter(Boolean), text.length - 1, 0])];
  const anchored = anchors.flatMap((offset) => parts.findLast(({ start }) => start <= offset) ?? []);
  const distance = (part: Part): number =>
    Math.min(...anchored.map((anchor) => Math.abs(middle(anchor) - middle(part))));
  const ranked = [...new Set([...anchored, ...parts.toSorted((a, b) => distance(a) - distance(b))])];

  function keep(count: number): string {
    const kept = new Set(ranked.slice(0, count));
    const shown = parts.map((part, index) => {
      if (kept.has(part)) return part.text;
      const next = parts[index + 1];
      return !next || kept.has(next) ? `…${part.text.endsWith(' ') ? ' ' : ''}` : '';
    });
    return shown.join('').trim();
  }
  return { partCount: parts.length, keep };
}

interface Part {
  /** It includes the spaces that follow. */
  text: string;
  start: number;
}

function partsOf(text: string): Part[] {
  return [...text.matchAll(/\S+\s*/g)].flatMap(({ 0: word, index }) => {
    if (word.trimEnd().length <= LONGEST_WHOLE_WORD) return { text: word, start: index };
    const pieces = [...word.matchAll(/(\d+|\P{M}\p{M}*)\s*/gu)];
    return pieces.map((piece) => ({ text: piece[0], start: index + piece.index }));
  });
}

function middle({ text, start }: Part): number {
  return start + text.length / 2;
}

function firstDifference(text: string, other: string): number {
  let offset = 0;
  while (offset < text.length && text[offset] === other[offset]) offset++;
  return offset;
}

import { escapeRegExp } from '../../flow/format/patterns.ts';
import { MissingVariable, spellingsOf, Values } from '../../flow/run/values.ts';
import type { Stack } from '../../stack/stack.ts';

/** A shorter start could be any word. */
const SHORTEST_START = 6;
/** The locator that Playwright's error suggests has a part of the element's text, with no mark of the cut. */
const SUGGESTION = /(?<=>) aka (getBy\w+|locator)\(.*/g;

/** Makes the function that puts `${NAME}` in the place of each of these secrets. Throws for one that is not set. */
export function concealer(names: string[], stack?: Stack): (text: string) => string {
  const values = new Values({ secrets: [] }, stack);
  const placeholders = new Map(
    names.flatMap((name) => {
      const secret = values.variable(name);
      if (!secret) throw new MissingVariable(name);
      // An outline has a page's spaces run together.
      const spellings = [...spellingsOf(secret), secret.replace(/\s+/g, ' ').trim() || secret];
      return spellings.map((spelling) => [spelling, `\${${name}}`] as const);
    }),
  );
  if (placeholders.size === 0) return (text) => text;
  // A placeholder itself is found too, and stays, so that concealing twice does no harm.
  const all = [...placeholders].flat().sort((a, b) => b.length - a.length);
  const pattern = new RegExp(all.map(escapeRegExp).join('|'), 'g');
  return (text) =>
    text
      .replace(SUGGESTION, '')
      .replace(pattern, (found) => placeholders.get(found) ?? found)
      .split(/(?=…)/)
      .map((piece, index, pieces) => (index < pieces.length - 1 ? concealEnd(piece, placeholders) : piece))
      .join('');
}

/** Playwright cuts an element's text short with "…", which can leave the start of a secret. */
function concealEnd(text: string, placeholders: Map<string, string>): string {
  for (const [spelling, placeholder] of placeholders) {
    for (let length = Math.min(spelling.length, text.length); length >= SHORTEST_START; length--)
      if (text.endsWith(spelling.slice(0, length))) return text.slice(0, -length) + placeholder;
  }
  return text;
}

import { escapeRegExp } from './text.ts';

/** A shorter start could be any word. */
const SHORTEST_START = 6;
/** The locator that Playwright's error suggests has a part of the element's text, with no mark of the cut. */
const SUGGESTION = /(?<=>) aka (getBy\w+|locator)\(.*/g;

/** Makes the function that puts each secret's mask in its place. */
export function masker(secrets: [secret: string, mask: string][]): (text: string) => string {
  const masks = new Map(secrets.flatMap(([secret, mask]) => spellingsOf(secret).map((one) => [one, mask] as const)));
  if (masks.size === 0) return (text) => text;
  // A mask itself is found too, and stays, so that masking twice does no harm.
  const all = [...masks].flat().sort((a, b) => b.length - a.length);
  const pattern = new RegExp(all.map(escapeRegExp).join('|'), 'g');
  return (text) =>
    text
      .replace(SUGGESTION, '')
      .replace(pattern, (found) => masks.get(found) ?? found)
      .split(/(?=…)/)
      .map((piece, index, pieces) => (index < pieces.length - 1 ? maskEnd(piece, masks) : piece))
      .join('');
}

/** Playwright cuts an element's text short with "…", which can leave the start of a secret. */
function maskEnd(text: string, masks: Map<string, string>): string {
  for (const [spelling, mask] of masks) {
    for (let length = Math.min(spelling.length, text.length); length >= SHORTEST_START; length--)
      if (text.endsWith(spelling.slice(0, length))) return text.slice(0, -length) + mask;
  }
  return text;
}

/** As it shows in a URL, a form, JSON, HTML, a terminal, or base64. */
export function spellingsOf(secret: string): string[] {
  return [
    secret,
    encodeURIComponent(secret),
    encodeURI(secret),
    new URLSearchParams({ '': secret }).toString().slice(1),
    JSON.stringify(secret).slice(1, -1),
    secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;'),
    secret.replaceAll('\n', '\r\n'),
    // As a page's text, whose spaces run together.
    secret.replace(/\s+/g, ' ').trim() || secret,
    Buffer.from(secret).toString('base64').replace(/=+$/, ''),
  ];
}

/* This file is the one place that says how secrets are hidden. Compiled specs and scripts are derived from it. */

import { escapeRegExp } from './text.ts';

export const REDACTED = '***';
/** The start of a secret is hidden from this length on. A shorter start could be any word. */
export const SHORTEST_START = 6;
/** Playwright's error suggests a locator that holds a part of the element's text, with no mark of the cut. */
const SUGGESTED_LOCATOR = /(?<=>) aka (getBy\w+|locator)\(.*/g;
/** White space in a secret matches any other. A terminal changes it, and a diff starts each line with a sign. */
const ANY_SPACE = '(?:\\n[+-] |\\s)+';

/** Returns the text with its secrets hidden. */
export type Redact = (text: string) => string;

/** The ways in which programs write a text. Each changes one character at a time, so a shell script can hold it as a table. */
export const ESCAPES: ((text: string) => string)[] = [
  (text) => text,
  encodeURIComponent,
  encodeURI,
  (text) => new URLSearchParams({ '': text }).toString().slice(1),
  (text) => JSON.stringify(text).slice(1, -1),
  // Playwright's expectations quote a text in this way.
  (text) => text.replace(/["\\]/g, '\\$&'),
  // Playwright shows an element's text in this way.
  (text) => text.replaceAll('\n', '↵').replaceAll('\t', '⇆'),
  (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;'),
];

/** Returns a secret in each escape, with its spaces collapsed as in a page's text, and in base64. */
export function spellingsOf(secret: string): string[] {
  return [
    ...ESCAPES.map((spell) => spell(secret)),
    collapseSpaces(secret),
    Buffer.from(secret).toString('base64').replace(/=+$/, ''),
  ].filter((spelling) => spelling.trim());
}

/** Makes the function that puts `***` in the place of each secret. */
export function redactor(secrets: string[]): Redact {
  return masker(secrets.map((secret) => [secret, REDACTED]));
}

/** Makes the function that puts each secret's own mask in its place. */
export function masker(secrets: [secret: string, mask: string][]): Redact {
  const spellings = secrets.flatMap(([secret, mask]) => spellingsOf(secret).map((one) => [one, mask] as const));
  if (spellings.length === 0) return (text) => text;
  // The masks are also found, and stay as they are, so that masking twice does no harm.
  const masks = new Map(spellings.flatMap(([one, mask]) => [[collapseSpaces(one), mask] as const, [mask, mask]]));
  const wanted = [...masks].sort(([a], [b]) => b.length - a.length);
  const pattern = new RegExp(wanted.map(([one]) => `(${escapeRegExp(one).replaceAll(' ', ANY_SPACE)})`).join('|'), 'g');
  return (text) =>
    text
      .replace(SUGGESTED_LOCATOR, '')
      .replace(pattern, (found, ...groups) => wanted[groups.indexOf(found)]?.[1] ?? REDACTED)
      .split(/(?=…)/)
      .map((piece, index, pieces) => (index < pieces.length - 1 ? maskCutSecret(piece, spellings) : piece))
      .join('');
}

const collapseSpaces = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Playwright cuts an element's text short with "…", which can leave the start of a secret at the end of `text`. */
function maskCutSecret(text: string, spellings: (readonly [string, string])[]): string {
  for (const [spelling, mask] of spellings) {
    for (let length = Math.min(spelling.length, text.length); length >= SHORTEST_START; length--)
      if (text.endsWith(spelling.slice(0, length))) return text.slice(0, -length) + mask;
  }
  return text;
}

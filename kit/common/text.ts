import { stripVTControlCharacters } from 'node:util';

const MESSAGE_LENGTH = 4000;
const LINE_LENGTH = 400;
/** Control characters but the line feed, and the marks that reorder text or break a line. */
const UNPRINTABLE = /[^\P{Cc}\n]|[\u2028-\u202e\u2066-\u2069]/gu;

/** Removes escape sequences and control characters, so that the text is safe to print to a terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replaceAll('\t', '  ').replace(UNPRINTABLE, '');
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function oneLine(text: string, length = LINE_LENGTH): string {
  return shorten(
    printable(text.slice(0, 4 * length))
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );
}

/** The start and end of a message, in short lines. The triage's patterns see only this, which bounds their time. */
export function excerpt(text: string): string {
  const half = MESSAGE_LENGTH / 2;
  const lines = printable(cutMiddle(text, 8 * half)).split('\n');
  return cutMiddle(lines.map((line) => shorten(line.trimEnd(), LINE_LENGTH)).join('\n'), half).trim();
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function cutMiddle(text: string, kept: number): string {
  return text.length > 2 * kept ? `${text.slice(0, kept)}…\n…${text.slice(-kept)}` : text;
}

/** The value of a JSON text, or undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Callers pass text that may be anything, so this is an answer and not a failure.
    return undefined;
  }
}

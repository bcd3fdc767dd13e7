import { escapeMarkdown } from '../../triage/index.ts';

/** This character is invisible. It stops a mention, which a backslash would not: GitHub finds them after parsing. */
const WORD_JOINER = '\u2060';

/** Escapes a line of text, so that it shows as written, mentions nobody, refers to no issue and links nowhere. */
export function plain(raw: string): string {
  return escapeMarkdown(raw)
    .replace(/@|#(?=\d)|\bGH-(?=\d)/gi, `$&${WORD_JOINER}`)
    .replace(/:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

/** Renders a table whose cells are Markdown. Returns an empty string if there are no rows. */
export function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

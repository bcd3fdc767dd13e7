import { text } from '../../triage/index.ts';

/** Shows as nothing. GitHub looks for mentions after it has read the Markdown, so a backslash would not stop them. */
const WORD_JOINER = '\u2060';

/** One line that shows as it is written, and that mentions nobody, refers to no issue and links nowhere. */
export function plain(raw: string): string {
  return text(raw)
    .replace(/@|#(?=\d)|\bGH-(?=\d)/gi, `$&${WORD_JOINER}`)
    .replace(/:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

/** The cells are Markdown. Nothing without rows. */
export function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

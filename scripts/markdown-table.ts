/** Prints a table in Markdown after an empty line, so that it can be pasted into the docs. */
export function printTable(head: string[], rows: (string | number)[][]): void {
  console.log(['', ...[head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`)].join('\n'));
}

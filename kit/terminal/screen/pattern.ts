/** Text to find as it is, or a regular expression. */
export type Pattern = string | RegExp;

export function matches(text: string, pattern: Pattern): boolean {
  // Unlike `test`, `search` does not go on from the last match of a global expression.
  return typeof pattern === 'string' ? text.includes(pattern) : text.search(pattern) >= 0;
}

/** Like `matches`, but finds a prompt such as `Name: ` too, although a screen's lines have no trailing spaces. */
export function isOnScreen(text: string, pattern: Pattern): boolean {
  if (matches(text, pattern)) return true;
  return typeof pattern === 'string' && `${text}\n`.includes(pattern.replace(/ +(\n|$)/g, '\n'));
}

export function describePattern(pattern: Pattern): string {
  return typeof pattern === 'string' ? JSON.stringify(pattern) : String(pattern);
}

/** Refuses an empty or invalid pattern, which would make every check for absence meaningless. */
export function checkedPattern(pattern: Pattern): Pattern {
  if (typeof pattern === 'string' ? pattern !== '' : typeof pattern?.source === 'string') return pattern;
  throw new TypeError(`Expected some text or a regular expression, but got ${JSON.stringify(pattern)}.`);
}

/* These functions find the places where YAML does not read a text as its writer meant it. */

import { type Document, isScalar, visit, type YAMLError } from 'yaml';

const BELOW_VERB = ' A further key of a step stands right below its verb, indented as far.';

/** Returns a hint to follow the parser's message. `lines` are the file's lines up to the one with the error. */
export function syntaxHint({ code }: YAMLError, lines: string[]): string {
  const line = lines.at(-1) ?? '';
  // The parser reports these two mistakes only on a later line, so earlier lines are searched too.
  const pasted = lines.findLastIndex((one) => /^[ -]*(\w+:)?\u00a0/.test(one));
  if (pasted >= 0) return ` Line ${pasted + 1} has a no-break space where a plain one belongs.`;
  const joined = lines.findLastIndex((one) => /^ *-\w+:/.test(one));
  if (joined >= 0) return ` Line ${joined + 1} needs a space after its "-".`;
  if (/[{[].*(?<!['"].*)\$\{/.test(line)) return ' Inside { } or [ ], text with a variable needs quotes.';
  if (code === 'BLOCK_AS_IMPLICIT_KEY') return /: .*:( |$)/.test(line) ? ' Text with ": " needs quotes.' : BELOW_VERB;
  if (code === 'BAD_DQ_ESCAPE' || /: +([@%`*]|\[.*\]\S)/.test(line)) return ' Put the text in single quotes.';
  return code === 'BAD_INDENT' && /^ +\w+:/.test(line) ? BELOW_VERB : '';
}

/** Finds text that a `#` cuts short. `contains: Order #5` would check only for "Order", and pass for any order. */
export function cutText(document: Document, text: string): { offset: number; problem: string } | undefined {
  let found: ReturnType<typeof cutText>;
  visit(document, {
    Pair(_, { value }) {
      if (!isScalar(value) || value.type !== 'PLAIN' || typeof value.value !== 'string' || !value.range) return;
      const [, end, afterComment] = value.range;
      const [, lost] = /^[ \t]+(#[^\s#]+)/.exec(text.slice(end, afterComment)) ?? [];
      if (!lost) return;
      const problem = `YAML takes "${lost}" for a comment. Put the text in quotes, or for a comment a space after the "#".`;
      found ??= { offset: end, problem };
    },
  });
  return found;
}

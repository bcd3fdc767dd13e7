import { messageOf, readTextFile, shortPath } from '../../common/index.ts';
import { interpolate, type Variables } from './interpolate.ts';

/*
 * All env files are read with Compose's grammar. dotenv and similar libraries cannot read it, because they end a value
 * at any "#". Where Compose would silently cut or garble a value, this reader throws and names the line.
 */

const BLANKS_AND_COMMENTS = /(?:\s+|#[^\n]*)*/y;
const NAME = /(?:export[ \t]+)?([\p{L}\p{N}_.[\]-]+)[ \t]*(?:(=|:(?!\/\/))|(?=\n|$))/uy;
const QUOTED_VALUE = /[ \t]*(["'])((?:(?!\1)[^\\]|\\.)*)\1([^\n]*)/sy;
const ENDS_IN_BACKSLASH = /[ \t]*(["'])[A-Za-z]:\\(?:[^"'\n]*[^"'\n\\]\\)?\1[ \t]*(?=\n|$)/y;
const REST_OF_LINE = /[^\n]*/y;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', $: '$', '"': '"', '\\': '\\' };
/** Compose turns these escapes into control characters, which nobody means by "DOMAIN\bob". */
const ODD_ESCAPE = /(?<!\\)(?:\\\\)*\\[abfv0]/;
const WINDOWS_PATH = /^(?:[a-z]:|\.\.?|\\\\[^\\]+)\\(?!\\)/i;
const NO_ASSIGNMENT = 'expected NAME=value, or a comment that starts with #.';

/** Returns the variables that a file's values may refer to. `earlier` holds the values that the file has set so far. */
export type Lookup = (earlier: Variables) => Variables;

/** Without a lookup, as for a workflow's `envFile`, "$" is a plain character and each name needs a value. */
export function readEnvFile(path: string, lookup?: Lookup): Record<string, string> {
  const text = readTextFile(path, 'env file');
  const values: Record<string, string> = Object.create(null);
  let position = 0;
  const take = (pattern: RegExp): string[] => {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) position = pattern.lastIndex;
    return match ?? [];
  };

  for (take(BLANKS_AND_COMMENTS); position < text.length; take(BLANKS_AND_COMMENTS)) {
    const start = position;
    try {
      const [, name, separator] = take(NAME);
      if (!name || !(separator || lookup)) throw new Error(NO_ASSIGNMENT);
      const variables: Variables | undefined = lookup && Object.assign(Object.create(null), lookup(values));
      const value = separator ? readValue(name, take, variables) : variables?.[name];
      if (value !== undefined) values[name] = value;
    } catch (error) {
      throw new Error(`${shortPath(path)}:${text.slice(0, start).split('\n').length}: ${messageOf(error)}`);
    }
  }
  return { ...values };
}

function readValue(name: string, take: (pattern: RegExp) => string[], variables: Variables | undefined): string {
  const refuse = (problem: string): never => {
    throw new Error(`the value of ${name} ${problem}`);
  };
  const fill = (template: string): string => (variables ? interpolate(template, variables) : template);

  if (take(ENDS_IN_BACKSLASH).length > 0)
    refuse('ends in a backslash, which hides its closing quote. Leave out the quotes or that backslash.');
  const [, quote, quoted = '', after = ''] = take(QUOTED_VALUE);
  if (!/^\s*(#|$)/.test(after))
    refuse(`goes on after its closing quote. Quote all of it, and write a quote inside it as \\${quote}.`);
  if (quote === "'") return quoted.replace(/\\./gs, (pair) => (pair === "\\'" ? "'" : pair));
  if (quote === '"') {
    const unescaped = quoted.replace(/\\(.)/gs, (pair, sign) =>
      sign === '$' && variables ? '$$' : (ESCAPES[sign] ?? pair),
    );
    if (ODD_ESCAPE.test(quoted) || (WINDOWS_PATH.test(quoted) && unescaped !== quoted))
      refuse('has a backslash that double quotes would change. Use single quotes.');
    return fill(unescaped);
  }

  const [line = ''] = take(REST_OF_LINE);
  const [first] = line.trimStart();
  if (first === '"' || first === "'") refuse(`opens a quote, and that ${first} is never closed.`);
  if (first === '`' && !variables) refuse('starts with a backtick, which is no quote. Use single quotes.');
  // Compose sees no comment after a tab or in place of a value. Only its own files have to be read as it reads them.
  const [value = '', ...comment] = variables ? line.trimStart().split(' #') : line.split(/\s#/);
  if (value.replace(/\\./g, '').split('"').length % 2 === 0 && comment.join().includes('"'))
    refuse('would end at " #", which starts a comment. Put all of it in single quotes.');
  return fill(value.trim());
}

/* These functions write TypeScript in which no text can become code. No literal that they write has a line break. */

const WIDTH = 90;
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** A piece is a text, or the code of an expression. */
export type Piece = string | { code: string };

export function quote(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  return mark + escapeInvisible(text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`)) + mark;
}

/** Returns the simplest expression that joins these pieces. */
export function joined(pieces: Piece[]): string {
  const [first] = pieces;
  if (pieces.every((piece) => typeof piece === 'string')) return quote(pieces.join(''));
  return pieces.length === 1 && typeof first === 'object' ? first.code : template(pieces);
}

export function template(pieces: Piece[]): string {
  let [code, text] = ['', ''];
  // Neighbouring texts are escaped as one, since `$` and `{` may come from two.
  const escaped = (): string => escapeInvisible(text.replace(/\\|`|\$(?=\{)/g, '\\$&'));
  for (const piece of pieces) {
    if (typeof piece === 'string') text += piece;
    else [code, text] = [`${code}${escaped()}\${${piece.code}}`, ''];
  }
  return `\`${code}${escaped()}\``;
}

export function regExp(source: string): string {
  return String(new RegExp(source)).replace(/\\?(.)/gsu, (whole, sign: string) =>
    escapeInvisible(sign) === sign ? whole : escapeInvisible(sign),
  );
}

export const number = (value: number): string => `${value}`.replace(/^(\d{2,3})(000)$/, '$1_$2');

/** Writes an object from the code of each value. A value without code is left out. */
export function object(values: Record<string, string | undefined>): string {
  const entries = Object.entries(values).flatMap(([name, code]) => (code ? `${key(name)}: ${code}` : []));
  return entries.length > 0 ? enclosed('{', entries, '}', ' ') : '{}';
}

export const list = (items: string[]): string => enclosed('[', items, ']', '');

export const call = (callee: string, args: string[]): string => `${callee}(${args.join(', ')})`;

export const block = (lines: string[]): string => `{\n${indent(lines.join('\n'))}\n}`;

const indent = (code: string): string => code.replace(/^(?=.)/gm, '  ');

function key(name: string): string {
  if (name === '__proto__') return `['__proto__']`;
  return /^[A-Za-z_]\w*$/.test(name) ? name : quote(name);
}

function enclosed(open: string, items: string[], close: string, pad: string): string {
  const line = items.join(', ');
  if (line.length <= WIDTH && !line.includes('\n')) return open + pad + line + pad + close;
  return `${open}\n${indent(items.join(',\n'))},\n${close}`;
}

function escapeInvisible(text: string): string {
  const unit = (half: string): string => `\\u${half.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(INVISIBLE, (sign) => SHORT_ESCAPES[sign] ?? sign.split('').map(unit).join(''));
}

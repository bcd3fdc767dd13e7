/* These functions make regular expressions from a step's texts. `textOf` gives the value of a part. */

import { escapeRegExp } from '../../common/index.ts';
import type { Part } from './template.ts';

type TextOf = (part: Part) => string;

const METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) +/;

/** Returns the pattern of a `matches` key, in which the values of variables are escaped. */
export function textPattern(parts: readonly Part[], textOf: TextOf): string {
  return parts.map((part) => (part.kind === 'written' ? part.text : escapeRegExp(textOf(part)))).join('');
}

/** A value in the query is encoded, so that `&` or `#` in it stays text. */
export function urlPieces(parts: readonly Part[], textOf: TextOf): string[] {
  const query = parts.findIndex((part) => part.kind === 'written' && part.text.includes('?'));
  return parts.map((part, index) =>
    part.kind !== 'written' && query >= 0 && index > query ? encodeURIComponent(textOf(part)) : textOf(part),
  );
}

/**
 * The source of a pattern for a whole URL. A path fits on any origin, and a query or fragment counts only if one is
 * written. `*` is any text, and `:id` any one segment.
 */
export function urlPattern(parts: readonly Part[], textOf: TextOf): string {
  const pieces = urlPieces(parts, textOf).map((piece) => piece.replace(/[^!-~]+/g, encodeURI));
  const whole = pieces.join('');
  const source = pieces
    .map((piece, index) => {
      const plain = [...piece].map(eitherSpelling).join('').replaceAll('%20', '(%20|\\+)');
      return parts[index]?.kind === 'written'
        ? plain.replaceAll('\\*', '.*').replace(/(?<=\/):\w+/g, '[^/?#]+')
        : plain;
    })
    .join('');
  const start = whole.startsWith('/') ? '^\\w+://[^/]+' : /^[#?]/.test(whole) ? '' : '^';
  const end = whole.includes('#') ? '$' : whole.includes('?') ? '(#|$)' : '([?#]|$)';
  return start + source + end;
}

/** Matches a character as it is or percent-encoded, if it is one that forms encode and scripts do not. */
function eitherSpelling(sign: string): string {
  const code = sign.charCodeAt(0).toString(16).toUpperCase();
  return "!'()~".includes(sign) ? `(${escapeRegExp(sign)}|%${code})` : escapeRegExp(sign);
}

/** Splits a request such as `POST /api/orders` into its method and URL. */
export function splitRequest(request: string): { method?: string; url: string } {
  return { method: METHOD.exec(request)?.[1], url: request.replace(METHOD, '') };
}

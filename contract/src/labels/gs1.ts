import { toGtin } from './gtin.ts';
import type { Label } from './label.ts';

const GROUP_SEPARATOR = '\x1d';

/** By an identifier's first two digits: the length of identifier and value, where GS1 fixes it. */
const FIXED_LENGTHS: [RegExp, number][] = [
  [/^00/, 20],
  [/^(0[1-3]|41)/, 16],
  [/^04/, 18],
  [/^1[1-9]/, 8],
  [/^20/, 4],
  [/^3[1-6]/, 10],
];

/** Reads a GS1 label with a GTIN: raw, with identifiers in brackets, or as a Digital Link. */
export function parseGs1(text: string): Label | undefined {
  const fields = new Map(fromLink(text) ?? fromBrackets(text) ?? fromRaw(text));
  const gtin = toGtin(fields.get('01') ?? fields.get('02') ?? '');
  if (!gtin) return undefined;
  const count = fields.get('30') ?? fields.get('37');
  return {
    gtin,
    lot: fields.get('10'),
    serial: fields.get('21'),
    expiry: expiryOf(fields),
    quantity: count && /^\d{1,8}$/.test(count) ? Number(count) : undefined,
  };
}

const LINK_NAMES: Record<string, string> = { gtin: '01', lot: '10', ser: '21', exp: '17' };

/** Rewrites the rarer spellings: inside ISO 15434 format 05, with square brackets, and a Digital Link with names. */
export function toUsualGs1(text: string): string {
  if (/^https?:/i.test(text))
    return text.replace(/(?<=[/?&])(gtin|lot|ser|exp)(?=[/=])/g, (name) => LINK_NAMES[name] ?? name);
  if (text.startsWith('[0')) return text.replace(/\[(\d{2,4})\]/g, '($1)');
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the format is made of them
  return /^>?\[\)>\x1e?05\x1d([^\x1e\x04]*)/.exec(text)?.[1] ?? text;
}

/** The expiry date (17, or 7003 with a time), else the best-before date (15), else the sell-by date (16). */
function expiryOf(fields: Map<string, string>): string | undefined {
  // A raw label is divided after two digits of each identifier.
  const withTime = fields.get('7003') ?? /^03(\d{10})$/.exec(fields.get('70') ?? '')?.[1];
  return toDate(fields.get('17') ?? withTime?.slice(0, 6) ?? fields.get('15') ?? fields.get('16') ?? '');
}

type Field = [identifier: string, value: string];

function fromLink(text: string): Field[] | undefined {
  const [, path, query] = /^https?:\/\/[^?#]*?(\/01\/\d{8,14}(?:\/[^?#]*)?)(?:\?([^#]*))?(?:#.*)?$/i.exec(text) ?? [];
  if (!path) return undefined;
  const pairs = [...path.matchAll(/\/([^/]+)\/([^/]+)/g), ...(query ?? '').matchAll(/([^&=]+)=([^&]+)/g)];
  try {
    return pairs.map(([, identifier = '', value = '']) => [identifier, decodeURIComponent(value)]);
  } catch {
    return undefined;
  }
}

function fromBrackets(text: string): Field[] | undefined {
  if (!/^\(\d{2,4}\)/.test(text)) return undefined;
  return [...text.matchAll(/\((\d{2,4})\)(.*?)(?=\(\d{2,4}\)|$)/g)].map(([, identifier = '', value = '']) => [
    identifier,
    value.trim(),
  ]);
}

/** A value of variable length runs to the next separator. Where that was lost, nothing is guessed. */
function fromRaw(text: string): Field[] {
  const fields: Field[] = [];
  for (let rest of text.split(GROUP_SEPARATOR)) {
    while (rest) {
      const length = FIXED_LENGTHS.find(([start]) => start.test(rest))?.[1] ?? rest.length;
      if (!/^\d\d./.test(rest) || length > rest.length) return [];
      fields.push([rest.slice(0, 2), rest.slice(2, length)]);
      rest = rest.slice(length);
    }
  }
  return fields;
}

/** YYMMDD, where day 00 is the month's last. */
function toDate(digits: string): string | undefined {
  const [year, month, day] = /^(\d\d)(\d\d)(\d\d)$/.exec(digits)?.slice(1).map(Number) ?? [];
  if (year === undefined || !month || day === undefined) return undefined;
  const date = new Date(Date.UTC(2000 + year, day === 0 ? month : month - 1, day));
  return date.getUTCMonth() === month - 1 ? date.toISOString().slice(0, 10) : undefined;
}

import * as z from 'zod';
import type { Label } from './label.ts';

/** What a distributor's label says. It can give the maker's, the distributor's and the customer's part number. */
export interface Bag extends Omit<Label, 'gtin' | 'partNumber'> {
  /** The maker's comes first. */
  partNumbers: string[];
}

type Fields = Map<string | undefined, string | undefined>;

export function parseBag(text: string): Bag | undefined {
  return parseIso15434(text) ?? parseLcsc(text) ?? parseTme(text);
}

/** ISO 15434 format 06, as on the bags of DigiKey, Mouser and Farnell. Each field starts with a data identifier. */
function parseIso15434(text: string): Bag | undefined {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the format is made of them
  const [header, format, ...parts] = text.replace(/^>?\[\)>\x1e?/, '[)>\x1d').split(/[\x1d\x1e\x04]/);
  if (header !== '[)>' || format !== '06') return undefined;

  const fields: Fields = new Map(
    parts.map((part) => /^(\d{0,3}[A-Z])(.+)$/.exec(part)).map((match) => [match?.[1], match?.[2]]),
  );
  return {
    partNumbers: valuesOf(fields, '1P', 'P', '30P'),
    quantity: toQuantity(fields.get('Q')),
    lot: fields.get('1T'),
    serial: fields.get('S'),
    expiry: toIsoDate(fields.get('14D') ?? ''),
  };
}

/** LCSC's `{pc:C1234,pm:NE555,qty:10}`, with or without quotes. A part number can contain commas. */
function parseLcsc(text: string): Bag | undefined {
  if (!text.startsWith('{') || !text.endsWith('}')) return undefined;
  const pairs = text
    .slice(1, -1)
    .replaceAll('"', '')
    .split(/,(?=\s*\w+\s*:)/);
  const fields = fieldsOf(pairs);
  const partNumbers = valuesOf(fields, 'PM', 'PRODUCTMODEL', 'PC', 'PRODUCTCODE');
  return partNumbers.length > 0 ? { partNumbers, quantity: toQuantity(fields.get('QTY')) } : undefined;
}

/** TME's `QTY:100 PN:NE555P MPN:NE555P`, in any order. Words without a colon, such as RoHS, can follow. */
function parseTme(text: string): Bag | undefined {
  if (!/^[a-z]+:/i.test(text)) return undefined;
  const fields = fieldsOf(text.split(/\s+/));
  const partNumbers = valuesOf(fields, 'MPN', 'PN', 'CPN');
  const isBag = partNumbers.length > 0 && fields.has('QTY');
  return isBag ? { partNumbers, quantity: toQuantity(fields.get('QTY')) } : undefined;
}

function fieldsOf(pairs: string[]): Fields {
  const matches = pairs.map((pair) => /^\s*(\w+)\s*:(.*)$/s.exec(pair));
  return new Map(matches.map((match) => [match?.[1]?.toUpperCase(), match?.[2]?.trim()]));
}

function valuesOf(fields: Fields, ...names: string[]): string[] {
  return names.flatMap((name) => fields.get(name) || []).filter((value) => value !== 'null');
}

/** Three decimals could also be a group of thousands, so they give no quantity. */
function toQuantity(text = ''): number | undefined {
  return /^\d{1,9}(\.\d\d?)?$/.test(text) ? Number(text) : undefined;
}

function toIsoDate(digits: string): string | undefined {
  return z.iso.date().safeParse(digits.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')).data;
}

import * as z from 'zod';
import { parseBag } from './bag.ts';
import { parseGs1, toUsualGs1 } from './gs1.ts';
import { toGtin } from './gtin.ts';

export const MAX_SCAN_LENGTH = 2000;

/** What a code says by itself. */
export const label = z.object({
  gtin: z.string().optional(),
  lot: z.string().optional(),
  expiry: z.string().optional(),
  serial: z.string().optional(),
  partNumber: z.string().optional(),
  quantity: z.number().optional(),
});
export type Label = z.infer<typeof label>;

/** Takes off what scanners add: a symbology id such as `]E0`, and visible stand-ins for control characters. */
export function cleanScan(scanned: string): string {
  return scanned
    .replace(/[␄␝␞]/g, (symbol) => String.fromCharCode(symbol.charCodeAt(0) - 0x2400))
    .trim()
    .replace(/^\][A-Za-z]\d(?=.)/, '');
}

const CONTROL_CHARACTERS: Record<string, string> = { GS: '\x1d', FNC1: '\x1d', RS: '\x1e', EOT: '\x04' };

/** A keyboard has no control characters, so some scanners type their names, such as `<GS>`. */
function withControlCharacters(text: string): string {
  return text.replace(
    /[<[{](GS|FNC1|RS|EOT)[>\]}]/gi,
    (_, name: string) => CONTROL_CHARACTERS[name.toUpperCase()] ?? '',
  );
}

export function parseLabel(scanned: string): Label {
  const text = withControlCharacters(cleanScan(scanned));
  const gtin = toGtin(text.replace(/\s/g, ''));
  if (gtin) return { gtin };
  const { partNumbers, ...facts } = parseBag(text) ?? { partNumbers: [], ...parseGs1(toUsualGs1(text)) };
  const found = { ...facts, partNumber: partNumbers[0] };
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined));
}

/** What a code that is no item's barcode may name, the likeliest first. Each can be a part number or a barcode. */
export function numbersIn(scanned: string): string[] {
  const text = cleanScan(scanned);
  const { gtin } = parseLabel(scanned);
  const onBag = parseBag(withControlCharacters(text))?.partNumbers ?? [];
  return onBag.length > 0 ? onBag : [text, ...(gtin ? [gtin] : [])];
}

/** The part of a code that is the same on every pack, and so worth keeping as a barcode. A bag's label has none. */
export function lastingCode(scanned: string): string | undefined {
  const { gtin, partNumber } = parseLabel(scanned);
  const text = cleanScan(scanned);
  if (partNumber) return undefined;
  return gtin && text.length > gtin.length ? gtin : text;
}

/** Two codes with the same key mean the same item. Keys are stored, so a change here needs a migration. */
export function barcodeKey(code: string): string {
  // No label with a GTIN looks like this, and parsing is slow.
  if (/^[a-z][\w-]*$/i.test(code)) return code.toUpperCase();
  const text = cleanScan(code);
  return toGtin(text.replace(/\s/g, '')) ?? parseGs1(text)?.gtin ?? text.toUpperCase();
}

import { barcodeKey, type ItemRecord, nameKey, partNumbersOf, printedCode } from '@ainventory/contract';

/** Everything that an item can be found by shares one index, so each kind of key has a prefix. */
export const keyFor = {
  id: (id: string): string => `id:${id}`,
  code: (code: string): string => `code:${barcodeKey(code)}`,
  part: (partNumber: string): string => `part:${nameKey(partNumber)}`,
};

/** Its own, and those of the items that were merged into it. */
export function printedCodesOf({ code, aliases }: ItemRecord): string[] {
  return [code, ...aliases.map((alias) => printedCode('item', alias))];
}

export function keysOf(record: ItemRecord): string[] {
  const keys = [
    ...record.aliases.map(keyFor.id),
    ...[...printedCodesOf(record), ...record.barcodes].map(keyFor.code),
    ...partNumbersOf(record).filter(Boolean).map(keyFor.part),
  ];
  return [...new Set(keys)];
}

import {
  barcodeKey,
  type ItemRecord,
  isLow,
  nameKey,
  partNumbersOf,
  printedCode,
  searchTextOf,
  sortKey,
} from '@ainventory/contract';

/** Everything that an item can be found by shares one index, so each kind of key has a prefix. */
export const keyFor = {
  id: (id: string): string => `id:${id}`,
  code: (code: string): string => `code:${barcodeKey(code)}`,
  part: (partNumber: string): string => `part:${nameKey(partNumber)}`,
  place: (locationId: string): string => `place:${locationId}`,
  low: 'low',
  archived: 'archived',
};

export interface ItemRow {
  id: string;
  keys: string[];
  record: ItemRecord;
}

export function toRow(record: ItemRecord): ItemRow {
  const codes = [record.code, ...record.barcodes, ...record.aliases.map((alias) => printedCode('item', alias))];
  const places = [record.locationId, ...record.stock.map((line) => line.locationId)].filter((id) => id !== null);
  const keys = [
    ...record.aliases.map(keyFor.id),
    ...codes.map(keyFor.code),
    ...partNumbersOf(record).filter(Boolean).map(keyFor.part),
    ...(record.archived ? [keyFor.archived] : places.map(keyFor.place)),
    ...(isLow(record) ? [keyFor.low] : []),
  ];
  return { id: record.id, keys: [...new Set(keys)], record };
}

const SEPARATOR = '\u0001';

/**
 * All that a search needs of an item, as one string that sorts by name. These are the keys of a table with
 * no values, because a browser reads keys many times faster than rows.
 */
export function toListing(record: ItemRecord): string {
  const plain = (text: string): string => text.replaceAll(SEPARATOR, ' ');
  return [sortKey(record.name), record.id, record.partNumber, searchTextOf(record)].map(plain).join(SEPARATOR);
}

export interface Listing {
  name: string;
  id: string;
  partNumber: string;
  text: string;
}

export function readListing(listing: string): Listing {
  const [name = '', id = '', partNumber = '', text = ''] = listing.split(SEPARATOR);
  return { name, id, partNumber, text };
}

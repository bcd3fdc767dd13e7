import { type ItemRecord, isLow, placeIdsOf, searchKey, searchTextOf, sortKey } from '@ainventory/contract';
import { printedCodesOf } from './item-keys.ts';

/** All that searching, sorting and counting need of an item. */
export interface Listing {
  id: string;
  order: string;
  name: string;
  partNumber: string;
  text: string;
  categoryId: string;
  placeIds: string[];
  printedCodes: string[];
  state: '' | 'low' | 'archived';
}

export function toListing(record: ItemRecord): Listing {
  return {
    id: record.id,
    order: sortKey(record.name),
    name: searchKey(record.name),
    partNumber: record.partNumber,
    text: searchTextOf(record),
    categoryId: record.categoryId ?? '',
    placeIds: placeIdsOf(record),
    printedCodes: printedCodesOf(record),
    state: record.archived ? 'archived' : isLow(record) ? 'low' : '',
  };
}

/** A listing as it is stored: without the names of its fields, and with the name only as the start of the text. */
export type PackedListing = ReturnType<typeof packListing>;

export function packListing({ id, order, name, partNumber, text, categoryId, placeIds, printedCodes, state }: Listing) {
  return [id, order, name.length, partNumber, text, categoryId, placeIds, printedCodes, state] as const;
}

export function unpackListing(packed: PackedListing): Listing {
  const [id, order, nameLength, partNumber, text, categoryId, placeIds, printedCodes, state] = packed;
  return { id, order, name: text.slice(0, nameLength), partNumber, text, categoryId, placeIds, printedCodes, state };
}

/** `all` leaves out the archived items. */
export type Shelf = 'all' | 'low' | 'archived';

export function isOnShelf({ state }: Listing, shelf: Shelf): boolean {
  return shelf === 'all' ? state !== 'archived' : state === shelf;
}

function compare(a: Listing, b: Listing): number {
  const [one, other] = a.order === b.order ? [a.id, b.id] : [a.order, b.order];
  return Number(one > other) - Number(one < other);
}

/** Returns the first matches by name. It keeps only the best so far, since sorting all would take far longer. */
export function firstByName(
  listings: Listing[],
  limit = Number.POSITIVE_INFINITY,
  matches: (listing: Listing) => boolean = () => true,
): Listing[] {
  let found: Listing[] = [];
  let last: Listing | undefined;
  for (const listing of listings) {
    if ((last && compare(listing, last) > 0) || !matches(listing)) continue;
    if (found.push(listing) < 2 * limit) continue;
    found = found.sort(compare).slice(0, limit);
    last = found.at(-1);
  }
  return found.sort(compare).slice(0, limit);
}

/** Maps each place to the items that are kept in it, without the archived ones. */
export function groupByPlace(listings: Listing[]): Map<string, Listing[]> {
  const groups = new Map<string, Listing[]>();
  for (const listing of listings) {
    for (const placeId of listing.state === 'archived' ? [] : listing.placeIds) {
      if (!groups.has(placeId)) groups.set(placeId, []);
      groups.get(placeId)?.push(listing);
    }
  }
  return groups;
}

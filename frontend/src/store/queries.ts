import {
  barcodeKey,
  type Label,
  type Location,
  numbersIn,
  parseLabel,
  searchTextOf,
  searchWords,
} from '@ainventory/contract';
import { keyFor, type Listing } from './item-keys.ts';
import type { ShownItem, View } from './view.ts';

export interface Found {
  items: ShownItem[];
  label: Label;
  /** This is set when the code is a location's own label. The items are then what it holds. */
  location?: Location;
}

/**
 * Looks a code up on the device as `GET /api/lookup` does: as a barcode or printed code, then as a location, then as a
 * part number.
 */
export async function lookUp(view: View, code: string): Promise<Found> {
  const label = parseLabel(code);
  const exact = await view.withKey(keyFor.code(code));
  if (exact.length > 0) return { items: exact, label };
  const location = view.catalog.locationByCode(barcodeKey(code));
  if (location) return { items: await view.withKey(keyFor.place(location.id)), label, location };

  for (const part of numbersIn(code)) {
    const items = [...(await view.withKey(keyFor.part(part))), ...(await view.withKey(keyFor.code(part)))];
    if (items.length > 0) return { items: [...new Map(items.map((item) => [item.id, item])).values()], label };
  }
  return { items: [], label };
}

export type Shelf = 'all' | 'low' | 'archived';

/** Returns the first items, by name, that contain each word of the search. */
export async function search(view: View, query: string, shelf: Shelf, limit: number): Promise<ShownItem[]> {
  const words = searchWords(query);
  const hasWords = (text: string): boolean => words.every((word) => text.includes(word));
  if (shelf !== 'all')
    return (await view.withKey(keyFor[shelf])).filter((item) => hasWords(searchTextOf(item))).slice(0, limit);
  return view.items((await view.listings(({ text }) => hasWords(text), limit)).map(({ id }) => id));
}

/** Returns the items with the highest scores above 0, the best first. */
export async function bestMatches(view: View, score: (item: Listing) => number, limit: number): Promise<ShownItem[]> {
  const found = await view.listings((listing) => score(listing) > 0, Number.POSITIVE_INFINITY);
  const best = found.map((listing) => ({ id: listing.id, score: score(listing) })).sort((a, b) => b.score - a.score);
  return view.items(best.slice(0, limit).map(({ id }) => id));
}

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
  /** Set when the code is a location's own label. The items are then what it holds. */
  location?: Location;
}

/** The device's twin of `GET /api/lookup`: a barcode or printed code, else a location, else a part number. */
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

/** The first items, by name, that contain each word of the search. */
export async function search(view: View, query: string, shelf: Shelf, limit: number): Promise<ShownItem[]> {
  const words = searchWords(query);
  const hasWords = (text: string): boolean => words.every((word) => text.includes(word));
  if (shelf !== 'all')
    return (await view.withKey(keyFor[shelf])).filter((item) => hasWords(searchTextOf(item))).slice(0, limit);
  return view.items((await view.listings(({ text }) => hasWords(text), limit)).map(({ id }) => id));
}

/** The items with the highest scores above 0, the best first. */
export async function bestMatches(view: View, score: (item: Listing) => number, limit: number): Promise<ShownItem[]> {
  const found = await view.listings((listing) => score(listing) > 0, Number.POSITIVE_INFINITY);
  const best = found.map((listing) => ({ id: listing.id, score: score(listing) })).sort((a, b) => b.score - a.score);
  return view.items(best.slice(0, limit).map(({ id }) => id));
}

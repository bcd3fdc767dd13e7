import {
  barcodeKey,
  cleanScan,
  type Label,
  type Location,
  numbersIn,
  PRINTED_CODE_LENGTH,
  parseLabel,
  placesWithin,
  readPrintedCode,
  searchTerms,
} from '@ainventory/contract';
import { keyFor } from './item-keys.ts';
import { firstByName, type Listing, type Shelf } from './listing.ts';
import type { ListedPlace } from './local-catalog.ts';
import type { ShownItem, View } from './view.ts';

export interface Found {
  items: ShownItem[];
  label: Label;
  /** This is set when the code is a location's own label. The items are then what it holds. */
  location?: Location;
}

/**
 * Looks a code up on the device as `GET /api/lookup` does: as a barcode or printed code, then as a location, then as a
 * part number, and last as a printed code with O for 0.
 */
export async function lookUp(view: View, code: string): Promise<Found> {
  const asTyped = await inCatalog(view, code);
  const printed = asTyped.items.length === 0 && !asTyped.location && readPrintedCode(cleanScan(code));
  return printed && printed.length === PRINTED_CODE_LENGTH ? inCatalog(view, printed) : asTyped;
}

async function inCatalog(view: View, code: string): Promise<Found> {
  const label = parseLabel(code);
  const exact = await view.withKey(keyFor.code(code));
  if (exact.length > 0) return { items: exact, label };
  const location = view.catalog.locationByCode(barcodeKey(code));
  if (location) return { items: await view.keptIn(location.id), label, location };

  for (const part of numbersIn(code)) {
    const items = [...(await view.withKey(keyFor.part(part))), ...(await view.withKey(keyFor.code(part)))];
    if (items.length > 0) return { items: [...new Map(items.map((item) => [item.id, item])).values()], label };
  }
  return { items: [], label };
}

/** Returns the first items, by name, that fit each term of the search. `within` is a place that they must be in. */
export async function search(
  view: View,
  query: string,
  shelf: Shelf,
  limit: number,
  within?: string,
): Promise<ShownItem[]> {
  const places = view.catalog.everyLocation();
  const terms = searchTerms(query, places, view.catalog.categories());
  const allowed = within ? placesWithin(new Set([within]), places) : undefined;
  const fits = ({ text, categoryId, placeIds, printedCodes }: Listing): boolean =>
    terms.every(
      (term) =>
        term.words.every((word) => text.includes(word)) ||
        term.categoryIds.has(categoryId) ||
        printedCodes.some((code) => term.codeStart && code.startsWith(term.codeStart)) ||
        placeIds.some((place) => term.placeIds.has(place)),
    ) &&
    (!allowed || placeIds.some((place) => allowed.has(place)));
  return view.onShelf(shelf, limit, fits);
}

/** An item in one place. */
export interface Holding {
  item: ShownItem;
  place: ListedPlace;
}

/** Returns the first of what a place holds: its own items by name, and then those of each place inside it. */
export async function holdings(view: View, locationId: string, limit: number): Promise<Holding[]> {
  const within = placesWithin(new Set([locationId]), view.catalog.everyLocation());
  const found: Holding[] = [];
  for (const place of view.catalog.locations().filter(({ id }) => within.has(id))) {
    for (const item of await view.keptIn(place.id)) found.push({ item, place });
    if (found.length >= limit) break;
  }
  return found.slice(0, limit);
}

/** Returns the items with the highest scores above 0, the best first. */
export async function bestMatches(view: View, score: (item: Listing) => number, limit: number): Promise<ShownItem[]> {
  const found = firstByName((await view.listings('all')).filter((listing) => score(listing) > 0));
  const best = found.map((listing) => ({ id: listing.id, score: score(listing) })).sort((a, b) => b.score - a.score);
  return view.items(best.slice(0, limit).map(({ id }) => id));
}

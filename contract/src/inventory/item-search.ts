import { readPrintedCode } from '../labels/printed-code.ts';
import { searchKey } from '../search-key.ts';
import { ancestry, type Category, type Location, searchWords } from './item.ts';
import { presentPlace, survivorOf } from './place-tree.ts';

/*
 * An item stores only the ids of its places and category. Their names are looked up at each search, so renaming one
 * changes no item.
 */

/** A shorter start of a printed code would too often be an ordinary word as well. */
const SHORTEST_CODE = 6;

/** A word that tells places apart, as in "Box 7", "Shelf A" and "Rack B2". */
const DESIGNATOR = /^(\d+|[a-z\d]{1,2})$/;

/** An item fits a term in any one of these ways, and a search if it fits all terms. */
export interface SearchTerm {
  /** Its own text contains all of these. */
  words: string[];
  /** It is kept in one of these. */
  placeIds: Set<string>;
  categoryIds: Set<string>;
  /** Its printed code, or that of an item that was merged into it, starts with this. */
  codeStart?: string;
}

/** `places` includes those that are gone. */
export function searchTerms(query: string, places: Location[], categories: Category[]): SearchTerm[] {
  const typed = searchWords(query);
  if (typed.length === 0) return [];
  const byId = new Map(places.map((place) => [place.id, place]));
  const catalog = { location: (id: string) => byId.get(id) };
  const keyed = ({ id, name }: Category): Category => ({ id, name: searchKey(name) });
  const [placeNames, categoryNames] = [places.filter(({ gone }) => !gone).map(keyed), categories.map(keyed)];
  // The slashes of a typed path are no words.
  const words = typed.length > 1 ? typed.filter((word) => word !== '/') : typed;

  return phrasesOf(words, [...placeNames, ...categoryNames]).map((phrase) => {
    const isNamed = nameMatcher(phrase);
    const named = (entries: Category[]): Set<string> =>
      new Set(entries.filter(({ name }) => isNamed(name)).map(({ id }) => id));
    const code = readPrintedCode(phrase.join('')) ?? '';
    const codeStart = code.length >= SHORTEST_CODE ? code : undefined;
    const found = named(placeNames);
    for (const place of codeStart ? places : [])
      if (place.code.startsWith(code)) found.add(survivorOf(place.id, catalog)?.id ?? place.id);
    return { words: phrase, placeIds: placesWithin(found, places), categoryIds: named(categoryNames), codeStart };
  });
}

/** Returns whether a place fits a search. As for items, "box 7" is not Box 70, and a label's code finds its place. */
export function placeMatcher(query: string, places: Location[]): (place: { id: string; path: string }) => boolean {
  const terms = searchTerms(query, places, []);
  return ({ id, path }) =>
    terms.every(
      ({ words, placeIds }) => placeIds.has(id) || (words.length === 1 && searchKey(path).includes(words.join())),
    );
}

/** These places, all that are inside them, and the places that are gone and whose contents are in them now. */
export function placesWithin(outerIds: Set<string>, places: Location[]): Set<string> {
  if (outerIds.size === 0) return outerIds;
  const byId = new Map(places.map((place) => [place.id, place]));
  const catalog = { location: (id: string) => byId.get(id) };
  const isWithin = ({ id }: Location): boolean =>
    ancestry(presentPlace(id, catalog), catalog).some((step) => outerIds.has(step.id));
  return new Set(places.filter(isWithin).map(({ id }) => id));
}

/** Keeps "box 7" together where there are numbered boxes. Apart, it would find any box's items with a 7 in a barcode. */
function phrasesOf(words: string[], named: Category[]): string[][] {
  const phrases: string[][] = [];
  for (const word of words) {
    const phrase = phrases.at(-1);
    if (phrase && DESIGNATOR.test(word)) {
      const sibling = new RegExp(`${escaped(phrase.join(' '))} ${/^\d+$/.test(word) ? '\\d' : `${word}\\b`}`);
      if (named.some(({ name }) => sibling.test(name))) {
        phrase.push(word);
        continue;
      }
    }
    phrases.push([word]);
  }
  return phrases;
}

/** "Box 7" does not name "Box 70", and a number or letter by itself only names a place that is called just that. */
function nameMatcher(phrase: string[]): (name: string) => boolean {
  const text = phrase.join(' ');
  if (/^(\d+|[a-z])$/.test(text)) return (name) => name === text;
  const start = DESIGNATOR.test(phrase[0] ?? '') ? '\\b' : '';
  const end = /\d$/.test(text) ? '(?!\\d)' : DESIGNATOR.test(phrase.at(-1) ?? '') ? '\\b' : '';
  const pattern = new RegExp(start + escaped(text) + end);
  return (name) => pattern.test(name);
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

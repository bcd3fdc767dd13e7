import { searchKey } from '../search-key.ts';
import type { Location } from './item.ts';

/** In the form of `searchKey`. Words that are often the end of a compound, as in "Toolbox", may have a start. */
const CONTAINER =
  /^(\p{L}*(box|kiste|karton|behalter|koffer|doos)|bin|crate|tote|tray|tub|case|carton|bag|basket|bucket|bac|boite|caisse|caja|scatola|bak|krat|caixa|ящик|коробка)$/u;
const ROOM_OR_FURNITURE =
  /^(room|store|storage|shed|area|shelf|shelves|rack|wall|cabinet|cupboard|office|raum|regal|lager)$/;

/** Beside a word for a container, these only say where it belongs, as in "Kiste Keller". */
const NAMED_ROOM =
  /^(cellar|basement|attic|loft|garage|workshop|lab|hall|kitchen|keller|werkstatt|schrank|atelier|etagere|armoire)$/;

/** The kind that a name states: "Box 1" and "Blue crate" are boxes, "Box room" is not, and "Screws" states none. */
export function kindInName(name: string): Location['kind'] | undefined {
  const words = searchKey(name).match(/\p{L}+/gu) ?? [];
  const last = words.findLast((word) => CONTAINER.test(word) || ROOM_OR_FURNITURE.test(word));
  if (last) return CONTAINER.test(last) ? 'box' : 'place';
  return words.some((word) => NAMED_ROOM.test(word)) ? 'place' : undefined;
}

/** The kind of a place that is made from its name alone. */
export function kindByName(name: string): Location['kind'] {
  return kindInName(name) ?? 'place';
}

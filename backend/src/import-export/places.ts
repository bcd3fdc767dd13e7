import { nameKey, PATH_SEPARATOR, pathOf, splitPath } from '@ainventory/contract';
import type { Db } from '../db/db.ts';
import { catalogOf } from '../inventory/items.ts';
import { remembering } from './remembering.ts';

/** The path of a location, which is empty for none. */
export function pathFinder(db: Db): (locationId: string | null) => string {
  return remembering((id) => pathOf(id, catalogOf(db)) ?? '');
}

/** Two paths with the same key lead to the same place. */
export function placeKey(path: string): string {
  return splitPath(path).map(nameKey).join(PATH_SEPARATOR);
}

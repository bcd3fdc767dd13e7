import { MAX_LOCATION_DEPTH, PATH_SEPARATOR, splitPath } from '@ainventory/contract';
import type { Db } from '../../../db/db.ts';
import { findLocationAt } from '../../../inventory/locations.ts';
import { remembering } from '../../remembering.ts';
import type { Entry } from '../reading/entries.ts';

/** The sign in "Resistors >1k" divides nothing. */
const ARROW = /\s*(?:->|=>|>>|[→›\\])\s*|\s+[>»]\s+|(?<=\S)>(?=\p{L})/u;

/** Reads `Lab > Shelf` as `Lab / Shelf` in the entries' places, unless a stored place has the arrow in its name. */
export function splitArrowPaths(db: Db, entries: Entry[]): void {
  const pathOf = remembering((written: string) => {
    if (!ARROW.test(written) || findLocationAt(db, written)) return written;
    const path = written.split(ARROW).filter(Boolean).join(PATH_SEPARATOR);
    return splitPath(path).length <= MAX_LOCATION_DEPTH ? path : written;
  });
  for (const entry of entries) {
    entry.location &&= pathOf(entry.location);
    for (const lot of entry.lots) lot.path = pathOf(lot.path);
  }
}

import {
  ancestry,
  type Draft,
  type Location,
  type LocationOperation,
  MAX_LOCATION_DEPTH,
  pathOf,
  Rejection,
} from '@ainventory/contract';
import type { Db } from '../db/db.ts';
import { changesBetween } from '../inventory/audit.ts';
import { catalogOf } from '../inventory/items.ts';
import { findLocation, saveLocation } from '../inventory/locations.ts';
import type { Effect } from './apply-operation.ts';

export function applyLocationOperation(db: Db, operation: Draft<LocationOperation>): Effect {
  const id = operation.locationId;
  const stored = findLocation(db, id);
  let location: Omit<Location, 'code'>;
  if (operation.type === 'location.create') {
    if (stored) throw new Rejection('id-reused', 'A location with this id exists. Use a new id.');
    location = { id, parentId: null, kind: 'place', ...operation.location };
  } else {
    if (!stored) throw new Rejection('invalid', 'The server has no such location.');
    location = { ...stored, ...operation.fields };
  }

  const catalog = catalogOf(db);
  const parents = ancestry(location.parentId, catalog);
  if (location.parentId && parents.length === 0)
    throw new Rejection('invalid', 'The server has no such parent location.');
  if (parents.some((parent) => parent.id === id)) throw new Rejection('invalid', 'A location cannot be inside itself.');
  if (parents.length >= MAX_LOCATION_DEPTH)
    throw new Rejection('invalid', `Locations have at most ${MAX_LOCATION_DEPTH} levels.`);

  const before = { location: pathOf(id, catalog), kind: stored?.kind };
  saveLocation(db, location);
  return { locationId: id, changes: changesBetween(before, { location: pathOf(id, catalog), kind: location.kind }) };
}

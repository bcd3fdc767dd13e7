import {
  changePlaces,
  type Draft,
  inPresentPlaces,
  type Location,
  type LocationOperation,
  pathOf,
  presentPlace,
  quantityAt,
  totalOf,
} from '@ainventory/contract';
import { changesBetween, recordEntry } from '../inventory/audit.ts';
import { saveItem, selectItems } from '../inventory/items.ts';
import { nextRevisionAt } from '../inventory/ledger-clock.ts';
import { type Closure, placeTreeOf, saveLocation } from '../inventory/locations.ts';
import { StoredLedger } from '../inventory/stored-ledger.ts';
import type { Effect } from './apply-operation.ts';
import { delayOf } from './delay.ts';
import type { OperationStep } from './store-item.ts';

export function applyLocationOperation(step: OperationStep, operation: Draft<LocationOperation>): Effect {
  const { db, catalog, sender, time, finalNames } = step.context;
  const changed = changePlaces(operation, placeTreeOf(db), finalNames?.get(operation.locationId));
  const [place] = changed;
  if (!place) {
    const { locationId } = operation;
    return { locationId, changes: changesBetween({}, { location: pathOf(locationId, catalog), doneAlready: true }) };
  }
  const before = { location: pathOf(place.id, catalog), kind: catalog.location(place.id)?.kind };

  if (operation.type === 'location.create' || operation.type === 'location.update') {
    saveLocation(db, place);
    const locationId = presentPlace(place.id, catalog);
    const location = pathOf(locationId, catalog);
    const after = place.gone ? { location, existedAlready: true } : { location, kind: place.kind };
    // The entry names the place also if its path stays as it was.
    return { locationId, changes: { location: { before: null, after: location }, ...changesBetween(before, after) } };
  }

  const closure = { by: sender.actor.name, made: step.nextMoment(), arrival: time.now };
  for (const each of changed) {
    saveLocation(db, each, each.gone && closure);
    if (each.gone) moveItemsOut(step, each, closure, operation.type);
  }
  // The paths are given also if they are equal, as those of two places from an older version can be.
  const location = { before: before.location, after: pathOf(presentPlace(place.id, catalog), catalog) };
  return { locationId: place.id, changes: { location } };
}

/** Each item gets an entry in its own history, since its place changes. */
function moveItemsOut({ context, timing }: OperationStep, { id }: Location, closure: Closure, action: string): void {
  const { db, catalog, sender, time } = context;
  const to = presentPlace(id, catalog);
  const changes = { place: { before: pathOf(id, catalog), after: pathOf(to, catalog) } };
  const late = sender.deviceId ? delayOf(closure.made, timing, time) : undefined;
  const held = 'SELECT item_id FROM stock WHERE location_id = @id UNION SELECT id FROM items WHERE location_id = @id';
  for (const item of selectItems(db, `WHERE items.id IN (${held})`, { id })) {
    const revision = nextRevisionAt(db, time);
    new StoredLedger(db, item, item.id, revision).close(id, to, quantityAt(item, id), closure);
    saveItem(db, inPresentPlaces(item, catalog), revision, item);
    const total = totalOf(item);
    recordEntry(db, {
      ...{ action, ...sender, changes, revision, late },
      ...{ itemId: item.id, itemName: item.name, locationId: to, before: total, after: total },
    });
  }
}

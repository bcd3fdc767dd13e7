import {
  Booking,
  type ItemPart,
  type ItemRecord,
  type Late,
  type Moment,
  type Movement,
  orderOf,
  type Place,
  pathOf,
  placeOf,
  presentPlace,
  quantityAt,
  Rejection,
  type StockOperation,
  sum,
  withUsualPlaceAfterMove,
} from '@ainventory/contract';
import type { Db } from '../db/db.ts';
import { findItem, withPlaces } from '../inventory/items.ts';
import { StoredLedger } from '../inventory/stored-ledger.ts';
import type { Effect } from './apply-operation.ts';
import { checkUnit } from './check-unit.ts';
import { recordEdit } from './edit-item.ts';
import { type OperationStep, requireLocation, storeItem, withBooking } from './store-item.ts';
import { bookUndo, findUndone } from './undo.ts';

export function changeStock(step: OperationStep, item: ItemPart, operation: StockOperation): Effect {
  const { db, catalog, sender, isRecheck, keepsUsualPlace } = step.context;
  const reverses = operation.type === 'stock.count' ? undefined : operation.reverses;
  const undone = reverses ? findUndone(step.context, item, operation, reverses) : undefined;
  const made = step.nextMoment();
  checkUnit(step, item, operation, made);
  const ledger = new StoredLedger(db, item, undone?.itemId ?? operation.itemId, made.revision);
  const booking = new Booking(ledger, sender.actor.name, step.timing?.answers);
  const present = (id: Place): Place => presentPlace(id, catalog);
  const named = operation.locationId === undefined ? step.timing?.place : operation.locationId;
  const route = named === undefined ? undefined : booking.route(named, made);
  const closedPlaces = route?.closedPlaces ?? [];
  // An undo is booked at the moment of the change that it undoes, when the place may still have been there.
  const { place, moment } =
    undone && named && closedPlaces.length > 0
      ? { place: named, moment: made }
      : placeAndMomentOf(step, item, operation, route?.place, made, ledger, booking);
  requireLocation(catalog, place);
  // A move between two places that have become one is accepted, and changes nothing.
  if (
    operation.type === 'stock.move' &&
    requireLocation(catalog, operation.toLocationId) === (closedPlaces[0] ?? place)
  )
    throw new Rejection('invalid', 'The stock is in that place already.');

  if (operation.type === 'stock.count') {
    const { quantity, seenRevision, locationId } = operation;
    if (sender.deviceId && ledger.isMixedAt(place, moment.latest))
      throw new Rejection(
        'conflict',
        `The item was merged with another, which this count of ${quantity} may not include.`,
      );
    const mixer = closedPlaces.map((closed) => ledger.mixerOf(closed)).find(Boolean);
    if (mixer)
      throw new Rejection(
        'conflict',
        `${mixer} put this place's stock together with another's, which this count of ${quantity} may not include.`,
      );
    const hasNoStart = !step.timing?.made && !step.timing?.answers?.length;
    booking.count(place, quantity, moment, {
      seenRevision,
      hasNoStart,
      isPlaceAssumed: locationId === undefined,
      closedPlaces,
    });
  } else {
    const legs: [Place, number][] =
      operation.type === 'stock.adjust'
        ? [[place, operation.delta]]
        : [
            [place, -operation.quantity],
            [operation.toLocationId, operation.quantity],
          ];
    if (undone) bookUndo(undone, legs, moment, ledger, booking);
    else for (const [at, amount] of legs) booking.move(at, amount, moment, legs.length > 1 ? 'move' : 'adjust');
    if (isRecheck) checkWasThere(place, moment, ledger, booking);
  }

  const ends = operation.type === 'stock.move' ? [place, operation.toLocationId].map(present) : [];
  const before = withPlaces(db, item, [...ends, ...booking.differences.keys()]);
  let after = withBooking(before, booking);
  if (!keepsUsualPlace) {
    const locationId = present(usualPlaceAfterLateChange(after, moment, ledger, booking));
    if (locationId !== after.locationId) after = { ...after, locationId };
    else if (operation.type === 'stock.move')
      after = withUsualPlaceAfterMove(after, present(place), present(operation.toLocationId));
  }
  if (after.locationId !== before.locationId) recordEdit(step, item.id, 'locationId', made);
  const effect = storeItem(step, before, after, made.revision);
  Object.assign(effect, { locationId: place, reverses, late: lateOf(operation, booking) });
  // The entry's totals do not show what was counted if the item has stock in other places too.
  if (operation.type === 'stock.count' && !effect.late && effect.after !== operation.quantity)
    effect.changes.counted = { before: null, after: operation.quantity };
  if (operation.type !== 'stock.move') return effect;
  const { place: destination } = booking.route(operation.toLocationId, moment);
  const paths = { before: pathOf(place, catalog), after: pathOf(destination, catalog) };
  const placeId = { before: place, after: destination };
  return { ...effect, changes: { place: paths, placeId, moved: { before: null, after: operation.quantity } } };
}

/**
 * A change that arrives late can show that a later move took all that was left in the usual place. The usual place then
 * follows that move, as it would have done at the time, and any move that took all of the stock further.
 */
function usualPlaceAfterLateChange(item: ItemPart, moment: Moment, ledger: StoredLedger, booking: Booking): Place {
  let place = item.locationId;
  if ((booking.differences.get(place) ?? 0) >= 0 || quantityAt(item, place) > 0) return place;
  const left = new Set<Place>();
  do {
    const last = ledger.lastMovementAt(place);
    if (last?.kind !== 'move' || last.amount >= 0 || booking.order(moment, last.moment) === 'after') break;
    const destination = ledger.destinationOf(last);
    if (destination === undefined || last.moment.revision === moment.revision) break;
    left.add(place);
    place = destination;
  } while (!left.has(place) && sum(ledger.quantityAt(place), booking.differences.get(place) ?? 0) === 0);
  return place;
}

/**
 * An operation happened in the place that its device meant, whatever has become of the item since. But if someone
 * had moved all of it away from there, it happened where the stock went.
 */
function placeAndMomentOf(
  { context: { db, sender } }: OperationStep,
  item: ItemPart,
  operation: StockOperation,
  meant: Place | undefined,
  moment: Moment,
  ledger: StoredLedger,
  booking: Booking,
): { place: Place; moment: Moment } {
  const isNamed = operation.locationId !== undefined;
  if (meant === undefined) return { place: defaultPlace(db, item, operation), moment };
  const asMeant = { place: meant, moment };
  if (!sender.deviceId) return asMeant;
  const held = ledger.quantityAt(meant);
  if (held > 0) return asMeant;
  const { previous, later } = booking.surroundings(meant, moment);
  if (later.length > 0) return asMeant;
  // A merge puts the stock that had no place into the survivor's usual one.
  if (meant === null && operation.itemId !== item.id) return { place: item.locationId, moment };
  if (operation.type === 'stock.count') return asMeant;

  const isTake = amountTaken(operation) > 0;
  const isRelocated = previous?.kind === 'relocation' && item.locationId !== meant;
  const last = ledger.lastMovementAt(meant);
  // A delivery follows only if it was made after the move, and the move has changed the usual place.
  const isFollowed = (move: Movement): boolean =>
    isTake || (item.locationId !== meant && orderOf(moment, move.moment) === 'after');
  const isMovedAway = last?.kind === 'move' && last.amount < 0 && isFollowed(last);
  if (!(isRelocated && (isTake || !isNamed)) && !(isMovedAway && !isNamed)) return asMeant;
  const place = defaultPlace(db, item, { ...operation, locationId: undefined });
  // The move took along what this take had left, so the new place has been short only since then.
  return { place, moment: isMovedAway && orderOf(moment, last.moment) === 'before' ? last.moment : moment };
}

/** The place of an operation that names none. The item's other places are read only if the usual one has too little. */
function defaultPlace(db: Db, stored: ItemPart, operation: StockOperation): Place {
  const item = withPlaces(db, stored, [stored.locationId]);
  const isEnough = operation.type !== 'stock.count' && quantityAt(item, item.locationId) >= amountTaken(operation);
  return placeOf(isEnough || !item.elsewhere ? item : (findItem(db, item.id) as ItemRecord), operation);
}

function amountTaken(operation: StockOperation): number {
  return operation.type === 'stock.adjust' ? -operation.delta : operation.quantity;
}

/**
 * Refuses a take if the stock would have been below zero at any time after it. A later delivery does not make it
 * possible.
 */
function checkWasThere(place: Place, moment: Moment, ledger: StoredLedger, booking: Booking): void {
  const difference = booking.differences.get(place);
  if (difference === undefined) return;
  let held = sum(ledger.quantityAt(place), difference);
  for (const other of ledger.movementsAt(place, moment.earliest).reverse()) {
    if (other.moment.revision === moment.revision || booking.order(moment, other.moment) === 'after') continue;
    held = sum(held, -other.amount);
    if (held < 0) throw new Rejection('overdraw', 'The stock was not there yet.');
  }
}

function lateOf(operation: StockOperation, { includedBy: [count], onTop }: Booking): Late | undefined {
  if (!count && !onTop) return undefined;
  const amount = operation.type === 'stock.adjust' ? operation.delta : operation.quantity;
  return count ? { amount, countedBy: count.by } : { amount, changedSince: onTop };
}

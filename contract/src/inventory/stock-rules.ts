import { type ItemRecord, totalOf } from './item.ts';
import { MAX_QUANTITY, sum } from './quantity.ts';
import { Rejection } from './rejection.ts';

type Place = string | null;

export function quantityAt(item: ItemRecord, place: Place): number {
  return item.stock.find((line) => line.locationId === place)?.quantity ?? 0;
}

/** The one place where stock changes: it never goes below zero, or above the limit. */
export function addStock(item: ItemRecord, place: Place, delta: number): ItemRecord {
  const present = quantityAt(item, place);
  const quantity = sum(present, delta);
  if (quantity < 0) {
    const where = present === totalOf(item) ? 'in stock' : 'in that place';
    throw new Rejection('overdraw', `Cannot take ${-delta}: only ${present} ${where}.`);
  }
  if (totalOf(item) + delta > MAX_QUANTITY) throw new Rejection('invalid', 'Stock cannot exceed 1,000,000,000.');
  const line = { locationId: place, quantity };
  const lines = present ? item.stock.map((old) => (old.locationId === place ? line : old)) : [...item.stock, line];
  return { ...item, stock: lines.filter((kept) => kept.quantity > 0) };
}

export function moveStock(item: ItemRecord, from: Place, to: Place, quantity: number): ItemRecord {
  return addStock(addStock(item, from, -quantity), to, quantity);
}

/** A move that empties the usual place, or brings all stock together, makes its destination the usual place. */
export function withUsualPlaceAfterMove(moved: ItemRecord, from: Place, to: Place): ItemRecord {
  const isUsualEmptied = from === moved.locationId && quantityAt(moved, from) === 0;
  return isUsualEmptied || quantityAt(moved, to) === totalOf(moved) ? { ...moved, locationId: to } : moved;
}

/** Where an adjustment that names no place happens: the usual place, or the only one that has any. */
export function placeToAdjust(item: ItemRecord, delta: number): Place {
  if (delta > 0 || quantityAt(item, item.locationId) >= -delta) return item.locationId;
  if (totalOf(item) < -delta) throw new Rejection('overdraw', `Cannot take ${-delta}: only ${totalOf(item)} in stock.`);
  return onlyPlace(item);
}

export function onlyPlace(item: ItemRecord): Place {
  const [first, second] = item.stock;
  if (second) throw new Rejection('invalid', `The stock is in ${item.stock.length} places. Say which one is meant.`);
  return first ? first.locationId : item.locationId;
}

import { barcodeKey } from '../labels/label.ts';
import { printedCode } from '../labels/printed-code.ts';
import { nameKey } from '../text.ts';
import { type ItemRecord, partNumbersOf, totalOf } from './item.ts';
import {
  type Draft,
  type ItemFields,
  type ItemOperation,
  MAX_BARCODES,
  MAX_DESCRIPTION,
  type OperationOf,
} from './operations.ts';
import { sum } from './quantity.ts';
import { Rejection } from './rejection.ts';
import { addStock, moveStock, onlyPlace, placeToAdjust, quantityAt, withUsualPlaceAfterMove } from './stock-rules.ts';
import { isSameUnit } from './units.ts';

export { addStock, quantityAt, withUsualPlaceAfterMove } from './stock-rules.ts';

/*
 * What each operation does to an item when it is the latest. The browser shows that for operations that are still
 * queued. The server also enters stock into the ledger (booking.ts), which gives the same unless later changes are there.
 */

/** Gives the id for a category's name or a location's path, making what is missing. */
export interface Resolver {
  categoryId(name: string): string;
  locationId(path: string): string | null;
}

export type ItemChange = Draft<Exclude<ItemOperation, { type: 'item.create' | 'item.merge' }>>;
export type StockOperation = Draft<OperationOf<'stock.adjust' | 'stock.count' | 'stock.move'>>;

export function createItem(
  { itemId, item }: Pick<OperationOf<'item.create'>, 'itemId' | 'item'>,
  resolver: Resolver,
): ItemRecord {
  const { barcodes = [], quantity = 0, ...fields } = item;
  const blank: ItemRecord = {
    id: itemId,
    code: printedCode('item', itemId),
    name: '',
    partNumber: '',
    otherPartNumbers: [],
    description: '',
    unit: '',
    minimum: null,
    categoryId: null,
    locationId: null,
    photoId: null,
    barcodes: [],
    aliases: [],
    archived: false,
    stock: [],
    revision: 0,
  };
  const record = barcodes.reduce(withBarcode, withFields(blank, fields, resolver));
  return addStock(record, record.locationId, quantity);
}

export function changeItem(item: ItemRecord, operation: ItemChange, resolver: Resolver): ItemRecord {
  switch (operation.type) {
    case 'item.update':
      return withFields(item, operation.fields, resolver);
    case 'item.archive':
      return { ...item, archived: operation.archived };
    case 'barcode.add':
      return withBarcode(item, operation.barcode);
    case 'barcode.remove':
      return { ...item, barcodes: item.barcodes.filter((code) => barcodeKey(code) !== barcodeKey(operation.barcode)) };
    case 'stock.adjust':
      return addStock(item, placeOf(item, operation), operation.delta);
    case 'stock.count': {
      const place = placeOf(item, operation);
      return addStock(item, place, sum(operation.quantity, -quantityAt(item, place)));
    }
    case 'stock.move': {
      const from = placeOf(item, operation);
      if (from === operation.toLocationId) throw new Rejection('invalid', 'The stock is in that place already.');
      return withUsualPlaceAfterMove(
        moveStock(item, from, operation.toLocationId, operation.quantity),
        from,
        operation.toLocationId,
      );
    }
  }
}

/** The place whose stock an operation changes; for a move, the place that it leaves. */
export function placeOf(item: ItemRecord, operation: StockOperation): string | null {
  if (operation.locationId !== undefined) return operation.locationId;
  if (operation.type === 'stock.count') return onlyPlace(item);
  return placeToAdjust(item, operation.type === 'stock.move' ? -operation.quantity : operation.delta);
}

/** Whether a person may merge these two. */
export function checkMerge(survivor: ItemRecord, other: ItemRecord): void {
  if (survivor.id === other.id) throw new Rejection('invalid', 'These are the same item already.');
  if (haveOtherUnits(survivor, other)) {
    throw new Rejection(
      'invalid',
      `One is counted in ${survivor.unit || 'pieces'} and the other in ${other.unit || 'pieces'}. Give them the same unit first.`,
    );
  }
  if (joinedDescription(survivor, other).length > MAX_DESCRIPTION)
    throw new Rejection(
      'invalid',
      `Their descriptions together exceed ${MAX_DESCRIPTION} characters. Shorten one first.`,
    );
}

/**
 * The item that a new one becomes a part of, if any. `owners` has, for each of its barcodes, the item that has it now.
 * Where the two cannot be one, the person decides.
 */
export function checkTwin<Owner extends ItemRecord>(
  item: ItemRecord,
  owners: (Owner | undefined)[],
): Owner | undefined {
  const twin = owners.find(Boolean);
  if (!twin) return undefined;
  const barcodes = item.barcodes.filter((_, index) => owners[index]);
  const refuse = (reason: string): Rejection =>
    new Rejection('conflict', `The barcode ${barcodes[0]} belongs to ${twin.name}, ${reason}`, {
      kind: 'barcodes',
      barcodes,
    });
  if (haveOtherUnits(twin, item))
    throw refuse(`which is counted in ${twin.unit || 'pieces'}. This one is counted in ${item.unit || 'pieces'}.`);
  const third = owners.find((owner) => owner && owner.id !== twin.id);
  if (third) throw refuse(`and another of its barcodes to ${third.name}.`);
  if (joinedDescription(twin, item).length > MAX_DESCRIPTION)
    throw refuse('and the two descriptions are too long to join.');
  return twin;
}

/** An item with neither a unit nor stock can take on any unit. */
function haveOtherUnits(one: ItemRecord, other: ItemRecord): boolean {
  return [one, other].every((item) => item.unit || totalOf(item) > 0) && !isSameUnit(one.unit, other.unit);
}

function joinedDescription({ description: kept }: ItemRecord, { description: added }: ItemRecord): string {
  if (kept.includes(added)) return kept;
  return added.includes(kept) ? added : `${kept}\n\n${added}`;
}

/** The survivor keeps its own fields and fills its empty ones. It gains the other's stock, barcodes, part numbers, description and id. */
export function mergeItems(survivor: ItemRecord, other: ItemRecord): ItemRecord {
  const numbers = [...partNumbersOf(survivor), ...partNumbersOf(other)].filter(Boolean);
  const partNumber = survivor.partNumber || other.partNumber;
  const otherNumbers = new Map(numbers.map((number) => [nameKey(number), number]));
  otherNumbers.delete(nameKey(partNumber));
  const merged: ItemRecord = {
    ...other.barcodes.reduce(withBarcode, survivor),
    partNumber,
    otherPartNumbers: [...otherNumbers.values()],
    description: joinedDescription(survivor, other),
    unit: survivor.unit || other.unit,
    minimum: survivor.minimum ?? other.minimum,
    categoryId: survivor.categoryId ?? other.categoryId,
    photoId: survivor.photoId ?? other.photoId,
    archived: survivor.archived && other.archived,
    aliases: [...survivor.aliases, other.id, ...other.aliases],
  };
  return other.stock.reduce((item, line) => addStock(item, line.locationId ?? item.locationId, line.quantity), merged);
}

function withFields(item: ItemRecord, { category, location, ...fields }: ItemFields, resolver: Resolver): ItemRecord {
  const changed: ItemRecord & Record<string, unknown> = { ...item };
  for (const [field, value] of Object.entries(fields)) if (value !== undefined) changed[field] = value;
  if (category !== undefined) changed.categoryId = category ? resolver.categoryId(category) : null;
  if (location !== undefined) changed.locationId = location ? resolver.locationId(location) : null;
  if (changed.locationId === item.locationId) return changed;
  // What lay in the usual place goes along to the new one.
  const quantity = quantityAt(item, item.locationId);
  return quantity > 0 ? moveStock(changed, item.locationId, changed.locationId, quantity) : changed;
}

function withBarcode(item: ItemRecord, barcode: string): ItemRecord {
  if (item.barcodes.some((code) => barcodeKey(code) === barcodeKey(barcode))) return item;
  if (item.barcodes.length >= MAX_BARCODES) {
    throw new Rejection('invalid', `An item can have at most ${MAX_BARCODES} barcodes.`);
  }
  return { ...item, barcodes: [...item.barcodes, barcode] };
}

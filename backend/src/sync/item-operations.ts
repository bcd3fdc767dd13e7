import {
  type Catalog,
  changeItem,
  checkMerge,
  createItem,
  type Draft,
  type ItemChange,
  type ItemOperation,
  type ItemPart,
  type ItemRecord,
  mergeItems,
  type OperationOf,
  pathOf,
  placeOf,
  quantityAt,
  Rejection,
  type StockOperation,
  totalOf,
} from '@ainventory/contract';
import type { Db } from '../db/db.ts';
import { hasPhoto } from '../extraction/photo/store.ts';
import { changesBetween } from '../inventory/audit.ts';
import {
  deleteItem,
  differsOnlyInStock,
  findBarcodeOwner,
  findItem,
  findItemPart,
  presentIdOf,
  saveItem,
  withPlaces,
} from '../inventory/items.ts';
import type { Effect, OperationContext } from './apply-operation.ts';
import { checkCount, checkReversal } from './conflicts.ts';

export function applyItemOperation(context: OperationContext, operation: Draft<ItemOperation>): Effect {
  const { db, sender } = context;
  if (operation.type === 'item.create') return create(context, operation);
  const item = requireItem(db, operation.itemId);
  if (operation.type === 'item.merge') return merge(context, item, requireItem(db, operation.intoId));
  if (!('delta' in operation || 'quantity' in operation)) return edit(context, item, operation);
  if (operation.type === 'stock.count') checkCount(db, item, operation, sender);
  if (!('reverses' in operation) || !operation.reverses) return changeStock(context, item, operation);
  checkReversal(db, item, operation.reverses);
  return { ...changeStock(context, item, operation), reverses: operation.reverses };
}

/** Two devices can each create the thing that they both scanned. The second becomes more of the first. */
function create(context: OperationContext, operation: Draft<OperationOf<'item.create'>>): Effect {
  const { db, resolver } = context;
  if (presentIdOf(db, operation.itemId)) throw new Rejection('id-reused', 'An item with this id exists. Use a new id.');
  const item = createItem(operation, resolver);
  const owner = item.barcodes.map((barcode) => findBarcodeOwner(db, barcode)).find(Boolean);
  const twin = owner && withPlaces(db, owner, [item.locationId ?? owner.locationId]);
  return { ...store(context, twin, twin ? mergeItems(twin, item) : item), locationId: item.locationId };
}

function merge(context: OperationContext, { id }: ItemPart, target: ItemPart): Effect {
  const { db } = context;
  const item = findItem(db, id) as ItemRecord;
  checkMerge(target, item);
  const survivor = withPlaces(
    db,
    target,
    item.stock.map((line) => line.locationId ?? target.locationId),
  );
  deleteItem(db, item.id);
  const effect = store(context, survivor, mergeItems(survivor, item));
  // The survivor's history now includes the other's, so the total over both stays as it was.
  return {
    ...effect,
    before: effect.after,
    changes: { ...effect.changes, merged: { before: item.name, after: survivor.name } },
  };
}

function edit(context: OperationContext, stored: ItemPart, operation: ItemChange): Effect {
  const { db, resolver } = context;
  const { locationId } = changeItem(stored, operation, resolver);
  const item = locationId === stored.locationId ? stored : withPlaces(db, stored, [stored.locationId, locationId]);
  return store(context, item, changeItem(item, operation, resolver));
}

function changeStock(context: OperationContext, stored: ItemPart, operation: StockOperation): Effect {
  const { db, catalog, resolver } = context;
  const locationId = requireLocation(catalog, placeFor(db, stored, operation));
  const item = withPlaces(
    db,
    stored,
    operation.type === 'stock.move' ? [locationId, operation.toLocationId] : [locationId],
  );
  const effect = { ...store(context, item, changeItem(item, { ...operation, locationId }, resolver)), locationId };
  if (operation.type !== 'stock.move') return effect;
  const place = { before: pathOf(locationId, catalog), after: pathOf(operation.toLocationId, catalog) };
  const placeId = { before: locationId, after: operation.toLocationId };
  return { ...effect, changes: { place, placeId, moved: { before: null, after: operation.quantity } } };
}

/** All places are read only when the usual one will not do. The item is then in one place, or the operation is rejected. */
function placeFor(db: Db, stored: ItemPart, operation: StockOperation): string | null {
  if (operation.locationId !== undefined) return operation.locationId;
  const item = withPlaces(db, stored, [stored.locationId]);
  const taken = operation.type === 'stock.adjust' ? -operation.delta : operation.quantity;
  const isEnough = operation.type !== 'stock.count' && quantityAt(item, item.locationId) >= taken;
  return placeOf(isEnough || !item.elsewhere ? item : (findItem(db, item.id) as ItemRecord), operation);
}

function store({ db, catalog }: OperationContext, before: ItemPart | undefined, item: ItemPart): Effect {
  for (const place of [item.locationId, ...item.stock.map((line) => line.locationId)]) requireLocation(catalog, place);
  for (const barcode of item.barcodes.filter((code) => !before?.barcodes.includes(code))) {
    const owner = findBarcodeOwner(db, barcode);
    if (owner && owner.id !== item.id) {
      throw new Rejection(
        'conflict',
        `The barcode ${barcode} belongs to ${owner.name}. Remove it there, or merge the two.`,
      );
    }
  }
  // A category or photo can go while an operation waits offline. That is no reason to lose the item.
  const categoryId = item.categoryId && catalog.category(item.categoryId) ? item.categoryId : null;
  const photoId = item.photoId && hasPhoto(db, item.photoId) ? item.photoId : null;
  return effectOf(before, saveItem(db, { ...item, categoryId, photoId }, before), catalog);
}

function effectOf(before: ItemPart | undefined, after: ItemPart, catalog: Catalog): Effect {
  return {
    itemId: after.id,
    itemName: after.name,
    revision: after.revision,
    before: before ? totalOf(before) : 0,
    after: totalOf(after),
    changes:
      before && differsOnlyInStock(before, after)
        ? {}
        : changesBetween(before ? auditedFields(before, catalog) : {}, auditedFields(after, catalog)),
  };
}

/** Empty fields are null, so that a new item's entry lists only what it has. */
function auditedFields(item: ItemRecord, catalog: Catalog): object {
  return {
    name: item.name,
    partNumber: item.partNumber || null,
    description: item.description || null,
    unit: item.unit || null,
    category: item.categoryId && catalog.category(item.categoryId)?.name,
    location: pathOf(item.locationId, catalog),
    photoId: item.photoId,
    barcodes: item.barcodes.join(', ') || null,
    archived: item.archived || null,
    minimum: item.minimum,
  };
}

function requireItem(db: Db, id: string): ItemPart {
  const item = findItemPart(db, id);
  if (item) return item;
  throw new Rejection('unknown-item', 'The server has no such item.');
}

function requireLocation(catalog: Catalog, id: string | null): string | null {
  if (id === null || catalog.location(id)) return id;
  throw new Rejection('invalid', 'The server has no such location.');
}

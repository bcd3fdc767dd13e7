import type { Catalog, Draft, Resolver, StockDetails } from '@ainventory/contract';
import type { Db } from '../db/db.ts';
import { type Actor, type NewEntry, recordEntry } from '../inventory/audit.ts';
import { findCategoryByName, saveCategory } from '../inventory/categories.ts';
import { catalogOf } from '../inventory/items.ts';
import { locationAt } from '../inventory/locations.ts';
import { applyItemOperation } from './item-operations.ts';
import { applyLocationOperation } from './location-operations.ts';

/** Who sent the operations. Each of its fields goes into their audit entries. */
export interface Sender {
  actor: Actor;
  deviceId?: string;
}

/** How categories and places are found. A caller that never goes on after a rejection may give ones that remember. */
export interface Lookups {
  catalog: Catalog;
  resolver: Resolver;
}

/** What the operations of one transaction share. */
export interface OperationContext extends Lookups {
  db: Db;
  sender: Sender;
}

/** What an operation did, for its audit entry. */
export type Effect = Pick<
  NewEntry,
  'changes' | 'itemId' | 'itemName' | 'locationId' | 'revision' | 'before' | 'after' | 'reverses'
>;

/** An operation that has passed its schema. One that the server makes itself needs no id or time. */
export type CheckedOperation = Draft & StockDetails & { id?: string; at?: string | number };

export function lookupsOf(db: Db): Lookups {
  return {
    catalog: catalogOf(db),
    resolver: {
      categoryId: (name) => (findCategoryByName(db, name) ?? saveCategory(db, name)).id,
      locationId: (path) => locationAt(db, path),
    },
  };
}

/** Call it once in the transaction in which the operations are applied. Any connection will do. */
export function operationContext(db: Db, sender: Sender, lookups: Lookups = lookupsOf(db)): OperationContext {
  return { db, sender, ...lookups };
}

/**
 * The one way in which items, places and stock change. It stores the change with its audit entry, and reads only
 * the places that the operation touches. When it throws a `Rejection`, the caller must roll back what it wrote.
 */
export function applyOperation(context: OperationContext, operation: CheckedOperation): Effect {
  const effect =
    'itemId' in operation ? applyItemOperation(context, operation) : applyLocationOperation(context.db, operation);
  const { type: action, id: operationId, at, note, recipient, lot, serial, expiry } = operation;
  const deviceAt = at === undefined ? undefined : new Date(at).toISOString();
  const entry = { action, operationId, deviceAt, note, recipient, lot, serial, expiry };
  recordEntry(context.db, Object.assign(entry, context.sender, effect));
  return effect;
}

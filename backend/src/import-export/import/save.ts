import { randomUUID } from 'node:crypto';
import { type Draft, type NewItem, Rejection } from '@ainventory/contract';
import type { Db } from '../../db/db.ts';
import type { Actor } from '../../inventory/audit.ts';
import { RevisionCounter } from '../../inventory/ledger-clock.ts';
import { applyOperation, lookupsOf, operationContext } from '../../sync/apply-operation.ts';
import { remembering } from '../remembering.ts';
import { withIndexesDeferred } from './deferred-indexes.ts';
import type { Change } from './planning/plan.ts';
import { RowProblem } from './problems.ts';

/** Marks the import's entries in the audit log. */
const NOTE = 'Imported from a file';

/**
 * Applies the operations that a device would send for these changes.
 * Call it in the transaction in which the plan was made, and roll that back if it throws.
 */
export function saveChanges(db: Db, changes: Change[], actor: Actor, tick: (done: number) => void): void {
  const { catalog, resolver } = lookupsOf(db);
  const revisions = new RevisionCounter(db);
  const locationId = (path: string): string | null => {
    // A new place takes a revision too.
    revisions.store();
    return resolver.locationId(path);
  };
  const context = operationContext(
    db,
    { actor },
    {
      catalog: { category: remembering(catalog.category), location: remembering(catalog.location) },
      resolver: { categoryId: remembering(resolver.categoryId), locationId: remembering(locationId) },
    },
  );
  context.revisions = revisions;
  const apply = (draft: Draft): void => void applyOperation(context, Object.assign(draft, { note: NOTE }));
  // Ids that rise are added at the end of each index. Random ones would rewrite pages all over it.
  const prefix = randomUUID().slice(0, -6);

  function save(change: Change, itemId: string): void {
    let { counts } = change;
    if (change.stored) {
      if (Object.keys(change.fields).length > 0) apply({ type: 'item.update', itemId, fields: change.fields });
      for (const barcode of change.barcodes) apply({ type: 'barcode.add', itemId, barcode });
    } else {
      const quantity = counts[0]?.path === (change.fields.location ?? '') ? counts[0].quantity : 0;
      if (quantity) counts = counts.slice(1);
      apply({
        type: 'item.create',
        itemId,
        item: { barcodes: change.barcodes, quantity, ...change.fields } as NewItem,
      });
    }
    for (const { path, quantity, locationId = context.resolver.locationId(path) } of counts) {
      apply({ type: 'stock.count', itemId, locationId, quantity });
    }
    if (change.archived !== undefined) apply({ type: 'item.archive', itemId, archived: change.archived });
  }

  const rewritten = changes.filter(({ fields, barcodes }) => Object.keys(fields).length + barcodes.length > 0);
  withIndexesDeferred(db, rewritten.length, () => {
    for (const { itemId = '', removedBarcodes } of changes) {
      for (const barcode of removedBarcodes) apply({ type: 'barcode.remove', itemId, barcode });
    }
    for (const [index, change] of changes.entries()) {
      tick(index);
      try {
        save(change, change.itemId ?? prefix + index.toString(16).padStart(6, '0'));
      } catch (error) {
        throw error instanceof Rejection ? new RowProblem(error.message, change.row) : error;
      }
    }
  });
  revisions.store();
}

import { createHash } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import {
  type ImportConflict,
  type ItemRecord,
  type PreviewEdit,
  type PreviewItem,
  type PreviewList,
  sum,
} from '@ainventory/contract';
import type { Db } from '../../db/db.ts';
import { findCategory } from '../../inventory/categories.ts';
import { pathFinder, placeKey } from '../places.ts';
import { remembering } from '../remembering.ts';
import type { Change } from './planning/plan.ts';

const PAGE_ENTRIES = 100;
const PAGE_COUNTS = 1000;
const PLAIN_FIELDS = ['name', 'partNumber', 'description', 'unit', 'minimum', 'category', 'location'] as const;

/** Each page is the deflated JSON of its entries. */
export type PreviewPages = Record<PreviewList, Uint8Array[]>;

export interface Preview {
  /** A digest of every change with its old and new value. Two previews with the same id do the same. */
  id: string;
  firstChanges: PreviewItem[];
  firstConflicts: ImportConflict[];
  pages: PreviewPages;
}

/** Without `keepsPages`, the pages are only counted, and are empty. */
export function previewOf(db: Db, changes: Change[], conflicts: ImportConflict[], keepsPages: boolean): Preview {
  const describe = describer(db);
  const digest = createHash('sha256');
  const pack = (page: unknown[]): Uint8Array =>
    keepsPages ? Uint8Array.from(deflateRawSync(JSON.stringify(page), { level: 1 })) : new Uint8Array();
  const pages: PreviewPages = { changes: [], conflicts: [] };
  let firstChanges: PreviewItem[] | undefined;
  for (const page of pagesOf(changes)) {
    // A stored item's total is left out: a colleague's take does not alter what renaming the item does.
    // A new item is not described here, since that would slow down a large import for nothing.
    const content = page.map((change) => [
      change.row,
      change.itemId,
      change.stored ? describe(change).edits : contentOf(change),
    ]);
    digest.update(JSON.stringify(content));
    firstChanges ??= page.map(describe);
    pages.changes.push(pack(keepsPages ? page.map(describe) : []));
  }
  for (let start = 0; start < conflicts.length; start += PAGE_ENTRIES) {
    pages.conflicts.push(pack(conflicts.slice(start, start + PAGE_ENTRIES)));
  }
  return {
    id: digest.digest('base64url').slice(0, 22),
    firstChanges: firstChanges ?? [],
    firstConflicts: conflicts.slice(0, PAGE_ENTRIES),
    pages,
  };
}

/** An item can be in thousands of places, so a page also ends once it has many counts. */
function* pagesOf(changes: Change[]): Generator<Change[]> {
  let [start, counts] = [0, 0];
  for (const [index, change] of changes.entries()) {
    counts += change.counts.length;
    if (index + 1 - start < PAGE_ENTRIES && counts < PAGE_COUNTS && index + 1 < changes.length) continue;
    yield changes.slice(start, index + 1);
    [start, counts] = [index + 1, 0];
  }
}

function contentOf({ fields, barcodes, counts, archived }: Change): unknown[] {
  return [Object.values(fields), barcodes, counts, archived];
}

export function changedFields({ fields, barcodes, removedBarcodes, counts, archived }: Change): PreviewItem['changed'] {
  const changed = Object.keys(fields) as PreviewItem['changed'];
  if (barcodes.length + removedBarcodes.length > 0) changed.push('barcodes');
  if (counts.length > 0) changed.push('quantity');
  if (archived !== undefined) changed.push('archived');
  return changed;
}

function describer(db: Db): (change: Change) => PreviewItem {
  const pathOf = pathFinder(db);
  const keyOf = remembering(placeKey);
  const categoryOf = remembering((id: string | null) => (id && findCategory(db, id)?.name) || '');

  function storedValue(item: ItemRecord, field: (typeof PLAIN_FIELDS)[number]): PreviewEdit['before'] {
    if (field === 'location') return pathOf(item.locationId);
    return field === 'category' ? categoryOf(item.categoryId) : item[field];
  }

  /** One edit for each place whose amount changes, by a count or because the stock goes along to a new usual place. */
  function stockEdits({ stored, fields, counts }: Change): PreviewEdit[] {
    if (!stored)
      return counts.map(({ path, quantity }) => ({ field: 'stock', place: path, before: null, after: quantity }));
    if (counts.length === 0 && fields.location === undefined) return [];
    const places = new Map<string, PreviewEdit & { before: number; after: number }>();
    const at = (place: string): { before: number; after: number } => {
      const edit = places.get(keyOf(place)) ?? { field: 'stock', place, before: 0, after: 0 };
      places.set(keyOf(place), edit);
      return edit;
    };
    for (const { locationId, quantity } of stored.stock) {
      const from = at(pathOf(locationId));
      const to = fields.location !== undefined && locationId === stored.locationId ? at(fields.location ?? '') : from;
      from.before = sum(from.before, quantity);
      to.after = sum(to.after, quantity);
    }
    for (const { path } of counts) at(path).after = 0;
    for (const { path, quantity } of counts) at(path).after = sum(at(path).after, quantity);
    return [...places.values()].filter(({ before, after }) => before !== after);
  }

  return (change) => {
    const { row, stored, fields, barcodes, removedBarcodes, archived } = change;
    const edits: PreviewEdit[] = [];
    const add = (field: PreviewEdit['field'], before: PreviewEdit['before'] | undefined, after: PreviewEdit['after']) =>
      edits.push({ field, before: before === '' ? null : (before ?? null), after: after === '' ? null : after });
    for (const field of PLAIN_FIELDS) {
      const value = fields[field];
      if (value !== undefined) add(field, stored && storedValue(stored, field), value);
    }
    if (fields.otherPartNumbers)
      add('otherPartNumbers', stored?.otherPartNumbers?.join('; '), fields.otherPartNumbers.join('; '));
    if (barcodes.length + removedBarcodes.length > 0) {
      const kept = stored?.barcodes.filter((barcode) => !removedBarcodes.includes(barcode)) ?? [];
      add('barcodes', stored?.barcodes.join('; '), [...kept, ...barcodes].join('; '));
    }
    if (archived !== undefined) add('archived', stored && (archived ? 'no' : 'yes'), archived ? 'yes' : 'no');
    return {
      row,
      itemId: stored?.id ?? null,
      action: stored ? 'update' : 'create',
      changed: stored ? changedFields(change) : [],
      ...change.after,
      edits: edits.concat(stockEdits(change)),
    };
  };
}

import {
  barcodeKey,
  type ItemFields,
  type ItemRecord,
  MAX_BARCODES,
  MAX_QUANTITY,
  nameKey,
  type PreviewItem,
  totalOf,
} from '@ainventory/contract';
import type { Db } from '../../../db/db.ts';
import { findCategory } from '../../../inventory/categories.ts';
import { barcodeOwnerId, findItem } from '../../../inventory/items.ts';
import { pathFinder, placeKey } from '../../places.ts';
import { remembering } from '../../remembering.ts';
import type { Edits } from '../edited-export/export-merge.ts';
import { quoted, RowProblem } from '../problems.ts';
import { totalOfLots } from '../reading/cells.ts';
import type { Entry } from '../reading/entries.ts';
import { type Count, countsFor, countsToReach, coversAllStock } from './counts.ts';
import { checkNewUnit, withoutSeemingChanges } from './kept-stock.ts';

/** What the import does to one item. For a stored item it has only what differs. */
export interface Change {
  row: number;
  /** Undefined for a new item that brings no id. */
  itemId: string | undefined;
  /** Undefined for a new item. */
  stored: ItemRecord | undefined;
  fields: ItemFields;
  barcodes: string[];
  removedBarcodes: string[];
  counts: Count[];
  archived: boolean | undefined;
  isQuantityKept: boolean;
  after: Pick<PreviewItem, 'name' | 'quantity' | 'location'>;
}

const TEXT_FIELDS = ['name', 'partNumber', 'description', 'unit'] as const;

/** Works out changes without writing, so that a preview blocks no one's changes. */
export class Planner {
  readonly #db: Db;
  readonly #overwrite: boolean;
  readonly #pathOf: (locationId: string | null) => string;
  readonly #placeKey = remembering(placeKey);
  readonly #categoryKey: (id: string | null) => string;
  readonly #rowOfBarcode = new Map<string, number>();
  readonly #freedBarcodes = new Set<string>();

  constructor(db: Db, overwriteQuantities: boolean) {
    this.#db = db;
    this.#overwrite = overwriteQuantities;
    this.#pathOf = pathFinder(db);
    this.#categoryKey = remembering((id) => nameKey((id && findCategory(db, id)?.name) || ''));
  }

  create(entry: Entry, itemId: string | undefined): Change {
    const { row, name, partNumber, otherPartNumbers, description, unit, minimum, category, location, lots } = entry;
    if (!name)
      throw new RowProblem(
        'The row matches no item, and has no name for a new one. Fill it in, or map a column to the name.',
      );
    return checked({
      row,
      itemId,
      stored: undefined,
      fields: { name, partNumber, otherPartNumbers, description, unit, minimum, category, location },
      barcodes: this.#newBarcodes(entry),
      removedBarcodes: [],
      counts: lots.filter((lot) => lot.quantity > 0),
      archived: entry.archived || undefined,
      isQuantityKept: false,
      after: { name, quantity: totalOfLots(lots), location: location ?? null },
    });
  }

  update(given: Entry, itemId: string): Change {
    const item = findItem(this.#db, itemId) as ItemRecord;
    const entry = withoutSeemingChanges(given, item);
    const fields = this.#editedFields(entry, item);
    const location = fields.location ?? this.#pathOf(item.locationId);
    const held = this.#stockOf(item, fields.location);
    const { counts, total, problem } = countsFor(entry, held, location, this.#placeKey);
    if (fields.unit) {
      const hasAllStock = !problem && coversAllStock(entry, held, this.#placeKey);
      checkNewUnit(item, fields.unit, {
        replacesStock: hasAllStock && this.#overwrite,
        repeatsStock: hasAllStock && counts.length === 0,
        replacesMinimum: entry.minimum !== undefined,
      });
    }
    if (problem && this.#overwrite) throw new RowProblem(problem);
    return checked({
      row: entry.row,
      itemId,
      stored: item,
      fields,
      barcodes: this.#newBarcodes(entry, item),
      removedBarcodes: [],
      counts: this.#overwrite ? counts : [],
      archived: entry.archived === item.archived ? undefined : entry.archived,
      isQuantityKept: !this.#overwrite && (counts.length > 0 || problem !== undefined),
      after: {
        name: fields.name ?? item.name,
        quantity: this.#overwrite ? total : totalOf(item),
        location: location || null,
      },
    });
  }

  /** Call it for all edits first, so that a barcode can go from any row to any other. */
  freeBarcodes({ removedBarcodes }: Edits): void {
    for (const barcode of removedBarcodes) this.#freedBarcodes.add(barcodeKey(barcode));
  }

  /** Plans the edits that were made in a row of an export. */
  edit({ row, item, fields, archived, barcodes, removedBarcodes, stock, isQuantityKept, repeatsStock }: Edits): Change {
    const usualPlace = this.#pathOf(item.locationId);
    const location = fields.location ?? usualPlace;
    const lots = (stock?.lots ?? []).map((lot) =>
      stock?.followsItem && (lot.path === usualPlace || item.stock.length === 0) ? { ...lot, path: location } : lot,
    );
    const held = stock ? this.#stockOf(item, fields.location) : [];
    const { counts, total } = stock
      ? countsToReach(lots, held, true, this.#placeKey)
      : { counts: [], total: totalOf(item) };
    const counted = new Set(counts.map(({ path }) => this.#placeKey(path)));
    checkNewUnit(item, fields.unit, {
      replacesStock: lots.length > 0 && held.every(({ path }) => counted.has(this.#placeKey(path))),
      repeatsStock,
      replacesMinimum: fields.minimum !== undefined,
    });
    const kept =
      removedBarcodes.length > 0 ? item.barcodes.filter((code) => !removedBarcodes.includes(code)) : undefined;
    return checked({
      row,
      itemId: item.id,
      stored: item,
      fields,
      barcodes: this.#newBarcodes({ row, barcodes }, kept ? { ...item, barcodes: kept } : item),
      removedBarcodes,
      counts,
      archived,
      isQuantityKept,
      after: { name: fields.name ?? item.name, quantity: total, location: location || null },
    });
  }

  #editedFields(entry: Entry, item: ItemRecord): ItemFields {
    const fields: ItemFields = {};
    for (const field of TEXT_FIELDS) {
      const [given, stored] = [entry[field], item[field]];
      if (given === undefined || given === stored) continue;
      // Line breaks are ignored, since spreadsheets change them. Without the id, another case or spacing is no edit
      // either.
      const keyOf = entry.id || field === 'description' ? (text: string) => text.replaceAll('\r', '') : nameKey;
      if (keyOf(given) !== keyOf(stored)) fields[field] = given;
    }
    const { otherPartNumbers = [], minimum, category } = entry;
    const known = item.otherPartNumbers ?? [];
    const added = otherPartNumbers.filter((number) => !known.includes(number));
    if (added.length > 0) fields.otherPartNumbers = [...known, ...added];
    if (minimum !== undefined && minimum !== item.minimum) fields.minimum = minimum;
    if (category && nameKey(category) !== this.#categoryKey(item.categoryId)) fields.category = category;
    if (this.#movesItem(entry, item)) fields.location = entry.location;
    return fields;
  }

  /** The item's stock by place. With `movedTo`, what lay in the usual place is counted as being there. */
  #stockOf(item: ItemRecord, movedTo?: string | null): Count[] {
    const held = item.stock.map(({ locationId, quantity }) => ({
      path: this.#pathOf(locationId),
      quantity,
      locationId,
    }));
    if (typeof movedTo !== 'string') return held;
    const endsUpThere = ({ path, locationId }: Count): boolean =>
      locationId === item.locationId || this.#placeKey(path) === this.#placeKey(movedTo);
    const quantity = totalOfLots(held.filter(endsUpThere));
    return [...held.filter((line) => !endsUpThere(line)), ...(quantity > 0 ? [{ path: movedTo, quantity }] : [])];
  }

  /** A row about one of the places that the item is in already does not change its usual place. */
  #movesItem({ location, lots, isAllStock }: Entry, item: ItemRecord): boolean {
    if (!location) return false;
    const named = [location, ...(isAllStock ? [] : lots.map((lot) => lot.path))].filter(Boolean).map(this.#placeKey);
    const present = [item.locationId, ...(isAllStock ? [] : item.stock.map((line) => line.locationId))];
    return !present.some((id) => named.includes(this.#placeKey(this.#pathOf(id))));
  }

  #newBarcodes({ row, barcodes }: Pick<Entry, 'row' | 'barcodes'>, item?: ItemRecord): string[] {
    const added = barcodes.filter((barcode) => {
      if (item?.barcodes.includes(barcode)) return false;
      const key = barcodeKey(barcode);
      const [owner, otherRow] = [
        this.#freedBarcodes.has(key) ? undefined : barcodeOwnerId(this.#db, key),
        this.#rowOfBarcode.get(key),
      ];
      if (owner && owner !== item?.id) {
        const name = quoted(findItem(this.#db, owner)?.name ?? '');
        throw new RowProblem(`The barcode ${barcode} belongs to ${name}. Remove it there, or merge the two.`);
      }
      if (otherRow && otherRow !== row)
        throw new RowProblem(`Row ${otherRow} gives the barcode ${barcode} to another item.`);
      this.#rowOfBarcode.set(key, row);
      return !owner && !otherRow;
    });
    if (added.length + (item?.barcodes.length ?? 0) <= MAX_BARCODES) return added;
    throw new RowProblem(`An item can have at most ${MAX_BARCODES} barcodes.`);
  }
}

function checked(change: Change): Change {
  if (change.after.quantity > MAX_QUANTITY) throw new RowProblem('Stock cannot exceed 1,000,000,000.');
  return change;
}

import { isDeepStrictEqual } from 'node:util';
import {
  barcodeKey,
  type Catalog,
  type ItemPart,
  type ItemRecord,
  nameKey,
  printedCode,
  searchTextOf,
  sortKey,
  sum,
  toThousandths,
  totalOf,
} from '@ainventory/contract';
import type { Db } from '../db/db.ts';
import { findCategory } from './categories.ts';
import { findLocation } from './locations.ts';

/** An ORDER BY inside an aggregate makes a temporary table for each item, which takes longer than all the rest. */
const FIELDS = `
  items.id, items.code, name, part_number AS partNumber, description, unit, minimum / 1000.0 AS minimum,
  category_id AS categoryId, items.location_id AS locationId, photo_id AS photoId, archived, revision,
  (SELECT json_group_array(barcode) FROM (SELECT barcode FROM barcodes WHERE item_id = items.id ORDER BY rowid)) AS barcodes,
  (SELECT json_group_array(id) FROM (SELECT id FROM item_aliases WHERE item_id = items.id ORDER BY rowid)) AS aliases,
  (SELECT json_group_array(part_number) FROM other_part_numbers WHERE item_id = items.id) AS otherPartNumbers`;
const STOCK = '(SELECT json_group_array(json_array(rowid, location_id, quantity)) FROM stock WHERE item_id = items.id)';
const SELECT = `SELECT ${FIELDS}, ${STOCK} AS stock FROM items`;
const BY_ID = 'WHERE items.id = coalesce((SELECT item_id FROM item_aliases WHERE id = @id), @id)';
const SELECT_WITHOUT_STOCK = `SELECT ${FIELDS}, '[]' AS stock, total / 1000.0 AS elsewhere FROM items ${BY_ID}`;
const AT_PLACE = "item_id = ? AND coalesce(location_id, '') = ?";

type Row = Omit<ItemRecord, 'archived' | 'barcodes' | 'aliases' | 'otherPartNumbers' | 'stock'> &
  Record<'barcodes' | 'aliases' | 'otherPartNumbers' | 'stock', string> & { archived: number };

/** `clauses` is SQL of ours, from WHERE on. Values go in `values`. */
export function selectItems(db: Db, clauses: string, ...values: unknown[]): ItemRecord[] {
  return db.all<Row>(`${SELECT} ${clauses}`, ...values).map(toRecord);
}

function toRecord(row: Row): ItemRecord {
  return {
    ...row,
    archived: row.archived === 1,
    barcodes: JSON.parse(row.barcodes),
    aliases: JSON.parse(row.aliases),
    otherPartNumbers: JSON.parse(row.otherPartNumbers),
    stock: (JSON.parse(row.stock) as [number, string | null, number][])
      .sort(([a], [b]) => a - b)
      .map(([, locationId, thousandths]) => ({ locationId, quantity: thousandths / 1000 })),
  };
}

/** The id of a merged item finds the survivor. */
export function findItem(db: Db, id: string): ItemRecord | undefined {
  return selectItems(db, BY_ID, { id })[0];
}

/** Like `findItem`, but with none of its places read. `withPlaces` reads those that are needed. */
export function findItemPart(db: Db, id: string): ItemPart | undefined {
  const row = db.get<Row>(SELECT_WITHOUT_STOCK, { id });
  return row && toRecord(row);
}

/** Reads more places of an item that is as it is stored. */
export function withPlaces(db: Db, item: ItemPart, places: Iterable<string | null>): ItemPart {
  let { stock, elsewhere = 0 } = item;
  for (const locationId of places) {
    if (elsewhere === 0 || stock.some((line) => line.locationId === locationId)) continue;
    const quantity = storedQuantity(db, item.id, locationId);
    if (quantity === 0) continue;
    stock = [...stock, { locationId, quantity }];
    elsewhere = sum(elsewhere, -quantity);
  }
  return stock === item.stock ? item : { ...item, stock, elsewhere };
}

export function storedQuantity(db: Db, itemId: string, place: string | null): number {
  const row = db.get<{ quantity: number }>(`SELECT quantity FROM stock WHERE ${AT_PLACE}`, itemId, place ?? '');
  return (row?.quantity ?? 0) / 1000;
}

/** The id itself, or for a merged item that of the survivor. Undefined if there is no such item. */
export function presentIdOf(db: Db, id: string): string | undefined {
  return db.get<{ id: string }>(`SELECT id FROM items ${BY_ID}`, { id })?.id;
}

export function findBarcodeOwner(db: Db, barcode: string): ItemPart | undefined {
  const owner = db.get<{ id: string }>('SELECT item_id AS id FROM barcodes WHERE key = ?', barcodeKey(barcode));
  return owner && findItemPart(db, owner.id);
}

/**
 * Stores an item under a new revision. `stored` is what the database holds now, with the same places read, so that
 * only what differs is written.
 */
export function saveItem(db: Db, item: ItemPart, revision: number, stored?: ItemPart): ItemPart {
  const saved = { ...item, revision };
  // Most changes are of stock alone, and rewriting the row would rewrite all its indexes.
  if (stored && differsOnlyInStock(item, stored))
    db.run(
      'UPDATE items SET revision = ?, total = ? WHERE id = ?',
      saved.revision,
      toThousandths(totalOf(item)),
      item.id,
    );
  else writeRow(db, saved);

  const rewrite = (
    list: 'barcodes' | 'aliases' | 'otherPartNumbers',
    table: string,
    toRow: (entry: string) => unknown[],
  ): void => {
    if (stored && isSame(item[list], stored[list])) return;
    if (stored) db.run(`DELETE FROM ${table} WHERE item_id = ?`, item.id);
    for (const entry of item[list] ?? []) db.run(`INSERT INTO ${table} VALUES (?, ?, ?)`, toRow(entry));
  };
  rewrite('barcodes', 'barcodes', (barcode) => [barcodeKey(barcode), barcode, item.id]);
  rewrite('aliases', 'item_aliases', (alias) => [alias, printedCode('item', alias), item.id]);
  rewrite('otherPartNumbers', 'other_part_numbers', (number) => [nameKey(number), number, item.id]);
  writeStock(db, item, stored?.stock ?? []);
  return saved;
}

function writeStock(db: Db, { id, stock }: ItemPart, stored: ItemRecord['stock']): void {
  const left = new Map(stored.map((line) => [line.locationId, line.quantity]));
  for (const { locationId, quantity } of stock) {
    const [before, thousandths] = [left.get(locationId), toThousandths(quantity)];
    left.delete(locationId);
    if (before === undefined) db.run('INSERT INTO stock VALUES (?, ?, ?)', id, locationId, thousandths);
    else if (before !== quantity)
      db.run(`UPDATE stock SET quantity = ? WHERE ${AT_PLACE}`, thousandths, id, locationId ?? '');
  }
  for (const emptied of left.keys()) db.run(`DELETE FROM stock WHERE ${AT_PLACE}`, id, emptied ?? '');
}

export function differsOnlyInStock(one: ItemRecord, other: ItemRecord): boolean {
  return (Object.keys(one) as (keyof ItemRecord)[]).every(
    (field) => field === 'stock' || field === 'revision' || isSame(one[field], other[field]),
  );
}

/** Most of a changed item is the very same values, and a deep comparison is slow to see that. */
function isSame(one: unknown, other: unknown): boolean {
  return one === other || (typeof one === 'object' && isDeepStrictEqual(one, other));
}

function writeRow(db: Db, item: ItemRecord): void {
  db.run(
    `INSERT INTO items (id, code, name, part_number, description, unit, minimum, category_id, location_id, photo_id,
       archived, revision, sort_key, part_key, search_text, total)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT (id) DO UPDATE SET name = excluded.name, part_number = excluded.part_number,
       description = excluded.description, unit = excluded.unit, minimum = excluded.minimum,
       category_id = excluded.category_id, location_id = excluded.location_id, photo_id = excluded.photo_id,
       archived = excluded.archived, revision = excluded.revision, sort_key = excluded.sort_key,
       part_key = excluded.part_key, search_text = excluded.search_text, total = excluded.total`,
    [item.id, item.code, item.name, item.partNumber, item.description, item.unit],
    [item.minimum === null ? null : toThousandths(item.minimum), item.categoryId, item.locationId, item.photoId],
    [Number(item.archived), item.revision, sortKey(item.name), nameKey(item.partNumber), searchTextOf(item)],
    toThousandths(totalOf(item)),
  );
}

/** Only for an item that is merged into another, which takes over all it has, or whose import is undone. */
export function deleteItem(db: Db, id: string): void {
  db.run('DELETE FROM items WHERE id = ?', id);
}

export function catalogOf(db: Db): Catalog {
  return { category: (id) => findCategory(db, id), location: (id) => findLocation(db, id) };
}

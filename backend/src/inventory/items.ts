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
  items.id, items.code, name, part_number, description, unit, minimum / 1000.0, category_id, items.location_id, photo_id,
  archived, revision,
  (SELECT json_group_array(barcode) FROM (SELECT barcode FROM barcodes WHERE item_id = items.id ORDER BY rowid)),
  (SELECT json_group_array(id) FROM (SELECT id FROM item_aliases WHERE item_id = items.id ORDER BY rowid)),
  (SELECT json_group_array(part_number) FROM other_part_numbers WHERE item_id = items.id)`;
const STOCK = '(SELECT json_group_array(json_array(rowid, location_id, quantity)) FROM stock WHERE item_id = items.id)';
const SELECT = `SELECT ${FIELDS}, ${STOCK} FROM items`;
/** It takes the id twice. */
const BY_ID = 'WHERE items.id = coalesce((SELECT item_id FROM item_aliases WHERE id = ?), ?)';
const AT_PLACE = "item_id = ? AND coalesce(location_id, '') = ?";

/* A statement is looked up by its text, so those that an import runs for each row are put together only once. */
const SELECT_BY_ID = `${SELECT} ${BY_ID}`;
const SELECT_WITHOUT_STOCK = `SELECT ${FIELDS}, '[]', total / 1000.0 FROM items ${BY_ID}`;
const SELECT_ID = `SELECT id FROM items ${BY_ID}`;
const SELECT_QUANTITY = `SELECT quantity FROM stock WHERE ${AT_PLACE}`;
const UPDATE_QUANTITY = `UPDATE stock SET quantity = ? WHERE ${AT_PLACE}`;

/** The lists of an item that each have a table. A row of it ends with the item's id. */
const LISTS = [
  listTable('barcodes', 'barcodes', (barcode) => [barcodeKey(barcode), barcode]),
  listTable('aliases', 'item_aliases', (alias) => [alias, printedCode('item', alias)]),
  listTable('otherPartNumbers', 'other_part_numbers', (number) => [nameKey(number), number]),
];

function listTable(
  field: 'barcodes' | 'aliases' | 'otherPartNumbers',
  table: string,
  rowOf: (entry: string) => string[],
) {
  return {
    field,
    rowOf,
    clear: `DELETE FROM ${table} WHERE item_id = ?`,
    insert: `INSERT INTO ${table} VALUES (?, ?, ?)`,
  };
}

/** The lists are JSON. */
type Row = [
  id: string,
  code: string,
  name: string,
  partNumber: string,
  description: string,
  unit: string,
  minimum: number | null,
  categoryId: string | null,
  locationId: string | null,
  photoId: string | null,
  archived: number,
  revision: number,
  barcodes: string,
  aliases: string,
  otherPartNumbers: string,
  stock: string,
  total?: number,
];

/** `clauses` is SQL of ours, from WHERE on. Values go in `values`. */
export function selectItems(db: Db, clauses: string, ...values: unknown[]): ItemRecord[] {
  return db.lists<Row>(`${SELECT} ${clauses}`, ...values).map(toRecord);
}

function toRecord(row: Row): ItemRecord {
  const [id, code, name, partNumber, description, unit, minimum, categoryId, locationId, photoId, ...rest] = row;
  const [archived, revision, barcodes, aliases, otherPartNumbers, stock] = rest;
  return {
    id,
    code,
    name,
    partNumber,
    description,
    unit,
    minimum,
    categoryId,
    locationId,
    photoId,
    archived: archived === 1,
    revision,
    barcodes: listOf(barcodes),
    aliases: listOf(aliases),
    otherPartNumbers: listOf(otherPartNumbers),
    stock: listOf<[number, string | null, number]>(stock)
      .sort((a, b) => a[0] - b[0])
      .map(([, place, thousandths]) => ({ locationId: place, quantity: thousandths / 1000 })),
  };
}

function listOf<Entry>(json: string): Entry[] {
  return json === '[]' ? [] : JSON.parse(json);
}

/** The id of a merged item finds the survivor. */
export function findItem(db: Db, id: string): ItemRecord | undefined {
  return db.lists<Row>(SELECT_BY_ID, id, id).map(toRecord)[0];
}

/** Like `findItem`, but with none of its places read. `withPlaces` reads those that are needed. */
export function findItemPart(db: Db, id: string): ItemPart | undefined {
  const [row] = db.lists<Row>(SELECT_WITHOUT_STOCK, id, id);
  return row && Object.assign(toRecord(row), { elsewhere: row.at(-1) as number });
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
  const row = db.get<{ quantity: number }>(SELECT_QUANTITY, itemId, place ?? '');
  return (row?.quantity ?? 0) / 1000;
}

/** The id itself, or for a merged item that of the survivor. Undefined if there is no such item. */
export function presentIdOf(db: Db, id: string): string | undefined {
  return db.get<{ id: string }>(SELECT_ID, id, id)?.id;
}

/** The id of the item that has the barcode with this key. */
export function barcodeOwnerId(db: Db, key: string): string | undefined {
  return db.get<{ id: string }>('SELECT item_id AS id FROM barcodes WHERE key = ?', key)?.id;
}

export function findBarcodeOwner(db: Db, barcode: string): ItemPart | undefined {
  const id = barcodeOwnerId(db, barcodeKey(barcode));
  return id === undefined ? undefined : findItemPart(db, id);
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

  for (const { field, clear, insert, rowOf } of LISTS) {
    if (stored && isSame(item[field], stored[field])) continue;
    if (stored) db.run(clear, item.id);
    for (const entry of item[field] ?? []) db.run(insert, ...rowOf(entry), item.id);
  }
  writeStock(db, item, stored?.stock ?? []);
  return saved;
}

function writeStock(db: Db, { id, stock }: ItemPart, stored: ItemRecord['stock']): void {
  const left = new Map(stored.map((line) => [line.locationId, line.quantity]));
  for (const { locationId, quantity } of stock) {
    const [before, thousandths] = [left.get(locationId), toThousandths(quantity)];
    left.delete(locationId);
    if (before === undefined) db.run('INSERT INTO stock VALUES (?, ?, ?)', id, locationId, thousandths);
    else if (before !== quantity) db.run(UPDATE_QUANTITY, thousandths, id, locationId ?? '');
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

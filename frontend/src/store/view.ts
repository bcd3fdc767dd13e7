import {
  changeItem,
  checkMerge,
  checkTwin,
  createItem,
  describeItem,
  type Item,
  type ItemOperation,
  type ItemRecord,
  inPresentPlaces,
  mergeItems,
  type Operation,
  placeOf,
  presentPlace,
  Rejection,
  sortedByName,
} from '@ainventory/contract';
import { keyFor, keysOf } from './item-keys.ts';
import { firstByName, groupByPlace, isOnShelf, type Listing, type Shelf, toListing } from './listing.ts';
import { isProvisional, LocalCatalog } from './local-catalog.ts';
import type { LocalDb } from './local-db.ts';
import { type Entry, readQueue } from './outbox-entry.ts';

export type ShownItem = Item & { hasPending: boolean };

interface ItemRow {
  keys: string[];
  record: ItemRecord;
}

const latest = new WeakMap<LocalDb, { state: string; view: View }>();
const storedByPlace = new WeakMap<Listing[], Map<string, Listing[]>>();

/**
 * What the screen shows: the server's state with the user's pending operations applied. Use it inside one
 * transaction. Dexie loses track of a transaction after a long run of awaits that do not touch the database,
 * so all that operations need is loaded first, and applying them is synchronous.
 */
export class View {
  readonly db: LocalDb;
  readonly catalog: LocalCatalog;
  /** This holds the loaded items with pending operations applied. An item that was merged away is undefined. */
  readonly #rows: Map<string, ItemRow | undefined>;
  /** This maps each key of the loaded rows to the item that had it last. */
  readonly #owners: Map<string, string>;
  readonly #pendingIds: Set<string>;

  private constructor(db: LocalDb, catalog: LocalCatalog, original?: View) {
    this.db = db;
    this.catalog = catalog;
    this.#rows = new Map(original ? original.#rows : []);
    this.#owners = new Map(original ? original.#owners : []);
    this.#pendingIds = new Set(original ? original.#pendingIds : []);
  }

  /** The queue is only applied anew after a write. Each caller gets a copy, which it may change. */
  static async open(db: LocalDb, userId: string): Promise<View> {
    const state = JSON.stringify([userId, await db.meta.get('stamp'), await db.outbox.count()]);
    const known = latest.get(db);
    const view = known?.state === state ? known.view : await View.#build(db, userId);
    latest.set(db, { state, view });
    return new View(db, view.catalog.copy(), view);
  }

  static async #build(db: LocalDb, userId: string): Promise<View> {
    const view = new View(db, new LocalCatalog(await db.itemCategories.toArray(), await db.places.toArray()));
    const { entries } = await readQueue(db, userId);
    // A retried entry keeps its original position. Only the server can order it against other people's changes.
    const pending = entries
      .filter(({ state, timing }) => state === 'pending' && !timing.answers?.some(({ order }) => order === 'before'))
      .sort((a, b) => a.timing.sequence - b.timing.sequence)
      .map(withPlaceMeant);
    if (pending.length > 0) await view.prepare(pending);
    for (const operation of pending) {
      try {
        view.apply(operation);
      } catch (error) {
        // The operation no longer fits the stock. The server will reject it, and it then shows as failed.
        if (!(error instanceof Rejection)) throw error;
      }
    }
    return view;
  }

  /** Loads what `apply` needs for these operations. */
  prepare(operations: Operation[]): Promise<void> {
    const onItems = operations.filter((operation) => 'itemId' in operation);
    const ids = onItems.flatMap((operation) => [
      operation.itemId,
      ...(operation.type === 'item.merge' ? [operation.intoId] : []),
    ]);
    const barcodes = onItems.flatMap(
      (operation) => (operation.type === 'item.create' && operation.item.barcodes) || [],
    );
    return this.#load(ids, barcodes.map(keyFor.code));
  }

  /** Applies an operation to this view only, by the server's own rules. Returns the name of what it changed. */
  apply(operation: Operation): string {
    if (!('itemId' in operation)) {
      this.catalog.apply(operation);
      return this.catalog.location(operation.locationId)?.name ?? '';
    }
    const record = this.#outcomeOf(withPresentPlaces(operation, this.catalog));
    for (const alias of record.aliases) this.#rows.set(alias, undefined);
    this.#keep(record);
    this.#pendingIds.add(record.id);
    return record.name;
  }

  /**
   * The place of a stock operation that names none, or the usual place before an edit. Undefined also for a place that
   * the server does not know yet.
   */
  assumedPlace(operation: Operation): string | null | undefined {
    let place: string | null;
    if (operation.type === 'item.update') place = this.#require(operation.itemId).locationId;
    else if (('delta' in operation || 'quantity' in operation) && operation.locationId === undefined)
      place = placeOf(this.#require(operation.itemId), operation);
    else return undefined;
    return isProvisional(place) ? undefined : place;
  }

  /** Returns the unit that a change of stock is meant in. */
  assumedUnit(operation: Operation): string | undefined {
    return 'delta' in operation || 'quantity' in operation ? this.#require(operation.itemId).unit : undefined;
  }

  /** Returns the items that exist. The id of a merged item gives the survivor. */
  async items(ids: string[]): Promise<ShownItem[]> {
    await this.#load(ids, []);
    return ids.flatMap((id) => this.#record(id) ?? []).map((record) => this.describe(record));
  }

  async item(id: string): Promise<ShownItem | undefined> {
    return (await this.items([id]))[0];
  }

  /** Returns the items that have a key of `keyFor`, sorted by name. */
  async withKey(key: string): Promise<ShownItem[]> {
    const stored = (await this.db.storedItems.withKeys([key])).filter(({ id }) => !this.#rows.has(id));
    const loaded = [...this.#rows.values()].flatMap((row) => (row?.keys.includes(key) ? row.record : []));
    const byId = [...stored, ...loaded].sort((a, b) => (a.id < b.id ? -1 : 1));
    return sortedByName(byId, ({ name }) => name).map((record) => this.describe(record));
  }

  /** Returns the items that are kept in a place itself, sorted by name. Those of places that were merged into it count. */
  async keptIn(locationId: string): Promise<ShownItem[]> {
    const absorbed = this.catalog
      .everyLocation()
      .filter(({ id, gone }) => gone && presentPlace(id, this.catalog) === locationId);
    const placeIds = [locationId, ...absorbed.map(({ id }) => id)];
    const all = await this.db.storedItems.listings();
    const byPlace = storedByPlace.get(all) ?? groupByPlace(all);
    storedByPlace.set(all, byPlace);
    const candidates = this.#withLoaded([...new Set(placeIds.flatMap((id) => byPlace.get(id) ?? []))]);
    const isThere = (listing: Listing): boolean =>
      isOnShelf(listing, 'all') && listing.placeIds.some((id) => placeIds.includes(id));
    return this.#listed(firstByName(candidates.filter(isThere)));
  }

  /** Returns the first items of a shelf by name, of those that match. */
  async onShelf(shelf: Shelf, limit?: number, matches?: (listing: Listing) => boolean): Promise<ShownItem[]> {
    return this.#listed(firstByName(await this.listings(shelf), limit, matches));
  }

  /** Returns what is on a shelf, in no order. */
  async listings(shelf: Shelf): Promise<Listing[]> {
    return this.#withLoaded(await this.db.storedItems.listings()).filter((listing) => isOnShelf(listing, shelf));
  }

  /** Puts the loaded items, which pending operations may have changed, in the place of their stored listings. */
  #withLoaded(stored: Listing[]): Listing[] {
    if (this.#rows.size === 0) return stored;
    const loaded = [...this.#rows.values()].flatMap((row) => (row ? toListing(row.record) : []));
    return stored.filter(({ id }) => !this.#rows.has(id)).concat(loaded);
  }

  /** Unlike `items`, this does not keep what it reads, which would slow each later query of this view. */
  async #listed(listings: Listing[]): Promise<ShownItem[]> {
    const ids = listings.map(({ id }) => id);
    const stored = await this.db.storedItems.withIds(ids.filter((id) => !this.#rows.has(id)));
    const byId = new Map(stored.map((record) => [record.id, record]));
    return ids.flatMap((id) => byId.get(id) ?? this.#rows.get(id)?.record ?? []).map((record) => this.describe(record));
  }

  /** A merge or removal of a place changes no stored item here. Items follow it as they are read. */
  describe(record: ItemRecord): ShownItem {
    return {
      ...describeItem(inPresentPlaces(record, this.catalog), this.catalog),
      hasPending: this.#pendingIds.has(record.id),
    };
  }

  async #load(ids: string[], keys: string[]): Promise<void> {
    const wanted = [...new Set(ids)];
    const byId = await this.db.storedItems.withIds(wanted);
    const found = new Set(byId.map(({ id }) => id));
    const otherKeys = [...keys, ...wanted.filter((id) => !found.has(id)).map(keyFor.id)];
    const byKey = await this.db.storedItems.withKeys(otherKeys);
    for (const record of [...byId, ...byKey]) if (!this.#rows.has(record.id)) this.#keep(record);
  }

  #keep(record: ItemRecord): void {
    const keys = keysOf(record);
    this.#rows.set(record.id, { keys, record });
    for (const key of keys) this.#owners.set(key, record.id);
  }

  #outcomeOf(operation: ItemOperation): ItemRecord {
    if (operation.type === 'item.create') {
      if (this.#record(operation.itemId)) throw new Rejection('id-reused', 'This item exists already.');
      const created = createItem(operation, this.catalog);
      const twin = checkTwin(
        created,
        created.barcodes.map((barcode) => this.#ownerOf(keyFor.code(barcode))),
      );
      return twin ? mergeItems(twin, created) : created;
    }
    const item = this.#require(operation.itemId);
    if (operation.type !== 'item.merge') return changeItem(item, operation, this.catalog);
    const survivor = this.#require(operation.intoId);
    checkMerge(survivor, item);
    return mergeItems(survivor, item);
  }

  #require(id: string): ItemRecord {
    const record = this.#record(id);
    if (!record) throw new Rejection('unknown-item', 'This item is no longer there.');
    return inPresentPlaces(record, this.catalog);
  }

  #record(id: string): ItemRecord | undefined {
    return this.#rows.get(id)?.record ?? this.#ownerOf(keyFor.id(id));
  }

  #ownerOf(key: string): ItemRecord | undefined {
    const row = this.#rows.get(this.#owners.get(key) ?? '');
    return row?.keys.includes(key) ? row.record : undefined;
  }
}

/** An operation can name a place that has been merged or removed since. */
function withPresentPlaces(operation: ItemOperation, catalog: LocalCatalog): ItemOperation {
  const present = <Id extends string | null | undefined>(id: Id): Id | string | null => id && presentPlace(id, catalog);
  switch (operation.type) {
    case 'item.update':
      return { ...operation, fields: { ...operation.fields, locationId: present(operation.fields.locationId) } };
    case 'stock.adjust':
    case 'stock.count':
      return { ...operation, locationId: present(operation.locationId) };
    case 'stock.move':
      return { ...operation, locationId: present(operation.locationId), toLocationId: present(operation.toLocationId) };
    default:
      return operation;
  }
}

/** A count stays with the place that was counted, also when the item has come into other places since. */
function withPlaceMeant({ operation, timing: { place } }: Entry): Operation {
  return operation.type === 'stock.count' && place !== undefined ? { ...operation, locationId: place } : operation;
}

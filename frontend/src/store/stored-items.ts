import type { ItemRecord } from '@ainventory/contract';
import type { Table } from 'dexie';
import { v4 as uuid } from 'uuid';
import { Buckets } from './buckets.ts';
import { keysOf } from './item-keys.ts';
import { type Listing, type PackedListing, packListing, toListing, unpackListing } from './listing.ts';

/** This row says which buckets of listings exist, each with a stamp that changes whenever it does. */
const STAMPS = 'listing-stamps';
type Stamps = Record<string, string>;

/** An item's stored state before and after a write. */
type Change = { id: string; before?: ItemRecord; after?: ItemRecord };

/**
 * The device's copy of the server's items. An item is found by its id or by a key without reading the others. Searches
 * and counts go through all listings, which stay in memory once they are read. Use it inside a transaction.
 */
export class StoredItems {
  readonly #table: Table<string, string>;
  readonly #records: Buckets<ItemRecord>;
  /** This maps each key of `keyFor` to the ids of the items that have it. */
  readonly #owners: Buckets<string[]>;
  readonly #listings: Buckets<PackedListing>;
  #inMemory?: { stamps?: string; buckets: Map<string, { stamp: string; listings: Listing[] }>; all: Listing[] };

  constructor(table: Table<string, string>) {
    this.#table = table;
    // At 100,000 items, these counts keep a row under the 64 kB at which Chromium moves it to a file of its own.
    this.#records = new Buckets(table, 'records', 2048);
    this.#owners = new Buckets(table, 'owners', 1024);
    this.#listings = new Buckets(table, 'listings', 512);
  }

  /** Returns those of these items that are stored. */
  async withIds(ids: string[]): Promise<ItemRecord[]> {
    return (await this.#records.getMany(ids)).filter((record) => record !== undefined);
  }

  /** Returns the items that have any of these keys of `keyFor`. */
  async withKeys(keys: string[]): Promise<ItemRecord[]> {
    return this.withIds([...new Set((await this.#owners.getMany(keys)).flatMap((ids) => ids ?? []))]);
  }

  /** Returns the listings of all items, in no order. It is the same array until one of them changes. */
  async listings(): Promise<Listing[]> {
    const stamps = await this.#table.get(STAMPS);
    const known = this.#inMemory;
    if (known && known.stamps === stamps) return known.all;
    const buckets = new Map(stamps ? known?.buckets : []);
    const present: Stamps = JSON.parse(stamps ?? '{}');
    for (const bucket of buckets.keys()) if (!present[bucket]) buckets.delete(bucket);
    const stale = Object.entries(present).filter(([bucket, stamp]) => buckets.get(bucket)?.stamp !== stamp);
    const read = await this.#listings.valuesIn(stale.map(([bucket]) => Number(bucket)));
    for (const [index, [bucket, stamp]] of stale.entries())
      buckets.set(bucket, { stamp, listings: read[index]?.map(unpackListing) ?? [] });
    const all = ([] as Listing[]).concat(...Array.from(buckets.values(), ({ listings }) => listings));
    this.#inMemory = { stamps, buckets, all };
    return all;
  }

  /**
   * Stores these states in order, and removes the items that were merged into them. A state that is not newer than the
   * stored one is left out, because another tab may have stored a later reply while this one was on its way.
   */
  putNewer(items: ItemRecord[]): Promise<void> {
    return this.#write(items, (item, known) => (item.revision > (known?.revision ?? 0) ? item.aliases : undefined));
  }

  /** Stores only the items that are not here yet, and removes none. */
  putMissing(items: ItemRecord[]): Promise<void> {
    return this.#write(items, (_, known) => (known ? undefined : []));
  }

  async clear(): Promise<void> {
    this.#inMemory = undefined;
    await this.#table.clear();
  }

  /** `replaces` returns the ids of the other items that an item takes the place of, or undefined to leave it out. */
  async #write(
    items: ItemRecord[],
    replaces: (item: ItemRecord, known: ItemRecord | undefined) => string[] | undefined,
  ): Promise<void> {
    const changes: Change[] = [];
    await this.#records.edit(
      items.flatMap(({ id, aliases }) => [id, ...aliases]),
      (records) => {
        for (const item of items) {
          const before = records.get(item.id);
          const gone = replaces(item, before);
          if (!gone) continue;
          for (const id of gone) {
            changes.push({ id, before: records.get(id) });
            records.set(id, undefined);
          }
          changes.push({ id: item.id, before, after: item });
          records.set(item.id, item);
        }
      },
    );
    await this.#updateOwners(changes);
    await this.#updateListings(changes);
  }

  async #updateOwners(changes: Change[]): Promise<void> {
    // Thousands of items can share a part number, so each key is rewritten once for all of them.
    const byKey = new Map<string, [id: string, hasKey: boolean][]>();
    function note(key: string, id: string, hasKey: boolean): void {
      const steps = byKey.get(key);
      if (steps) steps.push([id, hasKey]);
      else byKey.set(key, [[id, hasKey]]);
    }
    for (const { id, before, after } of changes) {
      const [had, has] = [before ? keysOf(before) : [], after ? keysOf(after) : []];
      for (const key of had) if (!has.includes(key)) note(key, id, false);
      for (const key of has) if (!had.includes(key)) note(key, id, true);
    }
    await this.#owners.edit([...byKey.keys()], (owners) => {
      for (const [key, steps] of byKey) {
        const ids = new Set(owners.get(key));
        for (const [id, hasKey] of steps) ids[hasKey ? 'add' : 'delete'](id);
        owners.set(key, ids.size > 0 ? [...ids] : undefined);
      }
    });
  }

  async #updateListings(changes: Change[]): Promise<void> {
    const pack = (record?: ItemRecord): PackedListing | undefined => record && packListing(toListing(record));
    // Most changes are of stock, and leave the listing as it is.
    const changed = changes.flatMap(({ id, before, after }) => {
      const listing = pack(after);
      return before && JSON.stringify(pack(before)) === JSON.stringify(listing) ? [] : { id, listing };
    });
    const buckets = await this.#listings.edit(
      changed.map(({ id }) => id),
      (listings) => {
        for (const { id, listing } of changed) listings.set(id, listing);
      },
    );
    if (buckets.length === 0) return;
    const stamps: Stamps = JSON.parse((await this.#table.get(STAMPS)) ?? '{}');
    const stamp = uuid();
    for (const bucket of buckets) stamps[bucket] = stamp;
    await this.#table.put(JSON.stringify(stamps), STAMPS);
  }
}

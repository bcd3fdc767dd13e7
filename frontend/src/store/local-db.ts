import {
  type Category,
  type Contact,
  contact,
  type ItemRecord,
  type Location,
  type Records,
} from '@ainventory/contract';
import { Dexie, type DexieOptions, type Table, type Transaction } from 'dexie';
import { v4 as uuid } from 'uuid';
import { StoredItems } from './stored-items.ts';

/** How far the catalogue has been read. */
export interface Position {
  epoch: string;
  cursor: number;
  /** Whether it has been read to its end once, so that a code that is missing here is really unknown. */
  complete: boolean;
}

/**
 * What a device keeps. The catalogue is a copy of the server's and can be dropped at any time.
 * The outbox holds changes that exist nowhere else: no version of this schema may clear it.
 */
export class LocalDb extends Dexie {
  readonly storedItems: StoredItems;
  declare places: Table<Location, string>;
  declare itemCategories: Table<Category, string>;
  declare meta: Table<unknown, 'copied' | 'deviceId' | 'stamp' | 'contact'>;
  /** Rows are checked when they are read, since one may be damaged. */
  declare outbox: Table<unknown, number>;

  constructor(options?: DexieOptions) {
    // Strict durability means that a change which is shown as saved has reached the disk.
    super('ainventory', { chromeTransactionDurability: 'strict', cache: 'disabled', ...options });
    this.version(1).stores({
      items: 'id, *keys',
      listings: '',
      locations: 'id',
      categories: 'id',
      meta: '',
      outbox: '++',
    });
    // Versions 2 and 3 differ from the first only in the form of the listings.
    // A tab that still runs one of them makes its tables again. Version 4 has new names for all of the catalogue, so that
    // such a tab cannot change a part of it.
    this.version(4)
      .stores({
        items: null,
        listings: null,
        locations: null,
        categories: null,
        buckets: '',
        places: 'id',
        itemCategories: 'id',
      })
      .upgrade(moveCatalog);
    this.storedItems = new StoredItems(this.table('buckets'));
  }

  read<T>(work: () => Promise<T>): Promise<T> {
    return this.transaction('r', this.tables, work);
  }

  /** Every write changes a stamp, which tells all tabs that their cached views are stale. */
  write<T>(work: () => Promise<T>): Promise<T> {
    return this.transaction('rw', this.tables, async () => {
      const result = await work();
      await this.meta.put(uuid(), 'stamp');
      return result;
    });
  }

  async position(): Promise<Position | undefined> {
    return (await this.meta.get('copied')) as Position | undefined;
  }

  async setPosition(position: Position): Promise<void> {
    await this.meta.put(position, 'copied');
  }

  /** Returns the server's last reply to any tab. Later operations are timed from it. */
  async contact(): Promise<Contact | undefined> {
    return contact.safeParse(await this.meta.get('contact')).data;
  }

  deviceId(): Promise<string> {
    return this.transaction('rw', this.meta, async () => {
      const known = await this.meta.get('deviceId');
      if (typeof known === 'string') return known;
      const id = uuid();
      await this.meta.put(id, 'deviceId');
      return id;
    });
  }

  /** Takes in what the server sent. A new epoch means that it was restored, and that our copy is void. */
  store({ epoch, items, locations, categories }: Records): Promise<void> {
    return this.write(async () => {
      if ((await this.position())?.epoch !== epoch) {
        await this.forgetCatalog();
        await this.setPosition({ epoch, cursor: 0, complete: false });
      }
      await this.storedItems.putNewer(items);
      await this.places.bulkPut(locations);
      await this.itemCategories.clear();
      await this.itemCategories.bulkAdd(categories);
    });
  }

  /** Takes in items that a lookup found before the catalogue had them. One that is here stays: the queue is laid over it. */
  addMissing(items: ItemRecord[]): Promise<void> {
    return this.write(() => this.storedItems.putMissing(items));
  }

  forgetCatalog(): Promise<void> {
    return this.write(async () => {
      await Dexie.Promise.all([
        this.storedItems.clear(),
        this.places.clear(),
        this.itemCategories.clear(),
        this.meta.delete('copied'),
      ]);
    });
  }
}

/** The catalogue is kept, so that a device that is upgraded offline can go on working. */
async function moveCatalog(upgrade: Transaction): Promise<void> {
  const rows = await upgrade.table<{ record: ItemRecord }>('items').toArray();
  await new StoredItems(upgrade.table('buckets')).putMissing(rows.map(({ record }) => record));
  await upgrade.table('places').bulkPut(await upgrade.table('locations').toArray());
  await upgrade.table('itemCategories').bulkPut(await upgrade.table('categories').toArray());
  const meta = upgrade.table('meta');
  const position = await meta.get('position');
  await meta.delete('position');
  if (position) await meta.put(position, 'copied');
}

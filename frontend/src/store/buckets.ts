import type { Table } from 'dexie';

/**
 * A map from text to JSON, kept in a fixed number of rows. IndexedDB takes about as long to write a small row as one of
 * many kilobytes, so a large catalogue is copied many times faster this way than with a row for each entry.
 *
 * A row has a line for each entry: its escaped key, a tab, and its value as JSON. Neither has tabs or line breaks of its
 * own. The name, the count and the hash are part of the stored format.
 */
export class Buckets<Value> {
  readonly #table: Table<string, string>;
  readonly #name: string;
  readonly #count: number;

  constructor(table: Table<string, string>, name: string, count: number) {
    this.#table = table;
    this.#name = name;
    this.#count = count;
  }

  async getMany(keys: string[]): Promise<(Value | undefined)[]> {
    const buckets = await this.#load(keys);
    return keys.map((key) => parsed<Value>(buckets.get(this.#bucketOf(key))?.get(escaped(key))));
  }

  /** Returns the values in each of these buckets. */
  async valuesIn(buckets: number[]): Promise<Value[][]> {
    const rows = await this.#table.bulkGet(buckets.map((bucket) => this.#rowKey(bucket)));
    return rows.map((row) => [...entriesOf(row).values()].map((json) => JSON.parse(json)));
  }

  /** `work` may read and set these keys, and setting undefined removes one. Returns the buckets that have changed. */
  async edit(keys: string[], work: (entries: Editor<Value>) => void): Promise<number[]> {
    const buckets = await this.#load(keys);
    const changed = new Map<number, Entries>();
    work({
      get: (key) => parsed(buckets.get(this.#bucketOf(key))?.get(escaped(key))),
      set: (key, value) => {
        const [bucket, stored, json] = [this.#bucketOf(key), escaped(key), JSON.stringify(value)];
        const entries = buckets.get(bucket);
        if (!entries) throw new Error(`The key ${key} was not loaded.`);
        if (entries.get(stored) === json) return;
        if (value === undefined) entries.delete(stored);
        else entries.set(stored, json);
        changed.set(bucket, entries);
      },
    });
    await this.#table.bulkPut(
      [...changed.values()].map((entries) => Array.from(entries, ([key, json]) => `${key}\t${json}`).join('\n')),
      [...changed.keys()].map((bucket) => this.#rowKey(bucket)),
    );
    return [...changed.keys()];
  }

  async #load(keys: string[]): Promise<Map<number, Entries>> {
    const buckets = [...new Set(keys.map((key) => this.#bucketOf(key)))];
    const rows = await this.#table.bulkGet(buckets.map((bucket) => this.#rowKey(bucket)));
    return new Map(buckets.map((bucket, index) => [bucket, entriesOf(rows[index])]));
  }

  /** This is the FNV-1a hash, with its high half folded into the low one. */
  #bucketOf(key: string): number {
    let hash = 0x811c9dc5;
    for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193);
    return ((hash ^ (hash >>> 16)) >>> 0) % this.#count;
  }

  #rowKey(bucket: number): string {
    return `${this.#name}:${bucket}`;
  }
}

interface Editor<Value> {
  get(key: string): Value | undefined;
  set(key: string, value: Value | undefined): void;
}

/** The keys and values of one bucket, both as they are stored. */
type Entries = Map<string, string>;

function entriesOf(row: string | undefined): Entries {
  const entries: Entries = new Map();
  for (const line of row ? row.split('\n') : []) {
    const tab = line.indexOf('\t');
    entries.set(line.slice(0, tab), line.slice(tab + 1));
  }
  return entries;
}

/** Most keys need no escaping. The others become JSON, whose quotes tell them from the plain ones. */
function escaped(key: string): string {
  return /[\t\n"]/.test(key) ? JSON.stringify(key) : key;
}

function parsed<Value>(json: string | undefined): Value | undefined {
  return json === undefined ? undefined : JSON.parse(json);
}

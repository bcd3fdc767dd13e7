/*
 * The server reports the name of each key that is written. A restore visits those keys, and the keys that change with
 * no such report: a lifetime runs down, and a stream's groups move on. It needs no FLUSHALL, which some images disable.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient, ErrorReply, RESP_TYPES } from 'redis';
import { parseArgsStringToArgv } from 'string-argv';
import { ignoreError, messageOf } from '../../common/index.ts';
import type { Comparison } from './comparison/comparison.ts';
import { Tally } from './comparison/tally.ts';
import { textOfBytes } from './comparison/values.ts';
import { DESCRIBE, type Described, valuesOfKey } from './redis-changes.ts';
import { NOTHING_SAVED, type ServerAccess, type Snapshot, type Store } from './store.ts';

/** Keys are kept as Latin-1 text, which has one character for each byte. */
type Key = string;

interface Saved {
  /** The packed value and lifetime of each key, by the number of its database. */
  databases: Map<number, Map<Key, Buffer>>;
  /** The keys that every restore visits. */
  unreported: Set<Key>;
  /** The keys that were written since the last restore, or undefined if those are not known. */
  written?: Set<Key>;
}

/** Takes a database and keys. Gives for each key its packed form and whether it changes unreported, or nothing. */
const READ = `
  redis.call('SELECT', ARGV[1])
  local knowsFieldLives = redis.call('COMMAND', 'INFO', 'HPTTL')[1]
  local reported = { string = true, list = true, set = true, zset = true, hash = true }
  local function expiringFields(key)
    local all, fields, expires = redis.call('HGETALL', key), {}, false
    for at = 1, #all, 2 do
      local life = redis.call('HPTTL', key, 'FIELDS', 1, all[at])[1]
      fields[#fields + 1] = { all[at], all[at + 1], life }
      expires = expires or life >= 0
    end
    return expires and fields
  end
  local results = {}
  for at = 2, #ARGV do
    local key = ARGV[at]
    local kind, life = redis.call('TYPE', key).ok, redis.call('PTTL', key)
    local fields = kind == 'hash' and knowsFieldLives and expiringFields(key)
    results[at - 1] = kind == 'none' and {} or {
      cmsgpack.pack(life, fields or redis.call('DUMP', key)), (life >= 0 or fields or not reported[kind]) and 1 or 0 }
  end
  return results`;

/**
 * Takes a database, and keys that are each followed by their packed form. That is empty for a key to delete. A restored
 * set or hash may have its members in a new order, so it gives the keys whose packed form is now another, with that form.
 */
const WRITE = `
  redis.call('SELECT', ARGV[1])
  local repacked = {}
  for at = 2, #ARGV, 2 do
    local key, life, value = ARGV[at], cmsgpack.unpack(ARGV[at + 1])
    if not value or type(value) == 'table' then redis.call('DEL', key) end
    if type(value) == 'table' then
      for _, field in ipairs(value) do
        redis.call('HSET', key, field[1], field[2])
        if field[3] >= 0 then redis.call('HPEXPIRE', key, string.format('%d', field[3]), 'FIELDS', 1, field[1]) end
      end
    elseif value and redis.call('DUMP', key) ~= value then
      redis.call('RESTORE', key, 0, value, 'REPLACE')
      local dump = redis.call('DUMP', key)
      if dump ~= value then repacked[#repacked + 1] = { key, cmsgpack.pack(life, dump) } end
    end
    if life == -1 then redis.call('PERSIST', key)
    elseif life then redis.call('PEXPIRE', key, string.format('%d', life)) end
  end
  return repacked`;

/** One script takes this many keys, so that it never keeps the server busy for long. */
const BATCH = 5000;

export async function openRedisStore(access: ServerAccess): Promise<Store> {
  return new RedisStore(access, await passwordsOf(access));
}

/** The passwords to try, the last of which is none. */
async function passwordsOf({ given, command, variable }: ServerAccess): Promise<(string | undefined)[]> {
  if (given.password) return [given.password];
  const flags = (await variable('REDIS_ARGS', 'REDIS_EXTRA_FLAGS', 'VALKEY_EXTRA_FLAGS')) ?? '';
  // The option may stand in a line for a shell, and its value may then be a variable.
  const words = [...command, flags].flatMap((word) =>
    /--requirepass\s/.test(word) ? parseArgsStringToArgv(word) : word,
  );
  const option = words.includes('--requirepass') ? words[words.lastIndexOf('--requirepass') + 1] : undefined;
  const named = /^\$\{?(\w+)/.exec(option ?? '')?.[1];
  const names = [...(named ? [named] : []), 'REDIS_PASSWORD', 'VALKEY_PASSWORD', 'REDISCLI_AUTH'];
  const passwords = [option, ...(await Promise.all(names.map((name) => variable(name))))];
  return [...new Set(passwords.filter(Boolean)), undefined];
}

function newClient({ host, port, given }: ServerAccess, password: string | undefined, RESP: 2 | 3) {
  return createClient({
    socket: { host, port, reconnectStrategy: false },
    username: given.user,
    password,
    RESP,
    emitInvalidate: RESP === 3,
    maintNotifications: 'disabled',
    disableClientInfo: true,
    commandOptions: { timeout: undefined, typeMapping: { [RESP_TYPES.BLOB_STRING]: Buffer } },
  }).on('error', ignoreError('The connection to Redis'));
}

/** A server accepts connections while it still reads its data from disk. */
async function isLoading(client: ReturnType<typeof newClient>): Promise<boolean> {
  return /^loading:1/m.test(String(await client.sendCommand(['INFO', 'persistence'])));
}

class RedisStore implements Store {
  readonly #access: ServerAccess;
  readonly #passwords: (string | undefined)[];
  readonly #saved: Saved[] = [];
  #client?: ReturnType<typeof newClient>;
  /** How often the server has run SWAPDB, for which it reports no keys. */
  #swaps?: string;

  constructor(access: ServerAccess, passwords: (string | undefined)[]) {
    this.#access = access;
    this.#passwords = passwords;
  }

  async snapshot(): Promise<Snapshot> {
    const { isReplica, databases } = await this.#inspect();
    if (isReplica) return NOTHING_SAVED;
    const below = this.#saved.at(-1);
    const changed = below && changedKeysOf(below);
    const saved: Saved = { databases: new Map(), unreported: new Set(), written: new Set() };
    this.#saved.push(saved);
    try {
      for (const database of databases) {
        const values = new Map(changed && below.databases.get(database));
        saved.databases.set(database, values);
        for (const keys of batchesOf(changed ?? (await this.#keysIn(database)))) {
          const results = await this.#run<[Buffer?, number?][]>(READ, database, keys.map(bytesOf));
          for (const [at, key] of keys.entries()) {
            const [packed, isUnreported] = results[at] ?? [];
            if (packed) values.set(key, packed);
            else values.delete(key);
            if (isUnreported) saved.unreported.add(key);
          }
        }
      }
    } catch (error) {
      this.#saved.pop();
      throw error;
    }
    return {
      restore: () => this.#restore(saved),
      compare: (comparison) => this.#compare(comparison, saved),
      discard: async () => void this.#saved.pop(),
    };
  }

  async close(): Promise<void> {
    if (this.#client?.isOpen) this.#client.destroy();
  }

  async #restore(saved: Saved): Promise<void> {
    const { databases } = await this.#inspect();
    const changed = changedKeysOf(saved);
    saved.written = new Set();
    try {
      for (const database of new Set([...databases, ...saved.databases.keys()])) {
        const values = saved.databases.get(database) ?? new Map<Key, Buffer>();
        for (const keys of batchesOf(changed ?? (await this.#allKeys(database, values)))) {
          // The server also reports these writes. With its old form, such a key would be restored again every time.
          for (const [key, packed] of await this.#run<[Buffer, Buffer][]>(WRITE, database, pairsOf(keys, values)))
            values.set(key.toString('latin1'), packed);
        }
      }
    } catch (error) {
      saved.written = undefined;
      throw error;
    }
  }

  async #compare(comparison: Comparison, saved: Saved): Promise<void> {
    const { databases } = await this.#inspect();
    const changed = changedKeysOf(saved);
    for (const database of new Set([...databases, ...saved.databases.keys()]))
      await comparison.part(`The database ${database}`, async () => {
        const values = saved.databases.get(database) ?? new Map<Key, Buffer>();
        const tally = new Tally(`keys in database ${database}`);
        for (const keys of batchesOf((changed ?? (await this.#allKeys(database, values))).toSorted())) {
          await comparison.breathe();
          const results = await this.#run<Described[][]>(DESCRIBE, database, pairsOf(keys, values));
          for (const [at, [before = [], after = []]] of results.entries())
            tally.count(
              textOfBytes(bytesOf(keys[at] as Key)),
              valuesOfKey(before as Described),
              valuesOfKey(after as Described),
            );
        }
        comparison.add(tally.result());
      });
  }

  /** Its answer comes after the reports of all earlier writes. `databases` are those that have keys. */
  async #inspect(): Promise<{ isReplica: boolean; databases: number[] }> {
    const ask = async (): Promise<string> => {
      const sections = ['replication', 'keyspace', 'commandstats'].map((name) =>
        this.#client?.sendCommand(['INFO', name]),
      );
      return (await Promise.all(sections)).join('\n');
    };
    let info = await ask().catch(ignoreError('Asking Redis on the old connection'));
    if (!info?.includes('role:')) {
      await this.#connect();
      info = await ask();
    }
    const swaps = /^cmdstat_swapdb:calls=\d+/m.exec(info)?.[0];
    if (swaps !== this.#swaps || !this.#client?.options.emitInvalidate) this.#noteWrite(null);
    this.#swaps = swaps;
    const databases = [...info.matchAll(/^db(\d+):keys=/gm)].map(([, number]) => Number(number));
    return { isReplica: /^role:slave/m.test(info), databases };
  }

  async #connect(): Promise<void> {
    await this.close();
    this.#noteWrite(null);
    let refusal: unknown;
    for (const password of this.#passwords) {
      // Redis 5 has only the older protocol, and reports no writes.
      for (const protocol of [3, 2] as const) {
        const client = newClient(this.#access, password, protocol);
        this.#client = client.on('invalidate', (key: Buffer | null) => this.#noteWrite(key));
        try {
          await client.connect();
          while (await isLoading(client)) await sleep(50);
          if (protocol === 2) return;
          await client.sendCommand(['CLIENT', 'TRACKING', 'OFF']);
          await client.sendCommand(['CLIENT', 'TRACKING', 'ON', 'BCAST']);
          return;
        } catch (error) {
          await this.close();
          if (!(error instanceof ErrorReply)) throw error;
          refusal = error;
        }
      }
    }
    const hint = /AUTH|PASS/.test(messageOf(refusal)) ? ' Give its "password" in x-state.' : '';
    throw new Error(`Redis refused the connection: ${messageOf(refusal)}${hint}`);
  }

  /** Null means that any key may have changed. */
  #noteWrite(key: Buffer | null): void {
    for (const saved of this.#saved) {
      if (key === null) saved.written = undefined;
      else saved.written?.add(key.toString('latin1'));
    }
  }

  /** The keys that the database has now, and those that it had when `values` were saved. */
  async #allKeys(database: number, values: Map<Key, Buffer>): Promise<Key[]> {
    return [...new Set([...(await this.#keysIn(database)), ...values.keys()])];
  }

  async #keysIn(database: number): Promise<Key[]> {
    const script = `redis.call('SELECT', ARGV[1]); return redis.call('SCAN', ARGV[2], 'COUNT', ${BATCH})`;
    const keys: Key[] = [];
    let cursor = '0';
    do {
      const [next, found] = await this.#run<[Buffer, Buffer[]]>(script, database, [cursor]);
      for (const key of found) keys.push(key.toString('latin1'));
      cursor = String(next);
    } while (cursor !== '0');
    return keys;
  }

  #run<Result>(script: string, database: number, values: (string | Buffer)[]): Promise<Result> {
    const client = this.#client as ReturnType<typeof newClient>;
    return client.sendCommand<Result>(['EVAL', script, '0', String(database), ...values]);
  }
}

const bytesOf = (key: Key): Buffer => Buffer.from(key, 'latin1');

/** The keys that may differ from the snapshot, or undefined if any key may. */
function changedKeysOf({ written, unreported }: Saved): Key[] | undefined {
  return written && [...new Set([...written, ...unreported])];
}

/** Each key is followed by its saved form, which is empty if the snapshot lacks it. */
function pairsOf(keys: Key[], values: Map<Key, Buffer>): (Buffer | string)[] {
  return keys.flatMap((key) => [bytesOf(key), values.get(key) ?? '']);
}

function batchesOf(keys: Key[]): Key[][] {
  return Array.from({ length: Math.ceil(keys.length / BATCH) }, (_, at) => keys.slice(at * BATCH, (at + 1) * BATCH));
}

import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { ignoreError } from '../../../common/index.ts';
import type { Comparison } from '../comparison/comparison.ts';
import { NOTHING_SAVED, type Row, type ServerAccess, type Snapshot, type Store } from '../store.ts';
import { type Catalogs, listCatalogs, readCatalogs, restoreCatalogs, withDatabaseReplaced } from './catalogs.ts';
import { restoreDatabase, type SavedDatabase, type SavedServer, saveDatabase, withoutLog } from './database.ts';
import { restoreDatabaseList, savedDatabasesOf } from './database-list.ts';
import { endOpenTransactions } from './open-transactions.ts';
import { compareServer } from './postgres-changes.ts';
import { isConflict, isLostConnection, RETRY_MS } from './retries.ts';
import { rowsOf, type Session, Sessions } from './sessions.ts';

/** Dropping, renaming and copying a database wait 5 s for all connections to it to end. */
const WAITS_FOR_CONNECTIONS = `SELECT FROM pg_locks
  WHERE locktype = 'object' AND classid = 'pg_database'::regclass AND mode IN ('ShareLock', 'AccessExclusiveLock')`;
const WATCH_MS = 500;

export async function openPostgresStore(access: ServerAccess): Promise<Store> {
  return new PostgresStore(await Sessions.of(access), access.dir);
}

class PostgresStore implements Store {
  readonly #sessions: Sessions;
  readonly #dir: string;
  readonly #saved: SavedServer[] = [];
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #watch = setInterval(() => this.#queue.pending === 0 && this.#queue.add(() => this.#giveWay()), WATCH_MS);
  #isClosed = false;
  #idleSince = Number.NEGATIVE_INFINITY;

  constructor(sessions: Sessions, dir: string) {
    this.#sessions = sessions;
    this.#dir = dir;
    this.#watch.unref();
  }

  async snapshot(): Promise<Snapshot> {
    const isReplica = await this.#withRetries(
      async () => (await rowsOf(await this.#sessions.toServer(), 'SELECT WHERE pg_is_in_recovery()')).length > 0,
    );
    if (isReplica) return NOTHING_SAVED;

    const dir = await mkdtemp(join(this.#dir, 'snapshot-'));
    const saved = await this.#afterOpenTransactions(() => this.#save(dir));
    this.#saved.push(saved);
    return {
      restore: () => this.#afterOpenTransactions((conflicts) => this.#restore(saved, conflicts)),
      compare: (comparison) => this.#compare(comparison, saved),
      discard: async () => {
        this.#saved.pop();
        await rm(dir, { recursive: true, force: true });
      },
    };
  }

  /** Each call has a connection of its own, so that no setting or transaction outlives it. */
  async query(sql: string, values: unknown[]): Promise<Row[]> {
    const session = await this.#sessions.asServiceUser();
    try {
      return await rowsOf(session, sql, values);
    } finally {
      await session.end();
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#watch);
    await this.#sessions.close();
  }

  async #save(dir: string): Promise<SavedServer> {
    const server = await this.#sessions.toServer();
    const below = this.#saved.at(-1);
    const catalogs = await readCatalogs(server, below?.catalogs ?? (await listCatalogs(server, 'server')));
    const databases = new Map<string, SavedDatabase>();
    await this.#inEachDatabase(catalogs, async (session, oid) => {
      databases.set(oid, await saveDatabase(session, below?.databases.get(oid), dir));
    });
    return { catalogs, databases };
  }

  async #restore(saved: SavedServer, conflicts: number): Promise<void> {
    const server = await this.#sessions.toServer();
    const current = await readCatalogs(server, saved.catalogs);
    if (current !== saved.catalogs) {
      // The connections go by the names of their databases, which may be about to change.
      await Promise.all(this.#sessions.open.map((session) => session !== server && session.end()));
      await restoreDatabaseList(server, current, saved.catalogs, (from, to) => this.#replaceDatabase(from, to));
      await server.query('BEGIN ISOLATION LEVEL REPEATABLE READ');
      await restoreCatalogs(server, await readCatalogs(server, current), saved.catalogs);
      const restored = await readCatalogs(server, current);
      await server.query('COMMIT');
      saved.catalogs = restored;
    }
    await this.#inEachDatabase(saved.catalogs, async (session, oid) => {
      saved.databases.set(oid, await restoreDatabase(session, saved.databases.get(oid) as SavedDatabase, conflicts));
    });
  }

  async #compare(comparison: Comparison, saved: SavedServer): Promise<void> {
    const sessions = this.#sessions.withOwnConnections();
    comparison.signal.addEventListener('abort', () => void sessions.close());
    await compareServer(comparison, sessions, saved).finally(() => sessions.close());
  }

  #replaceDatabase(from: string, to: string): void {
    for (const saved of this.#saved) {
      saved.catalogs = withDatabaseReplaced(saved.catalogs, from, to);
      const database = saved.databases.get(from);
      if (!database) continue;
      saved.databases.delete(from);
      const catalogs = withDatabaseReplaced(database.catalogs, from, to);
      saved.databases.set(to, withoutLog({ ...database, catalogs }, [...database.tables.values()]));
    }
  }

  /** Lets the work in all databases end before it throws a failure. */
  async #inEachDatabase(catalogs: Catalogs, work: (session: Session, oid: string) => Promise<void>): Promise<void> {
    const results = await Promise.allSettled(
      savedDatabasesOf(catalogs).map(async ([oid, name]) => work(await this.#sessions.to(name), oid)),
    );
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }

  /** Runs a snapshot or a restore. Each attempt first ends the transactions that are open. */
  #afterOpenTransactions<Result>(work: (conflicts: number) => Promise<Result>): Promise<Result> {
    return this.#withRetries(async (conflicts) => {
      await endOpenTransactions(this.#sessions, conflicts, performance.now() - this.#idleSince);
      const result = await work(conflicts);
      this.#idleSince = performance.now();
      return result;
    });
  }

  /** Runs `work` again after a conflict with the app or a lost connection, and tells it how many conflicts it had. */
  #withRetries<Result>(work: (conflicts: number) => Promise<Result>): Promise<Result> {
    return this.#queue.add(async () => {
      const deadline = performance.now() + RETRY_MS;
      for (let conflicts = 0; ; ) {
        try {
          return await work(conflicts);
        } catch (error) {
          if (isConflict(error)) {
            conflicts++;
            await Promise.allSettled(this.#sessions.open.map((session) => session.query('ROLLBACK')));
          } else await this.#sessions.close();
          const canPass = isConflict(error) || isLostConnection(error);
          if (!canPass || this.#isClosed || performance.now() > deadline) throw error;
        }
      }
    });
  }

  /** Closes the store's connections if a command of the app waits for that. */
  async #giveWay(): Promise<void> {
    const [session] = this.#sessions.open;
    const waiting = session && (await rowsOf(session, WAITS_FOR_CONNECTIONS).catch(ignoreError('Reading locks')));
    if (waiting?.length) await this.#sessions.close();
  }
}

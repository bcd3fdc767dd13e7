import { EventEmitter } from 'node:events';
import { renameSync } from 'node:fs';
import Sqlite, { type Database, type Statement } from 'better-sqlite3';
import { bytesOfDatabase, copyDatabase } from './copy.ts';
import { migrate } from './migrate.ts';

/** A database of this size is copied in memory in a few milliseconds. */
const SMALL_BYTES = 4 * 1024 ** 2;

/**
 * The live database. Its file can be replaced, so nothing else holds on to a connection or a statement,
 * and whatever keeps state in memory rebuilds it on `replaced`.
 */
export class Db extends EventEmitter<{ replaced: [] }> {
  readonly path: string;
  #connection: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(path: string) {
    super();
    this.path = path;
    this.#connection = open(path);
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** Each row as a list of its columns, which is twice as fast for a wide row. Use the same `sql` in no other method. */
  lists<Row extends unknown[]>(sql: string, ...values: unknown[]): Row[] {
    return this.#prepared(sql)
      .raw()
      .all(...values) as Row[];
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.#prepared(sql).run(...values).changes;
  }

  /** The keys of `row` are the names of columns. */
  insert(table: string, row: object): void {
    const columns = Object.keys(row);
    this.run(`INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`, Object.values(row));
  }

  /** Inside another transaction, this is a savepoint. */
  transaction<T>(work: () => T): T {
    const nested = this.#connection.inTransaction;
    this.run(nested ? 'SAVEPOINT part' : 'BEGIN IMMEDIATE');
    try {
      const result = work();
      this.run(nested ? 'RELEASE part' : 'COMMIT');
      return result;
    } catch (error) {
      // SQLite has rolled back by itself after some errors, such as a full disk.
      if (this.#connection.inTransaction) this.#connection.exec(nested ? 'ROLLBACK TO part; RELEASE part' : 'ROLLBACK');
      throw error;
    }
  }

  /** Writes a consistent copy that is one file, without holding up requests. */
  copyTo(path: string): Promise<void> {
    return copyDatabase(this.#connection, path);
  }

  /** The same copy in memory, or undefined if the database is too large for that. */
  copyIfSmall(): Buffer | undefined {
    const isSmall = this.get(
      'SELECT 1 FROM pragma_page_count, pragma_page_size WHERE page_count * page_size <= ?',
      SMALL_BYTES,
    );
    return isSmall ? bytesOfDatabase(this.#connection) : undefined;
  }

  /**
   * Swaps in a checked file. A crash leaves one or the other in place.
   * `keepPresent` is called while the present one is closed and whole, and if it throws, that one stays.
   */
  replaceWith(file: string, keepPresent: () => void): void {
    // Leaving WAL mode folds the log into the file, and fails while any other program has it open.
    this.#statements.clear();
    this.#connection.pragma('journal_mode = DELETE');
    this.close();
    try {
      keepPresent();
      renameSync(file, this.path);
    } finally {
      this.#connection = open(this.path);
    }
    this.emit('replaced');
  }

  close(): void {
    this.#statements.clear();
    this.#connection.close();
  }

  #prepared(sql: string): Statement {
    const known = this.#statements.get(sql);
    if (known) return known;
    const statement = this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

function open(path: string): Database {
  let connection: Database | undefined;
  try {
    connection = new Sqlite(path);
    migrate(connection);
    connection.pragma('journal_mode = WAL');
    // A device drops an operation from its queue once it is acknowledged, so it must survive a power cut.
    connection.pragma('synchronous = FULL');
    connection.pragma('foreign_keys = ON');
    return connection;
  } catch (error) {
    connection?.close();
    throw new Error(`cannot open ${path}: ${(error as Error).message}`);
  }
}

/** An import asks for the time of each row, and formatting it is slow. */
let lastTime = { ms: Number.NaN, text: '' };

export function now(offsetMs = 0): string {
  const ms = Date.now() + offsetMs;
  if (ms !== lastTime.ms) lastTime = { ms, text: new Date(ms).toISOString() };
  return lastTime.text;
}

import type { Database, Statement } from 'better-sqlite3';

export interface PageQuery {
  limit: number;
  cursor?: number;
}

export interface Page<Row> {
  rows: Row[];
  /** The cursor of the next page. */
  next: string | null;
}

/** A table whose rows belong to tenants. No row is read or removed without naming its tenant. */
export class Table<Row extends { tenant_id: string }> {
  readonly #put: Statement;
  readonly #get: Statement;
  readonly #remove: Statement;
  readonly #page: Statement;

  constructor(db: Database, name: string, key: keyof Row & string, columns: string[]) {
    const one = `FROM ${name} WHERE tenant_id = ? AND ${key} = ?`;
    this.#get = db.prepare(`SELECT ${columns} ${one}`);
    this.#remove = db.prepare(`DELETE ${one}`);
    this.#put = db.prepare(
      `INSERT INTO ${name} (${columns}) VALUES (${columns.map((column) => `@${column}`)})
       ON CONFLICT DO UPDATE SET ${columns.map((column) => `${column} = @${column}`)}`,
    );
    this.#page = db.prepare(
      `SELECT position, ${columns} FROM ${name} WHERE tenant_id = ? AND position < ? ORDER BY position DESC LIMIT ?`,
    );
  }

  put(row: Row): void {
    this.#put.run(row);
  }

  get(tenant: string, id: string): Row | undefined {
    return this.#get.get(tenant, id) as Row | undefined;
  }

  remove(tenant: string, id: string): void {
    this.#remove.run(tenant, id);
  }

  /** Returns a page of rows, newest first. */
  page(tenant: string, { limit, cursor = Number.MAX_SAFE_INTEGER }: PageQuery): Page<Row> {
    const found = this.#page.all(tenant, cursor, limit + 1) as (Row & { position: number })[];
    const rows = found.slice(0, limit);
    return { rows, next: found.length > limit ? String(rows.at(-1)?.position) : null };
  }
}

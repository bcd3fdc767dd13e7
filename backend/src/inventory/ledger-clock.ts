import type { Db } from '../db/db.ts';
import { readMeta } from './revision.ts';

/**
 * The time by which changes are put in order. It never goes back, or a count from before the machine's clock was set
 * back would seem to include every change after it.
 */
export interface LedgerTime {
  now: number;
  /** How far it is ahead of the machine's clock. */
  offset: number;
}

export function readLedgerTime(db: Db): LedgerTime {
  const stored = db.get('SELECT clock_offset AS offset, clock_last AS last FROM meta') as Record<
    'offset' | 'last',
    number
  >;
  const machine = Date.now();
  const now = Math.max(machine + stored.offset, stored.last);
  return { now, offset: now - machine };
}

/** Like `nextRevision`, for a change that may enter the ledger. It keeps the clock from going back behind that change. */
export function nextRevisionAt(db: Db, { now, offset }: LedgerTime): number {
  db.run('UPDATE meta SET revision = revision + 1, clock_offset = ?, clock_last = ? WHERE id = 1', offset, now);
  return readMeta(db).revision;
}

/** Gives the revisions of many changes without a write for each. Call `store` before any other code takes one, and at the end. */
export class RevisionCounter {
  readonly #db: Db;
  #last: number | undefined;

  constructor(db: Db) {
    this.#db = db;
  }

  next(time: LedgerTime): number {
    this.#last = this.#last === undefined ? nextRevisionAt(this.#db, time) : this.#last + 1;
    return this.#last;
  }

  store(): void {
    if (this.#last !== undefined) this.#db.run('UPDATE meta SET revision = ? WHERE id = 1', this.#last);
    this.#last = undefined;
  }
}

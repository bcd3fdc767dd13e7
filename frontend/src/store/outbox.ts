import {
  type Draft,
  type Operation,
  operation as operationSchema,
  Rejection,
  type SyncResult,
} from '@ainventory/contract';
import { v4 as uuid } from 'uuid';
import type { LocalDb } from './local-db.ts';
import { type Entry, idMadeBy, idsNeededBy, type Queue, readQueue, type StoredEntry } from './outbox-entry.ts';
import { View } from './view.ts';

/** The failure of an entry that the server did not look at, because of the user's role. */
export const FORBIDDEN = 'forbidden';

/** One user's changes on their way to the server. An entry leaves only when the server has it, or the user says so. */
export class Outbox {
  readonly #db: LocalDb;
  readonly #userId: string;

  constructor(db: LocalDb, userId: string) {
    this.#db = db;
    this.#userId = userId;
  }

  read(): Promise<Queue> {
    return readQueue(this.#db, this.#userId);
  }

  /** Queues all of the drafts or none. It throws what the server would say, as far as this device can know. */
  async add(...drafts: Draft[]): Promise<StoredEntry[]> {
    const operations = drafts.map(stamp);
    return this.#write(async () => {
      const view = await View.open(this.#db, this.#userId);
      await view.prepare(operations);
      const entries = operations.map((operation, index) => {
        try {
          return this.#entry(operation, view.apply(operation));
        } catch (error) {
          throw error instanceof Rejection ? new RejectedDraft(index, error) : error;
        }
      });
      await this.#db.outbox.bulkAdd(entries);
      return entries;
    });
  }

  /** Removes what the server has, and marks what it rejected. Call it in the transaction that stores the outcome. */
  async settle(sent: Entry[], results: SyncResult[]): Promise<void> {
    const byId = new Map(results.map((result) => [result.id, result]));
    const done: number[] = [];
    for (const { key, state, ...entry } of sent) {
      const result = byId.get(entry.operation.id);
      if (result?.status === 'applied' || result?.status === 'duplicate') done.push(key);
      // Another tab may have got the same answer first, and its user may have settled the entry since.
      else if (result && (await this.#db.outbox.get(key))) {
        const failure = { code: result.code ?? 'invalid', reason: result.reason ?? 'The server gave no reason.' };
        await this.#db.outbox.put({ ...entry, failure } satisfies StoredEntry, key);
      }
    }
    await this.#db.outbox.bulkDelete(done);
  }

  /** Queues a failed entry again, with those that wait for it. A rejection is final for a UUID, so it gets a new one. */
  retry(key: number): Promise<void> {
    return this.#write(async () => {
      for (const { key: oldKey, operation, subject, failure } of await this.#withDependents(key)) {
        await this.#db.outbox.delete(oldKey);
        // One that the server has not judged may have been applied on an earlier try, and must keep its UUID.
        const isJudged = failure && failure.code !== FORBIDDEN;
        await this.#db.outbox.add(this.#entry(isJudged ? stamp(operation) : operation, subject));
      }
    });
  }

  /** Drops a failed entry, with those that wait for it. */
  discard(key: number): Promise<void> {
    return this.#write(async () =>
      this.#db.outbox.bulkDelete((await this.#withDependents(key)).map((entry) => entry.key)),
    );
  }

  discardDamaged(key: number): Promise<void> {
    return this.#db.outbox.delete(key);
  }

  async #withDependents(key: number): Promise<Entry[]> {
    const made = new Set<string | null | undefined>();
    return (await this.read()).entries.filter((entry) => {
      const waits = entry.state === 'held' && idsNeededBy(entry.operation).some((id) => id && made.has(id));
      if (!waits && !(entry.key === key && entry.state === 'failed')) return false;
      made.add(idMadeBy(entry.operation));
      return true;
    });
  }

  #entry(operation: Operation, subject: string): StoredEntry {
    return { version: 1, userId: this.#userId, operation, subject };
  }

  async #write<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await this.#db.write(work);
    } catch (error) {
      throw isQuotaError(error) ? new StorageFull() : error;
    }
  }
}

/** `uuid` also works on plain HTTP, where `crypto.randomUUID` is missing. */
function stamp(draft: Draft): Operation {
  const given = JSON.parse(JSON.stringify(draft));
  return operationSchema.parse({ ...given, id: uuid(), at: new Date().toISOString() });
}

export class RejectedDraft extends Rejection {
  /** Its place among the drafts. */
  readonly index: number;

  constructor(index: number, { code, message }: Rejection) {
    super(code, message);
    this.index = index;
  }
}

class StorageFull extends Error {
  constructor() {
    super('This device has no storage left, so the change was not saved. Free some space and try again.');
  }
}

export function isQuotaError(error: unknown): boolean {
  const { name, inner, failures = [] } = error as { name?: string; inner?: Error; failures?: Error[] };
  return [{ name }, inner, ...failures].some((cause) => cause?.name === 'QuotaExceededError');
}

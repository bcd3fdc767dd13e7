import {
  type Answer,
  type ClockReading,
  type Draft,
  longestBetween,
  type Operation,
  operation as operationSchema,
  placeMeant,
  presentPlace,
  Rejection,
  replacesCount,
  type SyncResult,
} from '@ainventory/contract';
import { v4 as uuid } from 'uuid';
import { type Clock, readClock } from './clock.ts';
import { LocalCatalog } from './local-catalog.ts';
import type { LocalDb } from './local-db.ts';
import {
  type Entry,
  FORBIDDEN,
  idMadeBy,
  idsNeededBy,
  isRefusedCount,
  type Queue,
  readQueue,
  type StoredEntry,
} from './outbox-entry.ts';
import { View } from './view.ts';

/** A change that takes a while, such as a count or a line of a batch, also says when it began. */
export type TimedDraft = Draft & { began?: ClockReading };

/** One user's changes on their way to the server. An entry leaves only when the server has it, or the user says so. */
export class Outbox {
  readonly clock: Clock;
  readonly #db: LocalDb;
  readonly #userId: string;
  #isOffline = false;

  constructor(db: LocalDb, userId: string, clock: Clock = readClock) {
    this.#db = db;
    this.#userId = userId;
    this.clock = clock;
  }

  read(): Promise<Queue> {
    return readQueue(this.#db, this.#userId);
  }

  /** Queues all of the drafts or none. It throws what the server would say, as far as this device can know. */
  async add(...drafts: TimedDraft[]): Promise<StoredEntry[]> {
    const operations = drafts.map(({ began, ...draft }) => stamp(draft as Draft, this.clock().wall));
    return this.#write(async () => {
      const contact = await this.#db.contact();
      const made = this.clock();
      const view = await View.open(this.#db, this.#userId);
      await view.prepare(operations);
      const entries = operations.map((operation, index): StoredEntry => {
        try {
          const began = drafts[index]?.began;
          const timing = {
            made,
            contact,
            duration: began && longestBetween(began, made),
            place: view.assumedPlace(operation),
            unit: view.assumedUnit(operation),
            offline: this.#isOffline || undefined,
          };
          return { version: 1, userId: this.#userId, operation, subject: view.apply(operation), timing };
        } catch (error) {
          throw error instanceof Rejection ? new RejectedDraft(index, error) : error;
        }
      });
      await this.#db.outbox.bulkAdd(entries);
      if (operations.some(({ type }) => type === 'stock.count')) await this.#dropReplacedCounts([]);
      return entries;
    });
  }

  /** Call this after each try to reach the server. What waits while it is out of reach is marked for the history. */
  async noteConnection(isOffline: boolean): Promise<void> {
    const isLost = isOffline && !this.#isOffline;
    this.#isOffline = isOffline;
    if (!isLost) return;
    const marking = this.#db.transaction('rw', this.#db.outbox, async () => {
      const unmarked = (await this.read()).entries.filter(
        ({ state, timing }) => state === 'pending' && !timing.offline,
      );
      await this.#db.outbox.bulkPut(
        unmarked.map(({ key, state, waitsForCount, ...stored }) => ({
          ...stored,
          timing: { ...stored.timing, offline: true },
        })),
        unmarked.map(({ key }) => key),
      );
    });
    // On a full device the entries stay as they are, and only lack the mark.
    await marking.catch((error) => isQuotaError(error) || Promise.reject(error));
  }

  /** Removes what the server has, and marks what it rejected. Call it in the transaction that stores the outcome. */
  async settle(sent: Entry[], results: SyncResult[]): Promise<void> {
    const byId = new Map(results.map((result) => [result.id, result]));
    const done: Entry[] = [];
    for (const entry of sent) {
      const result = byId.get(entry.operation.id);
      if (result?.status === 'applied' || result?.status === 'duplicate') done.push(entry);
      else if (result) {
        const { code = 'invalid', reason = 'The server gave no reason.', question } = result;
        await this.#setFailure(entry, { code, reason, question });
      }
    }
    await this.#db.outbox.bulkDelete(done.map(({ key }) => key));
    if (sent.some(({ operation }) => operation.type === 'stock.count')) await this.#dropReplacedCounts(done);
  }

  /** Queues a failed entry again, with those that wait for it. Stock keeps its time, and an edit is made anew. */
  retry(key: number): Promise<void> {
    return this.#requeue(key, async (entry) => {
      const isEdit = entry.operation.type !== 'item.create' && !entry.operation.type.startsWith('stock.');
      if (!isEdit || entry.failure?.code === FORBIDDEN) return entry;
      return { ...entry, timing: { contact: await this.#db.contact(), made: this.clock() } };
    });
  }

  /** Queues a failed entry again, with the user's word on whether it happened before or after the other change. */
  answer(key: number, order: Answer['order']): Promise<void> {
    return this.#requeue(key, (entry) => {
      const { timing, failure } = entry;
      if (failure?.question?.kind !== 'order') return entry;
      return {
        ...entry,
        timing: { ...timing, answers: [...(timing.answers ?? []), { ...failure.question.other, order }] },
      };
    });
  }

  /** Queues a failed new item again, without the barcodes that other items have. */
  keepSeparate(key: number): Promise<void> {
    return this.#requeue(key, (entry) => {
      const { operation, failure } = entry;
      if (operation.type !== 'item.create' || failure?.question?.kind !== 'barcodes') return entry;
      const taken = failure.question.barcodes;
      const barcodes = operation.item.barcodes?.filter((barcode) => !taken.includes(barcode));
      return { ...entry, operation: { ...operation, item: { ...operation.item, barcodes } } };
    });
  }

  /** Notes that the server still refuses an overdraw at this revision of its item. */
  markChecked(entry: Entry, revision: number): Promise<void> {
    return this.#write(async () => entry.failure && this.#setFailure(entry, { ...entry.failure, checkedAt: revision }));
  }

  /** Drops a failed entry, with those that need what it makes. The changes that follow a count did happen, and are sent. */
  discard(key: number): Promise<void> {
    return this.#write(async () => {
      const [failed, ...waiting] = await this.#withDependents(key);
      if (!failed) return;
      await this.#db.outbox.bulkDelete([failed, ...waiting].map((entry) => entry.key));
      if (failed.operation.type === 'stock.count') await this.#db.outbox.bulkAdd(waiting.map(renewed));
    });
  }

  /** Makes another user's entries this user's. They keep their UUIDs, in case the server already has one of them. */
  takeOver(fromUserId: string): Promise<void> {
    return this.#write(async () => {
      for (const { key, state, waitsForCount, ...stored } of (await readQueue(this.#db, fromUserId)).entries) {
        await this.#db.outbox.put({ ...stored, userId: this.#userId } satisfies StoredEntry, key);
      }
    });
  }

  discardAllOf(userId: string): Promise<void> {
    return this.#write(async () => {
      await this.#db.outbox.bulkDelete((await readQueue(this.#db, userId)).entries.map(({ key }) => key));
    });
  }

  discardDamaged(key: number): Promise<void> {
    return this.#db.outbox.delete(key);
  }

  #requeue(key: number, change: (entry: Entry) => StoredEntry | Promise<StoredEntry>): Promise<void> {
    return this.#write(async () => {
      const [failed, ...waiting] = await this.#withDependents(key);
      if (!failed) return;
      await this.#db.outbox.bulkDelete([failed, ...waiting].map((entry) => entry.key));
      await this.#db.outbox.bulkAdd([await change(failed), ...waiting].map(renewed));
    });
  }

  /**
   * A refused count stays until its place has been counted again. What waited with it is then sent after the new
   * count, which includes it. `done` are entries that have just left the queue.
   */
  async #dropReplacedCounts(done: Entry[]): Promise<void> {
    const { entries } = await this.read();
    const all = [...entries, ...done];
    const refused = entries.filter(isRefusedCount);
    if (refused.length === 0) return;
    const places = new LocalCatalog([], await this.#db.places.toArray());
    const replaced = refused.filter((count) =>
      [count, inPresentPlace(count, places)].some((form) => all.some((entry) => replacesCount(entry, form))),
    );
    const waiting = entries.filter((entry) => replaced.some((count) => entry.waitsForCount === count.key));
    await this.#db.outbox.bulkDelete([...replaced, ...waiting].map(({ key }) => key));
    await this.#db.outbox.bulkAdd(waiting.map(renewed));
  }

  async #withDependents(key: number): Promise<Entry[]> {
    const made = new Set<string | null | undefined>();
    return (await this.read()).entries.filter((entry) => {
      const needsIt = entry.state === 'held' && idsNeededBy(entry.operation).some((id) => id && made.has(id));
      if (!needsIt && entry.waitsForCount !== key && !(entry.key === key && entry.state === 'failed')) return false;
      made.add(idMadeBy(entry.operation));
      return true;
    });
  }

  async #setFailure({ key, state, waitsForCount, ...stored }: Entry, failure: StoredEntry['failure']): Promise<void> {
    // Another tab may have got the same answer first, and its user may have settled the entry since.
    if (await this.#db.outbox.get(key)) await this.#db.outbox.put({ ...stored, failure } satisfies StoredEntry, key);
  }

  async #write<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await this.#db.write(work);
    } catch (error) {
      throw isQuotaError(error) ? new StorageFull() : error;
    }
  }
}

/** A place that has been merged or removed is counted again where its contents went. */
function inPresentPlace(count: Entry, places: LocalCatalog): Entry {
  const [{ operation }, meant] = [count, placeMeant(count)];
  if (!meant || operation.type !== 'stock.count') return count;
  return { ...count, operation: { ...operation, locationId: presentPlace(meant, places) } };
}

/** `uuid` also works on plain HTTP, where `crypto.randomUUID` is missing. */
function stamp(draft: Draft, time: number): Operation {
  const given = JSON.parse(JSON.stringify(draft));
  return operationSchema.parse({ ...given, id: uuid(), at: new Date(time).toISOString() });
}

/**
 * An entry that can be sent again. A rejection is final for a UUID, so it gets a new one. One that the server has not
 * judged may have been applied on an earlier try, and must keep its UUID.
 */
function renewed({ userId, operation, subject, timing, failure }: StoredEntry): StoredEntry {
  const isJudged = failure && failure.code !== FORBIDDEN;
  return { version: 1, userId, operation: isJudged ? { ...operation, id: uuid() } : operation, subject, timing };
}

export class RejectedDraft extends Rejection {
  /** This is the index of the rejected draft. */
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

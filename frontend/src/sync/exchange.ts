import { type Category, type ChangesReply, type Contact, longestBetween, MAX_BATCH } from '@ainventory/contract';
import { ApiError, Unreachable } from '../api/client.ts';
import { keyFor } from '../store/item-keys.ts';
import type { LocalDb } from '../store/local-db.ts';
import { isQuotaError, type Outbox } from '../store/outbox.ts';
import { type Entry, FORBIDDEN } from '../store/outbox-entry.ts';
import type { Batch, Transport } from './transport.ts';

/** These limit the memory that a copy takes, and what is downloaded again if the app is closed meanwhile. */
const MOST_ITEMS_IN_A_WRITE = 100_000;
const LONGEST_UNWRITTEN_MS = 10_000;

/**
 * Sends what is pending and reads what has changed, until neither is left.
 *
 * Nothing is read while something is pending: if a reply was lost, the server's stock already includes
 * the queued operation, and the screen would count it twice.
 */
export async function exchange(db: LocalDb, outbox: Outbox, transport: Transport, signal?: AbortSignal): Promise<void> {
  try {
    for (let more = true; more; ) {
      more =
        (await push(db, outbox, transport, signal)) ||
        (await pull(db, outbox, transport, signal)) ||
        (await recheck(db, outbox, transport, signal));
      await outbox.noteConnection(false);
    }
  } catch (error) {
    if (!signal?.aborted) await outbox.noteConnection(error instanceof Unreachable);
    throw error;
  }
}

/** Returns whether there was anything to send. */
async function push(db: LocalDb, outbox: Outbox, transport: Transport, signal?: AbortSignal): Promise<boolean> {
  const batch = (await outbox.read()).entries.filter((entry) => entry.state === 'pending').slice(0, MAX_BATCH);
  if (batch.length === 0) return false;
  const reply = await transport.push(await batchOf(db, outbox, batch), signal).catch((error) => {
    if (error instanceof ApiError && error.code === FORBIDDEN) return error;
    throw error;
  });
  if (reply instanceof ApiError) {
    // The user may no longer change stock. Their entries are marked as failed, so they stop counting and can be
    // settled.
    const refusals = batch.map(({ operation: { id } }) => ({
      id,
      itemId: null,
      status: 'rejected' as const,
      code: FORBIDDEN,
      reason: reply.message,
    }));
    await db.write(() => outbox.settle(batch, refusals));
    return true;
  }
  const { results, records } = reply;
  if (!records || results.length !== batch.length) throw new Error("The server's answer is incomplete.");
  signal?.throwIfAborted();
  // Both writes share a transaction, so that the screen counts each operation exactly once.
  await db.write(async () => {
    await db.store(records);
    await outbox.settle(batch, results);
  });
  return true;
}

/** Returns whether there is more to read. */
async function pull(db: LocalDb, outbox: Outbox, transport: Transport, signal?: AbortSignal): Promise<boolean> {
  const asked = await db.position();
  const sent = outbox.clock();
  const first = await transport.pull(asked, signal);
  const received = outbox.clock();
  signal?.throwIfAborted();
  await noteContact(db, { serverTime: first.time, received, roundTrip: longestBetween(sent, received) });
  const reply = first.more ? await withNextPages(first, outbox, transport, signal) : first;
  const isAsBefore = asked?.complete && asked.epoch === reply.epoch && asked.cursor === reply.cursor;
  if (isAsBefore && sorted(await db.itemCategories.toArray()) === sorted(reply.categories)) return false;
  return db.write(async () => {
    // After a sign-out, nothing may refill the catalogue.
    if (signal?.aborted) return false;
    const present = await db.position();
    // Another tab has moved on, or has dropped the catalogue, so this page may not fit any more.
    if (present?.epoch !== asked?.epoch || present?.cursor !== asked?.cursor) return true;
    await db.store(reply);
    const wasComplete = present?.epoch === reply.epoch && present.complete;
    await db.setPosition({ epoch: reply.epoch, cursor: reply.cursor, complete: wasComplete || !reply.more });
    return reply.more;
  });
}

/**
 * Joins the following pages to the first, because a write of many items costs little more than one of a single page.
 * It stops early for a change that waits to be sent, and on a slow or failing connection, so that little is lost.
 */
async function withNextPages(
  first: ChangesReply,
  outbox: Outbox,
  transport: Transport,
  signal?: AbortSignal,
): Promise<ChangesReply> {
  const began = outbox.clock();
  let joined = first;
  while (joined.more && joined.items.length < MOST_ITEMS_IN_A_WRITE) {
    if (longestBetween(began, outbox.clock()) > LONGEST_UNWRITTEN_MS) break;
    if ((await outbox.read()).entries.some(({ state }) => state === 'pending')) break;
    // The next round asks for this page again, and reports the failure if it lasts.
    const next = await transport.pull(joined, signal).catch(() => undefined);
    signal?.throwIfAborted();
    if (next?.epoch !== joined.epoch) break;
    joined = { ...next, items: joined.items.concat(next.items), locations: joined.locations.concat(next.locations) };
  }
  return joined;
}

/** On a full device the older contact stays, which is still true. */
async function noteContact(db: LocalDb, contact: Contact): Promise<void> {
  await db.meta.put(contact, 'contact').catch((error) => {
    if (!isQuotaError(error)) throw error;
  });
}

/**
 * A take is refused when it arrives before the delivery that it came from. So whenever its item has changed, the
 * server is asked again, and nobody has to settle it. Returns whether anything was queued again.
 */
async function recheck(db: LocalDb, outbox: Outbox, transport: Transport, signal?: AbortSignal): Promise<boolean> {
  const due = new Map<Entry, number>();
  for (const entry of (await outbox.read()).entries) {
    const { state, failure, operation } = entry;
    if (state !== 'failed' || failure?.code !== 'overdraw' || !('itemId' in operation)) continue;
    const [byId] = await db.storedItems.withIds([operation.itemId]);
    const item = byId ?? (await db.storedItems.withKeys([keyFor.id(operation.itemId)]))[0];
    if (item && item.revision !== failure.checkedAt && due.size < MAX_BATCH) due.set(entry, item.revision);
  }
  if (due.size === 0) return false;
  const { ids } = await transport.recheck(await batchOf(db, outbox, [...due.keys()]), signal).catch((error) => {
    // A user who may no longer change stock keeps the failed entries as they are.
    if (error instanceof ApiError && error.code === FORBIDDEN) return { ids: [] as string[] };
    throw error;
  });
  signal?.throwIfAborted();
  for (const [entry, revision] of due) {
    await (ids.includes(entry.operation.id) ? outbox.retry(entry.key) : outbox.markChecked(entry, revision));
  }
  return ids.length > 0;
}

async function batchOf(db: LocalDb, outbox: Outbox, entries: Entry[]): Promise<Batch> {
  return {
    deviceId: await db.deviceId(),
    operations: entries.map(({ operation }) => operation),
    timings: Object.fromEntries(entries.map(({ operation, timing }) => [operation.id, timing])),
    sent: outbox.clock(),
  };
}

function sorted(categories: Category[]): string {
  return JSON.stringify(categories.map(({ id, name }) => [id, name]).sort());
}

import * as z from 'zod';
import { user } from '../accounts.ts';
import { category, id, itemRecord, location } from './item.ts';
import { question } from './rejection.ts';
import { clockReading, timing } from './timing.ts';

export const MAX_BATCH = 1000;

export const syncRequest = z.object({
  version: z.number('Give the protocol version.'),
  /** Tells a device's own changes from those of others, and makes a rejection final for that UUID. */
  deviceId: id.optional(),
  /** Who queued the operations. The batch is refused when someone else is signed in. */
  userId: z.string().optional(),
  /** Checked one by one, so that a malformed operation does not hold up the others. */
  operations: z
    .array(z.unknown(), 'Give a list of operations.')
    .max(MAX_BATCH, `A batch holds at most ${MAX_BATCH} operations. Send the rest in another.`),
  /** From a device: when it made each operation, by the operation's id, and its clocks as it sent the batch. */
  timings: z.record(z.string(), timing).optional(),
  sent: clockReading.optional(),
});
export type SyncRequest = z.infer<typeof syncRequest>;

export const syncResult = z.object({
  id: z.string().nullable(),
  status: z.enum(['applied', 'duplicate', 'rejected']),
  /** The item that it ended up on, which after a merge is the survivor. */
  itemId: z.string().nullable(),
  reason: z.string().optional(),
  code: z.string().optional(),
  question: question.optional(),
});
export type SyncResult = z.infer<typeof syncResult>;

/** The part of the catalogue that has changed. */
const records = z.object({
  /** Changes when the database is restored, which makes every cursor and revision void. */
  epoch: z.string(),
  items: z.array(itemRecord),
  locations: z.array(location),
  /** Always all of them. */
  categories: z.array(category),
});
export type Records = z.infer<typeof records>;

export const syncReply = z.object({ results: z.array(syncResult), records: records.optional() });
export type SyncReply = z.infer<typeof syncReply>;

export const recheckReply = z.object({ ids: z.array(z.string()) });
export type RecheckReply = z.infer<typeof recheckReply>;

export const changesReply = records.extend({
  cursor: z.number(),
  more: z.boolean(),
  /** The clock by which the server puts changes in order, in milliseconds. */
  time: z.number(),
  /** The caller as they are now, so that an open app learns of a new role or name. */
  user,
});
export type ChangesReply = z.infer<typeof changesReply>;

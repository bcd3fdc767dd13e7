import { createHash } from 'node:crypto';
import {
  type Operation,
  operation as operationSchema,
  Rejection,
  type RejectionCode,
  type SyncResult,
} from '@ainventory/contract';
import type { Db } from '../db/db.ts';
import { presentIdOf } from '../inventory/items.ts';
import {
  applyOperation,
  type Effect,
  type OperationContext,
  operationContext,
  type Sender,
} from './apply-operation.ts';

/** An operation's id, its change and its audit entry are stored together or not at all. */
export function applyBatch(db: Db, operations: unknown[], sender: Sender): SyncResult[] {
  return db.transaction(() => {
    const context = operationContext(db, sender);
    return operations.map((input) => answer(context, input));
  });
}

function answer(context: OperationContext, input: unknown): SyncResult {
  const [id, itemId] = [textAt(input, 'id'), textAt(input, 'itemId')];
  const survivor = (): string | null => (itemId && presentIdOf(context.db, itemId)) || itemId;
  try {
    const effect = applyOnce(context, input);
    return effect
      ? { id, status: 'applied', itemId: effect.itemId ?? null }
      : { id, status: 'duplicate', itemId: survivor() };
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    return { id, status: 'rejected', itemId: survivor(), code: error.code, reason: error.message };
  }
}

/** Undefined when the operation was applied before. */
function applyOnce(context: OperationContext, input: unknown): Effect | undefined {
  const { db, sender } = context;
  const operation = parse(input);
  const [key, fingerprint] = [operation.id.toLowerCase(), fingerprintOf(input)];
  const known = db.get<{ fingerprint: string; code: RejectionCode | null; reason: string }>(
    'SELECT fingerprint, rejection_code AS code, rejection_reason AS reason FROM operations WHERE id = ?',
    key,
  );
  if (known && known.fingerprint !== fingerprint) {
    throw new Rejection('id-reused', 'This UUID was used for an operation with other content. Use a new one.');
  }
  if (known?.code) throw new Rejection(known.code, known.reason);
  if (known) return undefined;

  const remember = (rejection?: Rejection): void =>
    void db.run('INSERT INTO operations VALUES (?, ?, ?, ?)', key, fingerprint, rejection?.code, rejection?.message);
  try {
    const effect = db.transaction(() => applyOperation(context, operation));
    remember();
    return effect;
  } catch (error) {
    // A device repeats requests by itself. A late copy must not apply what its user was shown as rejected.
    if (error instanceof Rejection && sender.deviceId) remember(error);
    throw error;
  }
}

function parse(input: unknown): Operation {
  const { data, error } = operationSchema.safeParse(input);
  if (data) return data;
  const problems = error.issues
    .slice(0, 5)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new Rejection('invalid', problems.join(' '));
}

/** Of the operation as it was sent, so that a later default in the schema cannot turn a repeat into a mismatch. */
function fingerprintOf(input: unknown): string {
  const sorted = (_: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return createHash('sha256').update(JSON.stringify(input, sorted)).digest('base64url').slice(0, 22);
}

function textAt(input: unknown, key: string): string | null {
  const value = (input as Record<string, unknown> | null)?.[key];
  return typeof value === 'string' ? value : null;
}

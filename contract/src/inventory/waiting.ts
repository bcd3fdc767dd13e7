import type { Operation } from './operations.ts';
import type { Timing } from './timing.ts';

export interface Queued {
  operation: Operation;
  timing?: Timing;
}

/**
 * Whether a take or a move away was made on top of a count: on one device, later, and from its place. While the count
 * is refused, it waits with it. A delivery does not wait, because it may be what the count still lacks. The server and
 * the device both go by this.
 */
export function followsCount(change: Queued, count: Queued): boolean {
  const { operation } = change;
  const isTake = operation.type === 'stock.move' || (operation.type === 'stock.adjust' && operation.delta < 0);
  if (!isTake || !isLaterOnSameItem(change, count)) return false;
  const [counted, place] = [placeMeant(count), placeMeant(change)];
  // An older app does not say which place it meant.
  return counted === undefined || place === undefined || place === counted;
}

/** Whether a count makes an earlier one of the same device needless. */
export function replacesCount(change: Queued, count: Queued): boolean {
  if (change.operation.type !== 'stock.count' || !isLaterOnSameItem(change, count)) return false;
  return placeMeant(count) === undefined || placeMeant(count) === placeMeant(change);
}

/** Undefined if the operation has no place, or leaves it to the stock rules. */
export function placeMeant({ operation, timing }: Queued): string | null | undefined {
  const named = 'locationId' in operation ? operation.locationId : undefined;
  return named === undefined ? timing?.place : named;
}

function isLaterOnSameItem(change: Queued, count: Queued): boolean {
  const [one, other] = [change.operation, count.operation];
  if (other.type !== 'stock.count' || !('itemId' in one) || one.itemId !== other.itemId) return false;
  return !change.timing || !count.timing || change.timing.sequence > count.timing.sequence;
}

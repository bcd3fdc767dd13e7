import { liveQuery } from 'dexie';
import type { Outbox } from '../store/outbox.ts';
import type { StoredEntry } from '../store/outbox-entry.ts';
import { count } from '../ui/format.ts';
import { followUpToast } from '../ui/toasts.tsx';
import { describeOperation } from './describe-operation.ts';
import type { SyncEngine } from './sync-engine.ts';

export interface Announcement {
  /** The screen shows this text only once the server has accepted the change. */
  done: string;
  /** The message does not replace an error that is shown. Use this for one of many small changes. */
  keepsError?: boolean;
}

/** Names changes without saying that they have happened. */
export function nameChanges(entries: StoredEntry[]): string {
  const [only, another] = entries;
  return only && !another ? `${describeOperation(only.operation)} · ${only.subject}` : count(entries.length, 'change');
}

/**
 * Shows how far the entries that were just queued have got: sending, queued or done. A refusal only takes
 * this message away. `useRefusalNotice` reports it, because it can also come hours later.
 */
export function announce(outbox: Outbox, engine: SyncEngine, added: StoredEntry[], announcement: Announcement): void {
  const ids = new Set(added.map(({ operation }) => operation.id));
  const toast = followUpToast(announcement);
  let states = added.map(() => 'pending');

  function update(): void {
    const isStopped = ['offline', 'blocked'].includes(engine.status.get().state);
    if (states.includes('failed')) toast.remove();
    else if (states.length === 0) toast.show(announcement.done, 'done');
    else if (isStopped || states.includes('held')) toast.show(`Queued: ${nameChanges(added)}`, 'waiting');
    else toast.show(`Sending: ${nameChanges(added)}`, 'busy');
  }

  update();
  const queue = liveQuery(() => outbox.read()).subscribe(({ entries }) => {
    const wasHeld = states.includes('held');
    states = entries.filter(({ operation }) => ids.has(operation.id)).map(({ state }) => state);
    // A held entry is not sent, so one that leaves the queue has been discarded.
    if (wasHeld && states.length === 0) toast.remove();
    else update();
  });
  toast.ended.addEventListener('abort', () => queue.unsubscribe());
  toast.ended.addEventListener('abort', engine.status.subscribe(update));
}

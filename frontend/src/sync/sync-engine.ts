import { ApiError, messageOf, Unreachable } from '../api/client.ts';
import { RetryLoop } from '../api/retry-loop.ts';
import type { LocalDb } from '../store/local-db.ts';
import { isQuotaError, type Outbox } from '../store/outbox.ts';
import { Observable } from '../ui/observable.ts';
import { exchange } from './exchange.ts';
import type { Transport } from './transport.ts';

const POLL_MS = 15_000;

/** How the last exchange ended. `blocked` is an answer from the server that stops the queue. */
export type SyncStatus =
  { state: 'connecting' | 'online' | 'offline' } | { state: 'blocked'; problem: string; needsUpdate: boolean };

/** Decides when to exchange: at once after a change, now and then when idle, and with growing waits after a failure. */
export class SyncEngine {
  readonly status = new Observable<SyncStatus>({ state: 'connecting' });
  readonly #loop: RetryLoop;

  constructor(db: LocalDb, outbox: Outbox, transport: Transport) {
    this.#loop = new RetryLoop((signal) => oneTabAtATime(signal, () => exchange(db, outbox, transport, signal)), {
      pollMs: POLL_MS,
      onEnd: (error) => {
        const status = statusAfter(error);
        if (JSON.stringify(status) !== JSON.stringify(this.status.get())) this.status.set(status);
      },
    });
  }

  start(): void {
    this.#loop.start();
  }

  stop(): void {
    this.#loop.stop();
  }

  /** Exchanges soon, unless the engine is waiting after a failure. */
  refresh(): void {
    this.#loop.refresh();
  }

  /** Exchanges now, dropping an attempt that may be stuck on a dead connection. Never rejects. */
  syncNow(): Promise<void> {
    return this.#loop.restart();
  }

  /** Resolves when the catalogue is as fresh as it can be now. Offline, that is at once. */
  caughtUp(): Promise<void> {
    this.#loop.refresh();
    return this.#loop.settled();
  }
}

/** Plain HTTP has no Web Locks. Two tabs may then send the same batch, and the server applies it once. */
function oneTabAtATime(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  return globalThis.navigator?.locks ? navigator.locks.request('ainventory-sync', { signal }, work) : work();
}

function statusAfter(error: unknown): SyncStatus {
  if (error === undefined) return { state: 'online' };
  if (error instanceof Unreachable) return { state: 'offline' };
  const problem = isQuotaError(error) ? 'This device has no storage left. Free some space.' : messageOf(error);
  return { state: 'blocked', problem, needsUpdate: error instanceof ApiError && error.code === 'protocol-version' };
}

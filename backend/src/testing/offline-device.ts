import { onTestFinished, vi } from 'vitest';
import { applyBatch } from '../sync/batch.ts';
import { stamped } from './test-server.ts';

const STEP_MS = 600_000;

/**
 * A device that is offline from now on. It takes over the clock, and lets ten minutes pass around each of its steps.
 * With `isReleased` it sends no timings, like the app of the last release.
 */
export function offlineDevice(db, { isReleased = false } = {}) {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const wait = () => vi.setSystemTime(Date.now() + STEP_MS);
  const clocks = () => ({ wall: Date.now(), ticks: Date.now(), page: 'page' });
  const contact = { serverTime: Date.now(), received: clocks(), roundTrip: 10 };
  const [queue, timings] = [[], {}];
  return {
    /** Queues an operation. `seen` is what the device shows of the item, such as its `unit`. */
    make(draft, seen = {}) {
      wait();
      const operation = stamped(draft);
      timings[operation.id] = { sequence: Object.keys(timings).length, made: clocks(), contact, ...seen };
      queue.push(operation);
      wait();
    },
    /** The status of each queued operation, or the reason for which it is refused. */
    send() {
      wait();
      const sender = { actor: { id: 'otto', name: 'Otto' }, deviceId: 'offline' };
      const results = applyBatch(db, queue.splice(0), sender, isReleased ? {} : { timings, sent: clocks() });
      wait();
      return results.map(({ status, reason }) => reason ?? status);
    },
  };
}

import { expect, onTestFinished, test, vi } from 'vitest';
import { TestDevice } from '../testing/test-device.ts';
import { Observable } from '../ui/observable.ts';
import { followUpToast } from '../ui/toasts.tsx';
import { announce } from './announce.ts';
import { describeOperation } from './describe-operation.ts';

// Dexie runs no live query unless the platform has IndexedDB.
await vi.hoisted(() => import('fake-indexeddb/auto'));
vi.mock('../ui/toasts.tsx', () => ({ followUpToast: vi.fn() }));

const refuse = (entry) => ({ id: entry.operation.id, status: 'rejected', code: 'conflict', reason: 'No.' });

/** Queues a new item and an addition to it, and announces the addition. */
async function announced() {
  const { outbox } = new TestDevice(undefined, 'member');
  const [life, status] = [new AbortController(), new Observable({ state: 'online' })];
  onTestFinished(() => life.abort());
  let shown = '';
  followUpToast.mockReturnValue({
    ended: life.signal,
    show: (text, kind) => (shown = `${kind}: ${text}`),
    remove: () => (shown = 'nothing'),
  });
  await outbox.add({ type: 'item.create', itemId: 'rope', item: { name: 'Rope' } });
  announce(outbox, { status }, await outbox.add({ type: 'stock.adjust', itemId: 'rope', delta: 1 }), {
    done: 'Added 1',
  });
  const shows = (text) => expect.poll(() => shown, { timeout: 30_000, interval: 5 }).toBe(text);
  return { outbox, status, shows, entries: (await outbox.read()).entries };
}

test('a change is called sending, queued while the sync stands still, and done once it is accepted', async () => {
  const { outbox, status, shows, entries } = await announced();
  for (const state of ['offline', 'connecting', 'blocked', 'online']) {
    status.set({ state });
    await shows(`${['offline', 'blocked'].includes(state) ? 'waiting: Queued' : 'busy: Sending'}: Add 1 · Rope`);
  }
  await outbox.settle(entries, [{ id: entries[1].operation.id, status: 'applied' }]);
  await shows('done: Added 1');
});

test('a refused change is not called done', async () => {
  const { outbox, shows, entries } = await announced();
  await outbox.settle(entries, [refuse(entries[1])]);
  await shows('nothing');
});

test('a change that is discarded with its failed item is not called done', async () => {
  const { outbox, shows, entries } = await announced();
  await outbox.settle(entries, entries.map(refuse));
  await shows('waiting: Queued: Add 1 · Rope');
  await outbox.discard(entries[0].key);
  await shows('nothing');
});

test.each([
  [{ type: 'stock.adjust', delta: -1, reverses: 7 }, 'Undo a change'],
  [{ type: 'stock.adjust', delta: -2, reverses: undefined }, 'Take 2'],
  [{ type: 'item.create', item: {} }, 'New item, 0 in stock'],
])('%j is named "%s"', (operation, name) => {
  expect(describeOperation(operation)).toBe(name);
});

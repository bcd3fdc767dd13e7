import { expect, onTestFinished, test, vi } from 'vitest';
import { RetryLoop } from './retry-loop.ts';

/** Starts a loop whose attempts last until the test ends them. */
function startLoop() {
  vi.useFakeTimers();
  const attempts = [];
  const loop = new RetryLoop((signal) => new Promise((resolve, reject) => attempts.push({ signal, resolve, reject })));
  onTestFinished(() => {
    loop.stop();
    vi.useRealTimers();
  });
  loop.start();
  async function end(how) {
    attempts.at(-1)[how](new Error('down'));
    await vi.advanceTimersByTimeAsync(0);
  }
  return { loop, attempts, end };
}

test.each([
  ['wake', 'resolve', 2],
  ['wake', 'reject', 2],
  ['refresh', 'resolve', 2],
  ['refresh', 'reject', 1],
])('%s during an attempt that will %s makes %i attempts, one at a time', async (call, how, total) => {
  const { loop, attempts, end } = startLoop();
  loop[call]();
  loop[call]();
  expect(attempts).toHaveLength(1);
  await end(how);
  expect(attempts).toHaveLength(total);
});

test('only a wake shortens the wait after a failure, and a success ends the retries', async () => {
  const { loop, attempts, end } = startLoop();
  await end('reject');
  expect(loop.failure.get().message).toBe('down');
  loop.refresh();
  expect(attempts).toHaveLength(1);
  loop.wake();
  expect(attempts).toHaveLength(2);
  await end('resolve');
  expect(loop.failure.get()).toBeUndefined();
  expect(vi.getTimerCount()).toBe(0);
});

test('a stop cancels the attempt, whose failure is neither reported nor retried', async () => {
  const { loop, attempts, end } = startLoop();
  loop.stop();
  await end('reject');
  loop.wake();
  expect(attempts.map(({ signal }) => signal.aborted)).toEqual([true]);
  expect(loop.failure.get()).toBeUndefined();
  expect(vi.getTimerCount()).toBe(0);
});

import { randomUUID } from 'node:crypto';
import { onTestFinished, vi } from 'vitest';

export const MINUTE = 60_000;
export const YEAR = 365 * 1440 * MINUTE;

/** Stops the true time, which is also the server's. It then passes only through the returned function. */
export function stopTime() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  return (ms = MINUTE) => vi.setSystemTime(Date.now() + ms);
}

/** A device's clocks, which follow the true time with an offset and a drift. */
export class TestClock {
  readonly #start = Date.now();

  constructor(offset = 0, drift = 0) {
    Object.assign(this, { offset, drift });
    this.reload();
  }

  read = () => ({
    wall: this.#start + this.#elapsed() + this.offset,
    ticks: this.#elapsed() - this.loaded,
    page: this.page,
  });

  reload() {
    Object.assign(this, { page: randomUUID(), loaded: this.#elapsed() });
  }

  /** The ticks did not count this much of the time that has just passed. */
  slept(ms) {
    this.loaded += ms;
  }

  #elapsed() {
    return Math.round((Date.now() - this.#start) * (1 + this.drift));
  }
}

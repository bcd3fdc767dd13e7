import { Observable } from '../ui/observable.ts';

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 30_000;

interface RetryLoopOptions {
  /** The work runs again this long after a success. Without it, the loop waits until it is woken. */
  pollMs?: number;
  /** This is called after each attempt that was not cancelled, with its error if it failed. */
  onEnd?: (error: unknown) => void;
}

/** Runs background work, one attempt at a time. After a failure it tries again, with waits that double from 1 s to 30 s. */
export class RetryLoop {
  /** This holds the error of the last attempt, or undefined if that attempt succeeded. */
  readonly failure = new Observable<unknown>(undefined);
  readonly #work: (signal: AbortSignal) => Promise<void>;
  readonly #options: RetryLoopOptions;
  #isStarted = false;
  #running: { cancel: AbortController; ended: Promise<void> } | undefined;
  #wasRefreshed = false;
  #wasWoken = false;
  #failures = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(work: (signal: AbortSignal) => Promise<void>, options: RetryLoopOptions = {}) {
    this.#work = work;
    this.#options = options;
  }

  start(): void {
    this.#isStarted = true;
    void this.restart();
  }

  stop(): void {
    this.#isStarted = false;
    this.#cancel();
  }

  /** Runs the work now or after the present attempt, but never shortens the wait after a failure. */
  refresh(): void {
    if (this.#running) this.#wasRefreshed = true;
    else if (this.#failures === 0) void this.restart();
  }

  /** Runs the work now or after the present attempt, even if the last attempt failed. */
  wake(): void {
    if (this.#running) this.#wasWoken = true;
    else void this.restart();
  }

  /** Cancels the present attempt and runs the work now. The promise never rejects. */
  restart(): Promise<void> {
    this.#cancel();
    if (!this.#isStarted) return Promise.resolve();
    const cancel = new AbortController();
    this.#running = { cancel, ended: this.#attempt(cancel.signal) };
    return this.#running.ended;
  }

  /** Resolves when no attempt is running, or at once if the last attempt failed. */
  async settled(): Promise<void> {
    while (this.#running && this.#failures === 0) await this.#running.ended;
  }

  #cancel(): void {
    clearTimeout(this.#timer);
    this.#running?.cancel.abort();
    this.#running = undefined;
    this.#wasWoken = false;
  }

  async #attempt(signal: AbortSignal): Promise<void> {
    let failure: { error: unknown } | undefined;
    try {
      do {
        this.#wasRefreshed = false;
        await this.#work(signal);
      } while (this.#wasRefreshed && !signal.aborted);
    } catch (error) {
      failure = { error };
    }
    if (signal.aborted) return;

    this.#running = undefined;
    this.#failures = failure ? this.#failures + 1 : 0;
    const wait = failure ? Math.min(FIRST_WAIT_MS * 2 ** (this.#failures - 1), LONGEST_WAIT_MS) : this.#options.pollMs;
    if (this.#wasWoken) void this.restart();
    else if (wait !== undefined) this.#timer = setTimeout(() => void this.restart(), wait);
    this.failure.set(failure?.error);
    this.#options.onEnd?.(failure?.error);
  }
}

import { deferred } from '../common/index.ts';
import { BlockedError } from './blocked-error.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** npm passes on a Ctrl-C that the terminal has already sent to us. */
const DUPLICATE_SIGNAL_MS = 1000;

/** Turns signals into a request to end the run in good order, and a repeated one into a request to hurry. */
export class Interruption {
  readonly #requested = deferred();
  readonly #repeated = deferred();
  readonly requested = this.#requested.promise;
  readonly repeated = this.#repeated.promise;
  #firstAt: number | undefined;

  constructor() {
    for (const signal of SIGNALS) {
      process.on(signal, () => {
        this.#firstAt ??= performance.now();
        this.#requested.resolve();
        if (performance.now() - this.#firstAt > DUPLICATE_SIGNAL_MS) this.#repeated.resolve();
      });
    }
  }

  get isRequested(): boolean {
    return this.#firstAt !== undefined;
  }

  throwIfRequested(): void {
    if (this.isRequested) throw new BlockedError('The run was interrupted.', 'Run it again.', { kind: 'interrupted' });
  }
}

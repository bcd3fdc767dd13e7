import { deferred } from '../common/index.ts';
import { BlockedError } from './blocked-error.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** npm forwards a Ctrl-C that the terminal has already delivered, so a signal this soon is no repeat. */
const DUPLICATE_SIGNAL_MS = 1000;

/** The first signal requests an orderly end of the run. A repeated signal requests an immediate one. */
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

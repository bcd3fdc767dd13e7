import { deferred } from '../common/index.ts';
import { Blocked } from './blocked.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** npm passes on a Ctrl-C that the terminal has already sent to us. */
const ECHO_MS = 1000;

/** Turns signals into a request to end the run in good order, and a repeated one into a request to hurry. */
export class Interruption {
  readonly #asked = deferred();
  readonly #insisted = deferred();
  readonly asked = this.#asked.promise;
  readonly insisted = this.#insisted.promise;
  #firstAt: number | undefined;

  constructor() {
    for (const signal of SIGNALS) {
      process.on(signal, () => {
        this.#firstAt ??= performance.now();
        this.#asked.resolve();
        if (performance.now() - this.#firstAt > ECHO_MS) this.#insisted.resolve();
      });
    }
  }

  get hasHappened(): boolean {
    return this.#firstAt !== undefined;
  }

  check(): void {
    if (this.hasHappened) throw new Blocked('The run was interrupted.', 'Run it again.', { kind: 'interrupted' });
  }
}

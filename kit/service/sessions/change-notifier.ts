import { EventEmitter, once } from 'node:events';

/** Lets any number of callers wait for the next change. */
export class ChangeNotifier {
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  notify(): void {
    this.#emitter.emit('change');
  }

  /** Resolves at the next change, or rejects when the signal aborts. */
  async next(signal?: AbortSignal): Promise<void> {
    await once(this.#emitter, 'change', { signal });
  }
}

import { EventEmitter, once } from 'node:events';

/** Wakes all who wait for a change. */
export class ChangeNotifier {
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  notify(): void {
    this.#emitter.emit('change');
  }

  /** Rejects when the signal aborts. */
  async next(signal?: AbortSignal): Promise<void> {
    await once(this.#emitter, 'change', { signal });
  }
}

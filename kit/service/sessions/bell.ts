import { EventEmitter, once } from 'node:events';

/** Wakes all who wait for a change. */
export class Bell {
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  ring(): void {
    this.#emitter.emit('ring');
  }

  /** Rejects when the signal aborts. */
  async next(signal?: AbortSignal): Promise<void> {
    await once(this.#emitter, 'ring', { signal });
  }
}

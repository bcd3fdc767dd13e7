import type { Context } from '../http/context.ts';
import { ApiError } from '../http/errors.ts';
import type { Actor } from '../inventory/audit.ts';
import type { Backups } from './backups.ts';

const HOUR_MS = 3_600_000;
const LOOK_EVERY_MS = 60_000;
const SCHEDULE: Actor = { id: 'schedule', name: 'Schedule' };

/** Takes a backup when the last scheduled one is old enough. So one that was missed is simply due at the next start. */
export class Schedule {
  readonly #context: Context;
  readonly #backups: Backups;
  #timer: NodeJS.Timeout | undefined;
  #looking: Promise<void> | undefined;
  #failedAt = 0;

  constructor(context: Context, backups: Backups) {
    this.#context = context;
    this.#backups = backups;
  }

  /** Undefined when the schedule is off. */
  async dueAt(): Promise<number | undefined> {
    const { db, settings } = this.#context;
    const { scheduled, everyHours } = settings.read('backups').values;
    if (!scheduled) return undefined;
    // One that a wrong clock has dated in the future must not put the next off.
    const last = (await this.#backups.list()).find(
      ({ kind, status, at }) => kind === 'scheduled' && status === 'complete' && Date.parse(at) <= Date.now(),
    );
    const since = last ?? db.get<{ at: string }>('SELECT at FROM audit ORDER BY id LIMIT 1');
    const due = (since ? Date.parse(since.at) : Date.now()) + everyHours * HOUR_MS;
    return Math.max(due, this.#failedAt + HOUR_MS);
  }

  start(): void {
    const look = (): void => {
      this.#looking ??= this.#takeIfDue().finally(() => {
        this.#looking = undefined;
      });
    };
    // Not one long timer: that would stand still while the machine sleeps.
    this.#timer = setInterval(look, LOOK_EVERY_MS).unref();
    look();
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await this.#looking;
  }

  async #takeIfDue(): Promise<void> {
    try {
      const due = await this.dueAt();
      if (due !== undefined && due <= Date.now()) await this.#backups.take('scheduled', SCHEDULE);
    } catch (error) {
      this.#failedAt = Date.now();
      // A failed backup has been logged already.
      if (!(error instanceof ApiError)) this.#context.log.error(error);
    }
  }
}

import { type StockDetails, stockDetails, sum } from '@ainventory/contract';
import * as z from 'zod';
import type { Direction } from '../items/adjust-many.ts';
import { readPreference, writePreference } from '../store/preferences.ts';
import { Observable } from '../ui/observable.ts';
import { readNumber, writeNumber } from '../ui/typed-number.ts';

const line = z.object({
  key: z.string(),
  itemId: z.string(),
  name: z.string(),
  /** As typed, since the user can correct it. */
  amount: z.string(),
  details: stockDetails,
  /** The id of the place that the user chose, or '' for no place. */
  place: z.string().optional(),
});
export type BatchLine = z.infer<typeof line>;

/** What all tabs of a device share. */
const storedBatch = z.object({
  direction: z.enum(['add', 'take']),
  lines: z.array(line),
  /** The note and recipient of all lines, as typed. */
  details: z.record(z.string(), z.string()).default({}),
});

const NEW_BATCH: z.infer<typeof storedBatch> = { direction: 'add', lines: [], details: {} };

export interface BatchState extends z.infer<typeof storedBatch> {
  isOn: boolean;
  /** Each scan is saved as it comes. It is not stored: whoever comes to the device next must not change stock by looking. */
  savesAtOnce: boolean;
}

/** Scans that are collected, to be confirmed once. They outlast a reload, and a detour to add a new item. */
export class Batch {
  readonly state = new Observable<BatchState>({ isOn: false, savesAtOnce: false, ...NEW_BATCH });
  readonly #preference: `batch.${string}`;
  /** The stored form of the lines in `state`. */
  #stored = 'null';

  constructor(userId: string) {
    this.#preference = `batch.${userId}`;
    this.update({ isOn: this.present().lines.length > 0 });
  }

  /** The state, with what another tab has done to the lines. */
  present(): BatchState {
    const stored = readPreference(this.#preference);
    if (JSON.stringify(stored) !== this.#stored) {
      const shared = storedBatch.safeParse(stored).data;
      const own = this.state.get();
      // A batch with no lines has nothing to share, so the direction of the last one is not taken over.
      if (shared?.lines.length) this.state.set({ ...own, ...shared });
      else if (own.lines.length > 0) this.state.set({ ...own, ...NEW_BATCH });
    }
    this.#stored = JSON.stringify(stored);
    return this.state.get();
  }

  update(changes: Partial<BatchState>): void {
    const next = { ...this.present(), ...changes };
    this.state.set(next);
    const { direction, lines, details } = next;
    if (changes.lines || changes.direction || changes.details)
      writePreference(this.#preference, { direction, lines, details });
    this.#stored = JSON.stringify(readPreference(this.#preference));
  }

  /** The next batch starts on Add, with no note. */
  clear(): void {
    this.update(NEW_BATCH);
  }

  /** The scan page is closed. Only a batch that has lines keeps its direction. */
  pause(): void {
    this.update({ savesAtOnce: false, ...(this.present().lines.length === 0 && NEW_BATCH) });
  }

  /** Returns to the batch after a detour. `direction` is the one that it had then. */
  resume(direction: Direction): void {
    this.update({ isOn: true, ...(this.present().lines.length === 0 && { direction }) });
  }

  /** Repeats add up. Another lot is a line of its own, and a serial counts once. Returns the line's amount. */
  add(item: { id: string; name: string }, amount: number, details: StockDetails, locationId?: string | null): number {
    const { id: itemId, name } = item;
    const place = locationId === null ? '' : locationId;
    const key = JSON.stringify([itemId, details.lot, details.serial, details.expiry]);
    const { lines } = this.present();
    const known = lines.find((present) => present.key === key);
    if (known && details.serial) throw new Error(`${name} with the serial ${details.serial} is in the batch already.`);
    const total = sum(readNumber('amount', known?.amount) ?? 0, amount);
    if (known) this.editLine(key, { amount: writeNumber(total), place: place ?? known.place });
    else this.update({ lines: [...lines, { key, itemId, name, amount: writeNumber(total), details, place }] });
    return total;
  }

  editLine(key: string, changes: Partial<Pick<BatchLine, 'amount' | 'place'>>): void {
    this.update({ lines: this.present().lines.map((known) => (known.key === key ? { ...known, ...changes } : known)) });
  }

  /** Removing the last line corrects the batch, and does not start a new one. */
  remove(key: string): void {
    this.update({ lines: this.present().lines.filter((known) => known.key !== key) });
  }
}

import { clockReading, type StockDetails, stockDetails, sum } from '@ainventory/contract';
import * as z from 'zod';
import type { Direction } from '../items/adjust-many.ts';
import { readClock } from '../store/clock.ts';
import { readPreference, writePreference } from '../store/preferences.ts';
import { Observable } from '../ui/observable.ts';
import { readNumber, writeNumber } from '../ui/typed-number.ts';
import type { UnknownCode } from './identify.ts';

const line = z.object({
  key: z.string(),
  itemId: z.string(),
  name: z.string(),
  /** The amount is kept as it was typed, since the user can correct it. */
  amount: z.string(),
  details: stockDetails,
  /** The id of the place that the user chose, or '' for no place. */
  place: z.string().optional(),
  /** The unit that the amount is in. A line that an older app stored has none. */
  unit: z.string().optional(),
  /** The time of the line's first scan. A line that an older app stored has none. */
  began: clockReading.optional(),
});
export type BatchLine = z.infer<typeof line>;

/** All tabs of a device share this part of a batch. */
const storedBatch = z.object({
  direction: z.enum(['add', 'take']),
  lines: z.array(line),
  /** These codes were scanned, but led to no item and did not count. */
  unknown: z
    .array(
      z.object({ code: z.string(), unchecked: z.object({ cause: z.string(), isOffline: z.boolean() }).optional() }),
    )
    .default([]),
  /** The note and recipient of all lines, as typed. */
  details: z.record(z.string(), z.string()).default({}),
});

type StoredBatch = z.infer<typeof storedBatch>;

const NEW_BATCH: StoredBatch = { direction: 'add', lines: [], unknown: [], details: {} };

function hasScans({ lines, unknown }: Pick<StoredBatch, 'lines' | 'unknown'>): boolean {
  return lines.length > 0 || unknown.length > 0;
}

function amountOf({ amount }: BatchLine): number {
  return readNumber('amount', amount) ?? 0;
}

/** Returns the line with the amount that it has gained since `savedLines` were read, or nothing if it has gained none. */
function unsavedPart(present: BatchLine, savedLines: BatchLine[]): BatchLine[] {
  const saved = savedLines.find(({ key }) => key === present.key);
  if (!saved) return [present];
  try {
    const gain = sum(amountOf(present), -amountOf(saved));
    return gain > 0 ? [{ ...present, amount: writeNumber(gain) }] : [];
  } catch {
    // An amount that is half typed holds no scan, and the line must not be saved twice.
    return [];
  }
}

export interface BatchState extends StoredBatch {
  isOn: boolean;
  /**
   * Each scan is saved as it comes. This is not stored, so that the next person's scans do not change stock unasked.
   */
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
    this.update({ isOn: hasScans(this.present()) });
  }

  /** Returns the state, after taking over what another tab has changed. */
  present(): BatchState {
    const stored = readPreference(this.#preference);
    if (JSON.stringify(stored) !== this.#stored) {
      const shared = storedBatch.safeParse(stored).data;
      const own = this.state.get();
      // A batch with no scans has nothing to share, so the direction of the last one is not taken over.
      if (shared && hasScans(shared)) this.state.set({ ...own, ...shared });
      else if (hasScans(own)) this.state.set({ ...own, ...NEW_BATCH });
    }
    this.#stored = JSON.stringify(stored);
    return this.state.get();
  }

  update(changes: Partial<BatchState>): void {
    const next = { ...this.present(), ...changes };
    this.state.set(next);
    const { direction, lines, unknown, details } = next;
    if (changes.lines || changes.unknown || changes.direction || changes.details)
      writePreference(this.#preference, { direction, lines, unknown, details });
    this.#stored = JSON.stringify(readPreference(this.#preference));
  }

  /** Runs `save`, unless another tab is saving the same lines. Plain HTTP has no Web Locks, and so no such check. */
  async saveInOneTab(save: () => Promise<void>): Promise<void> {
    if (!navigator.locks) return save();
    await navigator.locks.request(`ainventory-${this.#preference}`, { ifAvailable: true }, (lock) => {
      if (!lock) throw new Error('Another tab is saving this batch.');
      return save();
    });
  }

  /**
   * Removes what has been saved. What another tab has scanned during the save stays. Otherwise the next batch starts
   * with no note, and on Add unless a direction was chosen meanwhile.
   */
  removeSaved(saved: StoredBatch): void {
    const present = this.present();
    const rest = {
      lines: present.lines.flatMap((line) => unsavedPart(line, saved.lines)),
      unknown: present.unknown.filter(({ code }) => !saved.unknown.some((other) => other.code === code)),
    };
    const direction = present.direction === saved.direction ? NEW_BATCH.direction : present.direction;
    this.update(hasScans(rest) ? rest : { ...NEW_BATCH, direction });
  }

  /** Call this when the scan page closes. Only a batch that has scans keeps its direction. */
  pause(): void {
    this.update({ savesAtOnce: false, ...(!hasScans(this.present()) && NEW_BATCH) });
  }

  /** Returns to the batch after a detour. `direction` is the one that it had then. */
  resume(direction: Direction): void {
    this.update({ isOn: true, ...(!hasScans(this.present()) && { direction }) });
  }

  /** Repeats add up. Another lot is a line of its own, and a serial counts once. Returns the line's amount. */
  add(
    item: { id: string; name: string; unit: string },
    amount: number,
    details: StockDetails,
    locationId?: string | null,
  ): number {
    const { id: itemId, name, unit } = item;
    const place = locationId === null ? '' : locationId;
    const key = JSON.stringify([itemId, details.lot, details.serial, details.expiry]);
    const { lines } = this.present();
    const known = lines.find((present) => present.key === key);
    if (known && details.serial) throw new Error(`${name} with the serial ${details.serial} is in the batch already.`);
    const total = sum(known ? amountOf(known) : 0, amount);
    if (known) this.editLine(key, { amount: writeNumber(total), place: place ?? known.place });
    else
      this.update({
        lines: [...lines, { key, itemId, name, amount: writeNumber(total), details, place, unit, began: readClock() }],
      });
    return total;
  }

  /** Returns whether a line may change this item's stock in this place. An undefined place stands for any. */
  holds({ id, aliases }: { id: string; aliases: string[] }, locationId: string | null | undefined): boolean {
    return this.present().lines.some(
      ({ itemId, place }) =>
        [id, ...aliases].includes(itemId) &&
        (place === undefined || locationId === undefined || place === (locationId ?? '')),
    );
  }

  addUnknown({ code, unchecked }: UnknownCode): void {
    const byCode = new Map(this.present().unknown.map((other) => [other.code, other]));
    this.update({ unknown: [...byCode.set(code, { code, unchecked }).values()] });
  }

  removeUnknown(code: string): void {
    const { unknown } = this.present();
    if (unknown.some((other) => other.code === code))
      this.update({ unknown: unknown.filter((other) => other.code !== code) });
  }

  editLine(key: string, changes: Partial<Pick<BatchLine, 'amount' | 'place' | 'unit'>>): void {
    this.update({ lines: this.present().lines.map((known) => (known.key === key ? { ...known, ...changes } : known)) });
  }

  /** Removing the last line corrects the batch, and does not start a new one. */
  remove(key: string): void {
    this.update({ lines: this.present().lines.filter((known) => known.key !== key) });
  }
}

import type { Extraction, ExtractionMode } from '@ainventory/contract';
import { type Collection, Dexie, type DexieOptions, type Table } from 'dexie';
import { Observable } from '../ui/observable.ts';

/**
 * A verdict names the screen of a saved suggestion, and says whether it needs the photo. It is null for a rejected one.
 */
export type Verdict = { path: string; usesPhoto: boolean } | null;

/** A photo stays on the device from the moment it is taken until each of its suggestions is dealt with. */
export interface QueuedPhoto {
  /** The extraction has the same id, so that a repeated upload starts only one. */
  id: string;
  userId: string;
  takenAt: number;
  mode: ExtractionMode;
  /**
   * The image is the original at first, and then the server's JPEG, which is small and which every browser can show.
   */
  image: Blob;
  allowBlurred: boolean;
  /** A `discarded` one is kept until the server has dropped its copy. */
  state: 'queued' | 'refused' | 'sent' | 'discarded';
  refusal?: { code: string; message: string };
  extraction?: Extraction;
  /** The photo's barcode is null if there is none, and undefined until it has been looked for. */
  code?: string | null;
  /** Verdicts are keyed by the index of their suggestion. */
  verdicts: Record<number, Verdict>;
}

/** Photos have a database of their own, so that writing a large one never holds up a change of stock. */
export class PhotoDb extends Dexie {
  declare photos: Table<QueuedPhoto, number>;

  constructor(options?: DexieOptions) {
    super('ainventory-photos', { chromeTransactionDurability: 'strict', cache: 'disabled', ...options });
    this.version(1).stores({ photos: '++, &id, userId' });
  }

  /**
   * Tells whether this device has ever stored a photo, in any tab. Most never do. Work in the background waits for
   * this, because the first query would create the database.
   */
  watchUse(): Observable<boolean> {
    const isUsed = new Observable(false);
    Dexie.getDatabaseNames().then(
      (names) => names.includes(this.name) && isUsed.set(true),
      () => isUsed.set(true),
    );
    Dexie.on('storagemutated', (parts) => {
      if (Object.keys(parts).some((part) => part.startsWith(`idb://${this.name}/`))) isUsed.set(true);
    });
    return isUsed;
  }

  /** Returns a user's photos, oldest first. */
  allOf(userId: string): Promise<QueuedPhoto[]> {
    return this.photos.where({ userId }).toArray();
  }

  /** Selects the photos that a user has not discarded. */
  waitingOf(userId: string): Collection<QueuedPhoto, number> {
    return this.photos.where({ userId }).and(({ state }) => state !== 'discarded');
  }

  /** Changes a photo unless it has left `state`, as it may have while a request was under way. */
  async change({ id, state }: QueuedPhoto, changes: Partial<QueuedPhoto>): Promise<void> {
    await this.photos
      .where({ id })
      .and((stored) => stored.state === state)
      .modify((stored) => void Object.assign(stored, changes));
  }

  async remove({ id }: QueuedPhoto): Promise<void> {
    await this.photos.where({ id }).delete();
  }
}

export function isBeingRead({ state, extraction }: QueuedPhoto): boolean {
  return state === 'sent' && (extraction?.status === 'waiting' || extraction?.status === 'running');
}

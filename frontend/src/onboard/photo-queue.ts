import { type Extraction, type ExtractionMode, MAX_WAITING_PHOTOS } from '@ainventory/contract';
import { Dexie } from 'dexie';
import { createContext, use } from 'react';
import { v4 as uuid } from 'uuid';
import { api, messageOf } from '../api/client.ts';
import { RetryLoop } from '../api/retry-loop.ts';
import { refuseIfTooLarge } from '../scan/photo-size.ts';
import { isQuotaError } from '../store/outbox.ts';
import { isBeingRead, PhotoDb, type QueuedPhoto, type Verdict } from './photo-db.ts';
import { drop, findBarcode, follow, isGone, type Step, upload } from './photo-steps.ts';

type Rule = [applies: (photo: QueuedPhoto) => boolean, step: Step];

interface Added {
  ids: string[];
  problems: string[];
}

const db = new PhotoDb();

export { db as photoDb };
export const isPhotoDbUsed = db.watchUse();

/** One user's photos on this device. They are sent in the order they were taken, whichever screen is open. */
export class PhotoQueue {
  readonly #userId: string;
  readonly sending = this.#loop(
    [({ state }) => state === 'discarded', drop],
    [({ state, code }) => state === 'sent' && code === undefined, findBarcode],
    [({ state }) => state === 'queued', upload],
  );
  /** Polling has a loop of its own, because the server holds a poll open until the model answers. */
  readonly following = this.#loop([
    (photo) => isBeingRead(photo) || (photo.state === 'sent' && !this.#followed.has(photo.id)),
    async (db, photo, signal) => {
      await follow(db, photo, signal);
      this.#followed.add(photo.id);
    },
  ]);
  /** A photo that is already read is asked for once after each start: a server on a new machine may not have it. */
  readonly #followed = new Set<string>();

  constructor(userId: string) {
    this.#userId = userId;
  }

  /** Works until the returned function is called. */
  start(): () => void {
    this.#followed.clear();
    const life = new AbortController();
    const { signal } = life;
    addEventListener('online', () => this.#wake(), { signal });
    document.addEventListener('visibilitychange', () => document.hidden || this.#wake(), { signal });
    signal.addEventListener(
      'abort',
      isPhotoDbUsed.subscribe(() => this.#wake()),
    );
    for (const loop of [this.sending, this.following]) {
      loop.start();
      signal.addEventListener('abort', () => loop.stop());
    }
    return () => life.abort();
  }

  async list(): Promise<QueuedPhoto[]> {
    return (await db.allOf(this.#userId)).filter(({ state }) => state !== 'discarded');
  }

  /** Resolves when the photos are stored, with their ids, and with a message for each one that is not. */
  async add(images: File[], mode: ExtractionMode): Promise<Added> {
    const room = MAX_WAITING_PHOTOS - (await this.list()).length;
    const [accepted, problems]: [File[], string[]] = [[], []];
    for (const image of images) {
      try {
        refuseIfTooLarge(image);
        if (accepted.length >= room)
          throw new Error(
            `${image.name} was not added: ${MAX_WAITING_PHOTOS} photos are waiting. Deal with some first.`,
          );
        accepted.push(image);
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    const stored = await this.#store(accepted, mode);
    this.#wake();
    return { ids: stored.ids, problems: [...problems, ...stored.problems] };
  }

  sendAgain(photo: QueuedPhoto, { allowBlurred = photo.allowBlurred } = {}): Promise<void> {
    return this.#change(photo, { state: 'queued', allowBlurred, refusal: undefined });
  }

  async askAgain(photo: QueuedPhoto): Promise<void> {
    try {
      await this.#change(photo, { extraction: await api<Extraction>('POST', `/api/extractions/${photo.id}/retry`) });
    } catch (error) {
      if (!isGone(error)) throw error;
      await this.sendAgain(photo);
    }
  }

  /** Returns all verdicts once the last of `count` suggestions has one. The photo then leaves the queue. */
  settle({ id }: QueuedPhoto, index: number, verdict: Verdict, count: number): Promise<Verdict[] | undefined> {
    return db.transaction('rw', db.photos, async () => {
      const stored = await db.photos.get({ id });
      if (!stored) return [verdict];
      const verdicts = { ...stored.verdicts, [index]: verdict };
      if (Object.keys(verdicts).length < count) return void (await db.change(stored, { verdicts }));
      await this.discard({ ...stored, verdicts });
      return Object.values(verdicts);
    });
  }

  async discard(photo: QueuedPhoto): Promise<void> {
    // An item that names the photo may still wait in the outbox, so the server must keep it.
    if (Object.values(photo.verdicts).some((verdict) => verdict?.usesPhoto)) return db.remove(photo);
    await db.photos.where({ id: photo.id }).modify({ state: 'discarded' });
    Dexie.ignoreTransaction(() => this.#wake());
  }

  /** Makes another user's photos this user's. They get new ids, because the server keeps a photo's job for its owner. */
  async takeOver(fromUserId: string): Promise<void> {
    await db.waitingOf(fromUserId).modify((photo) => {
      Object.assign(photo, {
        id: uuid(),
        userId: this.#userId,
        state: 'queued',
        refusal: undefined,
        extraction: undefined,
        verdicts: {},
      });
    });
    this.#wake();
  }

  /** Writes all at once, because each write has the screen read every photo. If that fails, it keeps those that fit. */
  async #store(images: File[], mode: ExtractionMode): Promise<Added> {
    const photos = images.map((image) => ({ id: uuid(), userId: this.#userId, takenAt: Date.now(), mode, image }));
    try {
      await db.transaction('rw', db.photos, async () => {
        for (const photo of photos)
          await db.photos.add({ ...photo, state: 'queued', allowBlurred: false, verdicts: {} });
      });
      return { ids: photos.map(({ id }) => id), problems: [] };
    } catch (error) {
      if (images.length > 1) {
        const each: Added[] = [];
        for (const image of images) each.push(await this.#store([image], mode));
        return { ids: each.flatMap(({ ids }) => ids), problems: each.flatMap(({ problems }) => problems) };
      }
      const cause = isQuotaError(error) ? 'this device has no storage left.' : messageOf(error);
      return { ids: [], problems: images.map(({ name }) => `${name} was not added: ${cause}`) };
    }
  }

  async #change(photo: QueuedPhoto, changes: Partial<QueuedPhoto>): Promise<void> {
    await db.change(photo, changes);
    this.#wake();
  }

  #wake(): void {
    this.sending.wake();
    this.following.wake();
  }

  /** Each attempt carries out the first rule that applies to any photo, on the oldest such photo. */
  #loop(...rules: Rule[]): RetryLoop {
    return new RetryLoop(async (signal) => {
      const photos = isPhotoDbUsed.get() ? await db.allOf(this.#userId) : [];
      for (const [applies, step] of rules) {
        const photo = photos.find(applies);
        if (!photo) continue;
        await step(db, photo, signal);
        return this.#wake();
      }
    });
  }
}

export const PhotoQueueContext = createContext<PhotoQueue | undefined>(undefined);

export function usePhotoQueue(): PhotoQueue {
  const queue = use(PhotoQueueContext);
  if (!queue) throw new Error('This screen needs a signed-in user.');
  return queue;
}

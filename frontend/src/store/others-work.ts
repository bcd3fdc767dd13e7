import type { PhotoDb } from '../onboard/photo-db.ts';
import type { LocalDb } from './local-db.ts';
import { type Entry, readQueue } from './outbox-entry.ts';
import { readPreference } from './preferences.ts';

/** What someone who is not signed in has left on this device. */
export interface LeftWork {
  userId: string;
  name: string;
  entries: Entry[];
  photos: number;
}

/** Returns the work of everyone but `ownId`. A device that has never stored a photo has no `photoDb`. */
export async function readOthersWork(db: LocalDb, photoDb: PhotoDb | undefined, ownId?: string): Promise<LeftWork[]> {
  const rows = (await db.outbox.toArray()) as ({ userId?: unknown } | null | undefined)[];
  const owners = new Set([
    ...rows.map((row) => row?.userId),
    ...((await photoDb?.photos.orderBy('userId').keys()) ?? []),
  ]);
  const found: LeftWork[] = [];
  for (const userId of owners) {
    if (typeof userId !== 'string' || userId === ownId) continue;
    const { entries } = await readQueue(db, userId);
    const photos = (await photoDb?.waitingOf(userId).count()) ?? 0;
    // An older app has not stored the name.
    const name = String(readPreference(`name.${userId}`) ?? 'another person');
    if (entries.length + photos > 0) found.push({ userId, name, entries, photos });
  }
  return found;
}

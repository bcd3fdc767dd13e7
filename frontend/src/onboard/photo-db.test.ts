import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { expect, test } from 'vitest';
import { PhotoDb } from './photo-db.ts';

test("a user's waiting photos leave out the discarded ones, and those of others", async () => {
  const db = new PhotoDb({ indexedDB: new IDBFactory(), IDBKeyRange });
  await db.photos.bulkAdd([
    { id: 'waits', userId: 'pat', state: 'queued' },
    { id: 'discarded', userId: 'pat', state: 'discarded' },
    { id: 'of another', userId: 'sam', state: 'queued' },
  ]);

  expect(await db.waitingOf('pat').toArray()).toMatchObject([{ id: 'waits' }]);
});

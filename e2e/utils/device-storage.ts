import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';

/** Adds rows to the app's outbox behind its back. The app finds them at its next exchange. */
export async function writeToOutbox(page: Page, rows: unknown[]): Promise<void> {
  await page.evaluate(`(async (rows) => {
    const opening = indexedDB.open('ainventory');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction('outbox', 'readwrite');
    for (const row of rows) writing.objectStore('outbox').add(row);
    await new Promise((resolve, reject) => Object.assign(writing, { oncomplete: resolve, onabort: reject }));
    opening.result.close();
  })(${JSON.stringify(rows)})`);
}

/** Keeps every tab from writing to the outbox, as a long write of the catalogue does. Returns what lets them go on. */
export async function holdOutbox(page: Page): Promise<() => Promise<void>> {
  const hold = await page.evaluateHandle<{ isOver: boolean }>(`(async () => {
    const opening = indexedDB.open('ainventory');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const outbox = opening.result.transaction('outbox', 'readwrite').objectStore('outbox');
    opening.result.close();
    const hold = { isOver: false };
    const count = () => new Promise((resolve) => (outbox.count().onsuccess = resolve));
    await count();
    (async () => {
      while (!hold.isOver) await count();
    })();
    return hold;
  })()`);
  return () => hold.evaluate((held) => void Object.assign(held, { isOver: true }));
}

/** Counts the rows of the catalogue, in all of its tables, and of the outbox. */
export function countStored(page: Page): Promise<{ catalogue: number; outbox: number }> {
  return page.evaluate(`(async () => {
    const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await resultOf(indexedDB.open('ainventory'));
    const counts = { catalogue: 0, outbox: 0 };
    for (const name of [...db.objectStoreNames].filter((name) => name !== 'meta'))
      counts[name === 'outbox' ? name : 'catalogue'] += await resultOf(db.transaction(name).objectStore(name).count());
    db.close();
    return counts;
  })()`);
}

/** Queues more adjustments than anyone would click, one for each item, in the stored form of version 1. */
export function queueAdjustments(page: Page, userId: string, items: { id: string; name: string }[]): Promise<void> {
  const at = new Date().toISOString();
  const rows = items.map(({ id, name }) => ({
    version: 1,
    userId,
    subject: name,
    operation: { id: randomUUID(), at, type: 'stock.adjust', itemId: id, delta: 1 },
  }));
  return writeToOutbox(page, rows);
}

const QUOTA = 5_000_000;

/**
 * Gives the origin a quota that can be used up and lifted. Call it before the page first stores anything:
 * Chromium only asks about the quota again when a write exceeds what it last knew to be free.
 */
export async function limitStorage(
  page: Page,
  origin: string,
): Promise<Record<'useUp' | 'lift', () => Promise<unknown>>> {
  const session = await page.context().newCDPSession(page);
  const setQuota = (quotaSize?: number): Promise<unknown> =>
    session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
  await setQuota(QUOTA);
  return {
    lift: () => setQuota(),
    async useUp() {
      await setQuota(1);
      await page.evaluate(`(async () => {
        const opening = indexedDB.open('ainventory');
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const writing = opening.result.transaction('meta', 'readwrite');
        writing.objectStore('meta').put(Array.from({ length: 100 }, () => crypto.getRandomValues(new Uint8Array(60000))), 'ballast');
        await new Promise((resolve, reject) => Object.assign(writing, { onabort: resolve, oncomplete: reject }));
        opening.result.close();
      })()`);
    },
  };
}

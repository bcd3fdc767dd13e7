import { SESSION_COOKIE } from '@ainventory/contract';
import { chromium, type Page } from '@playwright/test';
import { writeToOutbox } from '../../e2e/utils/device-storage.ts';
import { findBrowser } from '../../kit/stack/browser.ts';
import { sample } from './catalog.ts';
import { adjustments, type Server, USER } from './server.ts';
import { percentile, timeEach } from './statistics.ts';

/** Resolves, in the page, once the element has the text and that is painted. */
const SHOWN = `(selector, text) => new Promise((resolve) => {
  const check = () => {
    if (!document.querySelector(selector)?.textContent.includes(text)) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(resolve));
  };
  const watcher = new MutationObserver(check);
  watcher.observe(document, { subtree: true, childList: true, characterData: true });
  check();
})`;

/** Milliseconds, by the page's clock, from `action` until the text is on screen. */
export function timeUntilShown(page: Page, action: string, selector: string, text: string): Promise<number> {
  return page.evaluate(`(async () => {
    const start = performance.now();
    ${action};
    await (${SHOWN})(${JSON.stringify(selector)}, ${JSON.stringify(text)});
    return performance.now() - start;
  })()`);
}

const keysOf = (code: string): string =>
  `for (const key of ${JSON.stringify([...code, 'Enter'])}) document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))`;

/** A phone-sized Chromium with its storage on disk. */
export async function measureBrowser(dir: string, { origin }: Server, size: number): Promise<Record<string, number>> {
  const executablePath = findBrowser(true)?.executablePath;
  const context = await chromium.launchPersistentContext(dir, {
    executablePath,
    serviceWorkers: 'block',
    viewport: { width: 412, height: 839 },
  });
  try {
    await context.addCookies([{ name: SESSION_COOKIE, value: USER.sessionToken, url: origin }]);
    const page = await context.newPage();
    await page.goto(origin);
    const copying = await timeUntilShown(page, '', '.sync-badge', 'Up to date');
    const reopening = await timeEach([1, 2, 3], async () => {
      await page.reload();
      await timeUntilShown(page, '', '.figure', String(size));
    });

    await page.getByRole('navigation').getByRole('link', { name: 'Scan' }).click();
    await context.setOffline(true);
    await timeUntilShown(page, '', '.sync-badge', 'Offline');
    const scanTimes = async (count: number): Promise<number[]> => {
      const times: number[] = [];
      for (const { barcode, name } of sample(size, count))
        times.push(await timeUntilShown(page, keysOf(barcode), '[aria-label=Stock]', name));
      return times;
    };
    const scans = await scanTimes(60);

    let scansWithQueue: number[] = [];
    const syncs: number[] = [];
    for (let round = 0; round < 3; round++) {
      await writeToOutbox(
        page,
        adjustments(size).map((operation) => ({ version: 1, userId: USER.id, subject: '', operation })),
      );
      if (round === 0) scansWithQueue = await scanTimes(40);
      const reconnect = (): Promise<unknown> =>
        context.setOffline(false).then(() => timeUntilShown(page, '', '.sync-badge', 'Up to date'));
      syncs.push(...(await timeEach([round], reconnect)));
      await context.setOffline(true);
      await timeUntilShown(page, '', '.sync-badge', 'Offline');
    }

    await page.getByRole('navigation').getByRole('link', { name: 'Items' }).click();
    await page.getByRole('list', { name: 'Items' }).waitFor();
    const searching = await timeEach(sample(size, 5), async ({ partNumber, name }) => {
      await page.getByLabel('Search').fill(partNumber);
      await timeUntilShown(page, '', '[aria-label=Items]', name);
    });
    const missing: number[] = [];
    for (const { partNumber, name } of sample(size, 5)) {
      await page.getByLabel('Search').fill(partNumber);
      await timeUntilShown(page, '', '[aria-label=Items]', name);
      await page.getByLabel('Search').fill(`${name} unheard`);
      missing.push(await timeUntilShown(page, '', 'main', 'No item matches'));
    }

    return {
      'Scan to item on screen, offline, p95 (ms)': percentile(scans, 0.95),
      'The same with 1,000 operations queued, p95 (ms)': percentile(scansWithQueue, 0.95),
      'Device syncs 1,000 queued operations, median (ms)': percentile(syncs, 0.5),
      'Search for one part on the device, median (ms)': percentile(searching, 0.5),
      'Search with no hit on the device, median (ms)': percentile(missing, 0.5),
      'First copy of the catalogue to a device (s)': copying / 1000,
      'Opening the app again, until the dashboard has counted, median (ms)': percentile(reopening, 0.5),
    };
  } finally {
    await context.close();
  }
}

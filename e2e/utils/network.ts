import type { Operation } from '@ainventory/contract';
import type { BrowserContext, Page, Request, Route } from '@playwright/test';

export const SYNC_ROUTE = /\/api\/sync\b/;

export interface Batch {
  operations: Operation[];
}

/** Collects the page's requests with this method and path. The list grows as they are made. */
export function recordRequests(page: Page, method: string, path: string): Request[] {
  const requests: Request[] = [];
  page.on('request', (request) => {
    if (request.method() === method && new URL(request.url()).pathname === path) requests.push(request);
  });
  return requests;
}

/** Collects the batches that reached the server and were answered. */
export function recordBatches(context: BrowserContext): Batch[] {
  const batches: Batch[] = [];
  context.on('response', (response) => {
    if (SYNC_ROUTE.test(response.url()) && response.ok()) batches.push(response.request().postDataJSON());
  });
  return batches;
}

/** From now on, notes when the page calls `path`. The returned function gives the times, in milliseconds from the first. */
export async function noteCalls(page: Page, path: string): Promise<() => Promise<number[]>> {
  const times = await page.evaluateHandle((path) => {
    const noted: number[] = [];
    const original = globalThis.fetch;
    globalThis.fetch = (url, options) => {
      if (String(url).startsWith(path)) noted.push(Date.now());
      return original(url, options);
    };
    return noted;
  }, path);
  return () => times.evaluate((noted) => noted.map((time) => time - (noted[0] ?? 0)));
}

/** Stops an installed clock. It can only be stopped ahead of its time, which runs on, so the time is first held still. */
export async function stopClock(page: Page): Promise<void> {
  const now = await page.evaluate(() => Date.now());
  await page.clock.setFixedTime(now);
  await page.clock.pauseAt(now);
  await page.clock.setSystemTime(now);
}

/** Keeps back the page's next request to `url`. The returned function waits for it, and gives it to the test to answer. */
export async function interceptNext(page: Page, method: string, url: string | RegExp): Promise<() => Promise<Route>> {
  let hold: ((route: Route) => void) | undefined;
  const held = new Promise<Route>((resolve) => {
    hold = resolve;
  });
  await page.route(url, (route) => {
    if (!hold || route.request().method() !== method) return route.fallback();
    hold(route);
    hold = undefined;
  });
  return () => held;
}

/** Holds back the page's next request to `url`. Once that is made, the result is a function that lets it go on. */
export async function holdNext(
  page: Page,
  method: string,
  url: string | RegExp,
): Promise<{ made: Promise<() => Promise<void>> }> {
  const request = await interceptNext(page, method, url);
  return { made: request().then((route) => () => route.continue()) };
}

export const SERVER_ERROR = 'The server ran into an error.';

/** Answers the page's next request to `url` as the server does when it fails. */
export async function failNext(page: Page, url: string | RegExp): Promise<void> {
  const json = { error: { code: 'internal', message: SERVER_ERROR } };
  await page.route(url, (route) => route.fulfill({ status: 500, json }), { times: 1 });
}

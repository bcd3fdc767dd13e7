/* A page that has not yet reacted passes any check that something is not there. These checks wait for it. */

import { expect, type Locator } from '@playwright/test';
import type { QuietOptions, Requests } from './requests.ts';

/** Checks that no such element is there once the page has come to rest. One that is there at first has time to go. */
export async function expectAbsent(element: Locator, requests: Requests, options: QuietOptions): Promise<void> {
  const problem = `${element} must be absent.`;
  await expect(element, problem).toHaveCount(0, { timeout: options.timeout });
  await requests.cameToRest(options);
  // There is no second wait, in which an error message could go away by itself.
  if ((await element.count()) > 0) throw new Error(`${problem}\nIt was at first, but has appeared since.`);
}

/** Makes a check before and after the page has come to rest. */
export async function expectLasting(
  check: () => Promise<void>,
  requests: Requests,
  options: QuietOptions,
): Promise<void> {
  await check();
  await requests.cameToRest(options);
  await check();
}

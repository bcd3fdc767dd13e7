/* These functions watch what an action does to the app, which its verb alone does not tell. */

import { createHash, randomUUID } from 'node:crypto';
import type { Page, Request, Response } from '@playwright/test';
import { ignoreError } from '../../common/index.ts';
import { type Executor, isAction, locate, navigates, type Step } from '../../flow/index.ts';

const READING_METHODS = ['GET', 'HEAD', 'OPTIONS'];
const MOVED_FOR_GOOD = [301, 308];
const READ_TIMEOUT_MS = 1000;

export interface Effect {
  /**
   * - `sent`: the action sent a request that writes, and the app did not refuse it.
   * - `stored`: it changed the browser's local storage.
   * - `page`: it did something else in the page, such as filling a field or sending a search.
   * - `moved`: it only went to another address, or moved the pointer.
   */
  kind: 'sent' | 'stored' | 'page' | 'moved';
  /** Digests of what the page showed before and after the action. */
  before: string;
  after: string;
}

/** Starts to watch a step. The returned function tells its effect, once the page has settled. */
export async function watchEffect(executor: Executor, step: Step): Promise<() => Promise<Effect | undefined>> {
  if (!isAction(step)) return async () => undefined;
  const { page } = executor;
  const isOnLink = step.verb === 'click' && (await isLinkStep(executor, step));
  const [url, before] = [page.url(), await stateOf(page)];
  const requests = new Set<Request>();
  let hasLeft = false;
  // The requests that the next document sends by itself are not the action's.
  const onRequest = (request: Request): void => void (hasLeft || requests.add(request));
  const onResponse = (response: Response): void => {
    const [request, status] = [response.request(), response.status()];
    if (status >= 400 || MOVED_FOR_GOOD.includes(status)) requests.delete(request);
    hasLeft ||= request.isNavigationRequest() && request.frame() === page.mainFrame() && status < 300;
  };
  page.on('request', onRequest).on('response', onResponse);

  return async () => {
    page.off('request', onRequest).off('response', onResponse);
    const after = await stateOf(page);
    const isLink = isOnLink && (hasLeft || ![url, `${url}#`].includes(page.url()));
    const kindOf = (): Effect['kind'] => {
      if (navigates(step) || step.verb === 'hover') return 'moved';
      if ([...requests].some((request) => writes(request, isLink))) return 'sent';
      if (isLink) return 'moved';
      return before.stored && after.stored && after.stored !== before.stored ? 'stored' : 'page';
    };
    return { kind: kindOf(), before: before.shown, after: after.shown };
  };
}

function writes(request: Request, isLink: boolean): boolean {
  if (request.resourceType() === 'ping') return false;
  const isRedirected = request.redirectedTo() !== null;
  // A link such as /post?action=trash writes with a GET, and then redirects to a page that can be reloaded.
  if (READING_METHODS.includes(request.method()))
    return request.isNavigationRequest() && isRedirected && new URL(request.url()).search !== '';
  // The page that a link opens may fetch its data with a POST, as GraphQL does.
  return !isLink || request.method() !== 'POST' || request.isNavigationRequest() || isRedirected;
}

async function isLinkStep({ page, values }: Executor, step: Step): Promise<boolean> {
  if (!step.target) return false;
  if (step.target.locator.role) return step.target.locator.role === 'link';
  const isLink = await locate(page, step.target, (text) => values.text(text, step.scope))
    .evaluate((element) => element.closest('a[href], [role=link]') !== null, undefined, { timeout: READ_TIMEOUT_MS })
    .catch(ignoreError('looking at an element before its click'));
  return isLink === true;
}

/** A page that cannot be read, as during a navigation, gets a state that equals no other. */
async function stateOf(page: Page): Promise<{ shown: string; stored?: string }> {
  try {
    const tree = await page.locator(':root').ariaSnapshot({ timeout: READ_TIMEOUT_MS });
    const stored = await page.evaluate<string>(
      `origin === 'null' ? '' : JSON.stringify(Object.entries(localStorage).sort())`,
    );
    return { shown: createHash('sha256').update(tree).digest('hex'), stored };
  } catch (error) {
    ignoreError('reading the state of a page')(error);
    return { shown: randomUUID() };
  }
}

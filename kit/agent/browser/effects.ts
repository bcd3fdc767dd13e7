/* These functions watch what an action does to the app, which its verb alone does not tell. */

import { createHash, randomUUID } from 'node:crypto';
import type { Locator, Page, Request, Response } from '@playwright/test';
import { endsWithin, ignoreError } from '../../common/index.ts';
import { type Executor, isAction, locate, navigates, type Outcome, type Step, settle } from '../../flow/index.ts';

export const READING_METHODS = ['GET', 'HEAD', 'OPTIONS'];
const MOVED_FOR_GOOD = [301, 308];
/** The waits are short, so that a message that soon disappears can still be checked. */
const WAIT_MS = 1000;

export interface Effect {
  /**
   * - `sent`: the action sent a request that writes, and the app did not refuse it.
   * - `stored`: it changed the browser's local storage.
   * - `page`: it did something else in the page, such as filling a field or sending a search.
   * - `moved`: it only went to another address, or moved the pointer.
   */
  kind: 'sent' | 'stored' | 'page' | 'moved';
  before: PageState;
  after: PageState;
  /** The method, URL and body of each request that was meant to write, whatever its answer. */
  writes: string[];
  /** Whether the tab loaded a new document. */
  hasLoaded: boolean;
  /** Whether nothing at all followed: no change of the page, no request, no dialog and no new tab. */
  isDead: boolean;
  /** The first of its requests that a server error or an error page answered. */
  fault?: string;
}

interface PageState {
  url: string;
  /** A digest of what the page shows. */
  shown: string;
  stored?: string;
}

/** Carries out a step. For an action, it waits for the page to settle and tells the effect. */
export async function performWatched(executor: Executor, step: Step): Promise<Outcome & { effect?: Effect }> {
  if (!isAction(step)) return executor.perform(step);
  const { page } = executor;
  const isOnLink = step.verb === 'click' && (await isLinkStep(executor, step));
  const before = await stateOf(page);
  const [requests, refused] = [[] as Request[], new Set<Request>()];
  let [hasLoaded, hasOpened] = [false, false];
  let fault: string | undefined;
  // The requests that the next document sends by itself are not the action's.
  const onRequest = (request: Request): void => void (hasLoaded || requests.push(request));
  const onResponse = (response: Response): void => {
    const [request, status] = [response.request(), response.status()];
    const isPage = request.isNavigationRequest() && request.frame() === page.mainFrame();
    if (status >= 400 || MOVED_FOR_GOOD.includes(status)) refused.add(request);
    if (requests.includes(request) && (status >= 500 || (isPage && status === 404)))
      fault ??= `${request.method()} ${request.url()} answered ${status}`;
    hasLoaded ||= isPage && (status < 300 || status >= 400);
  };
  const onOpened = (): void => {
    hasOpened = true;
  };
  page.on('request', onRequest).on('response', onResponse).on('dialog', onOpened).on('popup', onOpened);
  const outcome = await executor.perform(step);
  await endsWithin(WAIT_MS, settled(executor.page));
  page.off('request', onRequest).off('response', onResponse).off('dialog', onOpened).off('popup', onOpened);

  const after = await stateOf(executor.page);
  const hasMoved = hasLoaded || ![before.url, `${before.url}#`].includes(after.url);
  const writing = requests.filter((request) => writes(request, isOnLink && hasMoved));
  const kindOf = (): Effect['kind'] => {
    if (navigates(step) || step.verb === 'hover') return 'moved';
    if (writing.some((request) => !refused.has(request))) return 'sent';
    if (isOnLink && hasMoved) return 'moved';
    return before.stored && after.stored && after.stored !== before.stored ? 'stored' : 'page';
  };
  const kind = kindOf();
  const isDead = kind === 'page' && before.shown === after.shown && !hasMoved && !hasOpened && requests.length === 0;
  const sent = writing.map((request) => `${request.method()} ${request.url()} ${request.postData()}`);
  return { ...outcome, effect: { kind, before, after, writes: sent, hasLoaded, isDead, fault } };
}

/** Waits until the page has drawn the effect of the last step. */
export async function settled(page: Page): Promise<void> {
  // A navigation makes the first wait fail. The new page's load is then awaited in its place.
  await settle(page.mainFrame())
    .catch(() => page.waitForLoadState())
    .catch(ignoreError('waiting for the page'));
}

/** Returns the element that a step names, or the one that has the focus. */
export function elementOfStep({ page, values }: Executor, { target, scope }: Step): Locator {
  return target ? locate(page, target, (text) => values.text(text, scope)) : page.locator(':focus');
}

function writes(request: Request, isLink: boolean): boolean {
  if (request.resourceType() === 'ping') return false;
  const next = request.redirectedTo();
  // A link such as /post?action=trash writes with a GET, and then redirects to a page that can be reloaded.
  if (READING_METHODS.includes(request.method()))
    return request.isNavigationRequest() && next !== null && dropsParameter(request.url(), next.url());
  // The page that a link opens may fetch its data with a POST, as GraphQL does.
  return !isLink || request.method() !== 'POST' || request.isNavigationRequest() || next !== null;
}

/** A redirect that only tidies an address, as after a search, drops nothing but empty fields and those like `_nonce`. */
function dropsParameter(from: string, to: string): boolean {
  const kept = new URL(to).searchParams;
  return [...new URL(from).searchParams].some(([name, value]) => value && !name.startsWith('_') && !kept.has(name));
}

async function isLinkStep(executor: Executor, step: Step): Promise<boolean> {
  if (step.target?.locator.role) return step.target.locator.role === 'link';
  const isLink = await elementOfStep(executor, step)
    .evaluate((element) => element.closest('a[href], [role=link]') !== null, undefined, { timeout: WAIT_MS })
    .catch(ignoreError('looking at an element before its click'));
  return isLink === true;
}

/** A page that cannot be read, as during a navigation, gets a state that equals no other. */
async function stateOf(page: Page): Promise<PageState> {
  try {
    const tree = await page.locator(':root').ariaSnapshot({ timeout: WAIT_MS });
    const stored = await page.evaluate<string>(
      `origin === 'null' ? '' : JSON.stringify(Object.entries(localStorage).sort())`,
    );
    return { url: page.url(), shown: createHash('sha256').update(tree).digest('hex'), stored };
  } catch (error) {
    ignoreError('reading the state of a page')(error);
    return { url: page.url(), shown: randomUUID() };
  }
}

import type { ConsoleMessage, Page, Request, Response } from '@playwright/test';
import type { Redact } from '../../common/index.ts';

const MOST_ENTRIES = 100;
const LINE_LENGTH = 500;

/** The errors of a page that did not fail a step. */
export interface PageErrors {
  /** Each is a line such as `POST http://127.0.0.1:8907/api/sync answered 500`. */
  failedRequests: string[];
  consoleErrors: string[];
}

/** Notes the failed requests and errors of a page and its other tabs, up to a hundred different ones of each. */
export function watchPageErrors(page: Page, redact: Redact): () => PageErrors {
  const [requests, errors] = [new Set<string>(), new Set<string>()];
  const note = (list: Set<string>, text: string): void => {
    if (list.size < MOST_ENTRIES) list.add(redact(text).slice(0, LINE_LENGTH));
  };
  const tabs = page.context();
  tabs.on('response', (response: Response) => {
    if (response.status() >= 400)
      note(requests, `${response.request().method()} ${response.url()} answered ${response.status()}`);
  });
  tabs.on('requestfailed', (request: Request) => {
    const cause = request.failure()?.errorText;
    // Leaving a page aborts what it was loading.
    if (cause !== 'net::ERR_ABORTED') note(requests, `${request.method()} ${request.url()} failed: ${cause}`);
  });
  tabs.on('console', (message: ConsoleMessage) => {
    // The browser's own line about a failed request would say the same twice.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      note(errors, message.text());
  });
  tabs.on('weberror', (thrown) => note(errors, `Uncaught ${thrown.error()}`));
  return () => ({ failedRequests: [...requests], consoleErrors: [...errors] });
}

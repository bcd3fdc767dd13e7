import { expect, type Page, type Request, type Response } from '@playwright/test';
import { endsWithin } from '../../common/index.ts';
import type { Reply } from './kept-values.ts';

const KEPT_REQUESTS = 1000;
const LISTED_REQUESTS = 5;

/** The requests that a page and its other tabs have made since the last action began. */
export class Requests {
  #made: Request[] = [];
  #isClosed = false;
  #onRequest: (() => void) | undefined;

  constructor(page: Page) {
    page.context().on('request', (request) => {
      if (this.#made.length < KEPT_REQUESTS) this.#made.push(request);
      this.#onRequest?.();
    });
    page.on('close', () => {
      this.#isClosed = true;
      this.#onRequest?.();
    });
  }

  clear(): void {
    this.#made = [];
  }

  /** Checks the first request that matches, so that an app's own retry cannot cover up a failure. */
  async expectStatus(url: RegExp, status: number, options: { method?: string; timeout: number }): Promise<void> {
    expect((await this.#responseTo(options.method, url, options.timeout)).status()).toBe(status);
  }

  /** Checks the status as `expectStatus` does, and returns the response. That of a redirect has no text. */
  async expectReply(url: RegExp, status: number, options: { method?: string; timeout: number }): Promise<Reply> {
    await this.expectStatus(url, status, options);
    const response = await this.#responseTo(options.method, url, options.timeout);
    const text = status >= 300 && status < 400 ? Promise.resolve('') : response.text();
    if (!(await endsWithin(options.timeout, text)))
      throw new Error(`The answer did not end within ${options.timeout} ms.`);
    return { text: await text, headers: await response.allHeaders() };
  }

  async #responseTo(method: string | undefined, url: RegExp, timeout: number): Promise<Response> {
    const matches = (request: Request): boolean => url.test(request.url()) && (!method || request.method() === method);
    const made = new Promise<Request>((resolve, reject) => {
      this.#onRequest = () => {
        const request = this.#made.find(matches);
        if (request) resolve(request);
        else if (this.#isClosed) reject(new Error('The page has closed.'));
      };
      this.#onRequest();
    });
    const answered = made.then((request) => request.response());
    if (!(await endsWithin(timeout, answered))) {
      if (this.#made.some(matches)) throw new Error(`The request got no answer within ${timeout} ms.`);
      const others = this.#made.slice(-LISTED_REQUESTS).map((request) => `\n  ${request.method()} ${request.url()}`);
      throw new Error(
        `The last action led to no such request.${others.length > 0 ? ' Its last were:' : ''}${others.join('')}`,
      );
    }
    const response = await answered;
    if (!response) throw new Error(`The request failed: ${(await made).failure()?.errorText}.`);
    return response;
  }
}

import { existsSync } from 'node:fs';
import type { Debugger } from 'node:inspector';
import { join } from 'node:path';
import type { Browser, BrowserContext, Page } from '@playwright/test';
import { endsWithin, ignoreError } from '../../common/index.ts';
import { followContexts, unreported } from '../playwright/internals.ts';
import { BrowserTarget, type Connection, connectToWorker, type ParsedScript } from './browser-target.ts';
import { type Batch, inlineMapOf, store } from './raw-data.ts';

export const ANSWER_LIMIT_MS = 10_000;
/** A page does not answer while another navigation is pending, which the test may want to interrupt. */
const BEFORE_NAVIGATION_LIMIT_MS = 2000;
const IS_TAKEN = "globalThis[Symbol.for('soundstage.coverage-taken')]";
/** A document's counters can go with it, so it waits in the debugger until they are read. */
const PAUSE_BEFORE_LEAVING = `addEventListener('beforeunload', () => { if (!${IS_TAKEN}) debugger; })`;
const NAVIGATIONS = ['goto', 'reload', 'goBack', 'goForward'] as const;

/** Measures every page and web worker of this process's browsers. */
export class BrowserCoverage {
  readonly stop: () => void;
  readonly #playwright: object;
  readonly #dir: string;
  readonly #isOnStack: (url: string) => boolean;
  readonly #batch: () => Batch;
  /** The targets of each open page: its own, and those of its workers. */
  readonly #pages = new Map<Page, Promise<Set<BrowserTarget>>>();
  readonly #browsers = new WeakSet<Browser>();
  readonly #downloads = new Set<Promise<void>>();

  constructor(playwright: object, dir: string, isOnStack: (url: string) => boolean, batch: () => Batch) {
    this.#playwright = playwright;
    this.#dir = dir;
    this.#isOnStack = isOnStack;
    this.#batch = batch;
    this.stop = followContexts(playwright, {
      runAfterCreateBrowserContext: (context) => this.#followContext(context),
      runBeforeCloseBrowserContext: (context) => this.take(context.pages()),
    });
  }

  /** Stores what has run in these pages since the last time. */
  async take(pages = [...this.#pages.keys()]): Promise<void> {
    const taken = pages.map((page) => this.#quietly(() => this.#takePage(page)));
    if (!(await endsWithin(ANSWER_LIMIT_MS, Promise.all([...taken, ...this.#downloads]))))
      this.#batch().gaps.push('A page did not hand over its counts in time.');
  }

  async #takePage(page: Page): Promise<void> {
    const batch = this.#batch();
    const takes = [...((await this.#pages.get(page)) ?? [])].map(async (target) => {
      const scripts = await target.take();
      if (scripts.length > 0) batch.counts.push(store(this.#dir, 'counts', JSON.stringify({ scripts })));
    });
    await Promise.all(takes.map((take) => take.catch(ignoreError('reading the coverage of a page'))));
  }

  async #followContext(context: BrowserContext): Promise<void> {
    const browser = context.browser();
    const engine = browser?.browserType().name() ?? 'chromium';
    if (engine !== 'chromium') return void this.#batch().gaps.push(`Pages in ${engine} cannot be measured.`);
    if (browser && !this.#browsers.has(browser)) {
      this.#browsers.add(browser);
      this.#takeBeforeClose(browser, () => browser.contexts().flatMap((one) => one.pages()));
    }
    const follow = (page: Page): void => {
      this.#pages.set(page, this.#followPage(page));
      page.once('close', () => this.#pages.delete(page));
      this.#takeBeforeClose(page, () => [page]);
      this.#takeBeforeNavigations(page);
    };
    context.on('page', follow);
    context.pages().forEach(follow);
    const { newPage } = context;
    context.newPage = async (...args) => {
      const page = await newPage.apply(context, args);
      await this.#pages.get(page);
      return page;
    };
    await this.#quietly(() => context.addInitScript(PAUSE_BEFORE_LEAVING));
    await Promise.all(context.pages().map((page) => this.#pages.get(page)));
  }

  #takeBeforeClose(owner: Page | Browser, pages: () => Page[]): void {
    const { close } = owner;
    owner.close = async (options?: { reason?: string }) => {
      await this.take(pages());
      return close.call(owner, options);
    };
  }

  /**
   * The pause is only for navigations that the document starts. In those of a test, Chromium 161 does not wait for it
   * unless the document has been used, and an image that starts to load during it is checked as a ping against the CSP.
   */
  #takeBeforeNavigations(page: Page): void {
    const markTaken = async (isTaken: boolean): Promise<void> => {
      const [own] = (await this.#pages.get(page)) ?? [];
      await own?.evaluate(`${IS_TAKEN} = ${isTaken}`);
    };
    for (const name of NAVIGATIONS) {
      const navigate = page[name];
      page[name] = async (...args: unknown[]) => {
        const taking = this.#quietly(() => Promise.all([markTaken(true), this.#takePage(page)]));
        await endsWithin(BEFORE_NAVIGATION_LIMIT_MS, taking);
        try {
          return await Reflect.apply(navigate, page, args);
        } finally {
          // The document stays if the navigation fails, or only changes the URL's fragment.
          void this.#quietly(() => markTaken(false));
        }
      };
    }
  }

  async #followPage(page: Page): Promise<Set<BrowserTarget>> {
    const targets = new Set<BrowserTarget>();
    const add = (connection: Connection): BrowserTarget => {
      const target = new BrowserTarget(connection, (script) => this.#noteScript(script, connection, page));
      targets.add(target);
      connection.on('Debugger.paused', () =>
        this.#quietly(async () => {
          await endsWithin(ANSWER_LIMIT_MS, this.#takePage(page));
          await connection.send('Debugger.resume');
        }),
      );
      return target;
    };
    await this.#quietly(async () => {
      const session = await page.context().newCDPSession(page);
      session.on('Target.attachedToTarget', ({ sessionId }) => {
        const worker = connectToWorker(session, sessionId);
        const target = add(worker);
        session.on('Target.detachedFromTarget', (gone) => gone.sessionId === sessionId && targets.delete(target));
        void this.#quietly(() => Promise.all([target.start(), worker.send('Runtime.runIfWaitingForDebugger')]));
      });
      await add(session as Connection).start();
      const filter = [{ type: 'worker' }];
      await session.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, filter });
    });
    return targets;
  }

  /** Stores a script of the stack and its source map, unless the run has them already. */
  #noteScript({ scriptId, hash, url, sourceMapURL }: ParsedScript, connection: Connection, page: Page): boolean {
    if (!/^https?:/.test(url) || !this.#isOnStack(url)) return false;
    const lacks = (kind: string): boolean => !existsSync(join(this.#dir, kind, hash));
    const download = this.#quietly(async () => {
      if (lacks('scripts')) {
        const { scriptSource } = await connection.send<Debugger.GetScriptSourceReturnType>('Debugger.getScriptSource', {
          scriptId,
        });
        store(this.#dir, 'scripts', JSON.stringify({ url, source: scriptSource }), hash);
      }
      const map = sourceMapURL && lacks('maps') && (await this.#readMap(new URL(sourceMapURL, url).href, page));
      if (map) store(this.#dir, 'maps', map, hash);
    }).then(() => void this.#downloads.delete(download));
    this.#downloads.add(download);
    return true;
  }

  async #readMap(url: string, page: Page): Promise<string | undefined> {
    if (url.startsWith('data:')) return inlineMapOf(url);
    if (!this.#isOnStack(url)) return undefined;
    const response = await page.request.get(url, { ignoreHTTPSErrors: true, timeout: ANSWER_LIMIT_MS });
    return response.ok() ? response.text() : undefined;
  }

  /** A page can close or crash at any time, which is for the test to judge. */
  #quietly(calls: () => Promise<unknown>): Promise<void> {
    return unreported(this.#playwright, async () => void (await calls())).catch(ignoreError('measuring a page'));
  }
}

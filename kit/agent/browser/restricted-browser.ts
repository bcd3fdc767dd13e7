import type { Page } from '@playwright/test';
import type { Executor, FlowResult, LoadedFlow, StepWrapper } from '../../flow/index.ts';
import {
  type AppUnderTest,
  type ContextOptions,
  contextOptionsOf,
  FlowBrowser,
  type FlowBrowserOptions,
} from '../../flow/index.ts';
import { OriginAllowlist } from './origin-allowlist.ts';

export interface RestrictedBrowserOptions extends Omit<FlowBrowserOptions, 'proxy'> {
  /** Besides the app's own. */
  origins?: string[];
  /** Called for the page of each take, once it is signed in. */
  onPage?(page: Page, executor: Executor): void | Promise<void>;
}

/** An app, and a browser of its own that cannot leave it. */
export class RestrictedBrowser {
  readonly app: AppUnderTest;
  readonly baseUrl: string;
  readonly allowlist: OriginAllowlist;
  /** Those of the login flow. */
  readonly secrets: string[];
  readonly #flowBrowser: FlowBrowser;
  readonly #onPage: RestrictedBrowserOptions['onPage'];

  constructor(app: AppUnderTest, { origins = [], onPage, ...options }: RestrictedBrowserOptions = {}) {
    if (!app.baseUrl) throw new Error('The config has no baseUrlService, so there is no page to start from.');
    this.app = app;
    this.baseUrl = app.baseUrl;
    this.allowlist = new OriginAllowlist([app.baseUrl, ...origins]);
    this.secrets = options.login?.secrets ?? [];
    this.#flowBrowser = new FlowBrowser({ ...options, proxy: () => this.allowlist.proxy() });
    this.#onPage = onPage;
  }

  /** Gives `use` a new browser context, on the app's seed. */
  withExecutor<Result>(contextOptions: ContextOptions, use: (executor: Executor) => Promise<Result>): Promise<Result> {
    return this.#flowBrowser.withExecutor(this.app, contextOptions, async (executor) => {
      if (executor.browser) await this.#onPage?.(executor.page, executor);
      return use(executor);
    });
  }

  run(flow: LoadedFlow, wrapperFor?: (executor: Executor) => StepWrapper): Promise<FlowResult> {
    return this.withExecutor(contextOptionsOf(flow), (executor) => executor.run(flow, wrapperFor?.(executor)));
  }

  /** Ends the browser, and with it any step under way. */
  async close(): Promise<void> {
    await this.#flowBrowser.close();
    this.allowlist.close();
  }
}

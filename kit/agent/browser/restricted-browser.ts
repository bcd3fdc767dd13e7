import type { Page } from '@playwright/test';
import {
  type AppUnderTest,
  baseUrlOf,
  type ContextOptions,
  contextOptionsOf,
  type Executor,
  FlowBrowser,
  type FlowBrowserOptions,
  type FlowResult,
  type LoadedFlow,
  type StepWrapper,
} from '../../flow/index.ts';
import { OriginAllowlist } from './origin-allowlist.ts';

export interface RestrictedBrowserOptions extends Omit<FlowBrowserOptions, 'proxy'> {
  /** The origins that the browser may reach besides the app's own. */
  origins?: string[];
  /** This is called with the page of each new browser context, after the login flow, and with each tab that steps go on in. */
  onPage?(page: Page, executor: Executor): void | Promise<void>;
}

/** A browser for one app. It can reach only the app, the other services of its stack, and the origins that the user has allowed. */
export class RestrictedBrowser {
  readonly app: AppUnderTest;
  readonly allowlist: OriginAllowlist;
  /** The names of the login flow's secrets. */
  readonly secrets: string[];
  readonly #flowBrowser: FlowBrowser;
  readonly #onPage: RestrictedBrowserOptions['onPage'];

  constructor(app: AppUnderTest, { origins = [], onPage, ...options }: RestrictedBrowserOptions = {}) {
    // An app with no page to start from is refused before any work begins.
    baseUrlOf(app);
    this.app = app;
    this.allowlist = new OriginAllowlist(origins, app);
    this.secrets = options.login?.secrets ?? [];
    this.#flowBrowser = new FlowBrowser({ ...options, proxy: () => this.allowlist.proxy() });
    this.#onPage = onPage;
  }

  get baseUrl(): string {
    return baseUrlOf(this.app);
  }

  /** Resets the app, and calls `use` with an executor in a new browser context. */
  withExecutor<Result>(contextOptions: ContextOptions, use: (executor: Executor) => Promise<Result>): Promise<Result> {
    return this.#flowBrowser.withExecutor(this.app, contextOptions, async (executor) => {
      if (executor.browser) {
        await this.#onPage?.(executor.page, executor);
        executor.browser.tabs.onChange = (tab) => this.#onPage?.(tab, executor);
      }
      return use(executor);
    });
  }

  run(flow: LoadedFlow, wrapperFor?: (executor: Executor) => StepWrapper): Promise<FlowResult> {
    return this.withExecutor(contextOptionsOf(flow), (executor) => executor.run(flow, wrapperFor?.(executor)));
  }

  /** Closes the browser, which also ends any step that is running. */
  async close(): Promise<void> {
    await this.#flowBrowser.close();
    this.allowlist.close();
  }
}

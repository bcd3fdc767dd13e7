import type { Page } from '@playwright/test';
import type { Executor, FlowResult, LoadedFlow, StepWrapper } from '../../flow/index.ts';
import { type App, type Scene, Stage, type StageOptions, sceneOf } from '../../flow/index.ts';
import { Fence } from './fence.ts';

export interface VenueOptions extends Omit<StageOptions, 'proxy'> {
  /** Besides the app's own. */
  origins?: string[];
  /** Called for the page of each take, once it is signed in. */
  onPage?(page: Page, executor: Executor): void | Promise<void>;
}

/** An app, and a browser of its own that cannot leave it. */
export class Venue {
  readonly app: App;
  readonly baseUrl: string;
  readonly fence: Fence;
  /** Those of the login flow. */
  readonly secrets: string[];
  readonly #stage: Stage;
  readonly #onPage: VenueOptions['onPage'];

  constructor(app: App, { origins = [], onPage, ...options }: VenueOptions = {}) {
    if (!app.baseUrl) throw new Error('The config has no baseUrlService, so there is no page to start from.');
    this.app = app;
    this.baseUrl = app.baseUrl;
    this.fence = new Fence([app.baseUrl, ...origins]);
    this.secrets = options.login?.secrets ?? [];
    this.#stage = new Stage({ ...options, proxy: () => this.fence.proxy() });
    this.#onPage = onPage;
  }

  /** Gives `use` a new browser context, on the app's seed. */
  take<Result>(scene: Scene, use: (executor: Executor) => Promise<Result>): Promise<Result> {
    return this.#stage.take(this.app, scene, async (executor) => {
      if (executor.browser) await this.#onPage?.(executor.page, executor);
      return use(executor);
    });
  }

  play(flow: LoadedFlow, guide?: (executor: Executor) => StepWrapper): Promise<FlowResult> {
    return this.take(sceneOf(flow), (executor) => executor.run(flow, guide?.(executor)));
  }

  /** Ends the browser, and with it any step under way. */
  async close(): Promise<void> {
    await this.#stage.close();
    this.fence.close();
  }
}

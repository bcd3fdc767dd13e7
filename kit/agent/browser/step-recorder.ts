import { deferred } from '../../common/index.ts';
import type { ContextOptions, Executor, FlowResult, LoadedFlow, Outcome, Step } from '../../flow/index.ts';
import { settle } from '../../flow/index.ts';
import { watchNotices } from './notices.ts';
import type { RestrictedBrowser } from './restricted-browser.ts';

/** A step as it stands in a flow's file. */
export type StepYaml = string | Record<string, unknown>;

export interface RecordedStep {
  step: Step;
  /** Only for one of the agent's own. */
  written?: StepYaml;
}

interface OpenContext {
  executor: Executor;
  notices(): string[];
  end(): Promise<void>;
}

/** A browser that stays open between a model's turns, and the steps that have brought it from the seed to where it is. */
export class StepRecorder {
  readonly browser: RestrictedBrowser;
  readonly #contextOptions: ContextOptions;
  #recorded: RecordedStep[];
  #context: OpenContext | undefined;

  constructor(browser: RestrictedBrowser, contextOptions: ContextOptions, first: Step[]) {
    this.browser = browser;
    this.#contextOptions = contextOptions;
    this.#recorded = first.map((step) => ({ step }));
  }

  get recorded(): readonly RecordedStep[] {
    return this.#recorded;
  }

  /** Nothing, while the browser is closed. */
  get current(): Executor | undefined {
    return this.#context?.executor;
  }

  /** What has happened in the page since the last call, and is not to be seen in it. */
  notices(): string[] {
    return this.#context?.notices() ?? [];
  }

  /** Opens the browser if it is closed, and runs the proven steps in it. One that now fails is dropped, with all after it. */
  async executor(): Promise<Executor> {
    if (this.#context) return this.#context.executor;
    const { executor } = await this.#open();
    for (const [index, { step, written }] of this.#recorded.entries()) {
      const { status, message } = await executor.perform(step);
      if (status !== 'failed') continue;
      const problem = `Step ${index + 1} (${step.title}) failed when it ran from the start:\n${message}`;
      if (written === undefined) throw new Error(problem);
      this.#recorded.length = index;
      throw new ToolError(`${problem}\nThe steps before it are kept.`);
    }
    return executor;
  }

  /** A step is proven if it passes, and leaves the browser on an allowed origin. */
  async perform(attempt: RecordedStep): Promise<Outcome> {
    const executor = await this.executor();
    const outcome = await executor.perform(attempt.step);
    const url = executor.page.url();
    if (url !== 'about:blank' && !url.startsWith('chrome-error:') && !this.browser.allowlist.allows(url)) {
      await executor.page.goBack().catch(() => {});
      return { status: 'failed', message: `It led to ${new URL(url).origin}, which is not an allowed origin.` };
    }
    if (outcome.status === 'passed') this.#recorded.push(attempt);
    return outcome;
  }

  /** Waits until the page has drawn what the last step brought about. */
  async settle(): Promise<void> {
    const { page } = await this.executor();
    // A page that navigates ends the first wait.
    await settle(page.mainFrame()).catch(() => page.waitForLoadState().catch(() => {}));
  }

  /** The next step finds the app reset, and these steps run again. */
  async startOver(recorded: readonly RecordedStep[]): Promise<void> {
    this.#recorded = [...recorded];
    await this.close();
  }

  /** Runs a flow from the seed, in a browser context that the agent has never touched. */
  async replay(flow: LoadedFlow): Promise<FlowResult> {
    await this.close();
    return this.browser.run(flow);
  }

  /** Throws if a service of the stack has died meanwhile. */
  async close(): Promise<void> {
    const context = this.#context;
    this.#context = undefined;
    await context?.end();
  }

  async #open(): Promise<OpenContext> {
    const [opened, released] = [deferred<Executor>(), deferred()];
    const ended = this.browser.withExecutor(this.#contextOptions, (executor) => {
      opened.resolve(executor);
      return released.promise;
    });
    const executor = await Promise.race([opened.promise, ended.then(() => opened.promise)]);
    this.#context = {
      executor,
      notices: watchNotices(executor.page),
      end() {
        released.resolve();
        return ended;
      },
    };
    return this.#context;
  }
}

/** Something that the model has got wrong, and is told about. Any other error ends the run. */
export class ToolError extends Error {}

import { stripVTControlCharacters } from 'node:util';
import type { APIRequestContext, Page } from '@playwright/test';
import { canRun, messageOf } from '../../common/index.ts';
import type { Stack } from '../../stack/index.ts';
import type { LoadedFlow, Step, StepOf } from '../format/flow.ts';
import { BrowserSteps } from './browser-steps.ts';
import { call } from './call.ts';
import { type PageErrors, watchPageErrors } from './page-errors.ts';
import { type FlowResult, type Outcome, type StepResult, verdictOf } from './result.ts';
import { MissingVariable, Values } from './values.ts';

/** Where a flow runs. */
export interface FlowFixtures {
  /** Not needed for a flow of checkpoints alone. */
  page?: Page;
  /** For checkpoints that call a URL. Default: that of the page, with its cookies. */
  request?: APIRequestContext;
  /** Gives `${url:service}`, and its variables to `${env:NAME}` and the secrets. */
  stack?: Stack;
}

/** A function that is called for each step of a run. It carries the step out with `perform`, and may do more. */
export type StepWrapper = (step: Step, perform: (step: Step) => Promise<Outcome>) => Promise<Outcome>;

/** Runs a flow once, from the seed. `wrapperFor` gives the wrapper of that run's steps. */
export type FlowRunner = (flow: LoadedFlow, wrapperFor?: (executor: Executor) => StepWrapper) => Promise<FlowResult>;

/** The one place where steps are carried out. */
export class Executor {
  readonly values: Values;
  readonly browser: BrowserSteps | undefined;
  readonly #request: APIRequestContext | undefined;
  readonly #pageErrors: () => PageErrors;

  constructor(flow: Pick<LoadedFlow, 'secrets'>, { page, request = page?.request, stack }: FlowFixtures) {
    this.values = new Values(flow, stack);
    this.browser = page && new BrowserSteps(page, this.values);
    this.#request = request;
    this.#pageErrors = page
      ? watchPageErrors(page, this.values.redact)
      : () => ({ failedRequests: [], consoleErrors: [] });
  }

  get page(): Page {
    if (!this.browser) throw new Error('There is no browser in a flow of checkpoints.');
    return this.browser.page;
  }

  /** Runs the steps until one fails. */
  async run(flow: LoadedFlow, wrap: StepWrapper = (step, perform) => perform(step)): Promise<FlowResult> {
    const steps: StepResult[] = [];
    let hasFailed = false;
    for (const step of flow.steps) {
      const begin = performance.now();
      const outcome: Outcome = hasFailed ? { status: 'not-run' } : await wrap(step, this.perform);
      steps.push({ ...outcome, step, milliseconds: performance.now() - begin });
      hasFailed ||= outcome.status === 'failed';
    }
    return { flow, verdict: verdictOf(steps), steps, ...this.#pageErrors() };
  }

  /** It throws only for a missing variable, which says nothing about the app. */
  readonly perform = async (step: Step): Promise<Outcome> => {
    try {
      if (step.verb === 'checkpoint') return await this.#checkpoint(step);
      if (!this.browser) throw new Error('This step needs a browser. Give runFlow the page.');
      return await this.browser.perform(step);
    } catch (error) {
      if (error instanceof MissingVariable) throw error;
      return { status: 'failed', message: this.values.redact(stripVTControlCharacters(messageOf(error))).trimEnd() };
    }
  };

  async #checkpoint(step: StepOf<'checkpoint'>): Promise<Outcome> {
    const program = step.needs?.programs?.find((name) => !canRun(name));
    const variable = step.needs?.env?.find((name) => !this.values.variable(name));
    const reason = step.skip ?? (program && `${program} is not installed.`) ?? (variable && `${variable} is not set.`);
    if (reason) return { status: 'skipped', message: reason };
    // Loaded here, since the terminal brings a native module and an emulator that most flows do not need.
    if (step.run) return (await import('./command.ts')).runCommand(step, this.values);
    if (!this.#request) throw new Error('This step calls a URL. Give runFlow the page or the request fixture.');
    await call(step, this.#request, this.values);
    return { status: 'passed' };
  }
}

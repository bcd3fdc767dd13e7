import type { Page } from '@playwright/test';
import { messageOf } from '../../common/index.ts';
import { changesTab, isAction } from '../format/flow.ts';
import { answerDialogs, type Dialogs, MissingVariable, NotKept, Requests, Tabs } from '../runtime/index.ts';
import {
  type BrowserStep,
  browserCallInTab,
  clearsRequests,
  conditionOf,
  dialogAnswerOf,
} from '../steps/browser-step.ts';
import { type EvaluationContext, evaluate } from './evaluate.ts';
import type { Outcome } from './result.ts';

/** Carries out steps in a page and its other tabs, and watches their requests and dialogs between them. */
export class BrowserSteps {
  readonly tabs: Tabs;
  readonly #requests: Requests;
  readonly #dialogs: Dialogs;
  readonly #context: EvaluationContext;

  constructor(page: Page, context: EvaluationContext) {
    this.tabs = new Tabs(page);
    this.#requests = new Requests(page);
    this.#dialogs = answerDialogs(page);
    this.#context = { ...context, tabs: this.tabs, requests: this.#requests };
  }

  /** The tab in which the next step runs. */
  get page(): Page {
    return this.tabs.page;
  }

  async perform(step: BrowserStep): Promise<Outcome> {
    const context = { ...this.#context, page: this.page, keyboard: this.page.keyboard };
    const condition = conditionOf(step);
    if (condition && !(await evaluate(condition, context)))
      return { status: 'skipped', message: 'Its element did not show.' };
    if (isAction(step)) this.#dialogs.answer = dialogAnswerOf(step);
    if (clearsRequests(step)) this.#requests.clear();
    try {
      await evaluate(browserCallInTab(step), context);
      return { status: 'passed' };
    } catch (error) {
      const hint = this.#hintFor(step);
      if (hint === undefined || error instanceof MissingVariable || error instanceof NotKept) throw error;
      throw new Error(`${messageOf(error).trimEnd()}\n\n${hint}`);
    }
  }

  /** Names a likely cause of a failure that the page does not show. */
  #hintFor(step: BrowserStep): string | undefined {
    const [question, [opened]] = [this.#dialogs.unanswered, this.tabs.unvisited];
    if (question !== undefined)
      return `The browser asked "${question}", and was told no. For yes, add "dialog: accept" to the action.`;
    if (changesTab(step)) return undefined;
    if (this.page.isClosed()) return 'The tab has closed. To go on in the one before it, add "closeTab".';
    return opened && `The page has opened ${opened.url()} in another tab. To go on there, add "switchTab: new".`;
  }
}

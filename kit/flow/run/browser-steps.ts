import type { Page } from '@playwright/test';
import { messageOf } from '../../common/index.ts';
import { isAction } from '../format/flow.ts';
import { answerDialogs, type Dialogs, MissingVariable, Requests } from '../runtime/index.ts';
import { type BrowserStep, browserCall, clearsRequests, conditionOf, dialogAnswerOf } from '../steps/browser-step.ts';
import { type EvaluationContext, evaluate } from './evaluate.ts';
import type { Outcome } from './result.ts';

/** Carries out steps in one page, and watches its requests and dialogs between them. */
export class BrowserSteps {
  readonly page: Page;
  readonly #requests: Requests;
  readonly #dialogs: Dialogs;
  readonly #context: EvaluationContext;

  constructor(page: Page, context: EvaluationContext) {
    this.page = page;
    this.#requests = new Requests(page);
    this.#dialogs = answerDialogs(page);
    this.#context = { ...context, page, keyboard: page.keyboard, requests: this.#requests };
  }

  async perform(step: BrowserStep): Promise<Outcome> {
    const condition = conditionOf(step);
    if (condition && !(await evaluate(condition, this.#context)))
      return { status: 'skipped', message: 'Its element did not show.' };
    if (isAction(step)) this.#dialogs.answer = dialogAnswerOf(step);
    if (clearsRequests(step)) this.#requests.clear();
    try {
      await evaluate(browserCall(step), this.#context);
      return { status: 'passed' };
    } catch (error) {
      const question = this.#dialogs.unanswered;
      if (question === undefined || error instanceof MissingVariable) throw error;
      const hint = `The browser asked "${question}", and was told no. For yes, add "dialog: accept" to the action.`;
      throw new Error(`${messageOf(error).trimEnd()}\n\n${hint}`);
    }
  }
}

import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Dialog, expect, type Locator, type Page } from '@playwright/test';
import { messageOf, shortPath } from '../../common/index.ts';
import { isAction, isOptional, type Step, type StepOf, type Target, timeoutOf } from '../format/flow.ts';
import { splitRequest } from '../format/patterns.ts';
import { hasSecret, partsOf } from '../format/template.ts';
import { locate } from './locate.ts';
import { Requests } from './requests.ts';
import type { Outcome } from './result.ts';
import { SecretFields } from './secret-fields.ts';
import type { Values } from './values.ts';

export type BrowserStep = Exclude<Step, StepOf<'checkpoint'>>;

/** Does in a page what a step says. */
export class BrowserSteps {
  readonly page: Page;
  readonly secretFields = new SecretFields();
  readonly #values: Values;
  readonly #requests: Requests;
  #answer: 'accept' | 'dismiss' | undefined;
  #dismissed: string | undefined;

  constructor(page: Page, values: Values) {
    this.page = page;
    this.#values = values;
    this.#requests = new Requests(page);
    page.on('dialog', (dialog) => this.#onDialog(dialog));
  }

  locate(step: Step, target: Target | undefined = step.target): Locator {
    if (!target) throw new Error(`"${step.title}" has no element.`);
    return locate(this.page, target, (text) => this.#values.text(text, step.scope), step.verb === 'upload');
  }

  async perform(step: BrowserStep): Promise<Outcome> {
    if (isOptional(step) && !(await this.#shows(step)))
      return { status: 'skipped', message: 'Its element did not show.' };
    if (isAction(step)) {
      this.#answer = 'dialog' in step ? step.dialog : undefined;
      if (!isOptional(step)) this.#requests.clear();
    }
    try {
      await this.#do(step, timeoutOf(isOptional(step) ? ({ ...step, optional: false } as Step) : step));
      return { status: 'passed' };
    } catch (error) {
      if (this.#dismissed === undefined) throw error;
      const hint = `The browser asked "${this.#dismissed}", and was told no. For yes, add "dialog: accept" to the action.`;
      throw new Error(`${messageOf(error).trimEnd()}\n\n${hint}`);
    }
  }

  async #do(step: BrowserStep, timeout: number): Promise<unknown> {
    const { page } = this;
    const { scope } = step;
    const text = (template = ''): string => this.#values.text(template, scope);
    const it = (): Locator => this.locate(step);
    const options = { timeout };
    switch (step.verb) {
      case 'goTo':
        return page.goto(this.#values.url(step.goTo, scope), options);
      case 'back':
        return page.goBack(options);
      case 'reload':
        return page.reload(options);
      case 'click':
        return it().click(options);
      case 'doubleClick':
        return it().dblclick(options);
      case 'hover':
        return it().hover(options);
      case 'fill':
        return hasSecret(partsOf(step.with, scope))
          ? this.secretFields.fill(it(), text(step.with), timeout)
          : it().fill(text(step.with), options);
      case 'select':
        return it().selectOption(text(step.option), options);
      case 'check':
        return it().check(options);
      case 'uncheck':
        return it().uncheck(options);
      case 'upload':
        return it().setInputFiles(fileToUpload(step.place.file, text(step.file)), options);
      case 'press':
        return step.target ? it().press(text(step.press), options) : page.keyboard.press(text(step.press));
      case 'waitFor':
        return it().waitFor({ state: step.state, timeout });
      case 'expectVisible':
        return expect(it()).toBeVisible(options);
      case 'expectHidden':
        return expect(it()).toBeHidden(options);
      case 'expectText':
        if (step.contains) return expect(it()).toContainText(text(step.contains), options);
        return expect(it()).toHaveText(
          step.matches ? this.#values.textPattern(step.matches, scope) : text(step.equals),
          options,
        );
      case 'expectValue':
        return expect(it()).toHaveValue(text(step.equals), options);
      case 'expectChecked':
        return expect(it()).toBeChecked({ checked: step.equals, timeout });
      case 'expectCount':
        return expect(it()).toHaveCount(step.equals, options);
      case 'expectUrl':
        return expect(page).toHaveURL(this.#values.urlPattern(step.expectUrl, scope), options);
      case 'expectResponse': {
        const { method, url } = splitRequest(step.expectResponse);
        return expect(await this.#requests.statusOf(method, this.#values.urlPattern(url, scope), timeout)).toBe(
          step.status,
        );
      }
    }
  }

  async #shows(step: Step): Promise<boolean> {
    const state = step.verb === 'upload' ? 'attached' : 'visible';
    try {
      await this.locate(step).waitFor({ state, timeout: timeoutOf(step) });
      return true;
    } catch (error) {
      if (error instanceof Error && error.name === 'TimeoutError') return false;
      throw error;
    }
  }

  async #onDialog(dialog: Dialog): Promise<void> {
    const isQuestion = dialog.type() === 'confirm' || dialog.type() === 'prompt';
    if (isQuestion && !this.#answer) this.#dismissed = dialog.message();
    const isAccepted = this.#answer === 'accept' || dialog.type() === 'beforeunload';
    // The page may have closed, or the test's own listener may have answered.
    await (isAccepted ? dialog.accept() : dialog.dismiss()).catch(() => {});
  }
}

function fileToUpload(flow: string, name: string): string {
  const path = resolve(dirname(flow), name);
  if (!statSync(path, { throwIfNoEntry: false })) throw new Error(`There is no file ${shortPath(path)} to upload.`);
  return path;
}

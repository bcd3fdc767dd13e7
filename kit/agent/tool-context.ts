import type { Locator, Page } from '@playwright/test';
import { messageOf, shorten } from '../common/index.ts';
import { changesTab, isAction, namesKeptBy, screenshot } from '../flow/index.ts';
import { withoutHandles } from './browser/handles.ts';
import { readText } from './browser/ocr.ts';
import { type OutlineOptions, outline } from './browser/outline.ts';
import { readPageTree } from './browser/page-tree.ts';
import { concealer } from './browser/placeholders.ts';
import { ToolError } from './browser/step-recorder.ts';
import type { Draft } from './drafts/draft.ts';
import { readSteps } from './drafts/read-steps.ts';
import type { Plan } from './plan.ts';

const LONGEST_FAILURE = 700;
const LONGEST_NOTICE = 250;
const LONGEST_BRIEF = 200;
const LONGEST_OCR = 3000;

export interface ToolResult {
  text: string;
  /** The outline or text of the page. It is sent to the model only until a newer result has one. */
  page?: string;
  /** A screenshot, as a JPEG. */
  image?: Buffer;
  isError?: boolean;
}

/** The state and actions that the tools use, whether the agent calls them or an assistant does over MCP. */
export class ToolContext {
  readonly draft: Draft;
  /** Replaces secrets by their placeholders. All text for a model goes through it. */
  readonly conceal: (text: string) => string;
  plan: Plan = [];
  /** The elements of the last outline. */
  #handles = new Map<string, Locator>();

  constructor(draft: Draft) {
    this.draft = draft;
    this.conceal = concealer(draft.secrets, draft.recorder.browser.app.stack);
  }

  /** Runs steps until one fails. */
  async perform(yaml: string): Promise<ToolResult> {
    const { draft } = this;
    const { recorder } = draft;
    const attempts = await readSteps(yaml, draft.stepContext, {
      browser: recorder.browser,
      recorded: recorder.recorded,
      conceal: this.conceal,
      withoutHandles: (step) => withoutHandles(step, this.#handles, recorder.current?.values.redact ?? this.conceal),
    });
    const problem = attempts.map(({ step }) => draft.whyNot(step)).find(Boolean);
    if (problem) throw new ToolError(`No step ran: ${problem}`);

    const lines: string[] = [];
    let isError = false;
    for (const attempt of attempts) {
      const { status, message = '' } = await recorder.perform(attempt);
      const { title } = attempt.step;
      const why = [adviceFor(message), this.conceal(message).slice(0, LONGEST_FAILURE)].filter(Boolean).join('\n');
      lines.push(
        status === 'passed'
          ? `${recorder.recorded.length}. ${title}`
          : `${status === 'failed' ? 'FAILED' : 'Skipped'}, and not recorded: ${title}\n${why}`,
      );
      for (const name of status === 'passed' ? namesKeptBy(attempt.step) : [])
        lines.push(`   \${${name}} is ${JSON.stringify(this.#brief(recorder.current?.values.kept.get(name) ?? ''))}`);
      isError = status === 'failed';
      if (isError) break;
    }
    if (attempts.some(({ step }) => isAction(step) || changesTab(step))) await recorder.settle();
    return { text: lines.join('\n'), page: await this.look(), isError };
  }

  async look(options?: OutlineOptions): Promise<string> {
    const { page, browser } = await this.draft.recorder.executor();
    // A page can navigate, close or hang while it is being read.
    const shown = await this.#outlineOf(page, options).catch((error) => {
      if (page.context().pages().length === 0) throw new Error('The browser has closed.');
      if (page.isClosed()) return 'This tab has closed. Run the step closeTab to go on in the one before it.';
      return `The page could not be read. Look again. ${this.conceal(messageOf(error)).split('\n')[0]}`;
    });
    const tabs = browser?.tabs.unvisited.map(
      (tab) => `To use it, run switchTab: new. The page opened ${tab.url()} in a new tab`,
    );
    const notices = [...this.draft.recorder.notices(), ...(tabs?.slice(0, 3) ?? [])];
    return [...notices.map((text) => `Note: ${this.conceal(text).slice(0, LONGEST_NOTICE)}`), shown].join('\n');
  }

  async #outlineOf(page: Page, options: OutlineOptions | undefined): Promise<string> {
    const { nodes, handles } = await readPageTree(page);
    this.#handles = handles;
    return `Page "${this.#brief(await page.title())}" at ${this.#brief(page.url())}\n${outline(nodes, this.conceal, options)}`;
  }

  /** Returns a screenshot with secrets covered, or undefined if the browser is closed. */
  async picture(): Promise<Buffer | undefined> {
    const executor = this.draft.recorder.current;
    return executor && screenshot(executor.page, executor.values.secrets);
  }

  async screenshot(): Promise<ToolResult> {
    await this.draft.recorder.executor();
    const image = await this.picture();
    if (!image) throw new ToolError('The page gave no picture. Try again.');
    const page = await readText(image).then(
      (text) => `Text in the picture, by OCR:\n${this.conceal(text).slice(0, LONGEST_OCR) || '(none)'}`,
      messageOf,
    );
    return { text: 'Took a screenshot.', page, image };
  }

  #brief(text: string): string {
    return shorten(this.conceal(text), LONGEST_BRIEF);
  }

  /** Lists the recorded steps by number. */
  describeSteps(): string {
    const lines = this.draft.recorder.recorded.map(({ step }, index) => `${index + 1}. ${step.title}`);
    return lines.slice(-60).join('\n') || '(none)';
  }
}

/** Returns advice for the model on one of Playwright's errors, in the terms of a flow. */
function adviceFor(message: string): string | undefined {
  const count = /strict mode violation.* resolved to (\d+) elements/.exec(message)?.[1];
  if (count) return `It finds ${count} elements. Narrow it with a role, near, hasText or within, or use its handle.`;
  if (message.includes('did not find some options')) return 'The list has no such option.';
  if (message.includes('outside of the viewport')) return 'It is off screen. Hover over its row or menu first.';
  if (message.includes('intercepts pointer events')) return 'Something covers it, such as a dialog. Close that first.';
  if (/element\(s\) not found|waiting for (getBy|locator)/.test(message) && !message.includes('resolved to'))
    return 'Nothing has matched. Use its handle from the outline, which also works under an iframe. A slow page needs a timeout.';
  return undefined;
}

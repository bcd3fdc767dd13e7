import { messageOf } from '../common/index.ts';
import { isAction, screenshot } from '../flow/index.ts';
import { readText } from './browser/ocr.ts';
import { outlineOf } from './browser/outline.ts';
import { concealer } from './browser/placeholders.ts';
import { ToolError } from './browser/step-recorder.ts';
import type { Draft } from './drafts/draft.ts';
import { readSteps } from './drafts/read-steps.ts';
import type { Plan } from './plan.ts';

const LONGEST_FAILURE = 700;
const LONGEST_NOTICE = 250;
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

  constructor(draft: Draft) {
    this.draft = draft;
    this.conceal = concealer(draft.secrets, draft.recorder.browser.app.stack);
  }

  /** Runs steps until one fails. */
  async perform(yaml: string): Promise<ToolResult> {
    const { draft } = this;
    const { recorder } = draft;
    const attempts = readSteps(yaml, draft.stepContext, recorder.browser, this.conceal);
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
      isError = status === 'failed';
      if (isError) break;
    }
    if (attempts.some(({ step }) => isAction(step))) await recorder.settle();
    return { text: lines.join('\n'), page: await this.look(), isError };
  }

  async look(find?: string): Promise<string> {
    const { page } = await this.draft.recorder.executor();
    // A page can navigate or hang while it is being read.
    const outline = await outlineOf(page, this.conceal, find).catch((error) => {
      if (page.isClosed()) throw new Error('The browser has closed.');
      return `The page could not be read. Look again. ${this.conceal(messageOf(error)).split('\n')[0]}`;
    });
    const notices = this.draft.recorder.notices().map((text) => `Note: ${this.conceal(text).slice(0, LONGEST_NOTICE)}`);
    return [...notices, outline].join('\n');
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

  /** Lists the recorded steps by number. */
  describeSteps(): string {
    const lines = this.draft.recorder.recorded.map(({ step }, index) => `${index + 1}. ${step.title}`);
    return lines.slice(-60).join('\n') || '(none)';
  }
}

/** Returns advice for the model on one of Playwright's errors, in the terms of a flow. */
function adviceFor(message: string): string | undefined {
  const count = /strict mode violation.* resolved to (\d+) elements/.exec(message)?.[1];
  if (count) return `It finds ${count} elements. Narrow it with a role, hasText or within.`;
  if (message.includes('did not find some options')) return 'The list has no such option.';
  if (message.includes('intercepts pointer events')) return 'Something covers it, such as a dialog. Close that first.';
  if (/element\(s\) not found|waiting for (getBy|locator)/.test(message) && !message.includes('resolved to'))
    return 'Nothing has matched. Take its role and whole name from the outline. Under an iframe it needs within: { frame: NAME }, and on a slow page a timeout.';
  return undefined;
}

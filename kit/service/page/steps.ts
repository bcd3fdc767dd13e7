import { picture, type StreamEvent } from './api.ts';
import { action, badge, byId, element } from './dom.ts';

/** The fields of a step's events, for an agent or for a replay. */
interface StepData {
  step: number;
  agent?: 'main' | 'sub';
  guidance?: string[];
  thought?: string;
  calls?: { tool: string; output: string; is_error: boolean }[];
  plan?: { title: string; status: string }[];
  title?: string;
  status?: string;
  message?: string | null;
  screenshot_url?: string | null;
}

/** Draws a session's steps and its plan from its events. */
export class Steps {
  /** The path of the newest screenshot. */
  lastScreenshot: string | undefined;
  readonly #open = new Map<number, { item: HTMLElement; start: StepData }>();

  constructor() {
    byId('steps').replaceChildren();
    byId('plan-part').hidden = true;
  }

  add({ type, data }: StreamEvent): void {
    const step = data as StepData;
    if (type === 'step_start') {
      const item = element('li', {}, ...contentOf(step, 'running'));
      this.#open.set(step.step, { item, start: step });
      byId('steps').append(item);
    } else if (type === 'step_complete' || type === 'tool_result') this.#finish(step);
    else if (['completed', 'error', 'replay_complete'].includes(type))
      for (const { item, start } of this.#open.values()) item.replaceChildren(...contentOf(start, 'unfinished'));
  }

  #finish(step: StepData): void {
    const { item, start } = this.#open.get(step.step) ?? {};
    const status = step.status ?? (step.calls?.some(({ is_error }) => is_error) ? 'failed' : 'done');
    item?.replaceChildren(...contentOf({ ...start, ...step }, status));
    this.#open.delete(step.step);
    this.lastScreenshot = step.screenshot_url ?? this.lastScreenshot;
    if (!step.plan?.length) return;
    byId('plan').replaceChildren(
      ...step.plan.map(({ title, status }) => element('li', {}, `${title} `, badge(status))),
    );
    byId('plan-part').hidden = false;
  }
}

function contentOf(step: StepData, status: string): HTMLElement[] {
  const { agent, guidance = [], thought, calls = [], title, message, screenshot_url } = step;
  const what = title ?? (calls.map(({ tool }) => tool).join(', ') || 'Thinking');
  const texts = [...calls.map(({ output }) => output), ...(message ? [message] : [])];
  return [
    element('p', {}, agent === 'sub' && 'Sub-agent: ', `${what} `, badge(status)),
    ...guidance.map((text) => element('p', {}, `Guidance: ${text}`)),
    ...(thought ? [element('p', {}, thought)] : []),
    ...texts.map((text) => element('pre', { className: 'quiet' }, text)),
    ...(screenshot_url ? [screenshotOf(step.step, screenshot_url)] : []),
  ];
}

function screenshotOf(step: number, path: string): HTMLElement {
  const image = element('img', { alt: `The page after step ${step}` });
  const ontoggle = action(async () => {
    image.src ||= await picture(path);
  });
  return element('details', { ontoggle }, element('summary', { className: 'quiet' }, 'Screenshot'), image);
}

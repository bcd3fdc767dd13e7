import { isDeepStrictEqual } from 'node:util';
import {
  applyEdits,
  changesOf,
  contextOptionsOf,
  diffOf,
  type Edit,
  hasCheckedNothing,
  isCheck,
  type LoadedFlow,
  namesKeptBy,
  navigates,
  type Step,
  saveFiles,
} from '../../flow/index.ts';
import type { RestrictedBrowser } from '../browser/restricted-browser.ts';
import { StepRecorder, ToolError } from '../browser/step-recorder.ts';
import { type Draft, failureOf, loadUnsaved, type Saved, type SaveRequest } from './draft.ts';
import { GOES_AROUND, whyHiding } from './hidden-bugs.ts';
import { whyMakingUp } from './making-up.ts';
import type { StepContext } from './read-steps.ts';

const MOST_TRIES = 3;
const ADDED = 'by the agent';

export interface FailingFlow {
  flow: LoadedFlow;
  /** The index of the failing step. `why` holds all that is known about the failure. */
  index: number;
  why: string;
  variables?: Record<string, string>;
  /** The files that the model may upload. */
  files?: string[];
}

/** A failing flow. The model's steps are inserted where the flow stopped, and may replace the actions that follow. */
export class FixedFlow implements Draft {
  readonly recorder: StepRecorder;
  readonly secrets: string[];
  saved: Saved | undefined;
  readonly #original: FailingFlow;
  /** The flow with the changes of those tries that got past the earlier failure. */
  #flow: LoadedFlow;
  #failedAt: number;
  #tries = 0;

  constructor(browser: RestrictedBrowser, failing: FailingFlow) {
    const { flow, index } = failing;
    this.#original = failing;
    this.#flow = flow;
    this.#failedAt = index;
    this.secrets = [...new Set([...flow.secrets, ...browser.secrets])];
    this.recorder = new StepRecorder(browser, contextOptionsOf(flow), flow.steps.slice(0, index));
  }

  get stepContext(): StepContext {
    const { scope, place } = this.#next;
    return { file: place.file, scope, mapping: this.#flow.mapping, files: this.#original.files ?? [] };
  }

  get whyExhausted(): string | undefined {
    return !this.saved && this.#tries >= MOST_TRIES ? `The flow still fails after ${MOST_TRIES} tries.` : undefined;
  }

  /** Lists the flow's steps by number, and points out the failing one. */
  describe(): string {
    const lines = this.#flow.steps.map(
      ({ title }, index) => `${index + 1}. ${title}${index === this.#failedAt ? '  ← fails' : ''}`,
    );
    return lines.slice(Math.max(0, this.#failedAt - 60), this.#failedAt + 20).join('\n');
  }

  whyNot(step: Step): string | undefined {
    if (isCheck(step)) return "a fix adds no expectation: the flow's own must pass as they are.";
    if (step.verb === 'request' || namesKeptBy(step).length > 0)
      return 'a fix sends no request and keeps no value: it does only what a person does in the page.';
    // A link or button that leads nowhere is a bug, and going there by its address would hide it.
    return navigates(step) && step.verb !== this.#next.verb ? GOES_AROUND : undefined;
  }

  keep(count: number): Promise<void> {
    const own = this.#flow.steps.slice(0, Math.min(count, this.#failedAt)).map((step) => ({ step }));
    const isAmongAdded = count > this.#position && this.#added.length > 0;
    return this.recorder.startOver(isAmongAdded ? this.recorder.recorded.slice(0, count) : own);
  }

  async save({ replaces = 0 }: SaveRequest): Promise<string> {
    if (this.saved || this.whyExhausted) throw new ToolError(this.whyExhausted ?? 'The fix is saved already.');
    const edited = this.#edit(replaces);
    const flow = this.#load(edited);
    const wasFailing = this.#failedAt + this.#added.length - replaces;
    this.#tries++;
    const result = await this.recorder.replay(flow);
    const failure = failureOf(result);
    const isFurther = failure !== undefined && failure.index > wasFailing;
    if (!failure || isFurther) await this.#needHonesty(flow, replaces, failure?.index ?? flow.steps.length);
    if (!failure && !hasCheckedNothing(result)) {
      const changes = changesOf(this.#original.flow, edited).filter(({ before, after }) => before !== after);
      saveFiles(changes);
      this.saved = { file: flow.file, name: flow.name, isVerified: true, diff: changes.map(diffOf).join('') };
      return 'Saved. Its clean replay passed.';
    }

    if (isFurther) [this.#flow, this.#failedAt] = [flow, failure.index];
    await this.#takeBack();
    throw new ToolError(
      `Try ${this.#tries} of ${MOST_TRIES} failed at ${failure?.message ?? 'its end: nothing was checked.'}\n` +
        `Your change ${isFurther ? 'got further, and is kept' : 'is taken back'}. The flow is now:\n${this.describe()}`,
    );
  }

  /** Refuses a change that gets the flow further only by making up for a bug. */
  async #needHonesty(flow: LoadedFlow, replaces: number, reached: number): Promise<void> {
    const [start, end] = [this.#position, this.#position + this.#added.length];
    const replaced = this.#flow.steps.slice(start, start + replaces);
    const failedAt = this.#failedAt < start + replaces ? start : this.#failedAt + end - start - replaces;
    const why = await whyMakingUp(this.recorder, { flow, start, end, replaced, failedAt, reached });
    if (!why) return;
    await this.#takeBack();
    throw new ToolError(
      `Try ${this.#tries} of ${MOST_TRIES} is refused, since it would hide a bug: ${why}\n` +
        'Your change is taken back. If the flow lacks an earlier step, rewind to there. Otherwise finish as failed.',
    );
  }

  #takeBack(): Promise<void> {
    return this.recorder.startOver(this.#flow.steps.slice(0, this.#failedAt).map((step) => ({ step })));
  }

  /** Returns the text of each of the flow's files, with the model's steps inserted. */
  #edit(replaces: number): Map<string, string> {
    const replaced = this.#flow.steps.slice(this.#position, this.#position + replaces);
    if (this.#added.length === 0) throw new ToolError('There is nothing to save: run the steps of the fix first.');
    if (replaced.some(isCheck)) throw new ToolError('An expectation or a checkpoint can never be replaced.');
    const hiding = whyHiding({
      original: this.#original.flow.steps,
      before: this.#flow.steps.slice(0, this.#position),
      replaced,
      working: replaced.slice(0, this.#failedAt - this.#position),
      added: this.recorder.recorded.slice(this.#position).map(({ step }) => step),
    });
    if (hiding) throw new ToolError(`Nothing is saved: ${hiding} Rewind, or finish as failed if the app is at fault.`);
    const edits: Edit[] = [
      { at: this.#next.source, insert: replaces > 0 ? 'instead' : 'before', step: this.#added },
      ...replaced.slice(1).map(({ source }): Edit => ({ at: source, remove: true })),
    ];
    const texts = [...this.#flow.files].map(([path, { text }]) => [path, text] as const);
    return new Map([...texts, ...applyEdits(edits, this.#flow.files)]);
  }

  #load(edited: Map<string, string>): LoadedFlow {
    const flow = loadUnsaved(this.#flow.file, edited, this.#original.variables);
    // A YAML alias, or a flow that is included twice, could carry the change to an expectation elsewhere.
    const checks = ({ steps }: LoadedFlow): string[] => steps.filter(isCheck).map(({ title }) => title);
    if (!isDeepStrictEqual(checks(flow), checks(this.#original.flow)))
      throw new ToolError('Nothing is saved: that would change an expectation.');
    return flow;
  }

  get #position(): number {
    return this.recorder.recorded.filter(({ written }) => written === undefined).length;
  }

  /** The flow's own step before which the model's steps are inserted. */
  get #next(): Step {
    return this.#flow.steps[this.#position] as Step;
  }

  get #added(): Record<string, unknown>[] {
    return this.recorder.recorded.flatMap(({ written }) =>
      written === undefined ? [] : { ...(typeof written === 'string' ? { [written]: null } : written), added: ADDED },
    );
  }
}

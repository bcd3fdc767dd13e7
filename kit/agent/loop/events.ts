/* What a run tells of itself. No text in any of it holds a secret. */

import type { Saved } from '../drafts/draft.ts';
import type { Usage } from '../model/usage.ts';
import type { Plan } from '../plan.ts';

/** A step is one answer of the model, and the calls in it. Those of a sub-agent lie inside the step that started it. */
export interface StepStart {
  step: number;
  agent: 'main' | 'sub';
}

export interface StepReport extends StepStart {
  thought: string;
  calls: { tool: string; input: unknown; output: string; isError: boolean }[];
  plan: Plan;
  /** Of the whole run so far. */
  usage: Usage;
}

export interface AgentObserver {
  /** Ends the run at once: it then rejects with the signal's reason. Close the venue too, to end a step under way. */
  signal?: AbortSignal;
  /** Awaited before each step, so it can hold the run. Returns guidance for the model. If it throws, so does the run. */
  beforeStep?(): Promise<string[]>;
  onStepStart?(step: StepStart): void;
  /** `picture` gives a JPEG of the page with secrets covered, if the browser is open. */
  onStepComplete?(report: StepReport, picture: () => Promise<Buffer | undefined>): void | Promise<void>;
  /** With this, no tool but the plan works until it has returned true. */
  approvePlan?(plan: Plan): Promise<boolean>;
}

export interface AgentResult {
  /** `failed`: the model found that the app does not do it, or gave up. A flow that was saved makes any other end `saved`. */
  status: 'saved' | 'failed' | 'step-limit' | 'budget' | 'declined';
  summary: string;
  saved?: Saved;
  steps: number;
  plan: Plan;
  usage: Usage;
}

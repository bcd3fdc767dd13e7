/* These types are what a run reports about itself. No text in them holds a secret. */

import type { Saved } from '../drafts/draft.ts';
import type { Usage } from '../model/usage.ts';
import type { Plan } from '../plan.ts';

/** A step is one answer of the model, with its tool calls. A sub-agent's steps nest in the step that started it. */
export interface StepStart {
  step: number;
  agent: 'main' | 'sub';
}

export interface StepReport extends StepStart {
  thought: string;
  calls: { tool: string; input: unknown; output: string; isError: boolean }[];
  plan: Plan;
  /** The usage of the whole run so far. */
  usage: Usage;
}

export interface AgentObserver {
  /** This ends the run, which rejects with the signal's reason. Close the browser too, to end a running step. */
  signal?: AbortSignal;
  /** The run awaits this before each step, so it can pause or end the run. It returns guidance for the model. */
  beforeStep?(): Promise<string[]>;
  onStepStart?(step: StepStart): void;
  /** `picture` gives a JPEG of the page with secrets covered, if the browser is open. */
  onStepComplete?(report: StepReport, picture: () => Promise<Buffer | undefined>): void | Promise<void>;
  /** If this is given, no tool but `plan` works until it has returned true. */
  approvePlan?(plan: Plan): Promise<boolean>;
}

export interface LoopResult {
  /** `failed` means that the model found a fault or gave up. Any other end counts as `saved` if a flow was saved. */
  status: 'saved' | 'failed' | 'step-limit' | 'budget' | 'declined';
  summary: string;
  saved?: Saved;
  steps: number;
  plan: Plan;
  usage: Usage;
}

/** `refusedHosts` are the addresses that the browser was kept from. */
export type AgentResult = LoopResult & { refusedHosts: string[] };

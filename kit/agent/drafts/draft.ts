import { messageOf } from '../../common/index.ts';
import { type FlowResult, type LoadedFlow, loadFlow, type Step } from '../../flow/index.ts';
import { type StepRecorder, ToolError } from '../browser/step-recorder.ts';
import type { StepContext } from './read-steps.ts';

export interface Saved {
  /** The absolute path of the flow. */
  file: string;
  name: string;
  isVerified: boolean;
  /** The changes as a unified diff, if an existing flow was fixed. */
  diff?: string;
}

export interface SaveRequest {
  name?: string;
  replaces?: number;
}

/** The flow that the agent works on: a new one, or one to fix. */
export interface Draft {
  readonly recorder: StepRecorder;
  readonly stepContext: StepContext;
  /** The names of all secrets that must be concealed from the model. */
  readonly secrets: string[];
  readonly saved: Saved | undefined;
  /** The reason why no further save is accepted, or undefined while one is. */
  readonly whyExhausted: string | undefined;
  /** Returns why this flow cannot have the step, or undefined if it can. */
  whyNot(step: Step): string | undefined;
  /** Drops all but the first `count` recorded steps. */
  keep(count: number): Promise<void>;
  /** Saves the flow, and returns the message for the model. Throws a `ToolError` if nothing is saved. */
  save(request: SaveRequest): Promise<string>;
}

/** Loads a flow from texts that are not saved yet. A mistake in them is the model's. */
export function loadUnsaved(file: string, edited: Map<string, string>, variables?: Record<string, string>): LoadedFlow {
  try {
    return loadFlow(file, { variables, edited });
  } catch (error) {
    throw new ToolError(`Nothing is saved: ${messageOf(error)}`);
  }
}

export function failureOf({ steps }: FlowResult): { index: number; message: string } | undefined {
  const index = steps.findIndex(({ status }) => status === 'failed');
  const failed = steps[index];
  return failed && { index, message: `step ${index + 1} (${failed.step.title}):\n${failed.message}` };
}

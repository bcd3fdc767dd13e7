import type { FlowResult, Step } from '../../flow/index.ts';
import type { StepRecorder } from '../browser/step-recorder.ts';
import type { StepContext } from './read-steps.ts';

export interface Saved {
  /** Absolute. */
  file: string;
  name: string;
  isVerified: boolean;
  /** For a flow that was there before. */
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
  /** The names of all that must be concealed. */
  readonly secrets: string[];
  readonly saved: Saved | undefined;
  /** Why it takes no more saves, once that is so. */
  readonly whyExhausted: string | undefined;
  /** Why it cannot have this step, if it cannot. */
  whyNot(step: Step): string | undefined;
  /** Goes back to the first `count` proven steps. */
  keep(count: number): Promise<void>;
  /** Returns what to tell the model. Throws `ToolError` where it saves nothing. */
  save(request: SaveRequest): Promise<string>;
}

export function failureOf({ steps }: FlowResult): { index: number; message: string } | undefined {
  const index = steps.findIndex(({ status }) => status === 'failed');
  const failed = steps[index];
  return failed && { index, message: `step ${index + 1} (${failed.step.title}):\n${failed.message}` };
}

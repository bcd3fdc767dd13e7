import type { SelectedWorkflow } from '../life-cycle/hooks.ts';

export interface WorkflowOption {
  /** Ties a Playwright project to its workflow. It travels in the project's `use`, which each worker loads anew. */
  soundstage: SelectedWorkflow | undefined;
}

export const NOT_CONFIGURED =
  "This test has no stack. Start its file's name with a workflow's, as in <workflow>.spec.ts or " +
  '<workflow>.more.spec.ts, and wrap the Playwright config in withStacks() from "soundstage".';

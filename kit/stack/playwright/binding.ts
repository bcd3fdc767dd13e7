import type { Binding } from '../life-cycle/hooks.ts';

export interface BindingOption {
  /** Ties a Playwright project to its workflow. It travels in the project's `use`, which each worker loads anew. */
  soundstage: Binding | undefined;
}

export const NOT_CONFIGURED =
  "This test has no stack. Start its file's name with a workflow's, as in <workflow>.spec.ts or " +
  '<workflow>.more.spec.ts, and wrap the Playwright config in withStacks() from "soundstage".';

import type { FullConfig } from '@playwright/test';
import type { SelectedWorkflow } from '../life-cycle/hooks.ts';
import type { SetupRole } from '../supervisor/setup-projects.ts';

export interface ProjectsWorkflow extends SelectedWorkflow {
  role: SetupRole;
  /** How many workers the project may have, or undefined if only the run's own limit applies. */
  workers: number | undefined;
  /** How far a run may raise that limit, if the user has not set the number of stacks. */
  canGrowTo?: number;
}

export interface WorkflowOption {
  /** Ties a Playwright project to its workflow. It travels in the project's `use`, which each worker loads anew. */
  soundstage: ProjectsWorkflow | undefined;
}

export function workflowOf(project: { use: object } | undefined): ProjectsWorkflow | undefined {
  return (project?.use as Partial<WorkflowOption> | undefined)?.soundstage;
}

/** A worker keeps its stack while it is idle, so each worker that can exist at one time must be able to get one. */
export function stackLimitOf(workflow: string, { projects, workers }: FullConfig): number {
  const limits = projects
    .map(workflowOf)
    .map((one) => (one?.workflow.name === workflow ? (one.workers ?? workers) : 0));
  return Math.min(
    workers,
    limits.reduce((sum, limit) => sum + limit),
  );
}

export const NOT_CONFIGURED =
  'This test has no stack. Wrap the Playwright config in withStacks() from "soundstage". If there are several ' +
  "workflows, start the file's name with one of theirs, as in <workflow>.spec.ts or <workflow>.more.spec.ts.";

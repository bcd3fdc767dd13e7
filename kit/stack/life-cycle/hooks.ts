import { debugLog, endsWithin, plainError } from '../../common/index.ts';
import type { SoundstageConfig, Workflow } from '../config.ts';
import { startupTimeoutOf } from '../settings.ts';
import type { StackClient } from '../stack-client.ts';

/** A workflow, with the config that it is part of. */
export interface Binding {
  config: SoundstageConfig;
  workflow: Workflow;
}

export function seed(stack: StackClient, binding: Binding): Promise<void> {
  return stack.seedOnce(() => runHook(binding, 'seed', async () => binding.workflow.seed?.(stack)));
}

export function reset(stack: StackClient, binding: Binding): Promise<void> {
  return runHook(binding, 'reset', async () => binding.workflow.reset?.(stack));
}

/** Hooks run outside the test's time-out, under one of their own. */
export async function runHook({ config, workflow }: Binding, name: string, hook: () => Promise<void>): Promise<void> {
  const timeout = startupTimeoutOf(config);
  const beganAt = performance.now();
  debugLog('stack', `${workflow.name}: ${name} begins`);
  if (await endsWithin(timeout, hook()))
    return debugLog('stack', `${workflow.name}: ${name} took ${Math.round(performance.now() - beganAt)} ms`);
  throw plainError(`${workflow.name}: the ${name} hook did not end within ${timeout / 1000} s.`);
}

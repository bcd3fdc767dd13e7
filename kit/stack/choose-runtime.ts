import { plainError } from '../common/index.ts';
import { type EngineProblem, engineProblem } from './docker/engine.ts';
import type { Runtime, RuntimeName } from './runtime.ts';

export interface RuntimeChoice {
  name: RuntimeName;
  /** Why `auto` did not take Docker. */
  passedOver?: EngineProblem;
}

/** The runtime that `E2E_RUNTIME` asks for. `auto`, the default, takes Docker when an engine answers. */
export function findRuntime(setting: string = process.env.E2E_RUNTIME || 'auto'): RuntimeChoice {
  if (setting === 'process') return { name: 'process' };
  if (setting !== 'auto' && setting !== 'docker') {
    throw plainError(`E2E_RUNTIME is "${setting}". Use auto, docker or process.`);
  }
  const problem = engineProblem();
  if (!problem) return { name: 'docker' };
  if (setting === 'auto') return { name: 'process', passedOver: problem };
  throw plainError(`E2E_RUNTIME is docker, but ${problem.cause}. ${problem.fix}, or set E2E_RUNTIME=process.`);
}

/** Finds the runtime for a run, and tells the user when an installed Docker is passed over. */
export function chooseRuntime(): RuntimeName {
  const { name, passedOver } = findRuntime();
  if (passedOver?.isInstalled)
    process.stderr.write(
      `Docker is not used, because ${passedOver.cause}. ${passedOver.fix}, or set E2E_RUNTIME=process to hide this.\n`,
    );
  return name;
}

/** A runtime is loaded on demand, because testcontainers takes longer to load than a stack of processes takes to start. */
export async function loadRuntime(name: RuntimeName): Promise<Runtime> {
  if (name === 'docker') return (await import('./docker/docker-runtime.ts')).dockerRuntime;
  return (await import('./process/process-runtime.ts')).processRuntime;
}

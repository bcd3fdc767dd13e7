import { spawnSync } from 'node:child_process';
import { plainError } from './errors.ts';
import type { Runtime, RuntimeName } from './runtime.ts';

/** The runtime that `E2E_RUNTIME` asks for. `auto`, the default, takes Docker when an engine answers. */
export function chooseRuntime(setting: string = process.env.E2E_RUNTIME || 'auto'): RuntimeName {
  if (setting === 'process') return 'process';
  if (setting !== 'auto' && setting !== 'docker') {
    throw plainError(`E2E_RUNTIME is "${setting}". Use auto, docker or process.`);
  }
  const problem = dockerProblem();
  if (!problem) return 'docker';
  if (setting === 'auto') return 'process';
  throw plainError(`E2E_RUNTIME is docker, but ${problem}, or set E2E_RUNTIME=process.`);
}

/** Loaded on demand: testcontainers takes longer to load than a stack of processes to start. */
export async function loadRuntime(name: RuntimeName): Promise<Runtime> {
  if (name === 'docker') return (await import('./docker/docker-runtime.ts')).dockerRuntime;
  return (await import('./process/process-runtime.ts')).processRuntime;
}

export function dockerProblem(): string | undefined {
  const docker = (...args: string[]): boolean => spawnSync('docker', args, { timeout: 10_000 }).status === 0;
  if (!docker('version')) return 'no Docker engine answers. Start Docker';
  if (!docker('compose', 'version')) return 'Docker has no "compose" command. Install its Compose plugin';
  return undefined;
}

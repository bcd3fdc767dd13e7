import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { chooseRuntime } from '../choose-runtime.ts';
import { readEnvFile } from '../compose/env-file.ts';
import { NOTHING_SHARED } from '../isolation/shared.ts';
import type { SelectedWorkflow } from '../life-cycle/hooks.ts';
import { HOST } from '../probes.ts';
import type { RuntimeName } from '../runtime.ts';
import { stacksOf, startupTimeoutOf } from '../settings.ts';
import type { RunDescription, StackDescription } from './protocol.ts';

/** Turns workflows into what a supervisor needs. `root` is the folder that the config's paths start from. */
export function describeRun(
  selections: SelectedWorkflow[],
  root: string,
  logDir: string,
  runtime: RuntimeName = chooseRuntime(),
): RunDescription {
  return {
    root,
    logDir,
    runtime,
    startupTimeout: Math.max(...selections.map(({ config }) => startupTimeoutOf(config))),
    stacks: selections.map((selected) => describeStack(selected, root)),
  };
}

export function describeStack({ config, workflow }: SelectedWorkflow, root: string): StackDescription {
  const envFile = workflow.envFile && resolve(root, workflow.envFile);
  const env = { ...config.env, ...(envFile ? readEnvFile(envFile) : {}) };
  const { profiles } = workflow;
  const shared = { ...NOTHING_SHARED, ...config.shared };
  return {
    workflow: workflow.name,
    composeFiles: [
      resolve(root, config.composeFile),
      ...(config.overrideFiles ?? []).map((file) => resolve(root, file)),
    ],
    envFile,
    baseUrlService: config.baseUrlService,
    host: config.host === HOST ? undefined : config.host,
    env,
    profiles: typeof profiles === 'function' ? profiles(env) : profiles,
    stacks: stacksOf(workflow) ?? 1,
    infersState: workflow.reset === undefined,
    relayed: [...new Set(workflow.relayed)],
    relayImage: config.relayImage ?? (process.env.E2E_NODE_IMAGE || 'node:24-bookworm-slim'),
    outsideAddresses: config.outsideAddresses ?? [],
    shared: {
      ...shared,
      folders: shared.folders.map((folder) => resolve(root, folder.replace(/^~(?=$|[\\/])/, homedir))),
    },
  };
}

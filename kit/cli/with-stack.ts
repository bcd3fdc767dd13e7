import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../common/index.ts';
import type { RunReport } from '../stack/index.ts';
import { type Binding, describeRun, launchSupervisor, StackClient, seed } from '../stack/index.ts';
import { guardAddresses } from './guard-addresses.ts';
import { say } from './output.ts';

/**
 * Starts and seeds a stack for `use`. The supervisor then removes it, however this process ends, unless it has
 * reported it as kept. `logs` names the folder for its logs.
 */
export async function withStack(
  binding: Binding,
  root: string,
  logs: string,
  use: (stack: StackClient) => Promise<void>,
): Promise<RunReport> {
  const { name } = binding.workflow;
  const logDir = scratchFolder(root, logs);
  rmSync(join(logDir, name), { recursive: true, force: true });
  const guarded = await guardAddresses(binding, root);
  const run = describeRun([binding], root, logDir);
  say(`Stacks run on the ${run.runtime} runtime`);
  const supervisor = await launchSupervisor(run, { notice: say, startFailed: () => {} });
  try {
    const stack = await StackClient.acquire(supervisor.address, name);
    try {
      await guarded(stack, async () => {
        await seed(stack, binding).catch(hookFailed(name, 'seed'));
        await use(stack);
      });
    } finally {
      stack.disconnect();
    }
  } catch (error) {
    await supervisor.close().catch(() => {});
    throw error;
  }
  return supervisor.close();
}

export function hookFailed(workflow: string, hook: string): (error: unknown) => never {
  return (error) => {
    const detail = (error instanceof Error && error.stack) || messageOf(error);
    throw new Error(`${workflow}: the ${hook} hook failed, so the stack is removed.\n${detail}`);
  };
}

/** A folder that git ignores. It is not in Playwright's output folder, which each test run empties. */
export function scratchFolder(root: string, name: string): string {
  const folder = join(root, '.soundstage', name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, '.gitignore'), '*\n');
  return folder;
}

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeUrls, urlsOf } from '../../stack/addresses.ts';
import { describeRun } from '../../stack/describe-run.ts';
import { messageOf } from '../../stack/errors.ts';
import { type Binding, reset, seed } from '../../stack/hooks.ts';
import { StackClient } from '../../stack/stack-client.ts';
import { launchSupervisor } from '../../stack/supervisor/launch.ts';
import type { KeptStack } from '../../stack/supervisor/protocol.ts';
import { print, printJson, say } from '../output.ts';
import { findConfig, loadProject, type ProjectOptions, pickWorkflow } from '../project.ts';
import { keptRuns } from './kept-runs.ts';

export async function up(name: string | undefined, options: ProjectOptions & { json?: boolean }): Promise<void> {
  const project = await loadProject(findConfig(options));
  const binding = pickWorkflow(project, name);
  const workflow = binding.workflow.name;
  const [running] = keptRuns(project.root, workflow);
  const { info } = running?.kept ?? (await start(binding, project.root));

  if (options.json) return printJson({ workflow, urls: urlsOf(info), env: info.env, dir: info.dir });
  print([`${workflow} is ${running ? 'already up' : 'up, and seeded'}.`, ...describeUrls(info)].join('\n'));
  print(`Its logs: npx soundstage logs ${workflow}\nTo remove it: npx soundstage down ${workflow}`);
}

/** Until the supervisor has reported the stack as kept, it removes it however this process ends. */
async function start(binding: Binding, root: string): Promise<KeptStack> {
  const { name } = binding.workflow;
  const run = describeRun([binding], root, freshLogDir(root, name));
  say(`Stacks run on the ${run.runtime} runtime`);
  const supervisor = await launchSupervisor(run, { notice: say, startFailed: () => {} });
  try {
    const stack = await StackClient.acquire(supervisor.address, name);
    try {
      await seed(stack, binding).catch(failed(name, 'seed'));
      await reset(stack, binding).catch(failed(name, 'reset'));
      await stack.keep();
    } finally {
      stack.disconnect();
    }
  } catch (error) {
    await supervisor.close().catch(() => {});
    throw error;
  }
  const { kept, problems } = await supervisor.close();
  if (!kept) throw new Error(problems.join('\n\n') || `${name}: the stack was removed while it started.`);
  return kept;
}

function failed(workflow: string, hook: string): (error: unknown) => never {
  return (error) => {
    const detail = (error instanceof Error && error.stack) || messageOf(error);
    throw new Error(`${workflow}: the ${hook} hook failed, so the stack is removed.\n${detail}`);
  };
}

/** Not in Playwright's output folder, which each test run empties. */
function freshLogDir(root: string, workflow: string): string {
  const logs = join(root, '.soundstage', 'logs');
  rmSync(join(logs, workflow), { recursive: true, force: true });
  mkdirSync(logs, { recursive: true });
  writeFileSync(join(logs, '.gitignore'), '*\n');
  return logs;
}

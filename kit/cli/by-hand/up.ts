import type { KeptStack } from '../../stack/index.ts';
import { type Binding, describeUrls, reset, urlsOf } from '../../stack/index.ts';
import { print, printJson } from '../output.ts';
import { findConfig, loadProject, type ProjectOptions, pickWorkflow } from '../project.ts';
import { hookFailed, withStack } from '../with-stack.ts';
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

async function start(binding: Binding, root: string): Promise<KeptStack> {
  const { name } = binding.workflow;
  const { kept, problems } = await withStack(binding, root, 'logs', async (stack) => {
    await reset(stack, binding).catch(hookFailed(name, 'reset'));
    await stack.keep();
  });
  if (!kept) throw new Error(problems.join('\n\n') || `${name}: the stack was removed while it started.`);
  return kept;
}

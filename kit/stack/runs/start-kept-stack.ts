import { type ConfigOptions, findConfig, loadSoundstageConfig, pickWorkflow } from '../config-file.ts';
import { withStack } from '../life-cycle/with-stack.ts';
import type { StackInfo } from '../supervisor/protocol.ts';
import { keptRuns } from './kept-runs.ts';

/** Starts, seeds and resets a workflow's stack, and leaves it running. A stack that is already up is left as it is. */
export async function startKeptStack(
  name: string | undefined,
  options: ConfigOptions,
  onProgress: (message: string) => void,
): Promise<{ info: StackInfo; wasUp: boolean }> {
  const { root, config } = await loadSoundstageConfig(findConfig(options));
  const selected = pickWorkflow(config, name);
  const [running] = keptRuns(root, selected.workflow.name);
  if (running) return { info: running.kept.info, wasUp: true };

  const kept = await withStack(selected, { root, logFolder: 'logs', onProgress }, async ({ stack, runClean }) => {
    await runClean('soundstage up', async () => {});
    await stack.keep();
  });
  if (!kept) throw new Error(`${selected.workflow.name}: the stack was removed while it started.`);
  return { info: kept.info, wasUp: false };
}

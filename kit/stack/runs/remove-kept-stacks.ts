import { reapAbandoned } from '../../common/index.ts';
import { type ConfigOptions, findConfig, rootOf } from '../config-file.ts';
import { abandonedRuns, keptRuns } from './kept-runs.ts';
import { removeRun } from './remove-run.ts';

/**
 * Removes the project's kept stacks, and what killed runs of any project left. Returns whether there was any. It leaves
 * runs with tests under way alone. It does not load the config, so it also works when that is broken.
 */
export async function removeKeptStacks(
  workflow: string | undefined,
  options: ConfigOptions,
  onRemoved: (what: string) => void,
): Promise<boolean> {
  const root = rootOf(findConfig(options));
  const [kept, abandoned] = [keptRuns(root, workflow), abandonedRuns()];
  await Promise.all([
    reapAbandoned(),
    ...kept.map((run) => removeRun(run).then(() => onRemoved(run.kept.name))),
    ...abandoned.map((run) => removeRun(run).then(() => onRemoved(`what a killed run in ${run.root} left`))),
  ]);
  if (kept.length + abandoned.length > 0) return true;
  const others = keptRuns(root).map((run) => run.kept.name);
  if (others.length > 0) throw new Error(`${workflow} is not up. These are: ${others.join(', ')}.`);
  return false;
}

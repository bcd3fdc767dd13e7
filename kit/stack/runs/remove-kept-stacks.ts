import { reapAbandoned } from '../../common/index.ts';
import { type ConfigOptions, findConfig, rootOf } from '../config-file.ts';
import { leaveToItsRun } from '../reuse/loan.ts';
import { abandonedRuns, keptRuns } from './kept-runs.ts';
import { removeRun } from './remove-run.ts';

/**
 * Removes the project's kept stacks, and what killed runs of any project left. Returns whether there was any. A stack that
 * a run is working on goes when that run ends. This does not load the config, so it also works when that is broken.
 */
export async function removeKeptStacks(
  workflow: string | undefined,
  options: ConfigOptions,
  tell: (message: string) => void,
): Promise<boolean> {
  const root = rootOf(findConfig(options));
  const [kept, abandoned] = [keptRuns(root, workflow), abandonedRuns()];
  await Promise.all([
    reapAbandoned(),
    ...kept.map(async (run) => {
      const pid = await leaveToItsRun(run);
      if (pid) return tell(`${run.kept.name} is in use (pid ${pid}), and is removed when that run ends.`);
      await removeRun(run);
      tell(`Removed ${run.kept.name}.`);
    }),
    ...abandoned.map((run) => removeRun(run).then(() => tell(`Removed what a killed run in ${run.root} left.`))),
  ]);
  if (kept.length + abandoned.length > 0) return true;
  const others = keptRuns(root).map((run) => run.kept.name);
  if (others.length > 0) throw new Error(`${workflow} is not up. These are: ${others.join(', ')}.`);
  return false;
}

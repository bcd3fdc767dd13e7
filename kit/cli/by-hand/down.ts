import { reapAbandoned } from '../../common/index.ts';
import { removeRun } from '../../stack/index.ts';
import { print } from '../output.ts';
import { findConfig, type ProjectOptions, rootOf } from '../project.ts';
import { abandonedRuns, keptRuns } from './kept-runs.ts';

/** It does not load the config, so it also works when that is broken, and it leaves runs with tests under way alone. */
export async function down(workflow: string | undefined, options: ProjectOptions): Promise<void> {
  const root = rootOf(findConfig(options));
  const [kept, abandoned] = [keptRuns(root, workflow), abandonedRuns()];
  await Promise.all([
    reapAbandoned(),
    ...kept.map((run) => removeRun(run).then(() => print(`Removed ${run.kept.name}.`))),
    ...abandoned.map((run) => removeRun(run).then(() => print(`Removed what a killed run in ${run.root} left.`))),
  ]);
  if (kept.length + abandoned.length > 0) return;
  const others = keptRuns(root).map((run) => run.kept.name);
  if (others.length > 0) throw new Error(`${workflow} is not up. These are: ${others.join(', ')}.`);
  print('No stack of this project is up.');
}

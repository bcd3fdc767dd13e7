import { isRunning } from '../../common/index.ts';
import { findRuns, type RunRecord } from './run-record.ts';

export type KeptRun = RunRecord & Required<Pick<RunRecord, 'kept'>>;

/** The project's stacks that `up` or `E2E_KEEP` has left running, newest first. `name` is a workflow, or a stack's name or id. */
export function keptRuns(root: string, name?: string): KeptRun[] {
  return findRuns().filter(
    (run): run is KeptRun =>
      run.root === root &&
      run.kept !== undefined &&
      (name === undefined || [run.kept.info.workflow, run.kept.name, run.kept.project].includes(name)) &&
      isRunning(run.supervisor),
  );
}

/** The runs, of any project, whose supervisor was killed before it could clean up. */
export function abandonedRuns(): RunRecord[] {
  return findRuns().filter(({ supervisor }) => !isRunning(supervisor));
}

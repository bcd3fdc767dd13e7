import { isRunning } from '../../common/index.ts';
import { findRuns, type RunRecord } from './run-record.ts';

export type KeptRun = RunRecord & Required<Pick<RunRecord, 'kept'>>;
export type UpRun = KeptRun & Required<Pick<RunRecord, 'lender'>>;

/** The project's stacks that `up` or `E2E_KEEP` has left running, the last used first. `name` is a workflow, or a stack's name or id. */
export function keptRuns(root: string, name?: string): KeptRun[] {
  return findRuns().filter(
    (run): run is KeptRun =>
      run.root === root &&
      run.kept !== undefined &&
      (name === undefined || [run.kept.info.workflow, run.kept.name, run.kept.project].includes(name)) &&
      isRunning(run.supervisor),
  );
}

/** The project's stacks from `up`, which runs may borrow. Release 0.1.0 started none of that kind. */
export function upRuns(root: string, workflow?: string): UpRun[] {
  return keptRuns(root).filter((run): run is UpRun =>
    Boolean(run.lender && [undefined, run.lender.workflow].includes(workflow)),
  );
}

interface Choice {
  /** The command's words that a stack's id follows. */
  command: string;
  /** Whether the command destroys data. It then spares what a failed test has left, if a stack from `up` is there too. */
  prefersUp?: boolean;
  notice(message: string): void;
}

/**
 * The stack under this name that was used last. The name may be left out while only one workflow is up. If it fits several
 * stacks, the user is told which one this is.
 */
export function chooseKeptRun(
  root: string,
  name: string | undefined,
  { command, prefersUp, notice }: Choice,
): KeptRun & { address: string } {
  const all = keptRuns(root);
  if (all.length === 0) throw new Error('No stack of this project is up. Start one with "npx soundstage up".');
  const workflows = [...new Set(all.map(({ kept }) => kept.info.workflow))];
  const named = name === undefined && workflows.length > 1 ? [] : keptRuns(root, name);
  const run = named.find(({ lender }) => prefersUp && lender) ?? named[0];
  if (!run) throw new Error(`Name one of the workflows that are up: ${workflows.join(', ')}.`);
  if (!run.address) throw new Error(`An older Soundstage started ${run.kept.name}. Run "down", and then "up" again.`);
  if (named.length > 1) notice(describeChoice(run, named.length));
  for (const other of named) if (other !== run) notice(`For another: npx soundstage ${command} ${other.kept.project}`);
  return { ...run, address: run.address };
}

export function describeChoice({ kept, lender }: KeptRun, count: number): string {
  return `Of ${count} stacks of ${kept.info.workflow}, this is ${kept.project}, which ${lender ? '"up" started' : 'E2E_KEEP left up'}.`;
}

/** The runs, of any project, whose supervisor was killed before it could clean up. */
export function abandonedRuns(): RunRecord[] {
  return findRuns().filter(({ supervisor }) => !isRunning(supervisor));
}

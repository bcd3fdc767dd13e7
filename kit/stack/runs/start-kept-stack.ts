import { type ConfigOptions, findConfig, loadSoundstageConfig, pickWorkflow } from '../config-file.ts';
import { prepareCommand, useLoan, useStack } from '../life-cycle/with-stack.ts';
import { Loan } from '../reuse/loan.ts';
import type { StackInfo } from '../supervisor/protocol.ts';
import { upRuns } from './kept-runs.ts';

/**
 * Starts, seeds and resets a workflow's stack, and leaves it running. A stack that is already up keeps its data, unless it
 * is stale.
 */
export async function startKeptStack(
  name: string | undefined,
  options: ConfigOptions,
  onProgress: (message: string) => void,
): Promise<{ info: StackInfo; wasUp: boolean }> {
  const { root, config, file } = await loadSoundstageConfig(findConfig(options));
  const selected = pickWorkflow(config, name);
  const workflow = selected.workflow.name;
  const { setUp, borrowing, stackUse } = await prepareCommand(selected, { root, configFile: file, onProgress });
  const loan = (await Loan.ofStackThatIsUp(borrowing)) ?? (await Loan.ofNewStack(borrowing));
  let wasUp = true;
  if (loan instanceof Loan) {
    const startIfStale = async (): Promise<boolean> => {
      if (!(await loan.check(stackUse, { keepsData: true }))) return false;
      await useStack(setUp, loan, async ({ stack, runClean }) => {
        await runClean('soundstage up', async () => {});
        await stack.keep();
      });
      return true;
    };
    await useLoan(loan, async () => {
      wasUp = !(await startIfStale());
      // Files that were written meanwhile would otherwise have the first run wait for a rebuild.
      if (!wasUp) await startIfStale();
    });
  }
  const [run] = upRuns(root, workflow);
  if (!run) throw new Error(`${workflow}: the stack was removed while it started.`);
  return { info: run.kept.info, wasUp };
}

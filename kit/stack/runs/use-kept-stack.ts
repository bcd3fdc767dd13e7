import { createReadStream } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { codeOf } from '../../common/index.ts';
import { type ConfigOptions, findConfig, loadSoundstageConfig, pickWorkflow } from '../config-file.ts';
import { prepareCommand, useLoan, useStack } from '../life-cycle/with-stack.ts';
import { Loan } from '../reuse/loan.ts';
import type { ExecOptions, ExecResult } from '../stack.ts';
import { StackClient } from '../stack-client.ts';
import { chooseKeptRun } from './kept-runs.ts';

/** Puts a stack that is up back to its seed. One from `up` is rebuilt if it is stale. Returns its name. */
export async function resetKeptStack(
  name: string | undefined,
  options: ConfigOptions,
  onProgress: (message: string) => void,
): Promise<string> {
  const { root, config, file } = await loadSoundstageConfig(findConfig(options));
  const { address, kept, lender, runtime } = chooseKeptRun(root, name, {
    command: 'reset',
    prefersUp: true,
    notice: onProgress,
  });
  const selected = pickWorkflow(config, kept.info.workflow);
  const { setUp, borrowing, stackUse } = await prepareCommand(selected, {
    root,
    configFile: file,
    runtime,
    onProgress,
  });
  const reset = (place: { address: string; name?: string }): Promise<void> =>
    useStack(setUp, place, async ({ isReset, runClean }) => {
      if (!isReset)
        throw new Error(`${kept.name} has nothing to reset. Give its services x-state, or add a reset hook.`);
      await runClean('soundstage reset', async () => {});
    });
  const loan = lender && (await Loan.ofStackThatIsUp(borrowing));
  if (typeof loan === 'string') throw new Error(`${kept.name} cannot be reset now, because ${loan}.`);
  if (loan) await useLoan(loan, () => loan.check(stackUse, { keepsData: true }).then(() => reset(loan)));
  else await reset({ address, name: kept.name });
  return kept.name;
}

interface KeptExecOptions extends ConfigOptions, Pick<ExecOptions, 'user'> {
  workflow?: string;
  input?: Readable;
  output: Writable;
}

/** Runs a command in a service of a stack that is up. Its input and output pass through files, so a dump stays whole. */
export async function execInKeptStack(
  service: string,
  command: string[],
  { workflow, config: path, user, input, output }: KeptExecOptions,
  notice: (message: string) => void,
): Promise<Omit<ExecResult, 'stdout'>> {
  const { root, config } = await loadSoundstageConfig(findConfig({ config: path }));
  const { address, kept } = chooseKeptRun(root, workflow, { command: 'exec --workflow', notice });
  // The folder goes with the stack, even if this process is killed.
  const dir = await mkdtemp(join(kept.info.dir, '.exec-'));
  try {
    const files = { inputFile: input && join(dir, 'input'), outputFile: join(dir, 'output') };
    if (input && files.inputFile) await writeFile(files.inputFile, input);
    const stack = await StackClient.acquire(address, pickWorkflow(config, kept.info.workflow), kept.name);
    const options = { ...files, user, reject: false };
    const { exitCode, stdout, stderr } = await stack.exec(service, command, options).finally(() => stack.disconnect());
    // The file of a command that did not start holds only the engine's complaint.
    if (stdout) await pipeline(createReadStream(files.outputFile), output, { end: false }).catch(unlessReaderLeft);
    return { exitCode, stderr };
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}

/** The reader may leave early, as `head` does. */
function unlessReaderLeft(error: unknown): void {
  if (codeOf(error) !== 'EPIPE') throw error;
}

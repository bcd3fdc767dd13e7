import { join } from 'node:path';
import { ignoreError, messageOf, removePath, thisProcess } from '../../common/index.ts';
import { gitIgnoredFolder } from '../config-file.ts';
import type { CommandSetUp } from '../playwright/addresses/guard-command.ts';
import type { WorkflowOption } from '../playwright/workflow-option.ts';
import { borrowerCalls } from '../reuse/borrower-calls.ts';
import { followEdits } from '../reuse/follow-edits.ts';
import { type Borrowing, Loan } from '../reuse/loan.ts';
import { type StackUse, stackUseOf } from '../reuse/stack-use.ts';
import type { RuntimeName } from '../runtime.ts';
import type { Stack } from '../stack.ts';
import { StackClient } from '../stack-client.ts';
import { describeRun, describeStack } from '../supervisor/describe-run.ts';
import { launchSupervisor } from '../supervisor/launch.ts';
import type { RunDescription, RunReport } from '../supervisor/protocol.ts';
import { passedSetupTests } from '../supervisor/setup-projects.ts';
import type { SelectedWorkflow } from './hooks.ts';
import { prepareStack } from './prepare-stack.ts';
import { runOnCleanStack } from './run-on-clean-stack.ts';

interface CommandOptions {
  /** The folder that the config's paths start from. */
  root: string;
  configFile: string;
  /** The Playwright project whose sign-in to use. */
  project?: string;
  /** The files and folders that the command writes. */
  outputs?: string[];
  /** Default: the one that `E2E_RUNTIME` asks for. */
  runtime?: RuntimeName;
  onProgress(message: string): void;
}

export interface StackOptions extends CommandOptions {
  /** The name of the folder in `.soundstage/` that gets the services' logs. */
  logFolder: string;
  /** Whether the command goes on while the user edits the app. `runClean` then first rebuilds a stale stack. */
  followsEdits?: boolean;
}

export interface SeededStack {
  stack: StackClient;
  /** The URL of the config's `baseUrlService`. It can change when the stack is replaced. */
  baseUrl: string | undefined;
  /** The `storageState` of that project. */
  state: string | undefined;
  /** Whether the workflow has a way to put its data back. */
  isReset: boolean;
  /** Calls `runOnCleanStack` for this stack. */
  runClean<Result>(title: string, run: () => Promise<Result>): Promise<Result>;
}

/**
 * Gives `use` a seeded stack, outside a Playwright run. That is the one from `soundstage up` if it can be had, and else a
 * new one, which the supervisor removes however this process ends.
 */
export async function withStack(
  selected: SelectedWorkflow,
  options: StackOptions,
  use: (seeded: SeededStack) => Promise<void>,
): Promise<void> {
  const logDir = gitIgnoredFolder(options.root, options.logFolder);
  removePath(join(logDir, selected.workflow.name));
  const { setUp, run, borrowing, stackUse } = await prepareCommand(selected, options);
  const wantedNow =
    options.followsEdits && (await followEdits(stackUse, () => describeStack(setUp.selected, options.root)));
  // Only a lender knows what its stack was made from, so such a command gets one of its own.
  const loan =
    (await Loan.forRun({ ...borrowing, logDir })) ?? (wantedNow && (await Loan.ofNewStack(borrowing, { logDir })));
  if (loan)
    return useLoan(loan, async () => {
      await loan.check(stackUse);
      await useStack(setUp, loan, use, wantedNow ? () => loan.check(wantedNow()) : undefined);
    });
  const supervisor = await launchSupervisor({ ...run, logDir }, borrowing.calls);
  await closingAfter(() => useStack(setUp, supervisor, use), supervisor.close);
}

/** Works out what a command needs to start a stack, or to borrow one. */
export async function prepareCommand(
  given: SelectedWorkflow,
  { root, configFile, project, outputs = [], runtime, onProgress }: CommandOptions,
): Promise<{ setUp: CommandSetUp; run: Omit<RunDescription, 'logDir'>; borrowing: Borrowing; stackUse: StackUse }> {
  // This loads Playwright, which the other commands of this part do without.
  const { setUpCommand } = await import('../playwright/addresses/guard-command.ts');
  const setUp = await setUpCommand(withExplainedHooks(given), root, project);
  const { logDir: _, ...run } = describeRun([setUp.selected], root, '', runtime);
  if (!runtime) onProgress(`Stacks run on the ${run.runtime} runtime`);

  const { config: playwright, file } = setUp.playwright;
  const { name, seed } = given.workflow;
  const inTests = playwright.projects?.map(
    (one) => (one.use as Partial<WorkflowOption> | undefined)?.soundstage?.workflow,
  );
  const seedsAlike = file && inTests?.some((workflow) => workflow?.name === name && workflow.seed === seed);
  const stackUse = stackUseOf(setUp.selected, root, seedsAlike ? [configFile, file] : [configFile], playwright);
  stackUse.outputs.push(...outputs);
  // A failed start also rejects the call that waits for it.
  const calls = borrowerCalls({ notice: onProgress, startFailed: () => {} }, passedSetupTests());
  return { setUp, run, stackUse, borrowing: { ...run, workflow: name, user: thisProcess(), calls } };
}

/** Gives the stack back after `work`. */
export function useLoan(loan: Loan, work: () => Promise<void>): Promise<void> {
  return closingAfter(work, () => loan.giveBack());
}

/** Throws the error of `work`, or else the problems that it has not reported. */
async function closingAfter(work: () => Promise<void>, close: () => Promise<RunReport>): Promise<void> {
  await work().catch(async (error) => {
    await close().catch(ignoreError('ending the run after a failure'));
    throw error;
  });
  const { problems } = await close();
  if (problems.length > 0) throw new Error(problems.join('\n\n'));
}

/**
 * Takes a stack from the supervisor at `address`, or joins the one with this `name`, and prepares it for `use`.
 * `removeIfStale` is called before each piece of work on the clean stack, and returns whether it has removed the stack.
 */
export async function useStack(
  { selected: given, state, guarded }: CommandSetUp,
  { address, name }: { address: string; name?: string },
  use: (seeded: SeededStack) => Promise<void>,
  removeIfStale?: () => Promise<boolean>,
): Promise<void> {
  const { config, workflow } = given;
  const stack = await StackClient.acquire(address, given, name);
  let isPrepared = true;
  await guarded(stack, async (throwIfRefused) => {
    // A hook may catch the error of a refused request. Its stack must not be kept as a seeded one.
    const selected = withWrappedHooks(given, (run) => run().then(throwIfRefused));
    await prepareStack(stack, selected);
    await use({
      stack,
      get baseUrl() {
        return config.baseUrlService && stack.url(config.baseUrlService);
      },
      state,
      isReset: stack.isRestored || workflow.reset !== undefined,
      async runClean(title, run) {
        if (await removeIfStale?.()) isPrepared = false;
        if (!isPrepared) {
          await stack.takeRebuilt();
          await prepareStack(stack, selected);
          isPrepared = true;
        }
        return runOnCleanStack(stack, selected, { title, run });
      },
    });
  }).finally(() => stack.leave());
}

/** A command prints only an error's message, so that has to say which hook failed, and where. */
function withExplainedHooks(selected: SelectedWorkflow): SelectedWorkflow {
  return withWrappedHooks(selected, (run, name) =>
    run().catch((error) => {
      const detail = (error instanceof Error && error.stack) || messageOf(error);
      throw new Error(`${selected.workflow.name}: the ${name} hook failed.\n${detail}`);
    }),
  );
}

/** Has `wrap` run the seed hook and the reset hook. */
function withWrappedHooks(
  selected: SelectedWorkflow,
  wrap: (run: () => Promise<void>, name: string) => Promise<void>,
): SelectedWorkflow {
  const workflow = { ...selected.workflow };
  for (const name of ['seed', 'reset'] as const) {
    const run = async (stack: Stack): Promise<void> => void (await selected.workflow[name]?.(stack));
    if (workflow[name]) workflow[name] = (stack) => wrap(() => run(stack), name);
  }
  return { ...selected, workflow };
}

import { mkdirSync, statSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { attempt, ignoreError, isRunning, type ProcessId, packageFile, readManifest } from '../../common/index.ts';
import { gitIgnoredFolder } from '../config-file.ts';
import { currentEngine } from '../docker/engine.ts';
import { type UpRun, upRuns } from '../runs/kept-runs.ts';
import { removeRun } from '../runs/remove-run.ts';
import type { RunRecord } from '../runs/run-record.ts';
import { isOn, SWITCHES } from '../settings.ts';
import { spawnSupervisor } from '../supervisor/launch.ts';
import type { RunDescription, RunReport } from '../supervisor/protocol.ts';
import { connectRpc, type Remote } from '../supervisor/rpc.ts';
import type { BorrowerCalls, LaunchCalls, LenderBasis, LenderCalls, LenderDescription } from './protocol.ts';
import type { StackUse } from './stack-use.ts';

const LENDER = 'dist/stack/reuse/lender-main.js';
const ENDED = 'The supervisor of the stack that is up has ended.';

export interface Borrowing extends Pick<RunDescription, 'root' | 'runtime' | 'startupTimeout'> {
  workflow: string;
  /** The test runner or the command. */
  user: ProcessId;
  /** The run's folder for logs. */
  logDir?: string;
  calls: BorrowerCalls;
}

/** A run's hold on a stack from `soundstage up`. It ends with the process that has it, however that ends. */
export class Loan {
  /** Where the run's workers get the stack. */
  address = '';
  readonly #borrowing: Borrowing;
  readonly #record: RunRecord;
  readonly #socket: Socket;
  readonly #lender: Remote<LenderCalls>;
  /** Why the lender was replaced, until the user has been told. */
  #whyReplaced: string | undefined;
  #isChecked = false;

  private constructor(borrowing: Borrowing, record: RunRecord) {
    this.#borrowing = borrowing;
    this.#record = record;
    this.#socket = connect(record.lender?.address ?? '');
    this.#lender = connectRpc<LenderCalls>(this.#socket, borrowing.calls, ENDED);
  }

  /** Borrows the workflow's stack for tests or flows. If one is up and cannot be had, it tells the user why. */
  static async forRun(borrowing: Borrowing): Promise<Loan | undefined> {
    const { root, workflow, calls } = borrowing;
    if (upRuns(root, workflow).length === 0) return undefined;
    const setting = SWITCHES.find(isOn);
    const found = setting ? `${setting} needs a new stack` : await Loan.ofStackThatIsUp(borrowing);
    if (typeof found !== 'string') return found;
    calls.notice(`${workflow}: not using the stack that is up, because ${found}.`);
    return undefined;
  }

  /** Returns the loan, or why the stack cannot be had, or undefined if none is up. */
  static async ofStackThatIsUp(borrowing: Borrowing): Promise<Loan | string | undefined> {
    let refusal: string | undefined;
    for (const run of upRuns(borrowing.root, borrowing.workflow)) {
      const basis = basisOf(borrowing);
      const [changed] = Object.entries(basis).find(([key, is]) => is !== Reflect.get(run.lender.basis, key)) ?? [];
      const found = await (changed ? Loan.#replace(borrowing, run, changed) : new Loan(borrowing, run).#begin());
      if (found instanceof Loan) return found;
      refusal ??= found;
    }
    return refusal;
  }

  /** Starts a lender, which has no stack yet. It stays only once the stack has been kept. */
  static async ofNewStack(
    borrowing: Borrowing,
    { kept, logDir = gitIgnoredFolder(borrowing.root, 'logs') }: Partial<Pick<RunRecord, 'kept' | 'logDir'>> = {},
  ): Promise<Loan> {
    const { root, runtime, workflow } = borrowing;
    const description: LenderDescription = { root, runtime, workflow, logDir, kept, basis: basisOf(borrowing) };
    const { child, pipe, endedEarly } = spawnSupervisor(LENDER, logDir, { staysAfterCaller: true });
    try {
      const record = await connectRpc<LaunchCalls>(pipe, {}, endedEarly).open(description);
      const found = await new Loan(borrowing, record).#begin();
      if (found instanceof Loan) return found;
      throw new Error(`${workflow}: the stack cannot be started, because ${found}.`);
    } finally {
      pipe.destroy();
      child.unref();
      (child.stderr as Socket | null)?.unref();
    }
  }

  /** Another version of the kit may not understand this one's calls, so this goes only by the record. */
  static async #replace(borrowing: Borrowing, run: UpRun, changed: string): Promise<Loan | string> {
    const { usedBy } = run.lender;
    if (usedBy && isRunning(usedBy)) return isInUse(usedBy.pid);
    const claim = (): string | undefined => mkdirSync(join(run.dir, '.replaced'), { recursive: true });
    if (!attempt('claiming a stale stack', claim)) return 'another run is rebuilding it';
    await removeRun(run);
    const loan = await Loan.ofNewStack(borrowing, { kept: run.kept });
    loan.#whyReplaced = `${changed} has changed`;
    return loan;
  }

  /** This is false once `down` has removed the stack. */
  get isOpen(): boolean {
    return !this.#socket.destroyed;
  }

  /**
   * Has a stale stack removed, so that the next worker starts it anew, and tells the user. Returns whether it was stale.
   * With `keepsData`, the data is not looked at, and nothing is said of a stack that fits.
   */
  async check(use: StackUse, { keepsData = false } = {}): Promise<boolean> {
    const { workflow, calls } = this.#borrowing;
    const isFirst = !this.#isChecked;
    this.#isChecked = true;
    const found = await this.#lender.removeIfStale(use, isFirst && !keepsData);
    const reason = isFirst ? (this.#whyReplaced ?? found) : found;
    if (!reason && isFirst && !keepsData)
      calls.notice(`${workflow}: reusing the stack that is up, and restoring it to its seed.`);
    if (reason && this.#record.kept) calls.notice(`${workflow}: rebuilding the stack that is up, because ${reason}.`);
    else if (reason && !isFirst) calls.notice(`${workflow}: rebuilding the stack, because ${reason}.`);
    return Boolean(reason);
  }

  /** Ends the loan. It removes a new stack that has not been kept, and one that `down` has left to this run. */
  async giveBack(): Promise<RunReport> {
    const report = await this.#lender.giveBack().catch(ignoreError('giving back a stack'));
    this.#socket.destroy();
    if (report?.isLeftToRun || (!this.#record.kept && !report?.kept)) await removeRun(this.#record);
    return report ?? { problems: [], timings: [] };
  }

  async #begin(): Promise<Loan | string> {
    const { user, logDir, startupTimeout } = this.#borrowing;
    const request = { user, logDir, startupTimeout, variables: { ...process.env } };
    const answer = await this.#lender.borrow(request).catch(ignoreError('borrowing a stack'));
    if (answer && 'address' in answer) {
      this.address = answer.address;
      return this;
    }
    this.#socket.destroy();
    return answer ? isInUse(answer.usedBy) : 'its supervisor does not answer';
  }
}

/** Leaves a stack that is up to the run that is working on it, and returns that run's pid, if there is one. */
export async function leaveToItsRun({ lender }: RunRecord): Promise<number | undefined> {
  if (!lender?.usedBy || !isRunning(lender.usedBy)) return undefined;
  const socket = connect(lender.address);
  const pid = await connectRpc<LenderCalls>(socket, {}, ENDED)
    .leaveToRun()
    .catch(ignoreError('leaving a stack to its run'));
  socket.destroy();
  return pid ?? undefined;
}

const isInUse = (pid: number): string => `another run is using it (pid ${pid})`;

/**
 * The version alone would miss an install from git, which makes the folder anew, or a new build of a linked kit. The
 * file's change time cannot tell, because it moves whenever pnpm links that file into another project.
 */
function basisOf({ runtime }: Borrowing): LenderBasis {
  const file = packageFile(LENDER);
  return {
    Soundstage: `${readManifest().version} ${statSync(dirname(file)).ctimeMs} ${statSync(file).mtimeMs}`,
    Node: process.version,
    'the runtime': runtime,
    'the Docker engine': runtime === 'docker' ? JSON.stringify(currentEngine()) : '',
  };
}

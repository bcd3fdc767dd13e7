import type { ProcessId } from '../../common/index.ts';
import type { RunRecord } from '../runs/run-record.ts';
import type { RunnerEvents, RunReport } from '../supervisor/protocol.ts';
import type { PassedSetupTests } from '../supervisor/setup-projects.ts';
import type { StackUse } from './stack-use.ts';

/*
 * A stack from `soundstage up` belongs to a process of its own, the lender. A run borrows the stack, and its workers
 * then talk to the lender as they would to the run's supervisor.
 */

export interface LenderDescription extends Pick<RunRecord, 'root' | 'runtime' | 'logDir' | 'kept'> {
  workflow: string;
  /** The kit, Node and engine that the lender has to match for a run to use it. */
  basis: LenderBasis;
}

/** The keys are the words for what has changed. */
export type LenderBasis = Record<'Soundstage' | 'Node' | 'the runtime' | 'the Docker engine', string>;

/** The call that starts a lender. */
export interface LaunchCalls {
  open(description: LenderDescription): Promise<RunRecord>;
}

export interface LoanRequest {
  /** The test runner or the command. Once it has ended, another run may take the stack. */
  user: ProcessId & { isInteractive?: boolean };
  /** The folder that gets the services' logs during the loan, if the run has one. */
  logDir?: string;
  startupTimeout: number;
  variables: NodeJS.ProcessEnv;
}

export interface LoanReport extends RunReport {
  /** Whether `down` has made the stack the run's own, so that the run has to remove it. */
  isLeftToRun?: boolean;
}

export interface LenderCalls {
  /** Returns the address for workers, or the pid of the run that has the stack. */
  borrow(request: LoanRequest): Promise<{ address: string } | { usedBy: number }>;
  /**
   * Removes the stack if it does not fit `use`, so that the next worker starts it anew, and returns why it did.
   * With `needsSeed`, a stack also does not fit if a restore would not bring its seed back.
   */
  removeIfStale(use: StackUse, needsSeed: boolean): Promise<string | undefined>;
  giveBack(): Promise<LoanReport>;
  /**
   * If a run is working on the stack, makes it that run's own, so that it ends with the loan, and returns the run's pid.
   * This needs no loan.
   */
  leaveToRun(): Promise<number | undefined>;
}

/** What a run knows across all its stacks, which the lender tells it or asks it for. */
export interface BorrowerCalls extends RunnerEvents, PassedSetupTests {
  noteAsUsual(patterns: string[]): void;
  markNoiseLater(file: string, patterns: string[]): void;
}

import type { RunDescription, RunReport } from '../supervisor/protocol.ts';
import { Loan } from './loan.ts';
import type { BorrowerCalls } from './protocol.ts';
import type { StackUse } from './stack-use.ts';

/** The stacks that a Playwright run has borrowed, at most one for each workflow. */
export class RunLoans {
  readonly #run: RunDescription;
  readonly #calls: BorrowerCalls;
  readonly #onRebuild: (workflow: string) => void;
  readonly #loans = new Map<string, Loan>();
  readonly #checks = new Map<string, Promise<unknown>>();

  constructor(run: RunDescription, calls: BorrowerCalls, onRebuild: (workflow: string) => void) {
    this.#run = run;
    this.#calls = calls;
    this.#onRebuild = onRebuild;
  }

  /** The address at which a worker gets the workflow's stack that is up, or undefined if the run cannot have one. */
  addressFor(workflow: string, use: StackUse): Promise<string | undefined> {
    const address = this.#borrow(workflow, use);
    this.#checks.set(workflow, Promise.allSettled([address]));
    return address;
  }

  /** Waits until it is known whether the workflow's stack is stale. */
  async untilChecked(workflow: string): Promise<void> {
    await this.#checks.get(workflow);
  }

  async giveBack(): Promise<RunReport[]> {
    await Promise.all(this.#checks.values());
    return Promise.all([...this.#loans.values()].map((loan) => loan.giveBack()));
  }

  async #borrow(workflow: string, use: StackUse): Promise<string | undefined> {
    const { runner } = this.#run;
    if (!runner) return undefined;
    const held = this.#loans.get(workflow);
    // UI mode and editors keep one run open while the user edits.
    if (held?.isOpen && !runner.isInteractive) return held.address;
    const loan = held?.isOpen ? held : await Loan.forRun({ ...this.#run, workflow, user: runner, calls: this.#calls });
    if (!loan) return undefined;
    this.#loans.set(workflow, loan);
    const isStale = await loan.check(use).catch(async (error) => {
      // No later worker may get the stack unchecked.
      this.#loans.delete(workflow);
      await loan.giveBack();
      throw error;
    });
    if (isStale) this.#onRebuild(workflow);
    return loan.address;
  }
}

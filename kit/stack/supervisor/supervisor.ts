import { once } from 'node:events';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { endsWithin, ignoreError, messageOf, removePath, thisProcess } from '../../common/index.ts';
import { currentEngine } from '../docker/engine.ts';
import { UsualProblems } from '../evidence/usual-problems.ts';
import { borrowerCalls } from '../reuse/borrower-calls.ts';
import { RunLoans } from '../reuse/run-loans.ts';
import type { StackUse } from '../reuse/stack-use.ts';
import { upRuns } from '../runs/kept-runs.ts';
import { type RunRecord, writeRecord } from '../runs/run-record.ts';
import type { DeclaredStack } from './declared-stack.ts';
import type { RunDescription, RunnerEvents, RunReport } from './protocol.ts';
import { makeRunDir } from './run-dir.ts';
import { passedSetupTests, SetupProjects } from './setup-projects.ts';
import { socketAddressIn } from './socket-address.ts';
import { StackPool } from './stack-pool.ts';
import { serveWorker, type WorkerHost } from './worker-connection.ts';
import type { WorkflowStack } from './workflow-stack.ts';

/** How long the workers of a killed runner get to close their browsers, which write to the temporary folder. */
const WORKERS_GRACE_MS = 10_000;

/** Owns the stacks of one run, with their ports, logs and temporary folders. */
export class Supervisor implements WorkerHost {
  readonly #passed = passedSetupTests();
  readonly setups = new SetupProjects(this.#passed);
  readonly usualProblems = new UsualProblems();
  readonly #runner: RunnerEvents;
  readonly #dir = makeRunDir();
  readonly #id = basename(this.#dir).toLowerCase();
  /** The workers' temporary folder is on disk, because a test could not run a program that it has written to /dev/shm. */
  readonly tempDir = mkdtempSync(join(tmpdir(), 'soundstage-'));
  readonly #pools = new Map<string, StackPool>();
  readonly #server = createServer((socket) => serveWorker(socket, this));
  #loans: RunLoans | undefined;
  #record: RunRecord | undefined;
  #ending: Promise<RunReport> | undefined;

  constructor(runner: RunnerEvents) {
    this.#runner = runner;
  }

  get kept(): WorkflowStack | undefined {
    return this.#stacks.find(({ isKept }) => isKept);
  }

  async open(run: RunDescription): Promise<string> {
    const { logDir, startupTimeout } = run;
    console.log(`The Compose projects of this run start with ${this.#id}.`);
    const supervisor = thisProcess();
    const places = { root: run.root, dir: this.#dir, tempDir: this.tempDir, logDir };
    const engine = run.runtime === 'docker' ? currentEngine() : undefined;
    // All later calls stay on this engine, also if the user switches the context during the run.
    Object.assign(process.env, engine);
    this.#record = { version: 1, id: this.#id, supervisor, runtime: run.runtime, engine, ...places };
    writeRecord(this.#record);
    const parameters = { runtime: run.runtime, id: this.#id, dir: this.#dir, logDir, startupTimeout };
    for (const description of run.stacks)
      this.#pools.set(description.workflow, new StackPool({ ...parameters, description, notice: this.#runner.notice }));
    const calls = borrowerCalls(this.#runner, this.#passed, this.usualProblems);
    // In UI mode, the run's own stacks are as stale as the one that is rebuilt.
    this.#loans = new RunLoans(run, calls, (workflow) =>
      this.#pools.get(workflow)?.spoilAll('Its sources have changed.'),
    );
    // A fault in any workflow's files ends the run before a stack starts. A rerun on a stack that is up does not wait for that.
    if (!run.runner || upRuns(run.root).length === 0) await this.#readAll();
    return this.#listen(this.#server);
  }

  async roomForStacks(): Promise<number> {
    // A run that only borrows a stack never needs these, nor the parsers that they load.
    const { askRoomForStacks } = await import('../docker/room-for-stacks.ts');
    const { hasFixedPort } = await import('../isolation/port-variables.ts');
    const declared = await this.#readAll();
    if (this.#record?.runtime === 'docker') return askRoomForStacks(declared.map(({ model }) => model.services));
    const isFixed = declared.some(({ model, managedVariables }) => hasFixedPort(model.services, managedVariables));
    return isFixed ? 1 : Number.MAX_SAFE_INTEGER;
  }

  async take(workflow: string, left: Promise<unknown>, use?: StackUse): Promise<WorkflowStack | string> {
    const pool = this.poolOf(workflow);
    const number = await pool.take();
    void left.then(() => pool.release(number));
    if (use && number === 1 && !pool.isStarted(1) && !this.#ending) {
      const address = await this.#loans?.addressFor(workflow, use).catch((error) => this.startFailed(error));
      if (address) return address;
    }
    await this.#loans?.untilChecked(workflow);
    const stack = await pool.stackAt(number);
    if (this.#ending) throw new Error('The run has ended.');
    return stack;
  }

  poolOf(workflow: string): StackPool {
    const pool = this.#pools.get(workflow);
    if (this.#ending) throw new Error('The run has ended.');
    if (!pool) throw new Error(`The run has no workflow "${workflow}".`);
    return pool;
  }

  stackNamed(name: string): WorkflowStack {
    const stack = this.#stacks.find((one) => one.name === name);
    if (!stack) throw new Error(`The run has no stack "${name}".`);
    return stack;
  }

  notice(message: string): void {
    this.#runner.notice(message);
  }

  /** Ends the run because a stack cannot start, and throws the error. */
  startFailed(error: unknown): never {
    if (!this.#ending) this.#runner.startFailed(messageOf(error));
    throw error;
  }

  /** Asks for the stack to stay after the run. Returns whether it will: only one stack of a run can. */
  keep(stack: WorkflowStack): boolean {
    if (!this.kept && !this.#ending) stack.isKept = true;
    return stack.isKept;
  }

  /** Removes everything, except a stack that is kept. */
  endRun(): Promise<RunReport> {
    this.#ending ??= (async (): Promise<RunReport> => {
      const workersGone = new Promise((resolve) => this.#server.close(resolve));
      const { kept } = this;
      const problems = await Promise.all(this.#stacks.filter((stack) => stack !== kept).map((stack) => stack.close()));
      await endsWithin(WORKERS_GRACE_MS, workersGone);
      const loans = (await this.#loans?.giveBack()) ?? [];
      this.usualProblems.markInEvidence();
      removePath(this.tempDir);
      const keptStack = kept && { name: kept.name, project: kept.id, info: kept.started.info() };
      if (keptStack && this.#record) {
        const address = await this.#listen(createServer((socket) => serveWorker(socket, this)));
        writeRecord({ ...this.#record, logDir: this.#copyLogs(kept), kept: keptStack, address });
      } else removePath(this.#dir);
      return {
        problems: [...problems, ...loans.map((loan) => loan.problems)].flat(),
        timings: [...loans, ...this.#stacks].flatMap(({ timings }) => timings ?? []),
        kept: keptStack,
      };
    })();
    return this.#ending;
  }

  async close(): Promise<void> {
    await Promise.all([this.endRun(), this.kept?.close()].map((work) => work?.catch(ignoreError('ending the run'))));
    removePath(this.#dir);
  }

  get #stacks(): WorkflowStack[] {
    return [...this.#pools.values()].flatMap(({ stacks }) => stacks);
  }

  #readAll(): Promise<DeclaredStack[]> {
    return Promise.all([...this.#pools.values()].map(async (pool) => (await pool.stackAt(1)).read()));
  }

  async #listen(server: Server): Promise<string> {
    const address = socketAddressIn(this.#dir, this.#id);
    await once(server.listen(address), 'listening');
    return address;
  }

  /** The run's log folder is emptied by the next run, so a stack that stays also logs to the run's folder. */
  #copyLogs(stack: WorkflowStack): string {
    const logDir = join(this.#dir, '.logs');
    mkdirSync(logDir, { mode: 0o700 });
    for (const { name, log } of stack.started.services) log.copyTo(join(logDir, stack.name, `${name}.log`));
    return logDir;
  }
}

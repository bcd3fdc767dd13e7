import { once } from 'node:events';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { endsWithin, identify, ignoreError, messageOf, removePath } from '../../common/index.ts';
import { loadRuntime } from '../choose-runtime.ts';
import { currentEngine } from '../docker/engine.ts';
import { askRoomForStacks } from '../docker/room-for-stacks.ts';
import { UsualProblems } from '../evidence/usual-problems.ts';
import { hasFixedPort } from '../isolation/port-variables.ts';
import { type RunRecord, writeRecord } from '../runs/run-record.ts';
import type { RunDescription, RunnerEvents, RunReport } from './protocol.ts';
import { makeRunDir } from './run-dir.ts';
import { SetupProjects } from './setup-projects.ts';
import { socketAddressIn } from './socket-address.ts';
import { StackPool } from './stack-pool.ts';
import { serveWorker } from './worker-connection.ts';
import type { WorkflowStack } from './workflow-stack.ts';

/** How long the workers of a killed runner get to close their browsers, which write to the temporary folder. */
const WORKERS_GRACE_MS = 10_000;

/** Owns the stacks of one run, with their ports, logs and temporary folders. */
export class Supervisor {
  readonly setups = new SetupProjects();
  readonly usualProblems = new UsualProblems();
  readonly #runner: RunnerEvents;
  readonly #dir = makeRunDir();
  readonly #id = basename(this.#dir).toLowerCase();
  /** The workers' temporary folder is on disk, because a test could not run a program that it has written to /dev/shm. */
  readonly tempDir = mkdtempSync(join(tmpdir(), 'soundstage-'));
  readonly #pools = new Map<string, StackPool>();
  readonly #server = createServer((socket) => serveWorker(socket, this));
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
    const supervisor = identify(process.pid) ?? { pid: process.pid, start: '' };
    const places = { root: run.root, dir: this.#dir, tempDir: this.tempDir, logDir };
    const engine = run.runtime === 'docker' ? currentEngine() : undefined;
    // All later calls stay on this engine, also if the user switches the context during the run.
    Object.assign(process.env, engine);
    this.#record = { version: 1, id: this.#id, supervisor, runtime: run.runtime, engine, ...places };
    writeRecord(this.#record);
    const runtime = await loadRuntime(run.runtime);
    const parameters = { runtime, id: this.#id, dir: this.#dir, logDir, startupTimeout };
    for (const description of run.stacks)
      this.#pools.set(description.workflow, new StackPool({ ...parameters, description, notice: this.#runner.notice }));
    // A fault in any workflow's files ends the run before a stack starts.
    await Promise.all(this.#stacks.map((stack) => stack.read()));
    return this.#listen(this.#server);
  }

  async roomForStacks(): Promise<number> {
    const declared = await Promise.all(this.#stacks.map((stack) => stack.read()));
    if (this.#record?.runtime === 'docker') return askRoomForStacks(declared.map(({ model }) => model.services));
    const isFixed = declared.some(({ model, managedVariables }) => hasFixedPort(model.services, managedVariables));
    return isFixed ? 1 : Number.MAX_SAFE_INTEGER;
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
      this.usualProblems.markInEvidence();
      removePath(this.tempDir);
      const keptStack = kept && { name: kept.name, project: kept.id, info: kept.started.info() };
      if (keptStack && this.#record) {
        const address = await this.#listen(createServer((socket) => serveWorker(socket, this)));
        writeRecord({ ...this.#record, logDir: this.#copyLogs(kept), kept: keptStack, address });
      } else removePath(this.#dir);
      return {
        problems: problems.flat(),
        timings: this.#stacks.flatMap(({ timings }) => timings ?? []),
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

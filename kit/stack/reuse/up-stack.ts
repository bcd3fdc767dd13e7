import type { Socket } from 'node:net';
import { join } from 'node:path';
import { messageOf, removePath } from '../../common/index.ts';
import { forgetSetupFiles } from '../playwright/setup-files.ts';
import { forgetSetupVariables } from '../playwright/setup-variables.ts';
import type { Runtime } from '../runtime.ts';
import { readDeclaredStack } from '../supervisor/declared-stack.ts';
import type { KeptStack, RunReport } from '../supervisor/protocol.ts';
import { passedSetupTests, SetupProjects } from '../supervisor/setup-projects.ts';
import type { SupervisedStack } from '../supervisor/supervised-stack.ts';
import { serveWorker } from '../supervisor/worker-connection.ts';
import { WorkflowStack } from '../supervisor/workflow-stack.ts';
import type { Borrower } from './borrower.ts';
import { StackInputs } from './stack-inputs.ts';
import type { StackUse } from './stack-use.ts';

const PROBE_MS = 5000;

interface UpStackParameters {
  root: string;
  workflow: string;
  runtime: Runtime;
  /** The start of the names of its Compose projects. */
  id: string;
  dir: string;
  logDir: string;
  onSeeded(): void;
}

/** A stack from `soundstage up`, through all its rebuilds. */
export class UpStack {
  /** The logs that `soundstage logs` reads, which outlast the project's `.soundstage` folder. */
  readonly lastingLogDir: string;
  readonly #parameters: UpStackParameters;
  readonly #stackDir: string;
  readonly #inputs: StackInputs;
  #stack: WorkflowStack | undefined;
  #running: SupervisedStack | undefined;
  #builds = 0;
  #borrower: Borrower | undefined;
  #lentAt = 0;
  #stopCopyingLogs: (() => void)[] = [];
  /** What a run has left that cannot be undone. */
  #damage: string | undefined;
  #hasSetupData = false;
  #isClosed = false;

  constructor(parameters: UpStackParameters) {
    this.#parameters = parameters;
    this.#stackDir = join(parameters.dir, parameters.workflow);
    this.lastingLogDir = join(parameters.dir, '.logs');
    this.#inputs = new StackInputs(parameters.root, parameters.runtime, this.#stackDir);
  }

  get current(): WorkflowStack {
    if (!this.#stack) throw new Error(`${this.#parameters.workflow} has not been started.`);
    return this.#stack;
  }

  describe(): KeptStack | undefined {
    if (!this.#running?.isSeeded) return undefined;
    return { name: this.current.name, project: this.current.id, info: this.#running.info() };
  }

  /** Answers `soundstage exec`, which needs no loan. */
  serveVisitor(socket: Socket): void {
    const refuse = (): never => {
      throw new Error('This stack has to be borrowed.');
    };
    serveWorker(socket, {
      ...{ take: refuse, startFailed: refuse, keep: refuse, usualProblems: { add: refuse, markLater: refuse } },
      tempDir: this.#parameters.dir,
      setups: new SetupProjects(passedSetupTests()),
      stackNamed: () => this.current,
      notice: console.log,
      isLentToAnother: () => this.#borrower !== undefined,
    });
  }

  lendTo(borrower: Borrower): void {
    this.#borrower = borrower;
    this.#lentAt = performance.now();
    if (!this.#stack || !this.#running) return;
    const [stack, askedAt] = [this.#stack.name, this.#lentAt];
    this.#stack.isKept = false;
    this.#stack.timings = { stack, askedAt, readyAt: askedAt, startUp: 0, tests: [], resets: [], teardown: 0 };
    this.#running.usedBy.clear();
    this.#copyLogsToRun();
  }

  async removeIfStale(use: StackUse, needsSeed: boolean): Promise<string | undefined> {
    const { runtime } = this.#parameters;
    // A fault in the Compose files ends the run here, and leaves the stack as it is.
    const declared = await readDeclaredStack(use.description, runtime, this.#stackDir);
    this.#inputs.want(use, declared);
    const reason =
      (await this.#whyBroken()) ?? (await this.#inputs.whyStale()) ?? (needsSeed ? this.#whyNoSeed(use) : undefined);
    if (reason) await this.#replace(use);
    return reason;
  }

  async seeded(): Promise<void> {
    await this.#inputs.afterSeed();
    this.#parameters.onSeeded();
  }

  /** Ends the loan. `isFinished` is false if a worker was cut off, whose requests and commands may still change data. */
  takeBack(isFinished: boolean): RunReport {
    if (!isFinished) this.#damage = 'a run was cut off while it used the stack';
    if (this.#running && this.#borrower?.setups.haveRunOn(this.#running)) this.#hasSetupData = true;
    this.#borrower = undefined;
    for (const stop of this.#stopCopyingLogs.splice(0)) stop();
    if (this.#stack) this.#stack.isKept = true;
    const timings = [this.#stack?.timings ?? []].flat().map((one) => ({
      ...one,
      askedAt: one.askedAt - this.#lentAt,
      readyAt: one.readyAt - this.#lentAt,
    }));
    return { problems: this.#running?.takeCrashes() ?? [], timings };
  }

  /** Undoes the last run's faults, and drops its snapshots and sign-ins. The data stays as its last test left it. */
  async tidy(): Promise<void> {
    if (!this.#running?.isSeeded) return;
    try {
      await this.#running.recover();
      await this.#running.state.discardAllBut(1);
      this.#inputs.noteSetupFiles(forgetSetupFiles(this.#stackDir));
      forgetSetupVariables(this.#stackDir);
    } catch (error) {
      console.log(messageOf(error));
      this.#damage ??= 'what the last run did to it could not be undone';
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const problem of (await this.#stack?.close()) ?? []) console.log(problem);
  }

  async #whyBroken(): Promise<string | undefined> {
    if (!this.#running?.isSeeded) return 'its last start did not succeed';
    if (this.#damage) return this.#damage;
    const { services, state } = this.#running;
    const changes = services.map((service) => service.state !== 'waiting' && service.started.outsideChange?.());
    const change = (await Promise.all(changes).catch(() => ['a service does not answer'])).find(Boolean);
    if (change) return change;
    // A restart might not bring the seed back, as with data in a tmpfs. A crash comes first, since it causes the rest.
    const crashed = services.find((service) => service.state === 'exited');
    if (crashed) return `${crashed.name} has crashed`;
    if (state.spoiledBy) return `it may not return to its seed. ${state.spoiledBy.replace(/\.$/, '')}`;
    const problems = services.map(async (service) => {
      const problem = service.state === 'healthy' && (await service.started.probe(AbortSignal.timeout(PROBE_MS)));
      return problem ? `${service.name} is not healthy` : undefined;
    });
    return (await Promise.all(problems).catch(() => ['a service does not answer'])).find(Boolean);
  }

  #whyNoSeed({ description }: StackUse): string | undefined {
    const { isRestored, savesState } = this.current.started.state;
    if (!isRestored && description.infersState) return 'it has no x-state and no reset hook to restore it';
    // A reset hook has to keep what setup projects make.
    if (this.#hasSetupData && !savesState && !description.infersState)
      return 'it has no x-state to undo what a setup project has made';
    return undefined;
  }

  async #replace({ description }: StackUse): Promise<void> {
    const { workflow: name, runtime, id, logDir } = this.#parameters;
    this.#running?.takeCrashes();
    this.#running = undefined;
    const problems = (await this.#stack?.close()) ?? [];
    this.#stack = undefined;
    if (problems.length > 0) throw new Error(problems.join('\n\n'));
    if (this.#isClosed || !this.#borrower) throw new Error(`${name}: the run has ended.`);
    removePath(this.#stackDir);
    this.#stack = new WorkflowStack({
      ...{ name, description, runtime, dir: this.#stackDir, usesOwnPorts: true },
      id: `${id}-${++this.#builds}-${name}`,
      logDir: join(logDir, name),
      startupTimeout: this.#borrower.request.startupTimeout,
      notice: (message) => (this.#borrower ? this.#borrower.notice(message) : console.log(message)),
      beforeStart: () => this.#inputs.beforeStart(),
      onCreated: (created) => this.#created(created),
    });
  }

  #created(stack: SupervisedStack): void {
    this.#running = stack;
    this.#damage = undefined;
    this.#hasSetupData = false;
    for (const { name, log } of stack.services) log.copyTo(join(this.lastingLogDir, this.current.name, `${name}.log`));
    this.#copyLogsToRun();
  }

  #copyLogsToRun(): void {
    const logDir = this.#borrower?.request.logDir;
    if (!logDir) return;
    for (const { name, log } of this.#running?.services ?? [])
      this.#stopCopyingLogs.push(log.alsoWriteTo(join(logDir, this.current.name, `${name}.log`)));
  }
}

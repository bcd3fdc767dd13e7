import { mkdirSync } from 'node:fs';
import { messageOf, removePath } from '../../common/index.ts';
import { StandIns } from '../mocks/stand-ins.ts';
import { PortClaims } from '../ports.ts';
import type { StackPlan } from '../runtime.ts';
import { stateNotices } from '../state/service-state.ts';
import { type DeclaredStack, namesOf, readDeclaredStack } from './declared-stack.ts';
import type { StackDescription } from './protocol.ts';
import { planStack } from './stack-planner.ts';
import { type StackParameters, SupervisedStack } from './supervised-stack.ts';
import type { StackTimings } from './timings.ts';

export interface WorkflowParameters extends StackParameters {
  description: StackDescription;
  id: string;
  dir: string;
  /** Only a workflow's first stack gets the ports of its env file. The others get any that are free. */
  usesOwnPorts: boolean;
  /** These two are called at each start, before the files are resolved and before any service runs. */
  beforeStart?(): Promise<void>;
  onCreated?(stack: SupervisedStack): void;
}

/** One stack of a workflow. It is planned and started when a worker first asks for it, and can be replaced. */
export class WorkflowStack {
  /** A kept stack stays as it is after the run, for a person to look at. */
  isKept = false;
  timings: StackTimings | undefined;
  readonly standIns: StandIns;
  readonly #parameters: WorkflowParameters;
  readonly #claims = new PortClaims();
  #declared: Promise<DeclaredStack> | undefined;
  #starting: Promise<SupervisedStack> | undefined;
  #planning: Promise<StackPlan> | undefined;
  #stack: SupervisedStack | undefined;
  #renewals = 0;
  #closed = false;
  #removal: Promise<string[]> | undefined;

  constructor(parameters: WorkflowParameters) {
    this.#parameters = parameters;
    this.standIns = new StandIns({
      inContainers: parameters.runtime.inContainers,
      isKept: () => this.isKept,
      notice: (message) => parameters.notice(`${this.name}: ${message}`),
    });
  }

  get name(): string {
    return this.#parameters.name;
  }

  /** The name of its Compose project. A renewed stack has another, or the engine would replay the old one's events. */
  get id(): string {
    return this.#renewals === 0 ? this.#parameters.id : `${this.#parameters.id}-${this.#renewals}`;
  }

  get isStarted(): boolean {
    return this.#stack !== undefined;
  }

  get started(): SupervisedStack {
    if (!this.#stack) throw new Error(`${this.name} has not been started.`);
    return this.#stack;
  }

  /** Reads the workflow's files, once. Throws when they have a fault. */
  read(): Promise<DeclaredStack> {
    this.#declared ??= readDeclaredStack(this.#parameters.description, this.#parameters.runtime, this.#parameters.dir);
    return this.#declared;
  }

  /** Starts the stack once. Every caller gets the same stack, or the same failure. */
  start(): Promise<SupervisedStack> {
    this.#starting ??= this.#start();
    return this.#starting;
  }

  /** Replaces the stack with a new one, which is not seeded. */
  async renew(): Promise<SupervisedStack> {
    const problems = await this.#remove();
    if (problems.length > 0) throw new Error(problems.join('\n\n'));
    if (this.#closed) throw new Error(`${this.name}: the run has ended.`);
    removePath(this.#parameters.dir);
    this.#renewals++;
    this.#removal = this.#stack = this.#starting = undefined;
    return this.start();
  }

  /** Removes the stack. Returns the problems that no test has reported. */
  close(): Promise<string[]> {
    this.#closed = true;
    return this.#remove();
  }

  #remove(): Promise<string[]> {
    this.#removal ??= (async (): Promise<string[]> => {
      const begin = performance.now();
      const problems = this.#stack?.takeCrashes() ?? [];
      await this.#stack?.down().catch((error) => {
        problems.push(`${this.name}: the stack could not be removed: ${messageOf(error)}`);
      });
      await Promise.allSettled([this.#planning]);
      this.standIns.close();
      this.#claims.release();
      if (this.timings) this.timings.teardown += performance.now() - begin;
      return problems;
    })();
    return this.#removal;
  }

  async #plan(): Promise<StackPlan> {
    const { description, name, dir, notice, runtime, usesOwnPorts } = this.#parameters;
    await this.#parameters.beforeStart?.();
    const [declared, claims] = [await this.read(), this.#claims];
    const requests = usesOwnPorts ? description.env : {};
    const { values: ports, moved } = await claims.forVariables(namesOf(declared.managedVariables), requests);
    if (moved) notice(`${name}: port ${moved.taken} is ${moved.why}, so its ports move up by ${moved.by}`);
    return planStack({ description, declared, runtime, id: this.id, name, dir, claims, ports }).catch((error) => {
      throw new Error(`${name}: the stack could not be started: ${messageOf(error)}`);
    });
  }

  async #start(): Promise<SupervisedStack> {
    const { name, dir, notice } = this.#parameters;
    const askedAt = performance.now();
    this.#planning = this.#plan();
    const plan = await this.#planning;
    if (this.#closed) throw new Error(`${name}: the run has ended.`);

    if (!this.timings) for (const text of stateNotices(plan.model.services, plan.states)) notice(`${name}: ${text}`);

    mkdirSync(dir);
    this.#stack = new SupervisedStack(plan, this.#parameters);
    this.#parameters.onCreated?.(this.#stack);
    await this.standIns.open(plan, this.#stack);
    await this.#stack.up();

    const readyAt = performance.now();
    const places = Object.entries(this.#stack.info().services).map(([service, { ports }]) =>
      ports[0] ? `${service} :${ports[0].published}` : service,
    );
    if (!this.timings) notice(`${name}: ready in ${((readyAt - askedAt) / 1000).toFixed(1)} s (${places.join(', ')})`);
    this.timings ??= { stack: name, askedAt, readyAt, startUp: 0, tests: [], resets: [], teardown: 0 };
    this.timings.startUp += readyAt - askedAt;
    return this.#stack;
  }
}

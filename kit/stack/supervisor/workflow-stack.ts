import { mkdirSync, rmSync } from 'node:fs';
import { messageOf } from '../errors.ts';
import { claimPorts, type PortClaim } from '../ports.ts';
import type { StackDescription, StackInfo } from './protocol.ts';
import { StackPlanner } from './stack-planner.ts';
import { type StackSetting, SupervisedStack } from './supervised-stack.ts';
import type { StackTimings } from './timings.ts';

export interface WorkflowSetting extends StackSetting {
  id: string;
  dir: string;
  /** Only a workflow's first stack gets the ports of its env file. The others get any that are free. */
  usesOwnPorts: boolean;
}

/** One stack's place in a run: checked when it is made, and started when a worker first asks. */
export class WorkflowStack {
  /** It stays as it is after the run, for a person to look at. */
  isKept = false;
  timings: StackTimings | undefined;
  readonly #description: StackDescription;
  readonly #setting: WorkflowSetting;
  readonly #planner: StackPlanner;
  #starting: Promise<SupervisedStack> | undefined;
  #claim: Promise<PortClaim> | undefined;
  #stack: SupervisedStack | undefined;
  #ports: Record<string, string> = {};
  #renewals = 0;
  #seeded = false;
  #closed = false;
  #removal: Promise<string[]> | undefined;

  constructor(description: StackDescription, setting: WorkflowSetting) {
    this.#description = description;
    this.#setting = setting;
    this.#planner = new StackPlanner(description, setting.runtime, setting.dir);
  }

  get name(): string {
    return this.#setting.name;
  }

  /** The name of its Compose project. A renewed stack has another, or the engine would replay the old one's events. */
  get id(): string {
    return this.#renewals === 0 ? this.#setting.id : `${this.#setting.id}-${this.#renewals}`;
  }

  get started(): SupervisedStack {
    if (!this.#stack) throw new Error(`${this.name} has not been started.`);
    return this.#stack;
  }

  /** Every caller gets the same stack, or the same failure. */
  start(): Promise<SupervisedStack> {
    this.#starting ??= this.#start();
    return this.#starting;
  }

  /** Replaces it with a new one, which is not seeded. */
  async renew(): Promise<void> {
    const problems = await this.#remove();
    if (problems.length > 0) throw new Error(problems.join('\n\n'));
    if (this.#closed) throw new Error(`${this.name}: the run has ended.`);
    rmSync(this.#setting.dir, { recursive: true, force: true });
    this.#renewals++;
    this.#seeded = false;
    this.#removal = this.#stack = undefined;
    this.#starting = this.#start();
    await this.#starting;
  }

  markSeeded(milliseconds: number): void {
    this.#seeded = true;
    if (this.timings) this.timings.startUp += milliseconds;
  }

  info(): StackInfo {
    return {
      workflow: this.#description.workflow,
      dir: this.#setting.dir,
      env: this.#planner.envWith(this.#ports),
      services: this.#stack?.info() ?? {},
      seeded: this.#seeded,
    };
  }

  /** Returns the problems that nobody has been told of. */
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
      (await this.#claim?.catch(() => undefined))?.release();
      if (this.timings) this.timings.teardown += performance.now() - begin;
      return problems;
    })();
    return this.#removal;
  }

  async #start(): Promise<SupervisedStack> {
    const { name, dir, notice, usesOwnPorts } = this.#setting;
    const askedAt = performance.now();
    const wishes = usesOwnPorts ? this.#description.env : {};
    this.#claim = claimPorts(this.#planner.portVariables, wishes);
    const { values, moved } = await this.#claim;
    if (this.#closed) throw new Error(`${name}: the run has ended.`);
    if (moved) notice(`${name}: port ${moved.taken} is ${moved.why}, so its ports move up by ${moved.by}`);

    this.#ports = values;
    mkdirSync(dir);
    this.#stack = new SupervisedStack(
      this.#planner.plan(this.id, name, values),
      this.#setting,
      this.#description.relayed,
    );
    await this.#stack.up();

    const readyAt = performance.now();
    const places = Object.entries(this.#stack.info()).map(([service, { ports }]) =>
      ports[0] ? `${service} :${ports[0].published}` : service,
    );
    if (!this.timings) notice(`${name}: ready in ${((readyAt - askedAt) / 1000).toFixed(1)} s (${places.join(', ')})`);
    this.timings ??= { stack: name, askedAt, readyAt, startUp: 0, tests: [], resets: [], teardown: 0 };
    this.timings.startUp += readyAt - askedAt;
    return this.#stack;
  }
}

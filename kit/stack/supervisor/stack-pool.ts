import { join } from 'node:path';
import { type Deferred, debugLog, deferred } from '../../common/index.ts';
import { loadRuntime } from '../choose-runtime.ts';
import type { RuntimeName } from '../runtime.ts';
import type { WorkflowParameters, WorkflowStack } from './workflow-stack.ts';

export type PoolParameters = Omit<WorkflowParameters, 'name' | 'usesOwnPorts' | 'runtime'> & { runtime: RuntimeName };

/**
 * The stacks of one workflow, numbered from 1. A worker has one to itself, and another is made only when all are taken.
 * A borrowed stack takes the place of the first.
 */
export class StackPool {
  /** How many stacks may be up at once. */
  limit: number;
  readonly #parameters: PoolParameters;
  readonly #stacks = new Map<number, WorkflowStack>();
  readonly #taken = new Set<number>();
  #released: Deferred<void> = deferred();

  constructor(parameters: PoolParameters) {
    this.#parameters = parameters;
    this.limit = parameters.description.stacks;
  }

  get stacks(): WorkflowStack[] {
    return [...this.#stacks].sort(([a], [b]) => a - b).map(([, stack]) => stack);
  }

  /** Reserves the lowest number that is free. */
  async take(): Promise<number> {
    for (;;) {
      const kept = this.stacks.filter(({ isKept }) => isKept).length;
      for (let number = 1; number <= this.limit + kept; number++) {
        if (this.#taken.has(number) || this.#stacks.get(number)?.isKept) continue;
        this.#taken.add(number);
        return number;
      }
      // A worker that replaces another can ask before the other's connection is seen to close.
      debugLog('stack', `${this.#parameters.description.workflow}: a worker waits for a free stack`);
      await this.#released.promise;
    }
  }

  release(number: number): void {
    this.#taken.delete(number);
    this.#released.resolve();
    this.#released = deferred();
  }

  isStarted(number: number): boolean {
    return this.#stacks.get(number)?.isStarted ?? false;
  }

  /** Has each stack replaced before its next test. */
  spoilAll(cause: string): void {
    for (const stack of this.#stacks.values()) if (stack.isStarted) stack.started.state.spoiledBy = cause;
  }

  /** What starts stacks is loaded here, since a run that only borrows one does without it. */
  async stackAt(number: number): Promise<WorkflowStack> {
    const { description, id, dir, logDir } = this.#parameters;
    const [{ WorkflowStack }, runtime] = await Promise.all([
      import('./workflow-stack.ts'),
      loadRuntime(this.#parameters.runtime),
    ]);
    // A workflow's name has no dot, so this name is unique. The id uses dashes, because Compose refuses dots.
    const name = number === 1 ? description.workflow : `${description.workflow}.${number}`;
    const stack =
      this.#stacks.get(number) ??
      new WorkflowStack({
        ...this.#parameters,
        name,
        runtime,
        id: `${id}-${number}-${description.workflow}`,
        dir: join(dir, name),
        logDir: join(logDir, name),
        usesOwnPorts: number === 1,
      });
    this.#stacks.set(number, stack);
    return stack;
  }
}

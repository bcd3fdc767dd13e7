import { join } from 'node:path';
import { type Deferred, debugLog, deferred } from '../../common/index.ts';
import { type WorkflowParameters, WorkflowStack } from './workflow-stack.ts';

export type PoolParameters = Omit<WorkflowParameters, 'name' | 'usesOwnPorts'>;

/** The stacks of one workflow. A worker has one to itself, and another is made only when all are taken. */
export class StackPool {
  readonly stacks: WorkflowStack[] = [];
  /** How many stacks may be up at once. */
  limit: number;
  readonly #parameters: PoolParameters;
  readonly #taken = new Set<WorkflowStack>();
  #released: Deferred<void> = deferred();

  constructor(parameters: PoolParameters) {
    this.#parameters = parameters;
    this.limit = parameters.description.stacks;
    this.#add();
  }

  async take(): Promise<WorkflowStack> {
    for (;;) {
      const usable = this.stacks.filter(({ isKept }) => !isKept);
      const free = usable.find((stack) => !this.#taken.has(stack));
      const stack = free ?? (usable.length < this.limit ? this.#add() : undefined);
      if (stack) {
        this.#taken.add(stack);
        return stack;
      }
      // A worker that replaces another can ask before the other's connection is seen to close.
      debugLog('stack', `${this.#parameters.description.workflow}: a worker waits for a free stack`);
      await this.#released.promise;
    }
  }

  release(stack: WorkflowStack): void {
    this.#taken.delete(stack);
    this.#released.resolve();
    this.#released = deferred();
  }

  #add(): WorkflowStack {
    const { description, id, dir, logDir } = this.#parameters;
    const number = this.stacks.length + 1;
    // A workflow's name has no dot, so this name is unique. The id uses dashes, because Compose refuses dots.
    const name = number === 1 ? description.workflow : `${description.workflow}.${number}`;
    const stack = new WorkflowStack({
      ...this.#parameters,
      name,
      id: `${id}-${number}-${description.workflow}`,
      dir: join(dir, name),
      logDir: join(logDir, name),
      usesOwnPorts: number === 1,
    });
    this.stacks.push(stack);
    return stack;
  }
}

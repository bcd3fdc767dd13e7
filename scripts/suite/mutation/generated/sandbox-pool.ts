import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import { BUILDS } from '../../../setup/builds.mjs';
import { Sandbox, type Side } from '../sandbox.ts';

const MOST_SANDBOXES = 4;

/** One sandbox for each core. They are copied at once, so later changes to the checkout do not reach them. */
export class SandboxPool {
  readonly #free: Sandbox[];
  readonly #queue: PQueue;

  constructor(stop: AbortSignal) {
    const size = Math.min(availableParallelism(), MOST_SANDBOXES);
    this.#free = Array.from({ length: size }, () => new Sandbox(stop));
    this.#queue = new PQueue({ concurrency: size });
  }

  /** Waits for a free sandbox, and lends it to `work`. */
  use<Result>(work: (sandbox: Sandbox) => Promise<Result>): Promise<Result> {
    return this.#queue.add(async () => {
      const sandbox = this.#free.pop() as Sandbox;
      return work(sandbox).finally(() => this.#free.push(sandbox));
    });
  }

  /** Drops the work that still waits, and resolves when the running work has ended. */
  async close(): Promise<void> {
    this.#queue.clear();
    await this.#queue.onIdle();
  }
}

/** The builds that have one of these files in them. */
export function sidesOf(files: string[]): Side[] {
  const sides: Side[] = ['backend', 'frontend'];
  return sides.filter((side) => files.some((file) => BUILDS[side].inputs.includes(file.split('/')[0] ?? '')));
}

export async function mustBuild(sandbox: Sandbox, sides: Side[]): Promise<void> {
  for (const side of sides) {
    const problem = await sandbox.run(BUILDS[side].command());
    if (problem) throw new Error(`The ${side} could not be built with its mutants. ${problem}`);
  }
}

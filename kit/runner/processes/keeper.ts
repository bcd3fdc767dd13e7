import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { ProcessTree } from '../../common/index.ts';

/** Long enough for Compose, or a stack's supervisor, to remove its containers. */
export const GRACE_MS = 15_000;

export interface Leftovers {
  trees: ProcessTree[];
  paths: string[];
}

/** Keeps a list of what a run must not leave behind, in a process that outlives it even after SIGKILL. */
export class Keeper {
  readonly #leftovers: Leftovers = { trees: [], paths: [] };
  readonly #process = spawn(process.execPath, [fileURLToPath(new URL('keeper-main.js', import.meta.url))], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });

  constructor() {
    // It is only the second line of defence, so a run goes on without it.
    this.#process.on('error', () => {}).stdin.on('error', () => {});
    this.#process.unref();
  }

  /** Returns a function that takes the tree off the list. */
  watch(tree: ProcessTree): () => void {
    this.#update({ trees: [...this.#leftovers.trees, tree] });
    return () => this.#update({ trees: this.#leftovers.trees.filter((other) => other !== tree) });
  }

  removeLater(path: string): void {
    this.#update({ paths: [...this.#leftovers.paths, path] });
  }

  close(): void {
    removeAll(this.#leftovers.paths);
    this.#update({ paths: [] });
    this.#process.stdin.end();
  }

  #update(change: Partial<Leftovers>): void {
    this.#process.stdin.write(`${JSON.stringify(Object.assign(this.#leftovers, change))}\n`);
  }
}

export function removeAll(paths: string[]): void {
  for (const path of paths) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

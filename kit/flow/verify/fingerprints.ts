import type { LoadedFlow, Step, Target } from '../format/flow.ts';
import type { StoredFingerprint } from '../format/mapping.ts';
import { describeTarget } from '../format/titles.ts';
import type { FlowMemory } from './memory.ts';

/** The fingerprints of a flow's elements: those that are stored, and those that the current round sees. */
export class Fingerprints {
  readonly #steps: Step[];
  readonly #memory: FlowMemory;
  readonly #seen = new Map<Step, { target: Target; fingerprint: StoredFingerprint }>();

  constructor({ steps }: LoadedFlow, memory: FlowMemory) {
    // A step that the verifier adds must not shift the numbers in the keys.
    this.#steps = steps.filter(({ target, added }) => target && !target.fingerprint && added === undefined);
    this.#memory = memory;
  }

  of(step: Step): StoredFingerprint | undefined {
    return step.target?.fingerprint ?? this.#memory.fingerprintOf(this.#keys(({ target }) => target).get(step) ?? '');
  }

  /** Records what a step found. `target` is the step's target after any repair. */
  note(step: Step, target: Target, fingerprint: StoredFingerprint): void {
    this.#seen.set(step, { target, fingerprint });
  }

  /** The fingerprints to store in the flow memory, keyed by the locators as they are after any repair. */
  get learned(): Map<string, StoredFingerprint> {
    const keys = this.#keys((step) => this.#seen.get(step)?.target ?? step.target);
    return new Map(
      [...keys].flatMap(([step, key]) => {
        const seen = this.#seen.get(step);
        return seen ? [[key, seen.fingerprint]] : [];
      }),
    );
  }

  /** Returns each step's key. Uses of one locator are numbered, since it can mean another element on another page. */
  #keys(targetOf: (step: Step) => Target | undefined): Map<Step, string> {
    const uses = new Map<string, number>();
    return new Map(
      this.#steps.map((step) => {
        const name = describeTarget(targetOf(step) as Target, step.scope);
        const use = (uses.get(name) ?? 0) + 1;
        uses.set(name, use);
        return [step, use > 1 ? `${name} (${use})` : name];
      }),
    );
  }
}

import type { SupervisedStack } from './supervised-stack.ts';

/** What a worker's project has to do with setup projects. */
export interface SetupRole {
  /** The setup projects that Playwright runs before this project, in their order. */
  after: string[];
  /** The project's own name, if it is a setup project. */
  is?: string;
  /** Whether it is another project's `teardown`. */
  isTeardown?: boolean;
  /** Whether no Playwright run comes first, so that the setup projects have not run anywhere. */
  isAlone?: boolean;
}

interface StackSetups {
  /** The setup projects that have a snapshot on the stack, in the order of those snapshots. */
  saved: string[];
  /** The setup project that has run on the stack since its last restore, with the ids of the tests that passed there. */
  unsaved?: { project: string; passed: Set<string> };
  hasRun?: boolean;
}

/** The tests of setup projects that have passed in a run, on any stack. */
export interface PassedSetupTests {
  notePassed(project: string, id: string): Promise<void>;
  countPassed(): Promise<[project: string, tests: number][]>;
}

export function passedSetupTests(): PassedSetupTests {
  const passed = new Map<string, Set<string>>();
  return {
    notePassed: async (project, id) => void passed.set(project, (passed.get(project) ?? new Set<string>()).add(id)),
    countPassed: async () => [...passed].map(([project, ids]) => [project, ids.size]),
  };
}

/**
 * Playwright runs a setup project once, on one stack. This class knows which stacks have what such a project made, so
 * that a worker can run it again on any other.
 */
export class SetupProjects {
  readonly #passed: PassedSetupTests;
  readonly #stacks = new WeakMap<SupervisedStack, StackSetups>();

  constructor(passed: PassedSetupTests) {
    this.#passed = passed;
  }

  haveRunOn(stack: SupervisedStack): boolean {
    return this.#of(stack).hasRun === true;
  }

  async testPassed(stack: SupervisedStack, id: string): Promise<void> {
    const { unsaved } = this.#of(stack);
    if (!unsaved) return;
    unsaved.passed.add(id);
    await this.#passed.notePassed(unsaved.project, id);
  }

  /** Drops the snapshots of the stack's last worker. Returns the setup projects that have run, and that the stack lacks. */
  async missing(stack: SupervisedStack, { after, is, isAlone }: SetupRole): Promise<string[]> {
    const setups = this.#of(stack);
    const { unsaved } = setups;
    const passed = new Map(await this.#passed.countPassed());
    // A setup project runs a second time in UI mode.
    if (is !== undefined && setups.saved.includes(is)) setups.saved.length = setups.saved.indexOf(is);
    await stack.state.discardAllBut(1 + setups.saved.length);
    if (unsaved && after.includes(unsaved.project) && unsaved.passed.size === passed.get(unsaved.project))
      await this.save(stack);
    return after.filter((project) => (isAlone || passed.has(project)) && !setups.saved.includes(project));
  }

  /** Restores the stack for a worker. Returns true if it is left as it is, for the retry of a setup project's test. */
  async begin(stack: SupervisedStack, { is }: SetupRole): Promise<boolean> {
    const setups = this.#of(stack);
    if (is !== undefined && setups.unsaved?.project === is) return true;
    setups.hasRun ||= is !== undefined;
    setups.unsaved = is === undefined ? undefined : { project: is, passed: new Set() };
    await stack.state.restore();
    return false;
  }

  /** Takes a snapshot of what the last setup project has made. */
  async save(stack: SupervisedStack): Promise<void> {
    const setups = this.#of(stack);
    if (!setups.unsaved) return;
    await stack.state.snapshot();
    stack.usedBy.clear();
    setups.saved.push(setups.unsaved.project);
    setups.unsaved = undefined;
  }

  #of(stack: SupervisedStack): StackSetups {
    const setups = this.#stacks.get(stack) ?? { saved: [] };
    this.#stacks.set(stack, setups);
    return setups;
  }
}

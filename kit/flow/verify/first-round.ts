import { sightingOf } from '../elements/sighting.ts';
import { isAction, isOptional, type LoadedFlow, type Step, type Target, timeoutOf } from '../format/flow.ts';
import { describeLocator } from '../format/locator.ts';
import { describeTarget } from '../format/titles.ts';
import { describePlace } from '../format/yaml-file.ts';
import { patternOf, routeOf } from '../map/paths.ts';
import type { Executor, StepWrapper } from '../run/executor.ts';
import type { Outcome } from '../run/result.ts';
import { MissingVariable } from '../run/values.ts';
import { type Addition, closeDialog, waitForSpinner } from './adapt.ts';
import { type Glance, glance, isUnchecked, propose } from './enrich.ts';
import { addition, type Finding, repairFinding, retarget, writtenOf } from './findings.ts';
import { Fingerprints } from './fingerprints.ts';
import type { Memory } from './memory.ts';
import { findRepair } from './repair.ts';
import { Search } from './search.ts';
import { isNegative, isSameSource, stepsAround, whyProtected } from './subjects.ts';

/** For one step: a spinner, a dialog and a repair. */
const MOST_CORRECTIONS = 3;

export interface RoundOptions {
  /** Whether proposed assertions are added. */
  enrich?: boolean;
  /** The ids of corrections that a person rejects. */
  reject?: string[];
}

/** The round in which a flow may be corrected. */
export class FirstRound {
  readonly findings: Finding[] = [];
  /** Those that `reject` names, and that came up. */
  readonly rejected: Finding[] = [];
  readonly notes: string[] = [];
  readonly fingerprints: Fingerprints;
  readonly #flow: LoadedFlow;
  readonly #memory: Memory;
  readonly #options: RoundOptions;
  readonly #repaired: Target[] = [];
  #unchecked: { step: Step; before: Glance } | undefined;

  constructor(flow: LoadedFlow, memory: Memory, options: RoundOptions) {
    this.#flow = flow;
    this.#memory = memory;
    this.#options = options;
    this.fingerprints = new Fingerprints(flow, memory);
  }

  readonly wrapperFor =
    (executor: Executor): StepWrapper =>
    async (written) => {
      let step = this.#withRepairs(written);
      for (let corrections = 0; ; corrections++) {
        const { target } = step;
        if (!target || isOptional(step) || isNegative(step) || step.verb === 'expectCount') {
          await this.#watchEffects(executor, written);
          return executor.perform(step);
        }
        const search = new Search(executor, step, target);
        const outcome = await this.#attempt(search, written);
        if (outcome.status !== 'failed' || corrections === MOST_CORRECTIONS) return outcome;
        if (!(await unlessPageMoves(this.#correct(search, written)))) return outcome;
        step = this.#withRepairs(written);
      }
    };

  /** An action can take its element away, so that is looked at before, and that of an expectation after. */
  async #attempt(search: Search, written: Step): Promise<Outcome> {
    const { executor, step } = search;
    if (!isAction(step)) {
      const outcome = await executor.perform(step);
      if (outcome.status === 'passed') await unlessPageMoves(this.#learn(search, written));
      return outcome;
    }
    const timeout = timeoutOf(step);
    const [locator, state] = [search.locate().first(), step.verb === 'upload' ? 'attached' : 'visible'] as const;
    const failure = await locator.waitFor({ state, timeout }).then(
      () => undefined,
      (error: Error) => error,
    );
    if (failure?.name === 'TimeoutError')
      return {
        status: 'failed',
        message: `Nothing like ${describeTarget({ ...search.target, name: undefined }, step.scope)} showed within ${timeout} ms.`,
      };
    await unlessPageMoves(this.#learn(search, written));
    await this.#watchEffects(executor, written);
    return executor.perform(step);
  }

  async #learn(search: Search, written: Step): Promise<void> {
    const element = await search.element();
    const scan = element && (await search.scanScope(element));
    if (!element || !scan?.subject) return;
    await scan.markAsUsed(element);
    this.fingerprints.note(written, search.target, sightingOf(scan.subject, scan.seen));
  }

  /** Returns whether the step is worth another attempt. */
  async #correct(search: Search, written: Step): Promise<boolean> {
    const [element, count] = await Promise.all([search.element(), search.locate().count()]);
    const page = await search.scanPage(element);
    const spinner = await waitForSpinner(page);
    if (spinner && (await this.#add(search, spinner))) return true;

    const at = describePlace(search.step.place);
    // What is there but hidden, covered or wrong has not moved.
    const hasMoved = !element && (count === 0 || isAction(search.step));
    const declined = hasMoved ? await this.#repair(search, written) : undefined;
    if (hasMoved && !declined) return true;

    const isWrong = count > 0 && !isAction(search.step);
    const dialog = isWrong ? undefined : await closeDialog(page);
    if (typeof dialog === 'object' && (await this.#add(search, dialog))) return true;
    if (declined) this.notes.push(`${at} is not repaired: ${declined}.`);
    if (typeof dialog === 'string') this.notes.push(dialog);
    return false;
  }

  /** Returns why not, if it has not. */
  async #repair(search: Search, written: Step): Promise<string | undefined> {
    const { step, target, executor } = search;
    if (this.#repaired.some((one) => isSameSource(one, target)))
      return 'it was repaired once already, and is gone again';
    const broken = executor.values.redact(
      `${patternOf(routeOf(executor.page.url()))} ${describeLocator(writtenOf(target))}`,
    );
    const accepted =
      this.findings.find(({ entry }) => entry.broken === broken)?.entry.locator ?? this.#memory.acceptedFor(broken);
    const repair = await findRepair(search, {
      fingerprint: this.fingerprints.of(written),
      accepted,
      steps: this.#flow.steps,
    });
    if (typeof repair === 'string') return repair;
    const guarded = whyProtected(step, target, this.#flow, stepsAround(this.#flow), repair.keepsWords);
    const finding = repairFinding(step, target, repair, broken);
    if (guarded) return `${guarded}. If ${finding.correction.summary} is right, change it by hand`;
    if (!this.#keep(finding)) return `the repair ${finding.correction.id} was rejected`;
    this.#repaired.push(retarget(target, repair.locator));
    return undefined;
  }

  async #add({ executor, step }: Search, written: Addition): Promise<boolean> {
    const { added, finding } = addition(step, written);
    if (this.#isRejected(finding)) {
      this.notes.push(`The correction ${finding.correction.id} was rejected: ${finding.correction.summary}.`);
      return false;
    }
    return (await executor.perform(added)).status === 'passed' && this.#keep(finding);
  }

  /** An action's effect has come about by the time that the next step can begin. */
  async #watchEffects(executor: Executor, step: Step): Promise<void> {
    const earlier = this.#unchecked;
    const isWatched = !isOptional(step) && isUnchecked(step, this.#flow.steps[this.#flow.steps.indexOf(step) + 1]);
    if (earlier?.step === step || (!earlier && !isWatched)) return;
    const now = await unlessPageMoves(glance(executor));
    this.#unchecked = isWatched && now ? { step, before: now } : undefined;
    // Only a step that has waited for its own element shows that the page has settled.
    if (!earlier || !now || !step.target || isOptional(step)) return;
    const proposal = await unlessPageMoves(propose(earlier.before, now, executor.values.redact));
    if (proposal) this.#keep(addition(earlier.step, proposal, Boolean(this.#options.enrich)).finding);
  }

  #keep(finding: Finding): boolean {
    return !this.#isRejected(finding) && this.findings.push(finding) > 0;
  }

  #isRejected(finding: Finding): boolean {
    const { id } = finding.correction;
    if (this.#options.reject?.includes(id)) this.rejected.push(finding);
    return this.#options.reject?.includes(id) || this.#memory.isRejected(id);
  }

  #withRepairs(step: Step): Step {
    const renew = (target: Target | undefined): Target | undefined =>
      target &&
      (this.#repaired.find((one) => isSameSource(one, target)) ?? { ...target, within: renew(target.within) });
    return { ...step, target: renew(step.target) };
  }
}

/** A page can navigate under a look at it. The step's own outcome then says all there is to say. */
function unlessPageMoves<Result>(look: Promise<Result>): Promise<Result | undefined> {
  return look.catch((error: Error) => {
    if (error instanceof MissingVariable || !/^(page|frame|locator|jsHandle|elementHandle)\.\w+: /i.test(error.message))
      throw error;
    return undefined;
  });
}

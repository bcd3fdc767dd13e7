/* These rules watch the replay of a fixed flow, and refuse a fix that passes only by making up for a bug. */

import { ignoreError } from '../../common/index.ts';
import {
  type Executor,
  isAction,
  isNegative,
  type LoadedFlow,
  NotKept,
  navigates,
  type Outcome,
  type Step,
} from '../../flow/index.ts';
import { type Effect, elementOfStep, performWatched } from '../browser/effects.ts';
import type { StepRecorder } from '../browser/step-recorder.ts';
import { failureOf } from './draft.ts';

const SKIPPED: Outcome = { status: 'skipped' };
const ENTRIES = ['fill', 'select', 'upload'];
const FIND_MS = 2000;

/** A change to a flow. Each number is the index of a step in the changed flow. */
export interface Fix {
  flow: LoadedFlow;
  /** The added steps are those from `start` up to, and not including, `end`. */
  start: number;
  end: number;
  replaced: Step[];
  /** Where the flow failed before the change. */
  failedAt: number;
  /** Where it fails now, or the number of its steps if it passes. */
  reached: number;
}

/** An action as it was seen in the replay. */
interface Seen {
  index: number;
  step: Step;
  isAdded: boolean;
  effect: Effect;
  /** The identity of its element. */
  element?: string;
  /** The visible elements of each replaced step, and of each check for something absent, just before the action. */
  present: Map<Step, string[]>;
}

/** Returns how the fix would hide a bug, or undefined if it shows no sign of that. */
export async function whyMakingUp(recorder: StepRecorder, fix: Fix): Promise<string | undefined> {
  const seen = await watch(recorder, fix);
  if (typeof seen === 'string') return seen;
  const added = seen.filter(({ isAdded }) => isAdded);
  const previous = seen.findLast(({ index, step }) => index < fix.start && step.verb !== 'hover');
  return (
    whyRepeating(seen) ??
    whyAvoiding(added, fix.replaced) ??
    (previous && added.length > 0 ? whyCovering(previous, added, fix) : undefined) ??
    (await whyBypassing(recorder, seen, fix))
  );
}

function whyRepeating(seen: Seen[]): string | undefined {
  for (const [position, second] of seen.entries()) {
    for (const [earlier, first] of seen.slice(0, position).entries()) {
      if (!first.isAdded && !second.isAdded) continue;
      // A menu is opened again for each of its commands. That is no repeat, since the flow has acted in between.
      const hasMovedOn = seen.slice(earlier + 1, position).some((one) => !one.isAdded && !isEntry(one.step));
      const isSameUse = first.element && first.element === second.element && useOf(first) === useOf(second);
      if (isSameUse && (!hasMovedOn || first.effect.isDead))
        return `${nameOf(second)} repeats ${nameOf(first)} on the same element, where once must be enough.`;
      if (!hasMovedOn && first.effect.writes.some((request) => second.effect.writes.includes(request)))
        return `${nameOf(second)} sends the same request as ${nameOf(first)}, where once must be enough.`;
    }
  }
  return undefined;
}

/** A control that is there and cannot be used, as when it is disabled, is a bug and not a redesign. */
function whyAvoiding(added: Seen[], replaced: Step[]): string | undefined {
  const avoided = replaced.find((step) => {
    const elements = added.flatMap(({ present }) => present.get(step) ?? []);
    return elements.length > 0 && !added.some(({ element = '' }) => elements.includes(element));
  });
  return avoided && `the element of "${avoided.title}" is still on the page, and the fix goes around it.`;
}

/** Looks at what the added actions do after `previous`, which is the flow's own action before them. */
function whyCovering(previous: Seen, added: Seen[], { flow, failedAt }: Fix): string | undefined {
  if (previous.effect.fault) return `${nameOf(previous)} meets an error: ${previous.effect.fault}.`;
  if (previous.effect.isDead && isClick(previous.step)) return `${nameOf(previous)} does nothing.`;

  const moves = added.filter(({ step, effect }) => !navigates(step) && (effect.hasLoaded || hasNewUrl(effect)));
  const isRoundTrip = moves.at(-1)?.effect.after.url === added[0]?.effect.before.url;
  if (isRoundTrip && added.every(({ step, effect }) => effect.kind !== 'sent' && !isEntry(step)))
    return 'it loads the same page again, which must be right without that.';

  const check = flow.steps[failedAt] as Step;
  const shows = ({ present }: Seen): boolean => Boolean(present.get(check)?.length);
  if (isClick(previous.step) && !shows(previous) && added.some(shows))
    return `${nameOf(previous)} brings up what "${check.title}" rules out, and the fix only clears away that sign.`;
  return undefined;
}

/** If the flow's last click before its failure is not needed any more, the fix has done that click's job for it. */
async function whyBypassing(recorder: StepRecorder, seen: Seen[], fix: Fix): Promise<string | undefined> {
  const { flow, start, end, replaced, failedAt, reached } = fix;
  const last = seen.findLast(({ index, step }) => index < failedAt && isClick(step) && (index < start || index >= end));
  if (!last || end - start <= replaced.length) return undefined;
  // Before an action that has lost its element, a click may be one that the flow never needed. A link is always needed.
  if (isAction(flow.steps[failedAt] as Step) && last.effect.kind !== 'moved') return undefined;
  // Without a reset, the flow may pass on what the same click wrote in an earlier run.
  if (!recorder.browser.app.isReset && last.effect.kind === 'sent') return undefined;

  const result = await recorder.replay(flow, () => async (step, perform) => {
    const index = flow.steps.indexOf(step);
    if (index === last.index || index >= reached) return SKIPPED;
    return perform(step).catch((error): Outcome => {
      if (error instanceof NotKept) return { status: 'failed' };
      throw error;
    });
  });
  return failureOf(result) ? undefined : `the flow now passes without ${nameOf(last)}, so the fix does its job for it.`;
}

/** Replays the flow as far as it passes. Returns its actions, or a message if it fails earlier this time. */
async function watch(recorder: StepRecorder, fix: Fix): Promise<Seen[] | string> {
  const { flow, start, end, replaced, failedAt, reached } = fix;
  const sought = [...replaced, ...flow.steps.slice(failedAt, failedAt + 1).filter(isNegative)];
  const seen: Seen[] = [];
  const result = await recorder.replay(flow, (executor) => async (step, perform) => {
    const index = flow.steps.indexOf(step);
    if (index >= reached) return SKIPPED;
    if (!isAction(step)) return perform(step);
    const [element] = navigates(step) ? [] : await identify(executor, step, step.target ? FIND_MS : 0);
    const present = new Map<Step, string[]>();
    for (const one of index < end ? sought : []) if (one.target) present.set(one, await identify(executor, one, 0));
    const { effect, ...outcome } = await performWatched(executor, step);
    if (effect && outcome.status === 'passed')
      seen.push({ index, step, isAdded: index >= start && index < end, effect, element, present });
    return outcome;
  });
  const failure = failureOf(result);
  return failure ? `it passed one replay, and the next failed at ${failure.message}` : seen;
}

/**
 * Names each element that a step finds by its page, the page's headings and its place in the document. Two locators
 * for one control give the same name, and the same button on the next page of a wizard gives another.
 */
async function identify(executor: Executor, step: Step, waitMs: number): Promise<string[]> {
  try {
    const elements = elementOfStep(executor, step);
    if (waitMs > 0) await elements.first().waitFor({ timeout: waitMs });
    return await elements.evaluateAll((all) =>
      all.map((element) => {
        const { location, body } = element.ownerDocument;
        const headings = [...body.querySelectorAll('h1, h2, legend')].filter((one) => one.checkVisibility());
        const path: string[] = [];
        const control = element.closest('a, button, [role=button]') ?? element.closest('label')?.control ?? element;
        // Only siblings of the same kind are counted, so that a message that appears does not move the control.
        for (let node = control; node.parentElement; node = node.parentElement) {
          const kin = [...node.parentElement.children].filter(({ tagName }) => tagName === node.tagName);
          path.push(`${node.tagName}${node.id && !/\d/.test(node.id) ? `#${node.id}` : kin.indexOf(node)}`);
        }
        return JSON.stringify([location.pathname, headings.map(({ textContent }) => textContent), path]);
      }),
    );
  } catch (error) {
    ignoreError("identifying a step's element")(error);
    return [];
  }
}

const isEntry = ({ verb }: Step): boolean => ENTRIES.includes(verb);

const isClick = (step: Step): boolean =>
  step.verb === 'click' || step.verb === 'doubleClick' || (step.verb === 'press' && step.press === 'Enter');

const hasNewUrl = ({ before, after }: Effect): boolean => before.url !== after.url;

/** Two actions on one element are the same use if both enter something, both trigger it, or both press one key. */
function useOf({ step }: Seen): string {
  if (isEntry(step)) return 'entry';
  if (step.verb === 'hover') return 'hover';
  return step.verb === 'press' && !['Enter', 'Space'].includes(step.press) ? step.press : 'trigger';
}

const nameOf = ({ index, step }: Seen): string => `step ${index + 1} (${step.title})`;

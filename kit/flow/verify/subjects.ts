/* These functions tell which elements a flow's expectations depend on, and which repairs that forbids. */

import { dirname } from 'node:path';
import { ignoreError } from '../../common/index.ts';
import { flowsUnder } from '../format/find-flows.ts';
import { chainOf, type LoadedFlow, type Step, type Target } from '../format/flow.ts';
import { loadFlow } from '../format/load-flow.ts';
import { partsOf, shown } from '../format/template.ts';
import { describePlace } from '../format/yaml-file.ts';

/** Whether the step would also pass with a locator that finds nothing. */
export function isNegative(step: Step): boolean {
  if (step.verb === 'waitFor') return step.state === 'hidden';
  return step.verb === 'expectHidden' || (step.verb === 'expectCount' && step.equals === 0);
}

/** Returns the words by which a person knows the element, if its locator has any. */
export const wordsIn = ({ locator }: Target): string | undefined =>
  locator.name ?? locator.label ?? locator.placeholder ?? locator.text ?? locator.hasText;

export const isSameSource = (a: Target, b: Target): boolean => JSON.stringify(a.source) === JSON.stringify(b.source);

/** Returns the steps of a flow and of the flows near it, which may share its mapping or its included flows. */
export function stepsAround(flow: LoadedFlow): Step[] {
  const folders = [flow.file, ...(flow.mapping ? [flow.mapping.file.path] : [])].map(dirname);
  const others = [...new Set(folders.flatMap(flowsUnder))].filter((file) => file !== flow.file);
  return [flow.steps, ...others.map(stepsIfSound)].flat();
}

function stepsIfSound(file: string): Step[] {
  try {
    return loadFlow(file).steps;
  } catch (error) {
    // A flow with a mistake cannot run, so no repair can make it pass wrongly.
    ignoreError('reading a nearby flow')(error);
    return [];
  }
}

/** Returns a reason if repairing this step's element would change what some expectation checks. */
export function whyProtected(
  step: Step,
  target: Target,
  flow: LoadedFlow,
  around: Step[],
  keepsWords: boolean,
): string | undefined {
  const gist = (one: Target, { scope }: Step): string =>
    shown(partsOf(wordsIn(one) ?? Object.values(one.locator).join(), scope)).toLowerCase();
  const hidden = around.find(
    (other) =>
      isNegative(other) &&
      chainOf(other.target).some(
        (one) =>
          isSameSource(one, target) || (flow.steps.includes(other) && gist(target, step).includes(gist(one, other))),
      ),
  );
  if (hidden) return `${describePlace(hidden.place)} expects it to be hidden, which a wrong locator would pass`;
  const counted = around.find(
    (other) => other.verb === 'expectCount' && chainOf(other.target).some((one) => isSameSource(one, target)),
  );
  if (counted) return `${describePlace(counted.place)} counts it, so its locator is what is checked`;
  const visible = around.find(
    (other) => other.verb === 'expectVisible' && other.target && isSameSource(other.target, target),
  );
  return visible && !keepsWords ? `${describePlace(visible.place)} expects it to be there as it was` : undefined;
}

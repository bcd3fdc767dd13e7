/* These functions give a step's texts for comparison: variables are filled in, and secrets stay as names. */

import { type Part, partsOf, type Step } from '../../flow/index.ts';

export const spell = (part: Part): string => ('text' in part ? part.text : `\${${part.name}}`);

export const textIn = ({ scope }: Step, template: string): string => partsOf(template, scope).map(spell).join('');

/** Returns the text that the step types or selects. */
export function enteredBy(step: Step): string | undefined {
  if (step.verb === 'select') return textIn(step, step.option);
  return step.verb === 'fill' ? textIn(step, step.with) : undefined;
}

/** Returns the text or value that the step expects. */
export function expectedBy(step: Step): string | undefined {
  if (step.verb !== 'expectText' && step.verb !== 'expectValue') return undefined;
  return textIn(step, step.equals ?? (('contains' in step && step.contains) || ''));
}

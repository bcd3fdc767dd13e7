/* A telling check is about something that the app brings about, and not about what the flow itself has just done. */

import { isDeepStrictEqual } from 'node:util';
import { addressOf, chainOf, fillTag, isAction, isCheck, partsOf, type Step } from '../../flow/index.ts';
import { enteredBy, expectedBy, spell, textIn } from './step-texts.ts';

const ENTRIES = ['fill', 'select', 'check', 'uncheck'];

export function isTelling(step: Step, before: Step[], baseUrl: string): boolean {
  if (!isCheck(step)) return false;
  if (step.verb === 'expectText' && step.matches)
    return !fillTag('textPattern', partsOf(step.matches, step.scope), spell).test('');
  if (step.verb === 'expectUrl') {
    const last = before.findLast((one) => one.verb === 'goTo' || one.verb === 'openTab');
    const address = last ? textIn(last, addressOf(last) ?? '') : 'about:blank';
    const whole = URL.canParse(address, baseUrl) ? new URL(address, baseUrl).href : address;
    return !fillTag('urlPattern', partsOf(step.expectUrl, step.scope), spell).test(whole);
  }
  const sent = before.findLastIndex((one) => isAction(one) && !ENTRIES.includes(one.verb));
  return !before.slice(sent + 1).some((entry) => echoes(step, entry));
}

function echoes(step: Step, entry: Step): boolean {
  const [own, other] = [step, entry].map(({ target }) => chainOf(target).map(({ locator }) => locator));
  if (!isDeepStrictEqual(own, other)) return false;
  if (entry.verb === 'keepText' || entry.verb === 'keepValue') return expectedBy(step) === `\${${entry.as}}`;
  if (step.verb === 'expectChecked') return entry.verb === (step.equals ? 'check' : 'uncheck');
  return step.verb === 'expectValue' && textIn(step, step.equals) === enteredBy(entry);
}

/* These functions describe an element by what is around it, for when its own words do not single it out. */

import type { Surroundings } from '../scan-result.ts';
import { hasOwnText, tidy } from './fingerprint-of.ts';
import { descendantsOf, selfAndAncestors } from './tree.ts';

const MOST_LEVELS = 6;
const MOST_TEXTS = 30;
const CONTROLS = 'button, input, select, textarea, [role="button"], [contenteditable]';
/** A class or id with one of these is generated, or says what state the element is in. */
const UNSTABLE = /\d|^(css|sc|is|has)-|active|focus|hover|selected|open|current|empty|checked/i;

export function surroundingsOf(element: Element): Surroundings {
  const line = selfAndAncestors(element).slice(0, -2).slice(0, MOST_LEVELS);
  const before = line.map(previousOf).find(Boolean);
  const [label] =
    before && !before.matches(CONTROLS) && !before.querySelector(CONTROLS) ? textsIn(before, element) : [];
  const near = new Set(line.slice(1).flatMap((ancestor) => textsIn(ancestor, element)));
  return { near: [...near], after: label, ...selectorsOf(element) };
}

function previousOf(element: Element): Element | null {
  const previous = element.previousElementSibling;
  return previous?.matches('br, script, [type="hidden"]') ? previousOf(previous) : previous;
}

/** Returns the texts that a person sees in `root`, apart from those of controls and of `subject`. */
function textsIn(root: Element, subject: Element): string[] {
  const texts: string[] = [];
  for (const element of [root, ...descendantsOf(root)]) {
    if (!hasOwnText(element) || subject.contains(element) || element.closest(CONTROLS)) continue;
    const { width, right } = element.getBoundingClientRect();
    const text = width > 1 && right > 0 && tidy(element.textContent);
    if (text && texts.push(text) >= MOST_TEXTS) break;
  }
  return texts;
}

function selectorsOf(element: Element): Pick<Surroundings, 'ownSelectors' | 'kindSelectors'> {
  const tag = CSS.escape(element.localName);
  const withValue = (name: string): string[] => {
    const value = element.getAttribute(name);
    return value && !/\d{3}/.test(value) ? [`${tag}[${name}=${JSON.stringify(value)}]`] : [];
  };
  const classes = [...element.classList].filter((name) => !UNSTABLE.test(name)).slice(0, 3);
  return {
    ownSelectors: [
      ...(element.id && !UNSTABLE.test(element.id) ? [`#${CSS.escape(element.id)}`] : []),
      ...['name', 'title'].flatMap(withValue),
    ],
    kindSelectors: [
      ...(element.hasAttribute('contenteditable') ? ['[contenteditable]'] : []),
      ...classes.map((name) => `${tag}.${CSS.escape(name)}`),
      ...(element.matches('input') ? withValue('type') : []),
      tag,
    ],
  };
}

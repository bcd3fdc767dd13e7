import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import type { Fingerprint } from '../../match/fingerprint.ts';
import { selfAndAncestors } from './tree.ts';

/** Texts are cut to this length. It is longer than any name that would make a good locator. */
const LENGTH = 120;
const NEAR_PIXELS = 50;
const NEAR_WORDS = 12;
const ROWS = 'li, tr, article, [role="row"], [role="listitem"]';
/** The text of these elements says nothing about the record, or was typed by a user. */
const NO_CONTEXT = 'button, select, textarea, [contenteditable], script, style, [hidden]';
/** This bounds the search for an element's context. */
const CONTEXT_NODES = 200;
/** An element has one of these roles only if it also has a name. */
const NEEDS_NAME = ['region', 'form'];

export const tidy = (text: string | null | undefined, length = LENGTH): string | undefined =>
  text?.replace(/\s+/g, ' ').trim().slice(0, length) || undefined;

/** Returns the accessible name. What CSS puts before an input is a picture, and is left out. */
export const nameOf = (element: Element): string | undefined =>
  tidy(computeAccessibleName(element, { computedStyleSupportsPseudoElements: !element.matches('input') }));

export function roleOf(element: Element): string | undefined {
  const role = getRole(element) ?? undefined;
  return role && NEEDS_NAME.includes(role) && !nameOf(element) ? undefined : role;
}

export function hasOwnText(element: Element): boolean {
  return [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.textContent?.trim());
}

/** Returns an element's fingerprint, which never holds what is typed into a field. */
export function fingerprintOf(element: Element): Fingerprint {
  const attribute = (name: string): string | undefined => tidy(element.getAttribute(name));
  const isField = element.matches('input, textarea, select, [contenteditable]');
  const text = isField ? undefined : tidy(element.textContent?.slice(0, 1000));
  const name = nameOf(element);
  const { x, y, width, height } = element.getBoundingClientRect();
  const line = selfAndAncestors(element).slice(0, -2);
  const anchor = line.findIndex(({ id }, index) => index > 0 && id);
  const href = element instanceof HTMLAnchorElement ? element.href : '';
  return {
    tag: element.localName,
    role: roleOf(element),
    name: name === text ? undefined : name,
    text,
    id: attribute('id'),
    testId: attribute('data-testid'),
    field: attribute('name'),
    type: attribute('type'),
    placeholder: attribute('placeholder'),
    href: tidy(href.startsWith(`${location.origin}/`) ? href.slice(location.origin.length) : href),
    classes: attribute('class'),
    path: pathOf(line) || 'body',
    idPath: anchor > 0 ? `#${line[anchor]?.id}/${pathOf(line.slice(0, anchor))}` : undefined,
    box: [Math.round(x + scrollX), Math.round(y + scrollY), Math.round(width), Math.round(height)],
    context: contextOf(element, line),
  };
}

/** Returns the other text of the element's row, or else of its nearest ancestor that has any. */
function contextOf(element: Element, line: Element[]): string | undefined {
  const ancestors = line.slice(1);
  const row = ancestors.find((ancestor) => ancestor.matches(ROWS));
  for (const ancestor of row ? [row] : ancestors) {
    const text = textBeside(element, ancestor);
    if (text) return text;
  }
  return undefined;
}

function textBeside(element: Element, ancestor: Element): string | undefined {
  let visits = 0;
  let text = '';
  const visit = (parent: Node): void => {
    for (let node = parent.firstChild; node && text.length < LENGTH; node = node.nextSibling) {
      if (++visits > CONTEXT_NODES) return;
      if (node instanceof Text) text += node.data.trim() && ` ${tidy(node.data)}`;
      else if (node instanceof Element && node !== element && !node.matches(NO_CONTEXT)) visit(node);
    }
  };
  visit(ancestor);
  return tidy(text);
}

function pathOf(line: Element[]): string {
  const steps = line.map((element) => {
    let number = 1;
    for (let other = element.previousElementSibling; other; other = other.previousElementSibling) {
      if (other.localName === element.localName) number++;
    }
    return number > 1 ? `${element.localName}[${number}]` : element.localName;
  });
  return steps.reverse().join('/');
}

/** Returns the words of the `texts` near an element, nearest first. Its ancestors and descendants are left out. */
export function wordsNear({ box, path }: Fingerprint, texts: Fingerprint[]): string | undefined {
  const gapTo = (other: Fingerprint['box']): number => {
    if (!box || !other) return Number.POSITIVE_INFINITY;
    const across = Math.max(0, other[0] - box[0] - box[2], box[0] - other[0] - other[2]);
    return Math.max(across, other[1] - box[1] - box[3], box[1] - other[1] - other[3]);
  };
  const words = texts
    .filter((other) => gapTo(other.box) <= NEAR_PIXELS)
    .filter((other) => !`${other.path}/`.startsWith(`${path}/`) && !path?.startsWith(`${other.path}/`))
    .sort((a, b) => gapTo(a.box) - gapTo(b.box))
    .flatMap(({ text }) => text?.split(' ') ?? []);
  return tidy([...new Set(words)].slice(0, NEAR_WORDS).join(' '));
}

import type { Overlay } from '../scan-result.ts';
import { nameOf, roleOf, tidy } from './fingerprint-of.ts';
import { selfAndAncestors, topAt } from './tree.ts';

const DIALOG = 'dialog, [role="dialog"], [role="alertdialog"], [aria-modal="true"]';

/** Each scan loads this module anew, so the set of used overlays is kept on the page's global object. */
const holder = globalThis as unknown as Record<symbol, WeakSet<Element>>;
const KEY = Symbol.for('soundstage.used');
holder[KEY] ??= new WeakSet();
const used = holder[KEY];

/** Returns the dialog that an element is in, or else its outermost ancestor that is fixed to the window. */
export function overlayOf(element: Element): Element | undefined {
  const line = selfAndAncestors(element).slice(0, -2);
  return line.find((at) => at.matches(DIALOG)) ?? line.findLast((at) => getComputedStyle(at).position === 'fixed');
}

export function markAsUsed(element: Element): void {
  const overlay = overlayOf(element);
  if (overlay) used.add(overlay);
}

export function describeOverlay(overlay: Element, subject: Element | undefined): Overlay {
  const top = subject && topAt(subject);
  return {
    role: overlay.matches(DIALOG) ? (roleOf(overlay) ?? 'dialog') : undefined,
    name: nameOf(overlay),
    // biome-ignore lint/performance/useDomNodeTextContent: a hidden error message must not count, and words must stay apart.
    text: tidy((overlay as HTMLElement).innerText, 5000) ?? '',
    isUsed: used.has(overlay),
    isInTheWay: selfAndAncestors(top).includes(overlay) && !selfAndAncestors(subject).includes(overlay),
  };
}

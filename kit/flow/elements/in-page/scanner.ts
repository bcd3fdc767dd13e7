/* The scanner runs in the page, as one bundle. It changes nothing in the DOM. */

import type { ScannedElement, ScanResult } from '../scan-result.ts';
import { fingerprintOf, hasOwnText, wordsNear } from './fingerprint-of.ts';
import { describeOverlay, markAsUsed, overlayOf } from './overlays.ts';
import { kindOf, spinnerOf, traitsReader } from './traits.ts';
import { descendantsOf, isVisible, selfAndAncestors } from './tree.ts';

const MOST_ELEMENTS = 3000;
const NOTABLE =
  '[role], [id], [data-testid], [aria-label], [aria-labelledby], img[alt], output, li, tr, dialog, iframe';

/** The DOM elements of the last scan, in the order of its `seen`. */
export const elements: Element[] = [];

export { surroundingsOf } from './surroundings.ts';
export { markAsUsed };

/** Describes the visible elements under `root`, and the `subject` even if it is hidden. */
export function scan(root: Element | undefined, subject: Element | undefined): ScanResult {
  const all = [];
  for (const element of document.body ? descendantsOf(document.body) : []) {
    if (element !== subject && isCandidate(element) && all.push(element) >= MOST_ELEMENTS) break;
  }
  if (subject) all.push(subject);
  const described = all.map((element) => ({ element, fingerprint: fingerprintOf(element) }));
  const texts = described.filter(({ element }) => hasOwnText(element)).map(({ fingerprint }) => fingerprint);
  const traitsOf = traitsReader();
  const overlays: Element[] = [];

  elements.length = 0;
  const seen = described
    .filter(({ element }) => !root || selfAndAncestors(element).slice(1).includes(root))
    .map(({ element, fingerprint }): ScannedElement => {
      elements.push(element);
      const overlay = overlayOf(element);
      if (overlay && !overlays.includes(overlay)) overlays.push(overlay);
      const near = wordsNear(fingerprint, texts);
      return {
        ...traitsOf(element),
        fingerprint: { ...fingerprint, near },
        overlay: overlay && overlays.indexOf(overlay),
      };
    });
  return {
    seen,
    overlays: overlays.map((overlay) => describeOverlay(overlay, subject)),
    subject: subject && elements.indexOf(subject),
  };
}

function isCandidate(element: Element): boolean {
  const kind = kindOf(element);
  const isNotable =
    kind !== 'content' || element.matches(`${NOTABLE}, h1, h2, h3`) || hasOwnText(element) || spinnerOf(element);
  // A file field is often hidden behind its label.
  return kind === 'file' || (Boolean(isNotable) && isVisible(element));
}

/** Resolves when the DOM has not changed for `quiet` milliseconds and no spinner shows, or after `most`. */
export function settle(quiet: number, most: number): Promise<void> {
  return new Promise((resolve) => {
    let timer: number;
    const end = (): void => {
      observer.disconnect();
      clearTimeout(timer);
      resolve();
    };
    const isBusy = (): boolean =>
      [...descendantsOf(document.documentElement)].some((at) => spinnerOf(at) && isVisible(at));
    const wait = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => (isBusy() ? wait() : end()), quiet);
    };
    const observer = new MutationObserver(wait);
    observer.observe(document, { subtree: true, childList: true, characterData: true });
    setTimeout(end, most);
    wait();
  });
}

/* These functions give a locator to any element, also to a twin, an icon with no name, and a frame with no title. */

import type { ElementHandle, Frame, Locator as PageLocator } from '@playwright/test';
import type { Locator } from '../format/locator.ts';
import { literal, mapTexts } from '../format/template.ts';
import { locate } from '../run/locate.ts';
import { asRole, isUsable, locatorsFor } from './locators.ts';
import { Scan } from './scan.ts';
import type { ScannedElement } from './scan-result.ts';
import { looksLikeData } from './words.ts';

const MOST_NEAR = 5;

/** Returns the locator, as a flow writes it, of an element in any frame. `byWords` lets it use the element's own words. */
export async function writtenLocatorOf(
  element: ElementHandle,
  redact: (text: string) => string,
  byWords: boolean,
): Promise<Locator | undefined> {
  const frame = await element.ownerFrame();
  if (!frame) return undefined;
  const scan = await Scan.of(frame, redact, { subject: element });
  const isFit = ({ name, text }: Locator): boolean =>
    // The private character of an icon font cannot be read in a flow.
    (name ?? text) === undefined || (byWords && !/\p{Co}/u.test(name ?? text ?? ''));
  const own = scan.subject && (await stableLocator(scan, scan.subject, isFit));
  const within = await frameLocatorOf(frame, redact);
  return own && (within || !frame.parentFrame()) ? mapTexts(inside(own, within), literal) : undefined;
}

/** Tries the element's own words, then the texts around it, then its markup, and last its position among its twins. */
export async function stableLocator(
  scan: Scan,
  seen: ScannedElement,
  isFit: (locator: Locator) => boolean,
): Promise<Locator | undefined> {
  const semantic = await scan.locatorFor(seen, isFit);
  if (semantic) return semantic;

  const { near, after, ownSelectors, kindSelectors } = await scan.surroundingsOf(seen);
  const role = asRole(seen.fingerprint.role);
  const [own, kinds] = [ownSelectors, kindSelectors].map((all) => all.map((css): Locator => ({ css })));
  const positionIn = (locator: Locator): Promise<number> =>
    scan.positionOf(seen, scan.find(locator, seen.kind === 'file'));
  const named = locatorsFor(seen).filter((locator) => !locator.within && isFit(locator));
  let base: Locator | undefined;
  for (const locator of [...named, ...(role ? [{ role }] : []), ...(kinds ?? [])].filter(isUsable))
    if (!base && (await positionIn(locator)) > 0) base = locator;
  if (!base) return undefined;

  // A text that many elements have, such as the status of a row, would soon fit another twin too.
  const isTelling = (text: string): boolean =>
    /\p{L}/u.test(text) &&
    !looksLikeData(text) &&
    scan.seen.filter(({ fingerprint }) => fingerprint.text === text).length <= 3;
  const byNear = near
    .filter(isTelling)
    .slice(0, MOST_NEAR)
    .map((text) => ({ ...base, near: text }));
  const byAfter = after && isTelling(after) ? [{ ...base, after }] : [];
  const byText =
    seen.kind === 'field' || seen.kind === 'choice' || seen.kind === 'content' ? [byAfter, byNear] : [byNear, byAfter];
  const byKind = kinds?.slice(0, -1) ?? [];
  const groups = seen.kind === 'content' ? [own, byAfter, byKind, [base], byNear] : [...byText, own, byKind];
  for (const locator of groups
    .flatMap((group) => group ?? [])
    .filter(isUsable)
    .filter(isFit))
    if ((await scan.elementAt(scan.find(locator, seen.kind === 'file'))) === seen) return locator;
  return [{ ...base, nth: await positionIn(base) }].find(isFit);
}

/** Returns the locator of a frame's iframe, or undefined for the main frame and for an iframe that does not show. */
export async function frameLocatorOf(frame: Frame, redact: (text: string) => string): Promise<Locator | undefined> {
  const parent = frame.parentFrame();
  if (!parent) return undefined;
  const within = await frameLocatorOf(parent, redact);
  if (!within && parent.parentFrame()) return undefined;
  const element = await frame.frameElement();
  const [source, ...names] = await Promise.all(
    ['src', 'title', 'name', 'id'].map((name) => element.getAttribute(name)),
  );
  const [path = '', query = ''] = source?.startsWith('blob:')
    ? []
    : (source ?? '').replace(/^\w+:\/\/[^/]+/, '').split(/[?#]/);
  const candidates: Locator[] = [
    ...names.flatMap((name) => (name && !looksLikeData(name) ? { frame: name } : [])),
    ...[path, ...query.split('&')].flatMap((src) =>
      src.length > 1 && !/\d/.test(src) ? ({ frame: true, src } as const) : [],
    ),
    { frame: true },
  ];
  const find = (locator: Locator): PageLocator => locate(parent, { locator }, String);
  const positionIn = (locator: Locator): Promise<number> =>
    find(locator).evaluateAll((found: unknown[], own) => found.indexOf(own) + 1, element);
  for (const locator of candidates.filter((one) => isUsable(mapTexts(one, redact))))
    if ((await find(locator).count()) === 1 && (await positionIn(locator)) === 1) return inside(locator, within);
  const nth = await positionIn({ frame: true });
  return nth > 0 ? inside({ frame: true, nth }, within) : undefined;
}

/** Returns a locator whose outermost scope is `outer`. */
export function inside(locator: Locator, outer: Locator | undefined): Locator {
  if (!outer) return locator;
  return { ...locator, within: typeof locator.within === 'object' ? inside(locator.within, outer) : outer };
}

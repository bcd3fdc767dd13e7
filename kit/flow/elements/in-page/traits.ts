/* These functions tell what an element is for, and what it is part of. */

import type { ElementKind, ScannedElement } from '../scan-result.ts';
import { nameOf, roleOf, tidy } from './fingerprint-of.ts';
import { selfAndAncestors } from './tree.ts';

const roles = (names: string): string => names.replace(/\w+/g, '[role="$&"]').replaceAll(' ', ', ');

const KINDS: [ElementKind, string][] = [
  ['file', 'input[type="file"]'],
  ['toggle', `input[type="checkbox"], input[type="radio"], ${roles('checkbox radio switch')}`],
  ['choice', 'select'],
  ['control', 'input:is([type="button"], [type="submit"], [type="reset"], [type="image"])'],
  ['field', 'input, textarea, [contenteditable]:not([contenteditable="false"])'],
  ['control', `a, button, summary, [onclick], ${roles('button link tab menuitem option combobox treeitem')}`],
];
const SCOPES = `dialog, nav, main, header, footer, aside, form, section, fieldset, table, ul, ol, [role], [data-testid]`;
const LANDMARKS = ['dialog', 'alertdialog', 'navigation', 'main', 'banner', 'contentinfo', 'complementary', 'search'];
const SPINNER_CLASS = /^[a-z-]*(spinner|loader|loading)[a-z-]*$/i;

export function kindOf(element: Element): ElementKind {
  return KINDS.find(([, selector]) => element.matches(selector))?.[0] ?? 'content';
}

export function spinnerOf(element: Element): string | undefined {
  if (element.matches('[aria-busy="true"]')) return '[aria-busy="true"]';
  if (element.matches('progress:not([value]), [role="progressbar"]:not([aria-valuenow])'))
    return 'progress, [role="progressbar"]';
  const name = [...element.classList].find((name) => SPINNER_CLASS.test(name));
  if (name) return `.${name}`;
  const saysSo =
    element.childElementCount === 0 && /^\s*(loading|please wait)\b.{0,30}$/is.test(element.textContent ?? '');
  return saysSo ? element.localName : undefined;
}

/** Returns a function that reads an element's traits. It caches ancestors, since many elements share them. */
export function traitsReader(): (element: Element) => Omit<ScannedElement, 'fingerprint' | 'overlay'> {
  const scopes = new Map<Element, ScannedElement['scopes']>();
  const scopesOf = (element: Element): ScannedElement['scopes'] => {
    const known = scopes.get(element) ?? asScope(element);
    scopes.set(element, known);
    return known;
  };
  return (element) => {
    const ancestors = selfAndAncestors(element).slice(1);
    const isWithin = (selector: string): boolean => ancestors.some((ancestor) => ancestor.matches(selector));
    const row = ancestors.find((ancestor) => ancestor.matches(`li, tr, ${roles('listitem row')}`));
    const isPlainLink = element.matches('a[href]:not([download], [data-method], [data-turbo-method])');
    return {
      kind: kindOf(element),
      label: tidy((element as HTMLInputElement).labels?.[0]?.textContent ?? element.getAttribute('aria-label')),
      scopes: ancestors.flatMap(scopesOf),
      isShared:
        isWithin(`nav, header, footer, ${roles('navigation banner contentinfo')}`) &&
        !isWithin(`main, article, section, dialog, ${roles('main dialog')}`),
      rows: row?.parentElement?.childElementCount ?? 0,
      url: isPlainLink && element instanceof HTMLAnchorElement ? element.href : undefined,
      spinner: spinnerOf(element),
    };
  };
}

function asScope(element: Element): ScannedElement['scopes'] {
  if (!element.matches(SCOPES)) return [];
  const [role, testId] = [roleOf(element), tidy(element.getAttribute('data-testid'))];
  const name = role && nameOf(element);
  return [...(role && (name || LANDMARKS.includes(role)) ? [{ role, name }] : []), ...(testId ? [{ testId }] : [])];
}

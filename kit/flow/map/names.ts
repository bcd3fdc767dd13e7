import type { ScannedElement } from '../elements/scan-result.ts';
import type { Locator } from '../format/locator.ts';

const WORDS = 5;

function slug(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, WORDS).join('-');
}

/** Names a page after its path. `base` is the path that the app is served under. */
export function pageName(pattern: string, base: string): string {
  const own = pattern.startsWith(base) ? pattern.slice(base.length) : pattern;
  const words = own
    .replace(/(index)?\.\w+(?=#|$)/, '')
    .replace(/:\w+\/?$/, 'detail')
    .replace(/:\w+/g, '');
  return (
    slug(words.replace(/(%[\dA-F]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString())) ||
    'home'
  );
}

/** Names an element, as in `save-button`. */
export function elementName({ kind, fingerprint }: ScannedElement, locator: Locator): string {
  const wordsOf = ({ name, label, placeholder, text, testId, near, after, css }: Locator): string =>
    slug(name ?? label ?? placeholder ?? text ?? testId ?? near ?? after ?? css?.replace(/^\w*(\[\w+=)?/, '') ?? '');
  const scope = typeof locator.within === 'object' ? wordsOf(locator.within) || locator.within.role : '';
  const noun = kind === 'field' || kind === 'choice' || kind === 'file' ? 'field' : fingerprint.role;
  const words = wordsOf(locator);
  const beside = slug(locator.near ?? locator.after ?? '');
  return (
    [scope, beside !== words && beside, words, noun && !words.endsWith(noun) && noun].filter(Boolean).join('-') ||
    'element'
  );
}

/** Returns `name`, or else the first of `name-2`, `name-3` and so on that is not taken. */
export function uniqueName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = `${name}-${number}`;
  return candidate;
}

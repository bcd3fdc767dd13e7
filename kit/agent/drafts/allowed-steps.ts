/* These rules limit steps from an untrusted source: a model that has read a page, or a caller of the service. */

import { dirname, resolve } from 'node:path';
import { chainOf, mapTexts, partsOf, type Step } from '../../flow/index.ts';
import type { RestrictedBrowser } from '../browser/restricted-browser.ts';

const LONGEST_MS = 30_000;

/** Returns why a step is not allowed, or undefined if it is. `files` are the absolute paths that may be uploaded. */
export function whyRefused(
  step: Step,
  browser: Pick<RestrictedBrowser, 'baseUrl' | 'allowlist'>,
  files: string[] = [],
): string | undefined {
  if (step.verb === 'checkpoint') return 'a checkpoint runs a command or calls a URL, which is not allowed here.';
  const { scope, place, source: _, title: __, target, ...written } = step;
  const plain = (template: string): string | undefined => {
    const parts = partsOf(template, scope);
    return parts.every((part) => 'text' in part) ? parts.map(({ text }) => text).join('') : undefined;
  };

  let readsEnvironment = false;
  mapTexts({ ...written, added: undefined, locators: chainOf(target).map(({ locator }) => locator) }, (text) => {
    readsEnvironment ||= partsOf(text, scope).some(({ kind }) => kind === 'env' || kind === 'url');
    return text;
  });
  if (readsEnvironment) return 'only the declared secrets can be read from the environment.';
  if ((step.timeout ?? 0) > LONGEST_MS) return `a timeout can be at most ${LONGEST_MS}.`;
  if (step.verb === 'goTo') {
    const url = plain(step.goTo) ?? '';
    if (!URL.canParse(url, browser.baseUrl) || !browser.allowlist.allows(new URL(url, browser.baseUrl).href))
      return 'that is not on an allowed origin.';
  }
  if (step.verb === 'upload' && !files.includes(resolve(dirname(place.file), plain(step.file) ?? '')))
    return 'that file was not given for uploading.';
  return undefined;
}

/*
 * Masking cannot keep a secret from a tenant, who could have the app show it in short parts, or ask for it letter by
 * letter with a pattern. So a tenant's step may type a secret only into a password field, and may not take apart
 * anything that holds one.
 */

import { setTimeout as pause } from 'node:timers/promises';
import type { APIResponse, Frame, Response } from '@playwright/test';
import { endsWithin, ignoreError, REDACTED, secretFinder } from '../../common/index.ts';
import {
  chainOf,
  type Executor,
  hasSecret,
  isAction,
  isOptional,
  locate,
  mapTexts,
  type Outcome,
  partsOf,
  type Step,
  type StepWrapper,
  timeoutOf,
} from '../../flow/index.ts';

const WATCH_MS = 100;
const READ_MS = 5000;
const KEPT_RESPONSES = 1000;

const ONLY_PASSWORDS =
  'a secret can only be typed, alone, into a password field. For more, start the server with --login.';
const HOLDS_SECRET =
  'it could read a part of a secret that the app holds here. Use whole texts, or first leave the page.';

/** These keys of a step or locator compare only whole texts, or none. A key that is not listed counts as a probe. */
const WHOLE_KEYS = new Set(
  `verb title scope place source target timeout quiet added optional dialog state status
  goTo openTab closeTab back reload click doubleClick hover fill with select option check uncheck upload file waitFor
  expectVisible expectHidden expectText expectValue expectChecked expectCount equals on checkpoint call request
  headers body form role name label placeholder text testId frame near after nth`.split(/\s+/),
);

const refused = (problem: string): Outcome => ({ status: 'failed', message: `The step is refused: ${problem}` });

/** Returns why a tenant may not use a secret as this step does, as far as that shows without a page. */
export function whySecretRefused(step: Step): string | undefined {
  const { scope, place: _, source: __, title: ___, target: ____, ...written } = step;
  let problem: string | undefined;
  mapTexts({ ...written, added: undefined }, (text, [key]) => {
    const parts = partsOf(text, scope);
    if (hasSecret(parts) && (step.verb !== 'fill' || key !== 'with' || parts.length > 1)) problem = ONLY_PASSWORDS;
    return text;
  });
  return problem;
}

/** Returns the wrapper through which each step of a tenant or of a tenant's agent must pass. */
export function secretGuard(executor: Executor): StepWrapper {
  const find = secretFinder(executor.values.secrets.map((secret) => [secret, REDACTED]));
  const context = executor.page.context();
  let responses: Response[] = [];
  /** The answers to the running step's own requests. */
  let answers: APIResponse[] = [];
  let wasInUrl = false;
  context.on('request', (request) => {
    wasInUrl ||= find(request.url()).length > 0;
  });
  context.on('response', (response) => {
    const isData = ['document', 'fetch', 'xhr'].includes(response.request().resourceType());
    if (isData) responses = [...responses.slice(-KEPT_RESPONSES), response];
  });
  // Playwright has no event for the requests that a flow sends itself.
  const send = context.request.fetch.bind(context.request);
  context.request.fetch = async (...args) => {
    const response = await send(...args);
    answers.push(response);
    return response;
  };

  /** Whether a secret is in what the step can look at. What cannot be read in time counts as holding one. */
  async function reachesSecret(step: Step): Promise<boolean> {
    const frames = context.pages().flatMap((page) => page.frames().filter((frame) => frame.url() !== ''));
    const readsAnswer = ['call', 'request', 'expectResponse'].some((key) => key in step);
    const readsUrl = ['expectUrl', 'keepUrl', 'switchTab'].some((key) => key in step);
    if ('expectResponse' in step && wasInUrl) return true;
    const texts = readsAnswer
      ? ('expectResponse' in step && step.keep ? responses : answers).map(textOfAnswer)
      : frames.map(async (frame) => (readsUrl ? frame.url() : textOfFrame(frame, depthOf(step))));
    const all = Promise.all(texts);
    return !(await endsWithin(READ_MS, all)) || (await all).some((text) => find(text).length > 0);
  }

  async function probe(step: Step, perform: (step: Step) => Promise<Outcome>): Promise<Outcome> {
    const start = performance.now();
    if (await reachesSecret(step)) return refused(HOLDS_SECRET);
    const performed = perform(step);
    let [isDone, wasReached] = [false, false];
    while (!isDone) {
      isDone = await endsWithin(WATCH_MS, performed);
      // A key can send a form, after which the next page may show a secret. That tells nothing about its parts.
      wasReached ||= step.verb !== 'press' && (await reachesSecret(step));
    }
    if (!wasReached) return performed;
    // The time until the refusal must not tell whether the step had passed.
    await pause(start + 2 * timeoutOf(step) - performance.now());
    return refused(HOLDS_SECRET);
  }

  return async (step, perform) => {
    answers = [];
    const problem = whySecretRefused(step);
    const ended = problem ? refused(problem) : await checkField(step, executor);
    if (ended || probingKeys(step).length === 0) return ended ?? perform(step);
    if (isAction(step) && step.target) {
      // An action would leave a trace if it found a secret that shows late, so its element is first only waited for.
      const waiting = { ...step, verb: 'waitFor', state: 'visible', optional: false, timeout: timeoutOf(step) };
      const found = await probe(waiting as Step, perform);
      if (found.status !== 'passed') return isOptional(step) ? { ...found, status: 'skipped' } : found;
    }
    return probe(step, perform);
  };
}

/** Returns the outcome of a step that would type a secret into the wrong field, or undefined if it may go on. */
async function checkField(step: Step, { page, values }: Executor): Promise<Outcome | undefined> {
  if (step.verb !== 'fill' || !step.target || !hasSecret(partsOf(step.with, step.scope))) return undefined;
  const room = await locate(page, step.target, (text) => values.text(text, step.scope))
    .evaluate(roomForPassword, undefined, { timeout: timeoutOf(step) })
    .catch(ignoreError('finding the field for a secret'));
  if (room === undefined)
    return { status: step.optional ? 'skipped' : 'failed', message: 'The locator does not find exactly one field.' };
  // A field that is too short would keep a part of the secret, which masking does not know.
  return room < values.text(step.with, step.scope).length ? refused(ONLY_PASSWORDS) : undefined;
}

/** This function runs in the page. It returns how many characters of a password the element takes. */
function roomForPassword(field: { maxLength: number; matches(css: string): boolean }): number {
  if (!field.matches('input[type=password]')) return 0;
  return field.maxLength < 0 ? Number.POSITIVE_INFINITY : field.maxLength;
}

/** Returns the keys by which the step can tell something about a part of a text, or can cut or copy one. */
function probingKeys(step: Step): string[] {
  const entries = [step, ...chainOf(step.target).map(({ locator }) => locator)].flatMap(Object.entries);
  const probing = entries.filter(([key, value]) => {
    if (value === undefined || WHOLE_KEYS.has(key)) return false;
    if (key === 'press') return !['Enter', 'Tab', 'Escape'].includes(value);
    return ['expectUrl', 'expectResponse', 'switchTab'].includes(key) ? /\*|\/:/.test(value) : true;
  });
  return probing.map(([key]) => key);
}

/** How much of a page a step can look at. Each depth includes those before it. */
type Depth = 'texts' | 'names and values' | 'markup';

function depthOf(step: Step): Depth {
  const keys = probingKeys(step);
  if (keys.every((key) => ['contains', 'matches', 'hasText', 'keepText', 'as'].includes(key))) return 'texts';
  return keys.every((key) => ['contains', 'matches', 'hasText', 'partial', 'press'].includes(key))
    ? 'names and values'
    : 'markup';
}

/** An answer that has no body any more, such as a redirect, cannot be read by a step either. */
async function textOfAnswer(response: Response | APIResponse): Promise<string> {
  const isStream = response.headers()['content-type']?.startsWith('text/event-stream');
  const body = isStream ? '' : await response.text().catch(ignoreError('reading an answer'));
  return `${JSON.stringify(await response.headersArray())}\n${body}`;
}

/** The part of a DOM element that is used here. The kit is compiled without the DOM's types. */
interface Holder {
  nodeName: string;
  value?: unknown;
  childNodes: Iterable<{ nodeName: string; textContent: string | null }>;
  attributes: Iterable<{ name: string; value: string }>;
  textContent: string | null;
}

async function textOfFrame(frame: Frame, depth: Depth): Promise<string> {
  const read = frame
    .locator('*')
    .evaluateAll(
      (elements: Holder[], deep) =>
        elements
          .flatMap(({ nodeName, value, childNodes, attributes, textContent }) => [
            nodeName === 'BODY' ? textContent : '',
            ...[...childNodes].map((node) => (node.nodeName === '#text' ? node.textContent : '')),
            deep !== 'texts' && typeof value === 'string' ? value : '',
            ...[...(deep === 'texts' ? [] : attributes)]
              .filter(({ name }) => deep === 'markup' || /^(aria-|alt|title|placeholder)/.test(name))
              .map((attribute) => attribute.value),
          ])
          .join('\n'),
      depth,
    );
  // A frame that is navigating is read again while the step runs, and after it.
  return (await read.catch(ignoreError('reading a frame'))) ?? '';
}

/* These functions recognise common mistakes in a step, and say how to correct them. */

import type { Path } from './main-problem.ts';
import { STEPS, VERBS, type Verb, type WrittenStep } from './step-schemas.ts';
import { suggest } from './suggest.ts';

type Mistake = [key: Path, problem: string];

/** The names that other tools have for a verb. */
const OTHER_NAMES: [RegExp, Verb][] = [
  [/^(visit|open|navigate)$/i, 'goTo'],
  [/^(type|input|inputText)$/i, 'fill'],
  [/^tap(On)?$/i, 'click'],
];
const LOCATOR_KEYS = ['role', 'label', 'placeholder', 'text', 'testId', 'css', 'near', 'after', 'nth', 'within'];

export function unknownStep(name: string): string {
  const [, word, rest] = /^(\w+)[: ] *(.+)$/.exec(name) ?? [];
  if (VERBS.includes(word as Verb)) return `a colon and a space follow the verb: "${word}: ${rest}".`;
  if (name === 'run' || name === 'call')
    return `"${name}" belongs to a step that starts with "checkpoint: WHAT IT SHOWS".`;
  if (/^(keep|store|save|remember)$/i.test(name))
    return `unknown step "${name}". To keep a value, write keepText, keepValue, keepAttribute or keepUrl, with "as: NAME".`;
  const hint = /^(wait|sleep|pause)$/i.test(name)
    ? ' Did you mean "waitFor"? It takes an element, and no time: each step waits for its own.'
    : suggest(OTHER_NAMES.find(([pattern]) => pattern.test(name))?.[1] ?? name, VERBS, VERBS.length);
  return `unknown step "${name}".${hint}`;
}

export function unknownElement(name: string, known: string[]): string {
  const [isSelector, quoted] = [/^[#.[]/.test(name), JSON.stringify(name)];
  const hint = isSelector
    ? ` For a selector, write { css: ${quoted} }.`
    : /^\p{Lu}[^.]*$|\s/u.test(name)
      ? ` For words on the page, write { text: ${quoted} }.`
      : suggest(name, known);
  return `unknown element "${name}".${hint}`;
}

/** Finds a key that is indented one level too deep, or not deep enough. */
export function misplacedKey(step: Record<string, unknown>, verb: Verb): Mistake | undefined {
  const subject = step[verb];
  const outer = subject === null && Object.keys(step).find((key) => LOCATOR_KEYS.includes(key));
  if (outer) return [[outer], `"${outer}" belongs to the element. Indent it further than "${verb}".`];
  const inner = subject instanceof Object && Object.keys(subject).find((key) => Object.hasOwn(STEPS[verb].shape, key));
  return inner
    ? [[verb, inner], `"${inner}" belongs to the step. Put it right below "${verb}", indented as far.`]
    : undefined;
}

/** Finds a text that has the right type but cannot mean what its writer meant. */
export function misspeltValue(step: WrittenStep): Mistake | undefined {
  if ('matches' in step && /^\/(\^.*|.*[^\\]\$)\/[a-z]*$/.test(step.matches ?? ''))
    return [['matches'], 'write the regular expression without the slashes around it.'];
  if ('form' in step && 'body' in step) return [['form'], 'give only one of: body, form.'];
  if (step.verb === 'checkpoint' && step.keep && (step.skip || step.needs))
    return [['keep'], 'a checkpoint that can be skipped cannot keep a value, since later steps would lack it.'];
  if (step.verb === 'checkpoint' && step.run && Object.values(step.keep ?? {}).some(({ header }) => header))
    return [['keep'], 'a command has no headers.'];
  for (const [key, value] of Object.entries(step)) {
    if (!['goTo', 'openTab', 'switchTab', 'keepUrl', 'expectUrl', 'expectResponse', 'call', 'request'].includes(key))
      continue;
    const [, method] = /^(get|head|post|put|patch|delete|options) /i.exec(String(value)) ?? [];
    if (method && method !== method.toUpperCase())
      return [[key], `write the method in capitals: "${method.toUpperCase()}".`];
    if (/^([A-Z]+ +)?[\w.-]+:\d+(\/|$)/.test(String(value)))
      return [[key], 'a URL starts with "http://" or "https://", and a path with "/".'];
  }
  return undefined;
}

import { suggest } from './suggest.ts';

const MOST_CHARACTERS = 100_000;
const REFERENCE = /\$\$\{|\$\{([^}]*)(\}?)/g;

/** A part of a template. `written` text is in the step itself and may be a pattern. A `value` is always plain text. */
export type Part = { kind: 'written' | 'value'; text: string } | OuterPart | KeptPart;

/** A value from the environment or the stack. */
export type OuterPart = { kind: 'secret' | 'env' | 'url'; name: string };

/** A value that an earlier step has kept. `getter` names the method of `KeptValues` that escapes it for its place. */
export type KeptPart = { kind: 'kept'; name: string; getter?: 'asAddress' | 'asSegment' | 'asCss' };

/** The variables and secrets that a step can name. */
export type Scope = ReadonlyMap<string, readonly Part[]>;

/** Splits a text at each `${name}`, `${env:NAME}` and `${url:service}`, which may end in `:port`. `$${` stands for `${`. */
export function partsOf(template: string, scope: Scope): Part[] {
  const parts: Part[] = [];
  let end = 0;
  for (const { 0: whole, 1: name, 2: brace, index } of template.matchAll(REFERENCE)) {
    parts.push({ kind: 'written', text: template.slice(end, index) });
    if (brace === '') throw new Error('a "${" is not closed. For the signs themselves, write "$${".');
    parts.push(...(name === undefined ? [{ kind: 'value', text: '${' } as const] : lookUp(name, scope)));
    end = index + whole.length;
  }
  parts.push({ kind: 'written', text: template.slice(end) });
  if (parts.reduce((length, part) => length + shown([part]).length, 0) > MOST_CHARACTERS)
    throw new Error(`a text can have at most ${MOST_CHARACTERS} characters.`);
  return parts.filter((part) => !('text' in part) || part.text !== '');
}

function lookUp(reference: string, scope: Scope): Part[] {
  const [, kind, name] = /^(env|url):([\w.-]+(?:(?<=^url:.*):\d+)?)$/.exec(reference) ?? [];
  if (name) return [{ kind: kind as 'env' | 'url', name }];
  const parts = scope.get(reference);
  if (!parts) {
    const hint =
      suggest(reference, [...scope.keys()]) ||
      ' Declare it under "variables" or "secrets", or keep it in an earlier step.';
    throw new Error(`unknown variable "${reference}".${hint}`);
  }
  return parts.map((part) => (part.kind === 'written' ? { ...part, kind: 'value' } : part));
}

/** Renders parts for a title. Secrets and other values from outside the flow are shown by their names. */
export function shown(parts: readonly Part[]): string {
  return parts
    .map((part) =>
      'text' in part
        ? part.text
        : `\${${part.kind === 'secret' || part.kind === 'kept' ? '' : `${part.kind}:`}${part.name}}`,
    )
    .join('');
}

export const hasSecret = (parts: readonly Part[]): boolean => parts.some(({ kind }) => kind === 'secret');

/** Escapes a text, so that as a template it stands for itself. */
export const literal = (text: string): string => text.replaceAll('${', () => '$${');

/** Applies `change` to each text in a JSON value. */
export function mapTexts<Value>(
  value: Value,
  change: (text: string, path: (string | number)[]) => string | Value,
  path: (string | number)[] = [],
): Value {
  if (typeof value === 'string') return change(value, path) as Value;
  if (Array.isArray(value)) return value.map((item, index) => mapTexts(item, change, [...path, index])) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapTexts(item, change, [...path, key])]),
  ) as Value;
}

export type Variables = Readonly<Record<string, string | undefined>>;

/** Fills in variables as Compose does: `$A`, `${A}`, `${A:-default}`, `${A:?error}`, `${A:+other}` and `$$`. */
export function interpolate(text: string, variables: Variables): string {
  const match = /\$(?:(\$)|([A-Za-z_]\w*)|\{)/.exec(text);
  if (!match) return text;
  const [whole, dollar, name] = match;
  const before = text.slice(0, match.index);
  const after = text.slice(match.index + whole.length);
  if (dollar) return `${before}$${interpolate(after, variables)}`;
  if (name) return before + (valueIn(variables, name) ?? '') + interpolate(after, variables);

  const end = closingBrace(after);
  if (end < 0) throw new Error(`"${text}" has a "\${" that is never closed`);
  return before + evaluate(after.slice(0, end), variables) + interpolate(after.slice(end + 1), variables);
}

/** Interpolates every string in a parsed YAML value. Keys stay as they are, as in Compose. */
export function interpolateAll(value: unknown, variables: Variables): unknown {
  if (typeof value === 'string') return interpolate(value, variables);
  if (Array.isArray(value)) return value.map((entry) => interpolateAll(entry, variables));
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, interpolateAll(entry, variables)]));
}

function valueIn(variables: Variables, name: string): string | undefined {
  return Object.hasOwn(variables, name) ? variables[name] : undefined;
}

function closingBrace(text: string): number {
  let depth = 1;
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (depth === 0) return index;
  }
  return -1;
}

function evaluate(expression: string, variables: Variables): string {
  const [, name, colon, operator, argument = ''] = /^([A-Za-z_]\w*)(?:(:?)([-?+])(.*))?$/s.exec(expression) ?? [];
  if (!name) throw new Error(`"\${${expression}}" is not a variable`);
  const value = valueIn(variables, name);
  const isSet = colon ? Boolean(value) : value !== undefined;
  if (operator === '+') return isSet ? interpolate(argument, variables) : '';
  if (isSet || !operator) return value ?? '';
  if (operator === '-') return interpolate(argument, variables);
  throw new Error(`the variable ${name} is not set${argument && `: ${interpolate(argument, variables)}`}`);
}

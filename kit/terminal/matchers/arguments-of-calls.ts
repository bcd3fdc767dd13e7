/* A callback's arguments arrive as JSON, so the expected values are compared as JSON would carry them. */

/** The shape of matchers such as `expect.any(String)` in Playwright, Vitest and Jest. */
interface AsymmetricMatcher {
  asymmetricMatch(value: unknown): boolean;
  toAsymmetricMatcher?(): string;
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const isMatcher = (value: unknown): value is AsymmetricMatcher =>
  isObject(value) && typeof value.asymmetricMatch === 'function';

export function matchesExpected(actual: unknown, expected: unknown): boolean {
  if (isMatcher(expected)) return expected.asymmetricMatch(actual);
  if (Array.isArray(expected)) {
    if (!Array.isArray(actual) || actual.length !== expected.length) return false;
    return expected.every((item, index) => matchesExpected(actual[index], item));
  }
  if (!isObject(expected) || typeof expected.toJSON === 'function')
    return JSON.stringify(actual) === (JSON.stringify(expected) ?? 'null');
  if (!isObject(actual) || Array.isArray(actual)) return false;
  return Object.keys({ ...actual, ...expected }).every((key) =>
    expected[key] === undefined ? actual[key] === undefined : matchesExpected(actual[key], expected[key]),
  );
}

export function showArguments(args: unknown[]): string {
  return JSON.stringify(args, (_, value) =>
    isMatcher(value) ? (value.toAsymmetricMatcher?.() ?? String(value)) : value,
  );
}

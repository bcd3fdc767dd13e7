/* These functions extract the parts of Playwright's messages. */

import { shorten } from '../../common/index.ts';

/** The value of a line such as `Expected string: "a"`. */
export function field(message: string, name: 'Expected' | 'Received' | 'Locator'): string | undefined {
  const value = new RegExp(`^${name}(?: [a-z]+)?: +(.*)`, 'm').exec(message)?.[1];
  return value && shorten(value, 120);
}

export function locatorOf(message: string): string {
  const awaited = /^ *- waiting for ((?:locator|getBy\w+|frameLocator)\(.*\))/m.exec(message)?.[1];
  return field(message, 'Locator') ?? shorten(awaited ?? 'the element', 120);
}

/** The first removed and added line of a diff, as `x, where y was expected`. */
export function firstDifference(message: string): string | undefined {
  const diff = /^\+ Received +\+ \d+\n([\s\S]*?)(?:\nCall log:|$(?![\s\S]))/im.exec(message)?.[1] ?? '';
  const [expected, received] = [/^- +(.*?),?$/m, /^\+ +(.*?),?$/m].map((line) => line.exec(diff)?.[1]?.slice(0, 120));
  if (expected && received) return `has ${received}, where ${expected} was expected`;
  if (expected) return `lacks ${expected}`;
  return received && `has ${received}, which was not expected`;
}

/** Removes local origins, because each stack has its own port, which would split one cause into several. */
export function withoutLocalOrigins(text: string): string {
  return text.replace(/https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?=\/)/g, '');
}

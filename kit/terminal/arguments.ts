/* Test runners do not check types, so the arguments of public functions are checked at run time. */

import { inspect } from 'node:util';

export function checkString(value: unknown, name: string): asserts value is string {
  if (typeof value !== 'string') throw new TypeError(`${name} must be a string, but is ${describeValue(value)}.`);
}

/** Refuses a plain value in place of options, which would otherwise be ignored and weaken the check. */
export function checkedOptions<T extends object>(options: T | undefined): Partial<T> {
  if (options === undefined) return {};
  if (Object.prototype.toString.call(options) === '[object Object]') return options;
  throw new TypeError(`Give the options as an object, not as ${describeValue(options)}.`);
}

const describeValue = (value: unknown): string => inspect(value, { depth: -1, maxStringLength: 80 });

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** The values of an option, written as `--name value` or `--name=value`. */
export function valuesOf(args: string[], ...names: string[]): string[] {
  return args.flatMap((arg, index) => {
    if (names.includes(arg)) return args[index + 1] ?? [];
    const name = names.find((candidate) => arg.startsWith(`${candidate}=`));
    return name ? arg.slice(name.length + 1) : [];
  });
}

/** The arguments without that option and its values. */
export function withoutOption(args: string[], ...names: string[]): string[] {
  return args.filter(
    (arg, index) => !names.some((name) => arg === name || arg.startsWith(`${name}=`) || args[index - 1] === name),
  );
}

/** An option with its value, or no arguments if the value is undefined. */
export function option(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [name, String(value)];
}

/**
 * Takes the test files and folders out of the arguments, as absolute paths. A word after an option is taken for its
 * value, unless it is one of the `known` tests.
 */
export function splitFiles(args: string[], known: string[] = []): { files: string[]; rest: string[] } {
  const isFile = (arg: string, index: number): boolean => {
    const before = args[index - 1] ?? '';
    // pytest selects a test as `file::name`.
    const path = resolve(arg.replace(/::.*/, ''));
    if (!arg || arg.startsWith('-') || !existsSync(path)) return false;
    return !/^-[^=]*$/.test(before) || (known.includes(path) && !/ignore|exclude|deselect/.test(before));
  };
  return {
    files: args.filter(isFile).map((arg) => resolve(arg)),
    rest: args.filter((arg, index) => !isFile(arg, index)),
  };
}

/** The values of an option, written as `--name value` or `--name=value`. */
export function valuesOf(args: string[], ...names: string[]): string[] {
  return args.flatMap((arg, index) => {
    if (names.includes(arg)) return args[index + 1] ?? [];
    const name = names.find((candidate) => arg.startsWith(`${candidate}=`));
    return name ? arg.slice(name.length + 1) : [];
  });
}

/** The arguments without that option and its values. */
export function without(args: string[], ...names: string[]): string[] {
  return args.filter(
    (arg, index) => !names.some((name) => arg === name || arg.startsWith(`${name}=`) || args[index - 1] === name),
  );
}

/** An option with its value, or nothing where there is no value. */
export function option(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [name, String(value)];
}

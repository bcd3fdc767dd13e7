/** Returns the value of an environment variable. The executor's version also knows the stack's variables. */
export type ReadVariable = (name: string) => string | undefined;

export function processVariable(name: string): string | undefined {
  return Object.hasOwn(process.env, name) ? process.env[name] : undefined;
}

export class MissingVariable extends Error {
  constructor(name: string) {
    super(`The flow needs the environment variable ${name}, which is not set.`);
  }
}

/** Returns a variable that must be set, and may be empty. */
export function env(name: string, read: ReadVariable = processVariable): string {
  const value = read(name);
  if (value === undefined) throw new MissingVariable(name);
  return value;
}

/** Returns a variable that must not be empty. */
export function filledEnv(name: string, read: ReadVariable = processVariable): string {
  const value = read(name);
  if (!value) throw new MissingVariable(name);
  return value;
}

/** Returns the text that `make` returns, or undefined if one of its variables is not set. */
export function ifSet(make: () => string): string | undefined {
  try {
    return make();
  } catch (error) {
    if (error instanceof MissingVariable) return undefined;
    throw error;
  }
}

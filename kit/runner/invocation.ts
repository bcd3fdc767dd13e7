export interface Invocation {
  program: string;
  args?: string[];
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** `program` is a whole command line that the user wrote for a shell. */
  shell?: boolean;
}

export function extended(base: Invocation, args: string[], env: NodeJS.ProcessEnv = {}): Invocation {
  return { ...base, args: [...(base.args ?? []), ...args], env: { ...base.env, ...env } };
}

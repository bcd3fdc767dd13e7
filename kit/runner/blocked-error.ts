import { FixableError } from '../common/index.ts';
import type { EnvironmentKind } from '../triage/index.ts';

/** An error that keeps the tests from starting. It gives the run the verdict BLOCKED. */
export class BlockedError extends FixableError {
  readonly kind: EnvironmentKind;
  /** The output of the program that failed, if there was one. */
  readonly output: string;

  constructor(problem: string, fix: string, details: { kind?: EnvironmentKind; output?: string } = {}) {
    super(problem, fix);
    this.kind = details.kind ?? 'set-up';
    this.output = details.output ?? '';
  }
}

export function missingProgram(problem: string, fix: string): BlockedError {
  return new BlockedError(problem, fix, { kind: 'missing-program' });
}

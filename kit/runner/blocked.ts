import type { EnvironmentKind } from '../triage/index.ts';

/** Why the tests cannot start, and what to do about it. */
export class Blocked extends Error {
  readonly fix: string;
  readonly kind: EnvironmentKind;
  /** What a program printed that bears on it. */
  readonly output: string;

  constructor(problem: string, fix: string, more: { kind?: EnvironmentKind; output?: string } = {}) {
    super(problem);
    this.fix = fix;
    this.kind = more.kind ?? 'set-up';
    this.output = more.output ?? '';
  }
}

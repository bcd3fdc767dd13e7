export type Verdict = 'DONE' | 'DONE_WITH_CONCERNS' | 'NEEDS_CONTEXT' | 'BLOCKED';

export function exitCodeOf(verdict: Verdict, strict = false): 0 | 1 | 2 {
  return ({ DONE: 0, DONE_WITH_CONCERNS: strict ? 1 : 0, NEEDS_CONTEXT: 1, BLOCKED: 2 } as const)[verdict];
}

import { Spy } from '../files/file-spy.ts';
import { Session } from '../session.ts';

/** What Playwright, Vitest and Jest give a matcher as `this`, as far as it is used. */
export interface MatcherContext {
  isNot?: boolean;
}

export interface MatcherResult {
  pass: boolean;
  message(): string;
}

export interface Expectation {
  matcher: string;
  /** Goes on from "Expected" or "Expected not". */
  wanted: string;
  holds(): boolean;
  /** What there is instead. */
  found?(): string;
  timeout: number | undefined;
}

/** Waits until the expectation holds, or with `.not` until it does not. */
export async function expectOfScreen(
  { isNot = false }: MatcherContext,
  session: Session,
  expectation: Expectation,
): Promise<MatcherResult> {
  const { holds, timeout = session.timeout } = expectation;
  const outcome = await session.until(() => holds() !== isNot, timeout);
  return resultOf('terminal', isNot, outcome === 'met', expectation, () => session.explain(outcome, timeout));
}

export function resultOf(
  subject: string,
  isNot: boolean,
  isMet: boolean,
  { matcher, wanted, found }: Expectation,
  explain: () => string,
): MatcherResult {
  const lines = isMet
    ? []
    : [
        `expect(${subject})${isNot ? '.not' : ''}.${matcher}() failed\n`,
        `Expected: ${isNot ? 'not ' : ''}${wanted}`,
        found && `Received: ${found()}`,
        explain(),
      ];
  return { pass: isMet !== isNot, message: () => lines.filter(Boolean).join('\n') };
}

export function asSession(received: unknown, matcher: string): Session {
  if (received instanceof Session) return received;
  throw new TypeError(`${matcher} needs a started terminal, not its screen, its text or a promise of it.`);
}

export function asSpy(received: unknown, matcher: string): Spy {
  if (received instanceof Spy) return received;
  throw new TypeError(`${matcher} needs a temporary project or a spy on a folder.`);
}

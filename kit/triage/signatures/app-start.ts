import type { FailureSignature } from './signature.ts';

/** What `soundstage run` reports of an app that it started, and that failed before any test. */
export const appStart: FailureSignature[] = [
  {
    category: 'other',
    pattern: /^(The app failed at its start: .*)/,
    confidence: 'HIGH',
    cause: ([what]) => `${what}`,
  },
  {
    category: 'other',
    pattern: /^(The app ended before it answered at .*)/,
    confidence: 'MEDIUM',
    cause: ([what]) => `${what} Run that by hand to see why, or set E2E_START_CMD to another command.`,
  },
];

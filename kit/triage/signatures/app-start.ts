import type { FailureSignature } from './signature.ts';

/** These signatures match what `soundstage run` reports if the app fails to start. */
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

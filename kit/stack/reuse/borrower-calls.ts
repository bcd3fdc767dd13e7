import type { UsualProblems } from '../evidence/usual-problems.ts';
import type { RunnerEvents } from '../supervisor/protocol.ts';
import type { PassedSetupTests } from '../supervisor/setup-projects.ts';
import type { BorrowerCalls } from './protocol.ts';

/** Makes a borrowed stack report to the run as the run's own stacks do. */
export function borrowerCalls(events: RunnerEvents, passed: PassedSetupTests, usual?: UsualProblems): BorrowerCalls {
  return {
    ...events,
    ...passed,
    noteAsUsual: (patterns) => usual?.add(patterns),
    markNoiseLater: (file, patterns) => usual?.markLater(file, patterns),
  };
}

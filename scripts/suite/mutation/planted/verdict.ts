import { type Failure, THE_RUN } from '../../report.ts';

export interface Verdict {
  kind: 'caught' | 'survived' | 'no assertion failed' | 'not built' | 'did not run' | 'fails with no mutant';
  /** Its message is not printed for a catch. */
  failure?: Failure;
}

/** How a matcher's message starts, after any label, which a polling matcher repeats. Later lines quote the spec. */
const FAILED_EXPECT = /^Error: (.*\n\n){0,2}expect\(\w+\)\./;

/** Judges a run by its first failure. `wasLoaded` says whether the mutant's marker is in the logs of the run. */
export function judge(failure: Failure | undefined, wasLoaded: boolean): Verdict {
  if (!failure) return { kind: 'survived' };
  if (failure.where === THE_RUN) return { kind: 'did not run', failure };
  if (!wasLoaded) {
    const message = `The test failed, but no log shows that the mutated file was loaded.\n${failure.message}`;
    return { kind: 'did not run', failure: { ...failure, message } };
  }
  return { kind: FAILED_EXPECT.test(failure.message) ? 'caught' : 'no assertion failed', failure };
}

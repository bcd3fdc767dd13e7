import type { Obstacle } from './findings.ts';
import { matchEnvironment } from './match.ts';
import type { RunResults } from './results.ts';
import type { Signatures } from './signatures/signature.ts';
import type { SortedRunErrors } from './sort-run-errors.ts';
import { excerpt, plural } from './text.ts';

const SHOWN_LINES = 12;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const STOP_CODES = [129, 130, 143];

/** What is wrong with the way in which a run ended. `isExplained` says that a test or an error has failed it already. */
export function judgeEnding(results: RunResults, signatures: Signatures, isExplained: boolean): SortedRunErrors {
  const { tests, process: ending } = results;
  const blocked = (obstacle: Obstacle): SortedRunErrors => ({ obstacles: [obstacle], errors: [] });
  const fine = { obstacles: [], errors: [] };

  if (ending?.timedOutAfter !== undefined) {
    const cause = `The run did not end within ${ending.timedOutAfter / 1000} s.`;
    return blocked({ kind: 'time-out', cause, fix: 'Raise E2E_TIMEOUT, in seconds, or run fewer tests at a time.' });
  }
  if (isExplained) return fine;

  const unfinished = tests.filter(({ status }) => status === 'unfinished').length;
  const wasStopped = STOP_SIGNALS.includes(ending?.signal ?? '') || STOP_CODES.includes(ending?.exitCode ?? 0);
  if (results.interrupted || wasStopped || unfinished > 0) {
    const cause = `The run was interrupted${unfinished > 0 ? `, and ${plural(unfinished, 'test')} did not finish` : ''}.`;
    return blocked({ kind: 'interrupted', cause, fix: 'Run it again.' });
  }

  const failsForFlaky = results.failsOnFlaky && tests.some(({ status }) => status === 'flaky');
  if (results.failed && !failsForFlaky) {
    return { obstacles: [], errors: [{ message: 'The test runner failed the run, although no test failed.' }] };
  }
  if (ending && ending.exitCode !== 0 && !(failsForFlaky && ending.exitCode === 1)) {
    const lines = excerpt(ending.output).split('\n');
    const obstacle = tests.length === 0 ? obstacleIn(lines, results, signatures) : undefined;
    if (obstacle) return blocked(obstacle);
    const how = ending.signal ? `was ended by ${ending.signal}` : `exited with code ${ending.exitCode}`;
    const headline = `The test runner ${how}, ${tests.length > 0 ? 'although no test failed' : 'and left no results'}.`;
    return { obstacles: [], errors: [{ message: [headline, ...lines.slice(-SHOWN_LINES)].join('\n') }] };
  }

  if (tests.some(({ status }) => status !== 'skipped')) return fine;
  return blocked(
    tests.length > 0
      ? { kind: 'no-tests', cause: 'Every test was skipped.', fix: 'Check the conditions on which they skip.' }
      : {
          kind: 'no-tests',
          cause: 'No test was found.',
          fix: "Check the filter, and where the framework's config looks.",
        },
  );
}

function obstacleIn(lines: string[], { appAnswered }: RunResults, signatures: Signatures): Obstacle | undefined {
  const all = lines.join('\n');
  // A run that died without results may still have printed a real failure, and quoted the page in it.
  if (/^\s*(?:Error: )?(?:expect\(|AssertionError\b)/m.test(all)) return undefined;
  return lines
    .map((line) => matchEnvironment(signatures, line.trim(), all))
    .find((suspect) => suspect && !(suspect.unless === 'the-app-answered' && appAnswered));
}

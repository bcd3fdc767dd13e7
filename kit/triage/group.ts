import { excerpt, oneLine, shownPath } from '../common/index.ts';
import { sourceAround } from './evidence/source.ts';
import { readStackEvidence, withEvidence } from './evidence/stack-evidence.ts';
import type { Failure, FailureDetails, FailureGroup } from './findings.ts';
import { matchFailure } from './match.ts';
import type { Artifact, RunResults, TestError, TestResult } from './results.ts';
import type { Signatures } from './signatures/signature.ts';
import { whyTolerated } from './verdict.ts';

const DETAILED_FILES = 5;
const DETAILS_A_FILE = 5;
const MAX_ARTIFACTS = 8;
/** Each failure has several logs to read, so further failures are diagnosed from their message alone. */
const FAILURES_WITH_EVIDENCE = 200;
const URGENCY = [undefined, 'non-critical', 'flaky'];

/** Groups failed tests by their likely cause, with those that fail the run first. */
export function groupFailures(tests: TestResult[], signatures: Signatures, results: RunResults): FailureGroup[] {
  const { root } = results;
  const groups = new Map<string, FailureGroup>();
  const detailed = new Map<string | undefined, Set<string>>();
  const urgencyOf = (test: TestResult): number => URGENCY.indexOf(whyTolerated(test, results));
  const byUrgency = tests.toSorted((a, b) => urgencyOf(a) - urgencyOf(b));

  for (const [index, test] of byUrgency.entries()) {
    const error = mainError(test.errors);
    const message = excerpt(error?.message ?? '');
    const { isFinal, ...symptom } = matchFailure(signatures, message, error?.location);
    const evidence = index < FAILURES_WITH_EVIDENCE ? readStackEvidence(test.artifacts) : {};
    const diagnosis = isFinal ? symptom : withEvidence(symptom, evidence);
    const failure: Failure = {
      title: oneLine(test.title),
      project: test.project && oneLine(test.project),
      file: test.location && shownPath(test.location.file, root),
      line: test.location?.line,
      concern: whyTolerated(test, results),
      message,
    };

    if (!detailed.has(failure.file) && detailed.size < DETAILED_FILES) detailed.set(failure.file, new Set());
    const causes = detailed.get(failure.file);
    if (causes && causes.size < DETAILS_A_FILE && !causes.has(diagnosis.cause)) {
      causes.add(diagnosis.cause);
      const { request, serviceError, pageError } = evidence;
      const source = sourceAround(error?.location, root) ?? sourceAround(test.location, root);
      failure.details = { source, request, serviceError, pageError, artifacts: artifactsToShow(test.artifacts, root) };
    }

    const group = groups.get(diagnosis.cause) ?? { ...diagnosis, failures: [] };
    group.failures.push(failure);
    groups.set(diagnosis.cause, group);
  }
  return [...groups.values()];
}

/** Playwright reports a test's time-out first, and then the step that it cut short, which says more. */
function mainError([first, second]: TestError[]): TestError | undefined {
  const isTimeOut = first && /^Test timeout of \d+ms exceeded/.test(excerpt(first.message.slice(0, 100)));
  return isTimeOut && second ? second : first;
}

function artifactsToShow(artifacts: Artifact[], root: string): FailureDetails['artifacts'] {
  return artifacts
    .flatMap((artifact) => {
      const kind = kindOf(artifact);
      return kind ? [{ kind, path: shownPath(artifact.path, root) }] : [];
    })
    .slice(0, MAX_ARTIFACTS);
}

function kindOf({ name, contentType }: Artifact): FailureDetails['artifacts'][number]['kind'] | undefined {
  if (contentType.startsWith('image/')) return 'screenshot';
  if (contentType.startsWith('video/')) return 'video';
  return name === 'trace' ? 'trace' : undefined;
}

import { statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { TestResult } from '../../../triage/index.ts';
import { failedOnlyForTests, mergeAttempts, readScriptOutput } from '../../../triage/index.ts';
import { DEFAULT_URL } from '../../app/url.ts';
import { extended } from '../../invocation.ts';
import { readSource } from '../../project/files.ts';
import type { Ending } from '../../session.ts';
import type { Adapter, Request } from '../adapter.ts';
import { splitFiles } from '../arguments.ts';
import { urlVariables } from '../base-url.ts';
import { findFocused } from '../find-focused.ts';
import { openReports } from '../junit-files.ts';
import { readOtherFailure } from '../other-failure.ts';
import { urlsInTests } from '../urls-in-tests.ts';
import { findSeleniumTests } from './find-tests.ts';
import { chooseRunner, type Runner } from './runners.ts';

interface Batch {
  runner: Runner;
  files: string[];
  args: string[];
  env: NodeJS.ProcessEnv;
}

interface Attempt {
  tests: TestResult[];
  ending: Ending;
  otherFailure?: string;
}

export const selenium: Adapter = {
  name: 'selenium',
  title: 'Selenium',
  find: findSeleniumTests,

  async plan(request) {
    const { suite, args, chosenUrl, session } = request;
    const { tests = [], sources = [] } = suite;
    const { headless, workers = 1 } = session.settings;
    const { files: named, rest } = splitFiles(args, tests);
    const inFolder = (path: string): string[] =>
      statSync(path, { throwIfNoEntry: false })?.isDirectory()
        ? tests.filter((test) => test.startsWith(path + sep))
        : [path];
    const files = named.length > 0 ? named.flatMap(inFolder) : tests;
    const runner = await chooseRunner(request, files[0]?.replace(/::.*/, '') ?? tests[0] ?? '');

    if (workers > 1 && !runner.takesWorkers) session.note('E2E_WORKERS has no effect: these tests run one at a time.');
    if (headless && !sources.some((file) => /headless/i.test(readSource(file)))) {
      session.note('A Selenium test opens its own browser, so E2E_HEADLESS only has an effect if the test reads it.');
    }
    const helpers = sources.filter((file) => !tests.includes(file));

    return {
      urls: [
        chosenUrl ?? [],
        urlsInTests([...files.map((file) => file.replace(/::.*/, '')), ...helpers], request),
      ].flat(),
      onlyLists: runner.dialect && rest.some((arg) => /^--(?:collect-only|co|dry-run)$/.test(arg)),
      async run(url) {
        const env = {
          ...urlVariables(url === DEFAULT_URL ? url : chosenUrl),
          ...(headless !== undefined && { E2E_HEADLESS: headless ? '1' : '0' }),
          ...(headless && { MOZ_HEADLESS: '1' }),
        };
        const attempts: Attempt[] = [];
        for (const batch of runner.dialect && files.length > 0 ? [files] : files.map((file) => [file])) {
          const attempt = await runWithRetries({ runner, files: batch, args: rest, env }, request);
          attempts.push(attempt);
          if (isCutShort(attempt, request)) break;
        }
        return {
          tests: attempts.flatMap((attempt) => attempt.tests),
          errors: [],
          process: attempts.at(-1)?.ending,
          otherFailure: attempts.at(-1)?.otherFailure,
          exitCodeCountsFailures: runner.dialect === 'mocha',
          focused: findFocused(files),
        };
      },
    };
  },
};

/**
 * Runs the files that had a failure again, which needs nothing of the runner. After an attempt that failed for more
 * than its tests, all files are run again: a pass of some would hide that failure.
 */
async function runWithRetries(batch: Batch, request: Request): Promise<Attempt> {
  let attempt = await runOnce(batch, request);
  for (let left = request.session.settings.retries ?? 0; left > 0 && !isCutShort(attempt, request); left--) {
    const failed = new Set(
      attempt.tests.filter(({ status }) => status === 'failed').map(({ place }) => place?.file ?? ''),
    );
    if (failed.size === 0) break;
    const { tests, ending, otherFailure } = attempt;
    const exitCodeCountsFailures = batch.runner.dialect === 'mocha';
    const isWhole = failedOnlyForTests({ tests, process: ending, otherFailure, exitCodeCountsFailures });
    const files = isWhole && [...failed].every((file) => batch.files.includes(file)) ? [...failed] : batch.files;
    const again = await runOnce({ ...batch, files }, request);
    attempt = { ...again, tests: mergeAttempts(tests, again.tests) };
  }
  return attempt;
}

async function runOnce({ runner, files, args, env }: Batch, request: Request): Promise<Attempt> {
  const { suite, session } = request;
  const reports = runner.dialect && openReports(request, runner.dialect);
  const invocation = runner.invocation(files, args, join(reports?.dir ?? session.scratch, 'report.xml'));
  const ending = await session.runTests(extended(invocation, [], env));
  if (reports) return { tests: reports.tests(), ending, otherFailure: readOtherFailure(reports.dir) };

  const [file = ''] = files;
  const test = readScriptOutput(relative(suite.dir, file), file, ending, suite.dir);
  return { tests: [session.interruption.hasHappened ? { ...test, status: 'unfinished' } : test], ending };
}

function isCutShort({ ending }: Attempt, { session }: Request): boolean {
  return ending.timedOutAfter !== undefined || session.interruption.hasHappened;
}

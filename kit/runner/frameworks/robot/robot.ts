import { statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { findProgram } from '../../../common/index.ts';
import { withRobotOutput } from '../../../triage/index.ts';
import { Blocked } from '../../blocked.ts';
import { extended, type Invocation } from '../../invocation.ts';
import { readSource } from '../../project/files.ts';
import { findPython, importableModules, PYTHON_SETTINGS } from '../../project/python.ts';
import type { Adapter, Outcome, Request } from '../adapter.ts';
import { splitFiles, valuesOf, without } from '../arguments.ts';
import { urlVariables } from '../base-url.ts';
import { openReports } from '../junit-files.ts';
import { urlsInTests } from '../urls-in-tests.ts';
import { headlessOverride, urlOverride, urlsOf } from './conventions.ts';
import { readVariables } from './variables.ts';

const HAS_TESTS = /^(\| )?\*+\s*test ?cases?\b/im;

export const robot: Adapter = {
  name: 'robot',
  title: 'Robot Framework',

  find({ root, files }) {
    const sources = files.filter((file) => /\.(robot|resource)$/.test(file)).map((file) => join(root, file));
    const tests = sources.filter((file) => file.endsWith('.robot') && HAS_TESTS.test(readSource(file)));
    return tests.length > 0 ? { dir: root, tests, sources } : undefined;
  },

  async plan(request) {
    const { suite, args, chosenUrl, session } = request;
    const { sources = [] } = suite;
    const { headless, workers = 1, retries } = session.settings;
    const bin = await findRobot(request);
    if (workers > 1) session.note('E2E_WORKERS has no effect: Robot Framework runs one test at a time.');
    if (retries) session.note('E2E_RETRIES has no effect: Robot Framework does not retry.');

    const forUrl = chosenUrl ? [urlOverride(readVariables(sources, []), chosenUrl)] : [];
    const variables = readVariables(sources, [...forUrl, ...valuesOf(args, '--variable', '-v')]);
    const forHeadless = headless === undefined ? undefined : headlessOverride(variables, headless);
    if (headless && !forHeadless) {
      session.note('E2E_HEADLESS has no effect, since the suite has no variable HEADLESS or BROWSER.');
    }
    const options = [forUrl, forHeadless ?? []].flat().flatMap((pair) => ['--variable', pair]);

    return {
      urls: [chosenUrl ?? [], urlsOf(variables), urlsInTests(sources, request)].flat(),
      onlyLists: args.includes('--dryrun'),
      run: () => runRobot(extended(bin, options, { ...urlVariables(chosenUrl), ...PYTHON_SETTINGS }), request),
    };
  },
};

async function findRobot({ suite: { dir: cwd }, session }: Request): Promise<Invocation> {
  const python = findPython(cwd);
  const modules = await importableModules(python, ['robot'], session);
  if (modules.includes('robot')) return { program: python, args: ['-m', 'robot'], cwd };
  const program = findProgram(['robot']);
  if (program) return { program, cwd };
  const fix = `Run: ${python} -m pip install robotframework`;
  throw new Blocked('Robot Framework is not installed.', fix, { kind: 'missing-program' });
}

async function runRobot(bin: Invocation, request: Request): Promise<Outcome> {
  const { suite, args, session } = request;
  const reports = openReports(request, 'robot');
  const { files, rest } = splitFiles(without(args, '--xunit', '-x'), suite.tests);
  // Folders rather than files, so that Robot reads their __init__.robot.
  const all = new Set(suite.tests?.map((test) => join(suite.dir, relative(suite.dir, test).split(sep)[0] ?? '')));
  const [folder = '', name = 'output.xml'] = [
    valuesOf(args, '--outputdir', '-d'),
    valuesOf(args, '--output', '-o'),
  ].map((values) => values.at(-1));
  const output = resolve(suite.dir, folder, name);
  const writtenAt = (): number | undefined => statSync(output, { throwIfNoEntry: false })?.mtimeMs;

  const before = writtenAt();
  const report = join(reports.dir, 'robot.xml');
  const ending = await session.runTests(
    extended(bin, ['--xunit', report, ...rest, ...(files.length > 0 ? files : all)]),
  );
  const tests = reports.tests();
  // Robot writes its JUnit report last, so with that its output is whole.
  const hasOutput = tests.length > 0 && writtenAt() !== before;
  return {
    tests: hasOutput ? withRobotOutput(tests, readSource(output), dirname(output)) : tests,
    errors: [],
    process: ending,
    exitCodeCountsFailures: true,
  };
}

import { statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { findProgram } from '../../../common/index.ts';
import { withRobotOutput } from '../../../triage/index.ts';
import { missingProgram } from '../../blocked-error.ts';
import { readSource } from '../../project/files.ts';
import { findPython, importableModules, PYTHON_SETTINGS } from '../../project/python.ts';
import { type Invocation, withArgs } from '../../project-process.ts';
import type { Adapter, SuiteRequest, SuiteResults } from '../adapter.ts';
import { urlsInTests, urlVariables } from '../app-urls.ts';
import { splitFiles, valuesOf, withoutOption } from '../arguments.ts';
import { createReportFolder } from '../junit-reports.ts';
import { headlessOverride, readVariables, urlOverride, urlsInVariables } from './variables.ts';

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
    const { suite, args, chosenUrl, context } = request;
    const { sources = [] } = suite;
    const { headless, workers = 1, retries } = context.settings;
    const bin = await findRobot(request);
    if (workers > 1) context.note('E2E_WORKERS has no effect: Robot Framework runs one test at a time.');
    if (retries) context.note('E2E_RETRIES has no effect: Robot Framework does not retry.');

    const forUrl = chosenUrl ? [urlOverride(readVariables(sources, []), chosenUrl)] : [];
    const variables = readVariables(sources, [...forUrl, ...valuesOf(args, '--variable', '-v')]);
    const forHeadless = headless === undefined ? undefined : headlessOverride(variables, headless);
    if (headless && !forHeadless) {
      context.note('E2E_HEADLESS has no effect, since the suite has no variable HEADLESS or BROWSER.');
    }
    const options = [forUrl, forHeadless ?? []].flat().flatMap((pair) => ['--variable', pair]);

    return {
      urls: [chosenUrl ?? [], urlsInVariables(variables), urlsInTests(sources, request)].flat(),
      onlyLists: args.includes('--dryrun'),
      run: () => runRobot(withArgs(bin, options, { ...urlVariables(chosenUrl), ...PYTHON_SETTINGS }), request),
    };
  },
};

async function findRobot({ suite: { dir: cwd }, context }: SuiteRequest): Promise<Invocation> {
  const python = findPython(cwd);
  const modules = await importableModules(python, ['robot'], context);
  if (modules.includes('robot')) return { program: python, args: ['-m', 'robot'], cwd };
  const program = findProgram(['robot']);
  if (program) return { program, cwd };
  const fix = `Run: ${python} -m pip install robotframework`;
  throw missingProgram('Robot Framework is not installed.', fix);
}

async function runRobot(bin: Invocation, request: SuiteRequest): Promise<SuiteResults> {
  const { suite, args, context } = request;
  const reports = createReportFolder(request, 'robot');
  const { files, rest } = splitFiles(withoutOption(args, '--xunit', '-x'), suite.tests);
  // Robot gets folders and not files, so that it reads their __init__.robot.
  const all = new Set(suite.tests?.map((test) => join(suite.dir, relative(suite.dir, test).split(sep)[0] ?? '')));
  const folder = valuesOf(args, '--outputdir', '-d').at(-1) ?? '';
  const output = resolve(suite.dir, folder, valuesOf(args, '--output', '-o').at(-1) ?? 'output.xml');
  const writtenAt = (): number | undefined => statSync(output, { throwIfNoEntry: false })?.mtimeMs;

  const before = writtenAt();
  const report = join(reports.dir, 'robot.xml');
  const result = await context.runTests(
    withArgs(bin, ['--xunit', report, ...rest, ...(files.length > 0 ? files : all)]),
  );
  const tests = reports.tests();
  // Robot writes the JUnit report last, so output.xml is complete if that report exists.
  const hasOutput = tests.length > 0 && writtenAt() !== before;
  return {
    tests: hasOutput ? withRobotOutput(tests, readSource(output), dirname(output)) : tests,
    process: result,
    exitCodeCountsFailures: true,
  };
}

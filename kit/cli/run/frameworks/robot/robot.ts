import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { withRobotOutput } from '../../../../triage/junit/robot-output.ts';
import type { AppUrl } from '../../app/url.ts';
import { Blocked } from '../../blocked.ts';
import type { Invocation } from '../../processes/child.ts';
import { readSource } from '../../project/files.ts';
import { findProgram } from '../../project/programs.ts';
import { findPython, importableModules } from '../../project/python.ts';
import type { Adapter, Request } from '../adapter.ts';
import { splitFiles, valuesOf, without } from '../arguments.ts';
import { openReports } from '../junit-files.ts';
import { urlVariables } from '../url-variables.ts';
import { urlsInTests } from '../urls-in-tests.ts';
import { type RobotVariable, readVariables } from './variables.ts';

const HAS_TESTS = /^(\| )?\*+\s*test ?cases?\b/im;
/** The names that suites give to the app's address, the likeliest first. */
const APP_VARIABLES = ['BASEURL', 'APPURL', 'SITEURL', 'URL'];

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
    const { dir, tests = [], sources = [] } = suite;
    const { headless, workers = 1, retries } = session.settings;
    const bin = await findRobot(request);
    if (workers > 1) session.note('E2E_WORKERS has no effect: Robot Framework runs one test at a time.');
    if (retries) session.note('E2E_RETRIES has no effect: Robot Framework does not retry.');

    const given = valuesOf(args, '--variable', '-v');
    const forUrl = chosenUrl ? APP_VARIABLES.map((name) => `${name}:${chosenUrl.href}`) : [];
    const pairs = [...(chosenUrl ? urlOverrides(readVariables(sources, []), forUrl) : []), ...given];
    const variables = readVariables(sources, pairs.toReversed());
    const forHeadless = headless === undefined ? [] : headlessOverrides(variables, headless);
    if (headless && forHeadless.length === 0) {
      session.note('E2E_HEADLESS has no effect, since the suite has no variable HEADLESS or BROWSER.');
    }
    const { files, rest } = splitFiles(without(args, '--xunit', '-x'), tests);

    return {
      urls: [chosenUrl ?? [], urlsOf(variables), urlsInTests(sources, request)].flat(),
      async run(url) {
        const reports = openReports(request, 'robot');
        const outputDir = resolve(dir, valuesOf(args, '--outputdir', '-d').at(-1) ?? '');
        const output = resolve(outputDir, valuesOf(args, '--output', '-o').at(-1) ?? 'output.xml');
        const startedAt = Date.now();
        const hasOwn = !chosenUrl && variables.some(({ name }) => name === 'BASEURL');
        const ours = [
          ...(hasOwn ? [] : [`BASE_URL:${url.href}`]),
          ...pairs.slice(0, pairs.length - given.length),
          ...forHeadless,
        ];
        const process = await session.runTests({
          ...bin,
          args: [
            ...(bin.args ?? []),
            ...['--xunit', join(reports.dir, 'robot.xml')],
            ...ours.flatMap((pair) => ['--variable', pair]),
            ...rest,
            ...(files.length > 0 ? files : topOf(tests, dir)),
          ],
          env: { ...urlVariables(chosenUrl), PYTHONUNBUFFERED: '1', PYTHONDONTWRITEBYTECODE: '1' },
        });
        const isFresh = (statSync(output, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= startedAt;
        const found = reports.tests();
        const isWhole = isFresh && found.length > 0;
        return {
          tests: isWhole ? withRobotOutput(found, readSource(output), dirname(output)) : found,
          errors: [],
          process,
        };
      },
    };
  },
};

async function findRobot({ suite: { dir }, session }: Request): Promise<Invocation> {
  const python = findPython(dir);
  if ((await importableModules(python, ['robot'], session)).length > 0)
    return { program: python, args: ['-m', 'robot'], cwd: dir };
  const program = findProgram(['robot']);
  if (program) return { program, cwd: dir };
  throw new Blocked('Robot Framework is not installed.', `Run: ${python} -m pip install robotframework`, {
    kind: 'missing-program',
  });
}

/** Only for the first name that the suite has: a `URL` beside a `BASE_URL` is most often a page under it. */
function urlOverrides(variables: RobotVariable[], pairs: string[]): string[] {
  return pairs.filter((pair) => variables.some(({ name }) => pair.startsWith(`${name}:`))).slice(0, 1);
}

function urlsOf(variables: RobotVariable[]): AppUrl[] {
  return [...APP_VARIABLES, 'LOGINURL', 'HOMEURL', 'SERVER']
    .flatMap((wanted) => variables.filter(({ name }) => name === wanted))
    .filter(({ value }) => /^https?:\/\/[^/$%]+(\/|$)/.test(value) && URL.canParse(value))
    .map(({ value, source }) => ({ href: new URL(value).origin, source }));
}

/** The Browser library takes `headless`, and SeleniumLibrary has browser names that begin with it. */
function headlessOverrides(variables: RobotVariable[], headless: boolean): string[] {
  if (variables.some(({ name }) => name === 'HEADLESS')) return [`HEADLESS:${headless ? 'True' : 'False'}`];
  const browser = variables
    .find(({ name }) => name === 'BROWSER')
    ?.value.replace(/[\s_]/g, '')
    .toLowerCase();
  const name = /^(?:headless|google)?(chrome|firefox)$/.exec(browser ?? '')?.[1];
  return name ? [`BROWSER:${headless ? 'headless' : ''}${name}`] : [];
}

/** Folders rather than files, so that Robot reads their `__init__.robot`. */
function topOf(tests: string[], root: string): string[] {
  return [...new Set(tests.map((test) => join(root, test.slice(root.length + 1).split(/[\\/]/)[0] ?? '')))];
}

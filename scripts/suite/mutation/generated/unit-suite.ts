/* The app's unit tests as a suite to hunt with. Each test file counts as one test. */

import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { JsonTestResults } from 'vitest/reporters';
import { tool } from '../../../setup/shell.mjs';
import { THE_RUN } from '../../report.ts';
import type { Sandbox, Sources } from '../sandbox.ts';
import { type Mutant, plant, withProbes } from './draw.ts';
import type { Suite } from './hunt.ts';
import { mustBuild, type SandboxPool, sidesOf } from './sandbox-pool.ts';

interface TestFile {
  file: string;
  durationMs: number;
  hasFailed: boolean;
}

const OWN_FOLDER = 'scripts/suite/mutation/generated';
/** A mutant can loop forever. A run is ended after the spare time and this many times its usual duration. */
const [SPARE_MS, SLOWEST] = [60_000, 3];

/** Runs all of the app's unit tests once with probes, to learn which files reach each mutant. */
export async function unitSuite(mutants: Mutant[], sources: Sources, pool: SandboxPool): Promise<Suite> {
  const { probed, idOf } = await withProbes(mutants, sources);
  const { files, reached, pids } = await pool.use(async (sandbox) => {
    const logger = `\nimport ${JSON.stringify(join(sandbox.dir, OWN_FOLDER, 'log-reached.ts'))};\n`;
    writeFileSync(join(sandbox.dir, 'reached.txt'), '');
    const { files, problem } = await runVitest(
      sandbox,
      new Map([...probed].map(([file, text]) => [file, text + logger])),
      [],
    );
    if (problem) throw new Error(`The unit tests fail with no mutant. ${problem}`);
    const linesOf = (log: string): string[] => sandbox.read(log).split('\n');
    const pids = new Map(linesOf('test-files.txt').map((line) => line.split(' ') as [file: string, pid: string]));
    return { files, reached: new Set(linesOf('reached.txt')), pids };
  });

  return {
    testsOf: (mutant) =>
      files
        .filter(({ file }) => reached.has(`${idOf(mutant)} ${pids.get(file)}`))
        .toSorted((a, b) => distance(a.file, mutant) - distance(b.file, mutant) || a.durationMs - b.durationMs)
        .map(({ file }) => file),
    async run(group, tests) {
      const usualMs = files.reduce((sum, { file, durationMs }) => sum + (tests.includes(file) ? durationMs : 0), 0);
      const args = [...tests, ...(group.length === 1 ? ['--bail=1'] : [])];
      const limitMs = SPARE_MS + SLOWEST * usualMs;
      const result = await pool.use((sandbox) => runVitest(sandbox, plant(group, sources), args, limitMs));
      const failed = result.files.filter(({ hasFailed }) => hasFailed).map(({ file }) => file);
      return result.problem && failed.length === 0
        ? { broken: `${THE_RUN}: ${result.problem}` }
        : { failed, notRun: [] };
    },
  };
}

/** How many folders lie between a test and the mutant. The mutated file's own test is the nearest. */
function distance(testFile: string, { file }: Mutant): number {
  return testFile === file.replace(/\.tsx?$/, '.test.ts') ? 0 : relative(file, testFile).split('/').length;
}

function runVitest(
  sandbox: Sandbox,
  changed: Sources,
  args: string[],
  limitMs?: number,
): Promise<{ files: TestFile[]; problem?: string }> {
  // Some of the tests start the built server.
  const sides = sidesOf([...changed.keys()]).filter((side) => side === 'backend');
  const options = [
    `--config=${OWN_FOLDER}/vitest.config.ts`,
    '--reporter=dot',
    '--reporter=json',
    '--outputFile=unit.json',
  ];
  const report = join(sandbox.dir, 'unit.json');
  rmSync(report, { force: true });
  return sandbox.withSources(changed, () =>
    sandbox.withoutBuilds(sides, async () => {
      await mustBuild(sandbox, sides);
      const problem = await sandbox.run(tool('vitest', 'vitest', 'run', ...options, ...args), { limitMs });
      const results: JsonTestResults['testResults'] = existsSync(report)
        ? JSON.parse(sandbox.read('unit.json')).testResults
        : [];
      const files = results.map(({ name, status, startTime, endTime }) => ({
        file: relative(sandbox.dir, name),
        durationMs: endTime - startTime,
        hasFailed: status === 'failed',
      }));
      return { files, problem };
    }),
  );
}

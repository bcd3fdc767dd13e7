/* The browser tests as a suite to hunt with. Their coverage report says which of them run a mutant's lines. */

import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { LinesByTest } from '../../../../kit/stack/coverage/report.ts';
import { fingerprint } from '../../../setup/fingerprint.mjs';
import { mustRun, readJson, root } from '../../../setup/shell.mjs';
import { THE_RUN } from '../../report.ts';
import type { Sources } from '../sandbox.ts';
import { type Mutant, plant } from './draw.ts';
import type { Suite } from './hunt.ts';
import { mustBuild, type SandboxPool, sidesOf } from './sandbox-pool.ts';

type CoveringTest = LinesByTest['tests'][number];

const CACHE = join(root, 'node_modules/.cache/mutants');
const TEST_DIR = 'e2e/workflows';
/** Sandboxes run side by side, and a test that fails on an overloaded machine would count as a catch. */
const WORKERS = 2;
/** A failure can take a test's whole time-out, and one mutant can fail dozens of tests. */
const MOST_FAILURES = 4;

/** Runs the suite with coverage, unless that has been done for these sources and tests. */
export async function measureCoverage(): Promise<LinesByTest> {
  const [running, done] = [
    join(CACHE, 'running'),
    join(CACHE, fingerprint(['frontend', 'backend', 'contract', 'e2e'])),
  ];
  if (!existsSync(done)) {
    rmSync(CACHE, { recursive: true, force: true });
    await mustRun(
      [process.execPath, 'scripts/run.mjs', 'coverage', '--retries=0', '--reporter=dot', `--output=${running}`],
      'The browser tests fail with no mutant.',
    );
    renameSync(running, done);
  }
  return readJson(join(done, 'coverage/tests.json'));
}

export function browserSuite(coverage: LinesByTest, sources: Sources, pool: SandboxPool): Suite {
  const names = new Map(coverage.tests.map((test) => [test.id, nameOf(test)]));
  return {
    testsOf: (mutant) => coveringTests(coverage, mutant).map(nameOf),
    run(mutants, tests) {
      const planted = plant(mutants, sources);
      const sides = sidesOf([...planted.keys()]);
      return pool.use((sandbox) =>
        sandbox.withoutBuilds(sides, async () => {
          // Only the builds have the mutants. The fixtures import the app's sources too, and must not be changed.
          await sandbox.withSources(planted, () => mustBuild(sandbox, sides));
          const list = join(sandbox.dir, 'tests.txt');
          writeFileSync(list, tests.join('\n'));
          const limit = Math.min(mutants.length, MOST_FAILURES);
          const options = [`--test-list=${list}`, `--workers=${WORKERS}`, `--max-failures=${limit}`];
          const { failures, passed } = await sandbox.runSuite(options);
          const ofRun = failures.find(({ where }) => where === THE_RUN);
          if (ofRun) return { broken: `${THE_RUN}: ${ofRun.message}` };
          const failed = failures.flatMap(({ testId = '' }) => names.get(testId) ?? []);
          const ended = [...failed, ...passed.map(({ id }) => names.get(id))];
          return { failed, notRun: failed.length > 0 ? tests.filter((test) => !ended.includes(test)) : [] };
        }),
      );
    },
  };
}

/** The tests that run most of the mutant's file come first. All tests depend on what a start or a reset runs. */
export function coveringTests({ tests, outsideTests }: LinesByTest, mutant: Mutant): CoveringTest[] {
  const { file, kind, firstLine, lastLine } = mutant;
  // The lines of a block's braces also have code that runs when the block does not.
  const inset = kind === 'BlockStatement' && lastLine - firstLine > 1 ? 1 : 0;
  const reaches = (lines: CoveringTest['lines']): boolean =>
    (lines[file] ?? []).some(([first, last]) => first <= lastLine - inset && last >= firstLine + inset);
  const linesRun = ({ lines }: CoveringTest): number =>
    (lines[file] ?? []).reduce((sum, [first, last]) => sum + last - first + 1, 0);
  return tests
    .filter(({ lines }) => reaches(outsideTests) || reaches(lines))
    .toSorted((a, b) => linesRun(b) - linesRun(a) || a.durationMs - b.durationMs);
}

/** As `--test-list` takes it. */
function nameOf({ file, title }: CoveringTest): string {
  return `${relative(TEST_DIR, file)} › ${title}`;
}

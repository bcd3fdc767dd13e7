import { execFileSync } from 'node:child_process';
import { root } from '../../scripts/setup/shell.mjs';
import { percentile } from '../app/statistics.ts';
import { E2E, type Measured, measureEmpty, measureRun, PLAYWRIGHT } from './measure-run.ts';

const WORKFLOW = '2-scan-adjust';
const TAG = '@scan-01';
const ONE_TEST = [`${WORKFLOW}.spec.ts`, `--grep=${TAG}`];
const ROUNDS = 5;

/** Medians, in seconds. The two kinds of rerun are without the test's own time, and the empty run is whole. */
export type Reruns = Record<'byPlaywright' | 'byNpm' | 'empty', number>;

function soundstage(...args: string[]): string {
  return execFileSync(process.execPath, ['dist/cli/main.js', ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' });
}

/** Reruns one test on a stack from `soundstage up`, in turns with a plain run of one empty test. */
export async function measureReruns(): Promise<Reruns> {
  soundstage('up', WORKFLOW);
  try {
    // Without E2E_IS_SET_UP, the run checks the builds, as it does when a person starts it.
    const options = { env: { E2E_IS_SET_UP: undefined } };
    const beyondTest = ({ seconds, tests: [test = 0] }: Measured): number => seconds - test;
    const rounds: Reruns[] = [];
    while (rounds.length < ROUNDS) {
      rounds.push({
        byPlaywright: beyondTest(await measureRun('a rerun', [...PLAYWRIGHT, ...ONE_TEST], options)),
        byNpm: beyondTest(await measureRun('a rerun through npm', [...E2E, ...ONE_TEST], options)),
        empty: (await measureEmpty(1)).seconds,
      });
    }
    if (!/\btest: /.test(soundstage('logs', WORKFLOW, 'frontend')))
      throw new Error('The reruns did not use the stack that was up.');
    const median = (kind: keyof Reruns): number =>
      percentile(
        rounds.map((round) => round[kind]),
        0.5,
      );
    return { byPlaywright: median('byPlaywright'), byNpm: median('byNpm'), empty: median('empty') };
  } finally {
    soundstage('down', WORKFLOW);
  }
}

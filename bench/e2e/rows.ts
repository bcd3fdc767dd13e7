import { meanOf } from '../../kit/stack/scheduling/durations.ts';
import { percentile } from '../app/statistics.ts';
import { E2E, type Measured, measureEmpty, measureRun } from './measure-run.ts';
import { prepareReleased, RELEASED } from './released.ts';
import { measureReruns } from './rerun.ts';

const SCENARIO_TAG = '@[a-z]+-[0-9][0-9]';
const SHARDS = 4;

export type Row = [measure: string, figure: string, target: string];

interface Options {
  /** Selects the tests that stand for the suite. */
  grep: string;
  /** The folder with the checkout of the released commit. */
  released: string;
}

interface Rows {
  measures: Map<string, () => Promise<Row[]>>;
  /** The CPU time of the suite's run, if a measure has needed that run. */
  profile(): Measured['cpu'];
}

function ratio(seconds: number, yardstick: number): string {
  return `${(seconds / yardstick).toFixed(2)}× (${seconds.toFixed(1)} s to ${yardstick.toFixed(1)} s)`;
}

function medianReset({ stacks }: Measured): string {
  const resets = stacks.flatMap((stack) => stack.resets);
  return `${percentile(resets, 0.5).toFixed(0)} ms`;
}

/** The benchmark's measures by name. They share one run of the suite. */
export function rowsOf({ grep, released }: Options): Rows {
  const command = [...E2E, `--grep=${grep}`];
  let run: Promise<Measured> | undefined;
  let cpu: Measured['cpu'] = [];

  async function suite(): Promise<Measured> {
    run ??= measureRun('the suite', command);
    ({ cpu } = await run);
    return run;
  }

  const measures: Record<string, () => Promise<Row[]>> = {
    async scenarios() {
      await prepareReleased(released);
      const scenarios = [...E2E, `--grep=^(?=.*(?:${grep})).*${SCENARIO_TAG}`];
      const then = await measureRun(`the scenarios at ${RELEASED}`, scenarios, { cwd: released });
      const now = await measureRun('the scenarios', scenarios);
      const title = `The scenarios (${now.tests.length} tests), against ${RELEASED} (${then.tests.length} tests)`;
      return [[title, ratio(now.seconds, then.seconds), 'at most 0.67×']];
    },

    async empty() {
      const { seconds, tests } = await suite();
      const empty = await measureEmpty(tests.length);
      return [[`The suite, against ${tests.length} empty tests`, ratio(seconds, empty.seconds), 'at most 4.5×']];
    },

    async rerun() {
      const { byPlaywright, byNpm, empty } = await measureReruns();
      return [
        ['A rerun beyond its test, against a run of one empty test', ratio(byPlaywright, empty), 'at most 1.5×'],
        ['The same through `npm run e2e`', ratio(byNpm, empty), ''],
      ];
    },

    async reset() {
      return [['Reset between tests, median', medianReset(await suite()), 'under 30 ms']];
    },

    async shards() {
      const times: number[] = [];
      for (let shard = 1; shard <= SHARDS; shard++)
        times.push((await measureRun(`shard ${shard}`, [...command, `--shard=${shard}/${SHARDS}`])).seconds);
      const mean = meanOf(times);
      return [
        [`The slowest of ${SHARDS} shards, against their mean`, ratio(Math.max(...times), mean), 'at most 1.05×'],
      ];
    },

    async serial() {
      const { seconds } = await suite();
      const serial = await measureRun('the suite on one worker', [...command, '--workers=1']);
      return [
        ['One worker, against the suite', ratio(serial.seconds, seconds), 'at least 1.6×'],
        ['Reset with one worker, median', medianReset(serial), ''],
      ];
    },

    async resources() {
      const { stacks, peakGigabytes } = await suite();
      // A workflow's further stacks may be asked for much later, and are numbered.
      const first = stacks.filter(({ stack }) => !/\.\d+$/.test(stack));
      const ready = Math.max(...first.map(({ readyAt }) => readyAt)) - Math.min(...first.map(({ askedAt }) => askedAt));
      const limit = process.env.E2E_RUNTIME === 'docker' ? 10 : 4;
      return [
        [`The stacks of ${first.length} workflows ready`, `${(ready / 1000).toFixed(1)} s`, `under ${limit} s`],
        ['Peak memory', `${peakGigabytes.toFixed(1)} GB`, 'under 4 GB'],
      ];
    },

    async fresh() {
      const { seconds } = await suite();
      const fresh = await measureRun('the suite with fresh stacks', command, { env: { E2E_FRESH: '1' } });
      const target = process.env.E2E_RUNTIME === 'docker' ? 'at least 3×' : '';
      return [['A fresh stack for every test, against the suite', ratio(fresh.seconds, seconds), target]];
    },
  };
  return { measures: new Map(Object.entries(measures)), profile: () => cpu };
}

import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Timing } from '../scripts/flows/bare-playwright.ts';
import { eachCompiled } from '../scripts/flows/each-compiled.ts';
import { percentile } from './app/statistics.ts';

/* Runs each of aInventory's flows in turns as a replay and as its compiled spec, under the same Playwright config. */

const ROUNDS = 5;
const KIT = new URL('../dist/flow/api.js', import.meta.url).href;

const rows: { name: string; replay: Timing; compiled: Timing }[] = [];

await eachCompiled(async ({ flow, dir, spec, run }) => {
  writeFileSync(
    join(dir, 'replay.spec.ts'),
    `import { test } from '@playwright/test';
import { loadFlows, runFlow } from ${JSON.stringify(KIT)};
const [flow] = loadFlows(${JSON.stringify(flow.file)});
test.use(${JSON.stringify({ viewport: flow.mapping?.viewport, serviceWorkers: 'block' })});
test(flow.name, ({ page }) => runFlow(flow, { page }));`,
  );
  const [replays, compiled]: [Timing[], Timing[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    replays.push(await run('replay.spec.ts'));
    compiled.push(await run(spec));
  }
  rows.push({ name: basename(flow.file), replay: combine(replays, median), compiled: combine(compiled, median) });
});

const total = (key: 'replay' | 'compiled'): Timing =>
  combine(
    rows.map((row) => row[key]),
    (values) => values.reduce((sum, value) => sum + value),
  );

console.log('\n| Flow | The test: replay to compiled | With the start of Playwright |\n| --- | --- | --- |');
for (const { name, replay, compiled } of [
  ...rows,
  { name: 'All', replay: total('replay'), compiled: total('compiled') },
])
  console.log(`| ${name} | ${ratio(replay.test, compiled.test)} | ${ratio(replay.command, compiled.command)} |`);

function combine(timings: Timing[], how: (values: number[]) => number): Timing {
  return { test: how(timings.map(({ test }) => test)), command: how(timings.map(({ command }) => command)) };
}

function median(values: number[]): number {
  return percentile(values, 0.5);
}

function ratio(replay: number, compiled: number): string {
  return `${(replay / compiled).toFixed(2)}× (${replay.toFixed(0)} ms to ${compiled.toFixed(0)} ms)`;
}

/* The terminal driver's speed and memory. The method is in docs/soundstage/benchmarks.md. */

import { copyFileSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { createProject } from 'soundstage/terminal/core';
import { percentile } from './app/statistics.ts';

const KEYS = 200;
const here = (name: string): string => fileURLToPath(new URL(`terminal/${name}`, import.meta.url));
const { values } = parseArgs({ options: { 'tui-test': { type: 'boolean' } } });
const scratch = createProject({ files: { 'package.json': '{ "type": "module" }' } });
const env = { BENCH_PROGRAM: here('counter.mjs'), BENCH_KEYS: String(KEYS), BENCH_TIMES: scratch.path('times.json') };

async function latency(name: string, cwd: string, ...command: string[]): Promise<number> {
  await execa('npx', ['--no', '--', ...command], { cwd, env });
  const times: number[] = JSON.parse(readFileSync(env.BENCH_TIMES, 'utf8'));
  const [median, p95] = [percentile(times, 0.5), percentile(times, 0.95)];
  console.log(`Key press to passed assertion, ${name}: median ${median.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms`);
  return median;
}

try {
  const ours = await latency('Soundstage', here(''), 'playwright', 'test');
  if (values['tui-test']) {
    await execa('npm', ['install', '--no-audit', '--no-fund', '@microsoft/tui-test@0.0.2'], { cwd: scratch.dir });
    copyFileSync(here('tui-test.txt'), scratch.path('latency.test.js'));
    console.log(`  ratio: ${((await latency('tui-test', scratch.dir, 'tui-test')) / ours).toFixed(1)}`);
  }
  for (const [kind, megabytes] of [
    ['lines', 10],
    ['lines', 100],
    ['one line', 100],
    ['random bytes', 100],
  ] as const) {
    const { stdout } = await execa(process.execPath, ['--import=tsx', here('flood.ts'), kind, String(megabytes)]);
    const { grownMb, seconds } = JSON.parse(stdout);
    console.log(`${megabytes} MB as ${kind}: memory grew by ${grownMb.toFixed(0)} MB, in ${seconds.toFixed(1)} s`);
  }
} finally {
  await scratch.close();
}

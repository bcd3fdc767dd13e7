/* Runs the suite again and again with no retries, and lists every failure. */

import { existsSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { isOn } from '../../kit/stack/settings.ts';
import { INTERRUPTED, run, tool } from '../setup/shell.mjs';
import { type Failure, readOutcome } from './report.ts';

const USAGE = 'Usage: npm run e2e:stability -- N [--busy] [options for Playwright], with N from 1 to 1000.';
const COULD_NOT_RUN = 2;
/** Not under test-results, which the next ordinary run would empty. */
const RESULTS = 'stability-results';

const [count = '', ...rest] = process.argv.slice(2);
const runs = Number(count);
if (!Number.isInteger(runs) || runs < 1 || runs > 1000) {
  console.error(USAGE);
  process.exit(COULD_NOT_RUN);
}
if (rest.includes('--busy')) {
  for (let core = 0; core < availableParallelism(); core++) new Worker('for (;;);', { eval: true }).unref();
}

const keepsStack = isOn('E2E_KEEP');
const given = rest.filter((arg) => arg !== '--busy');
// Of two --reporter options, Playwright heeds only the last.
const reporter = given.some((arg) => /^--reporter(=|$)/.test(arg)) ? '--add-reporter=json' : '--reporter=json';

rmSync(RESULTS, { recursive: true, force: true });
const failures: (Failure & { run: number })[] = [];
let finished = 0;
let wasInterrupted = false;
while (finished < runs) {
  const number = finished + 1;
  const folder = join(RESULTS, `run-${number}`);
  const report = resolve(folder, 'report.json');
  const options = ['--retries=0', reporter, `--output=${folder}`, ...given];
  const begin = performance.now();
  const code = await run(tool('@playwright/test', 'playwright', 'test', ...options), {
    cwd: process.cwd(),
    env: { PLAYWRIGHT_JSON_OUTPUT_FILE: report },
    quiet: true,
  });
  wasInterrupted = code === INTERRUPTED;
  if (wasInterrupted) break;
  // A wrong option or config, which the output above names, says nothing of how steady the tests are.
  if (number === 1 && code !== 0 && !existsSync(report)) process.exit(COULD_NOT_RUN);
  finished++;

  const outcome = readOutcome(report);
  if (code !== 0 && outcome.failures.length === 0)
    outcome.failures.push({ where: 'the run', message: `Exit code ${code}.` });
  const seconds = ((performance.now() - begin) / 1000).toFixed(0);
  const verdict = outcome.failures.length > 0 ? `${outcome.failures.length} FAILED, see ${folder}` : 'clean';
  console.log(`Run ${number} of ${runs}: ${outcome.passed.length} passed in ${seconds} s, ${verdict}`);
  failures.push(...outcome.failures.map((failure) => ({ ...failure, run: number })));
  if (outcome.failures.length === 0) rmSync(folder, { recursive: true });
  else if (keepsStack) break;
}

for (const { run, where, message } of failures)
  console.log(`\nRun ${run}: ${where}\n${message.split('\n').slice(0, 12).join('\n').replace(/^/gm, '  ')}`);
const clean = finished - new Set(failures.map(({ run }) => run)).size;
console.log(`\n${clean} of ${finished} runs were clean on the ${process.env.E2E_RUNTIME} runtime.`);
process.exit(wasInterrupted ? INTERRUPTED : Math.min(failures.length, 1));

import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { freemem, tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBrowser } from '../../kit/stack/browser.ts';
import type { StackTimings } from '../../kit/stack/supervisor/timings.ts';
import { npm, run, tool } from '../../scripts/setup/shell.mjs';
import { readOutcome } from '../../scripts/suite/report.ts';
import { CpuProfile } from './cpu-profile.ts';

const SAMPLE_MS = 250;

export const E2E: string[] = npm('run', 'e2e', '--');
export const PLAYWRIGHT: string[] = tool('@playwright/test', 'playwright', 'test');

export interface Measured {
  seconds: number;
  /** The seconds of each test, as Playwright reports them: without the start of its browser and stack, or its reset. */
  tests: number[];
  /** How far the machine's available memory fell. That counts containers and files in memory too. */
  peakGigabytes: number;
  stacks: StackTimings[];
  /** Seconds by kind of process. It is empty except on Linux. */
  cpu: [kind: string, seconds: number][];
}

interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

/** Times a command that ends in `playwright test`. Only a run that passes is worth a figure. */
export async function measureRun(title: string, command: string[], { cwd, env }: RunOptions = {}): Promise<Measured> {
  const dir = mkdtempSync(join(tmpdir(), 'ainventory-bench-'));
  const [report, timings] = [join(dir, 'report.json'), join(dir, 'results/stacks/timings.json')];
  const cpu = CpuProfile.isAvailable ? new CpuProfile() : undefined;
  const before = freemem();
  let least = before;
  const sampling = setInterval(() => {
    least = Math.min(least, freemem());
    cpu?.sample();
  }, SAMPLE_MS);
  try {
    console.error(`Measuring ${title}`);
    const begin = performance.now();
    const code = await run([...command, '--retries=0', '--reporter=json,html', `--output=${join(dir, 'results')}`], {
      cwd,
      env: {
        ...env,
        PLAYWRIGHT_JSON_OUTPUT_FILE: report,
        PLAYWRIGHT_HTML_OUTPUT_DIR: join(dir, 'html'),
        PLAYWRIGHT_HTML_OPEN: 'never',
      },
      quiet: true,
    });
    const seconds = (performance.now() - begin) / 1000;
    const { passed, failures } = readOutcome(report);
    if (code !== 0) {
      const causes = failures.map(({ where, message }) => `${where}\n${message}`);
      throw new Error([`The run of ${title} failed:`, ...causes].join('\n'));
    }
    const tests = passed.map((test) => test.seconds);
    const stacks = existsSync(timings) ? JSON.parse(readFileSync(timings, 'utf8')).stacks : [];
    console.error(`  ${tests.length} passed in ${seconds.toFixed(1)} s`);
    return { seconds, tests, peakGigabytes: (before - least) / 1e9, stacks, cpu: cpu?.seconds() ?? [] };
  } finally {
    clearInterval(sampling);
    rmSync(dir, { recursive: true, force: true });
  }
}

/** Times browser tests that do next to nothing, without the kit. */
export function measureEmpty(tests: number): Promise<Measured> {
  const env = { EMPTY_TESTS: String(tests), EMPTY_BROWSER: findBrowser(true)?.executablePath };
  return measureRun(
    tests === 1 ? 'one empty test' : `${tests} empty tests`,
    [...PLAYWRIGHT, '--config=bench/e2e/empty'],
    { env },
  );
}

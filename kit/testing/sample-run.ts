import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { dockerObjects, processesWith, sampleDir, tempDir } from './helpers.ts';

const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
/** Playwright's cache outlives a run by design, and sharing it saves each of these a second. */
const cache = join(tmpdir(), `playwright-transform-cache-${process.geteuid?.()}`);

/** The built kit under a real Playwright run on the sample stack, in a process group of its own. */
export function startRun(runtime, args, env = {}, dir = tempDir()) {
  const temp = join(dir, 't');
  mkdirSync(temp, { recursive: true });
  const child = spawn(process.execPath, [cli, 'test', ...args], {
    cwd: sampleDir,
    detached: true,
    env: {
      ...process.env,
      ...{ E2E_RUNTIME: runtime, SAMPLE_OUTPUT: dir, TMPDIR: temp, PWTEST_CACHE_DIR: cache, FORCE_COLOR: '0' },
      // With more stacks, it is chance which of them fails first, and which runs the next test.
      E2E_STACKS: '1',
      ...env,
    },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }
  const read = (path) => readFileSync(join(dir, path), 'utf8');
  const specsOf = (suite) => [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(specsOf)];
  return {
    child,
    dir,
    read,
    exitCode: once(child, 'close').then(([code]) => code),
    output: () => output,
    untilSaid: (text) => expect.poll(() => output, { timeout: 60_000 }).toContain(text),
    has: (path) => existsSync(join(dir, path)),
    results: () =>
      specsOf(JSON.parse(read('report.json'))).flatMap((spec) =>
        spec.tests.map((one) => one.results[0] ?? { status: 'not run' }),
      ),
    /** Its temporary files, processes, containers, networks and volumes. Each process of a run inherits `TMPDIR`. */
    remains() {
      const id = /soundstage-\w+/.exec(read('results/stacks/supervisor.log'))[0];
      return [...readdirSync(temp), ...processesWith(temp), ...(runtime === 'docker' ? dockerObjects(id) : [])];
    },
  };
}

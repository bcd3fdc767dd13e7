import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, inject, onTestFinished, test } from 'vitest';
import { soundstage } from '../../kit/testing/command-line.ts';
import { sampleDir, tempDir } from '../../kit/testing/helpers.ts';

const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
const program = fileURLToPath(new URL('stability.ts', import.meta.url));

/** On the kit's sample, and in a folder of its own, so that the evidence of a real hunt stays. */
function stability(args, env = {}) {
  const dir = tempDir();
  onTestFinished(() => soundstage(sampleDir, ['down', '--config=playwright.config.ts'], { TMPDIR: dir }));
  return execa(process.execPath, [`--import=${tsx}`, program, ...args, `--config=${sampleDir}`], {
    cwd: dir,
    env: { E2E_RUNTIME: inject('runtimes')[0], SAMPLE_OUTPUT: dir, TMPDIR: dir, ...env },
    reject: false,
  });
}

test('a run that passes is clean, whichever reporter is asked for', async () => {
  const { stdout, exitCode } = await stability(['1', 'first.spec.ts', '--grep=@passes', '--reporter=line']);

  expect(stdout).toContain('1 of 1 runs were clean');
  expect(exitCode).toBe(0);
});

test('E2E_KEEP ends the hunt at the first failure, which counts once', async () => {
  const { stdout, stderr, exitCode } = await stability(['2', '--grep=@fails'], { E2E_KEEP: '1' });

  expect(stdout).toContain(`1 FAILED, see ${join('stability-results', 'run-1')}`);
  expect(stdout).toContain('0 of 1 runs were clean');
  expect(stderr.match(/To remove it/g)).toHaveLength(1);
  expect(exitCode).toBe(1);
});

test('an option that Playwright refuses is not tried again', async () => {
  const { stderr, exitCode } = await stability(['3', '--no-such-option']);

  expect(stderr.match(/unknown option/g)).toHaveLength(1);
  expect(exitCode).toBe(2);
});

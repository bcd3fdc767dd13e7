import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../testing/helpers.ts';
import { installKit, runPlaywright } from './testing/playwright/run-playwright.ts';

const FAILS = "test('adds', { tag: '@non-critical' }, () => expect(1 + 1).toBe(3));";

/** A CommonJS project with the built reporter. */
function projectWith(spec, config = {}) {
  const dir = tempDir();
  installKit(dir);
  const reporter = [['json'], ['blob'], ['soundstage/reporter']];
  writeFileSync(join(dir, 'package.json'), '{}');
  writeFileSync(join(dir, 'playwright.config.js'), `module.exports = ${JSON.stringify({ reporter, ...config })};`);
  writeFileSync(join(dir, 'a.spec.js'), `const { test, expect } = require('@playwright/test');\n${spec}`);
  return dir;
}

test('it leaves standard output and the exit code alone, and says the same of merged reports', async () => {
  const dir = projectWith(`test.describe('sums', () => {\n${FAILS}\n});`);
  const run = await runPlaywright(dir, ['test']);

  expect(JSON.parse(run.stdout).stats.unexpected).toBe(1);
  expect(run.exitCode).toBe(1);
  expect(run.stderr).toContain('a.spec.js:3 › sums › adds (non-critical)');
  expect(run.stderr).toContain(`> 3 | ${FAILS}`);
  expect(run.stderr).toMatch(/DONE_WITH_CONCERNS: 1 failed$/);

  const env = { GITHUB_STEP_SUMMARY: join(dir, 'summary.md') };
  const merged = await runPlaywright(dir, ['merge-reports', '--reporter=soundstage/reporter', 'blob-report'], env);
  expect(merged.stderr).toContain(run.stderr);
  expect(readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8')).toMatch(/^## DONE_WITH_CONCERNS: 1 failed\n/);
});

test.each([
  ['for --list', ['--list'], {}],
  ['under soundstage run', [], { SOUNDSTAGE_RUN: '1' }],
])('it is silent %s', async (_, args, env) => {
  const { stdout, stderr } = await runPlaywright(projectWith(FAILS), ['test', ...args], env);
  expect(JSON.parse(stdout).suites).toHaveLength(1);
  expect(stderr).toBe('');
});

test("it follows Playwright's status, and names a focused test", async () => {
  const config = { reporter: [['soundstage/reporter'], ['./gate.js']] };
  const dir = projectWith("test.only('adds', () => {});", config);
  writeFileSync(join(dir, 'gate.js'), 'module.exports = class { onEnd() { return { status: process.env.STATUS }; } };');

  const failed = await runPlaywright(dir, ['test'], { STATUS: 'failed' });
  expect(failed).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/NEEDS_CONTEXT: 1 passed$/) });
  expect(failed.stderr).toContain('(.only) at a.spec.js:2');

  const empty = await runPlaywright(dir, ['test', '--shard=2/2']);
  expect(empty).toMatchObject({ exitCode: 0, stderr: expect.stringMatching(/DONE: no test ran$/) });
});

test('it blames a refused connection on the environment only if the app was down at the start', async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const use = { baseURL: `http://127.0.0.1:${server.address().port}` };
  const dir = projectWith("test('loads', ({ request }) => request.get('/'));", { use });

  // It goes down with the first connection, which is the reporter's.
  server.once('connection', () => server.close());
  expect((await runPlaywright(dir, ['test'])).stderr).toMatch(/NEEDS_CONTEXT: 1 failed$/);
  expect((await runPlaywright(dir, ['test'])).stderr).toMatch(/BLOCKED: 1 failed$/);
});

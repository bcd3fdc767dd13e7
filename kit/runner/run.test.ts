import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, read, runJson, scriptProject, serve, startRun } from './testing/project.ts';

test('a folder without tests is BLOCKED, in JSON, Markdown and the job summary', async () => {
  const dir = project({ 'package.json': {} });
  const result = await runJson(dir, { GITHUB_STEP_SUMMARY: join(dir, 'summary.md') }, ['--markdown', 'out/triage.md']);

  expect(result).toMatchObject({ exitCode: 2, verdict: 'BLOCKED', environment: [{ kind: 'no-tests' }] });
  expect(read(dir, 'out/triage.md')).toContain('BLOCKED');
  expect(read(dir, 'summary.md')).toBe(read(dir, 'out/triage.md'));
});

test('a bad setting is reported as JSON too', async () => {
  const result = await runJson(scriptProject(''), { E2E_TIMEOUT: 'soon' });

  expect(result).toMatchObject({ exitCode: 2, verdict: 'BLOCKED', environment: [{ cause: 'E2E_TIMEOUT is "soon".' }] });
});

test('a framework that is not installed is BLOCKED with the command of the workspace, and others are named', async () => {
  const root = project({
    'pnpm-lock.yaml': '',
    'web/package.json': { devDependencies: { cypress: '15' } },
    'web/cypress.config.js': 'throw new Error("must not be loaded")',
    'web/acceptance/login.robot': '*** Test Cases ***\nLogin\n    No Operation\n',
  });
  const result = await runJson(join(root, 'web'));

  expect(result.environment).toMatchObject([{ cause: 'cypress is not installed.', fix: 'Run: pnpm i' }]);
  expect(result.notes).toEqual(['This project also has Robot Framework tests: --framework robot']);
});

test('a test that passes on a retry is a concern, which --strict fails', async () => {
  const { url } = await serve();
  const script = `
    const fs = require('node:fs');
    if (fs.existsSync('tried')) fs.rmSync('tried');
    else fs.writeFileSync('tried', ''), require('node:assert').equal(1, 2);`;
  const dir = scriptProject(script);
  const env = { BASE_URL: url, E2E_RETRIES: '2' };

  expect(await runJson(dir, env)).toMatchObject({ exitCode: 0, verdict: 'DONE_WITH_CONCERNS', counts: { flaky: 1 } });
  expect(await startRun(dir, ['--strict'], env).ended).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/DONE_WITH_CONCERNS: .*\n$/),
  });
});

test.for([
  ['the environment', (url) => ({ env: { BASE_URL: url }, script: '' })],
  ['a test', (url) => ({ env: {}, script: `const baseUrl = '${url}';` })],
])('a remote URL in %s stops the run before anything connects or starts', async ([, place]) => {
  const { port, connections } = await serve();
  // Outside the names that count as local, but it would reach only this server.
  const { env, script } = place(`http://[::ffff:0.0.0.0]:${port}`);
  const dir = scriptProject(`${script}\nrequire('node:fs').writeFileSync('ran', 'yes');`);

  const refused = await runJson(dir, { ...env, E2E_START_CMD: 'echo yes > ran' });

  expect(refused).toMatchObject({ exitCode: 2, environment: [{ fix: expect.stringContaining('--allow-remote') }] });
  expect([connections(), read(dir, 'ran')]).toEqual([0, undefined]);
  expect(await runJson(dir, env, ['--allow-remote'])).toMatchObject({ verdict: 'DONE' });
  expect([connections(), read(dir, 'ran')]).toEqual([1, 'yes']);
});

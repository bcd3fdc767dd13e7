import { describe, expect, test } from 'vitest';
import { BROWSER, devServer, outcomesOf, PASSES, PLAIN, refused, suite } from '../../../testing/guarded-suite.ts';

describe('where there is no stack', () => {
  test("a globalSetup's request fails the run, with its cause and the next step", async () => {
    const dev = await devServer();
    const project = suite(`stacks({ globalSetup: './setup.js', use: { baseURL: '${dev.url}' } })`, {
      ...PASSES,
      'setup.js': `export default ({ projects }) => fetch(projects[0].use.baseURL + '/notes', { method: 'DELETE' });`,
    });

    const { exitCode, stdout } = await project.call('run', '--json');
    expect([exitCode, dev.connections]).toEqual([2, 0]);
    expect(JSON.parse(stdout)).toMatchObject({
      verdict: 'BLOCKED',
      environment: [{ cause: expect.stringContaining(dev.url), fix: expect.stringContaining('seed') }],
    });
  });

  test('a browser, another program and a globalTeardown are refused, whatever is set after withStacks', async () => {
    const [dev, late, inherited] = [await devServer(), await devServer(), await devServer()];
    const project = suite(
      `{ ...stacks({ use: { baseURL: '${dev.url}' } }),
        use: { baseURL: '${late.url}' }, globalSetup: './setup.js', globalTeardown: './teardown.js' }`,
      {
        'app.spec.js': `${PLAIN} test('passes', () => {});`,
        'delete.js': `await fetch(process.env.PLAYWRIGHT_TEST_BASE_URL + '/notes?key=secret', { method: 'DELETE' });`,
        'setup.js': `
          import { execFileSync } from 'node:child_process';
          import { chromium } from '@playwright/test';
          export default async () => {
            execFileSync(process.execPath, ['delete.js']);
            const browser = await chromium.launch({ executablePath: ${JSON.stringify(BROWSER)} });
            await (await browser.newPage()).goto('${dev.url}/login').catch(() => {});
            await browser.close();
          };`,
        'teardown.js': `export default ({ projects }) => fetch(projects[0].use.baseURL).catch(() => {});`,
      },
      { env: { PLAYWRIGHT_TEST_BASE_URL: inherited.url } },
    );

    const { exitCode, stdout } = await project.playwright();
    expect([exitCode, dev.connections, late.connections, inherited.connections]).toEqual([2, 0, 0, 0]);
    expect(stdout).toEqual(refused(dev.url, 'use.baseURL'));
    expect(stdout).toEqual(refused(late.url, 'use.baseURL'));
    expect(stdout).toContain(`DELETE /notes to ${inherited.url} (from PLAYWRIGHT_TEST_BASE_URL) was refused`);
  });

  test("a spec that imports Playwright's test fails at its request, in a workflow and in a project of the user's", async () => {
    const [dev, own] = [await devServer(), await devServer()];
    const project = suite(
      `defineConfig(stacks({ projects: [] }), {
        use: { baseURL: '${dev.url}' },
        projects: [{ name: 'own', testMatch: 'own.spec.js', use: { baseURL: '${own.url}' } }],
      })`,
      {
        'app.spec.js': `${PLAIN}
          test('request', ({ request }) => request.delete('/everything').catch(() => {}));
          test('absolute URL', ({ page }) => page.goto('http://127.0.0.1:${dev.port}/x').catch(() => {}));
          test('no request', () => {});
          test.extend({
            seeded: [({}, use, { project }) => fetch(project.use.baseURL).then(use, use), { scope: 'worker' }],
          })('worker fixture', ({ seeded }) => {});`,
        'own.spec.js': `${PLAIN}
          test.beforeAll(async ({ browser }) => (await browser.newPage()).goto('/').catch(() => {}));
          test('own project', () => {});`,
      },
    );

    const oldImport = refused(dev.url, 'use.baseURL', 'This code has no stack. Import test from "soundstage"');
    expect(await outcomesOf(project)).toEqual({
      request: oldImport,
      'absolute URL': oldImport,
      'no request': 'passed',
      'worker fixture': oldImport,
      'own project': refused(own.url, 'use.baseURL'),
    });
    expect([dev.connections, own.connections]).toEqual([0, 0]);
  });

  test('soundstage run neither starts the app for a project without a stack, nor lets E2E_BASE_URL through', async () => {
    const dev = await devServer();
    const project = suite(
      `stacks({ projects: [{ name: 'own' }] })`,
      { 'own.spec.js': `${PLAIN} test('request', ({ request }) => request.delete('/everything'));` },
      { env: { E2E_BASE_URL: dev.url } },
    );

    const { exitCode, stdout, stderr } = await project.call('run', '--', '--project=own');
    expect(stderr).toContain('App: started by its stacks');
    expect(stdout).toContain('Likely cause (HIGH)');
    expect([exitCode, stdout, dev.connections]).toEqual([1, refused(dev.url, 'PLAYWRIGHT_TEST_BASE_URL'), 0]);
  });
});

import { describe, expect, test } from 'vitest';
import { devServer, KIT, outcomesOf, PASSES, refused, suite } from '../../../testing/guarded-suite.ts';

describe('a webServer', () => {
  const STARTS = { 'start.js': `import { writeFileSync } from 'node:fs'; writeFileSync('started', '');` };

  test('is neither started nor reused, and its port leads to the stack', async () => {
    const dev = await devServer();
    const project = suite(
      `stacks({ globalSetup: './setup.js', webServer: { command: 'node start.js', port: ${dev.port}, reuseExistingServer: true } })`,
      {
        ...STARTS,
        'setup.js': `export default ({ webServer }) => fetch('http://localhost:' + webServer.port).catch(() => {});`,
        'app.spec.js': `${KIT}
          test('opens', async () => expect(await (await fetch('${dev.url}/x')).text()).toBe('stack: GET /x'));`,
      },
    );

    const { exitCode, stdout, stderr } = await project.playwright();
    expect([exitCode, stdout, dev.connections]).toEqual([2, refused(dev.url, 'webServer', 'globalSetup'), 0]);
    expect(stdout).toContain('1 passed');
    expect(stderr).toContain('The webServer "node start.js" is not started');
  });

  test('that is added after withStacks stops the run before it starts, but not the list of tests', async () => {
    const project = suite(`defineConfig(stacks({}), { webServer: { command: 'node start.js' } })`, {
      ...STARTS,
      ...PASSES,
    });

    expect(await project.playwright()).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining('The webServer "node start.js" is added after withStacks()'),
    });
    expect(() => project.read('started')).toThrow('ENOENT');
    expect((await project.playwright('--list')).stdout).toContain('Total: 1 test');
  });

  test('whose address is allowed works as in Playwright', async () => {
    const dev = await devServer();
    const project = suite(
      `stacks({ webServer: { command: 'node start.js', port: ${dev.port}, reuseExistingServer: true } })`,
      {
        'app.spec.js': `${KIT}
          test('opens', async ({ request }, { config }) => {
            expect([await (await request.get('/')).text(), config.webServer.port]).toEqual(['development', ${dev.port}]);
          });`,
      },
      { soundstage: { baseUrlService: undefined, outsideAddresses: [dev.url] } },
    );

    expect(await outcomesOf(project)).toEqual({ opens: 'passed' });
  });
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { userProject } from '../../../testing/command-line.ts';
import { findBrowser } from '../../browser.ts';
import { PortClaims } from '../../ports.ts';

/* Users' projects whose config names a development server. It must never see a connection by accident. */

const BROWSER = findBrowser(true).executablePath;

const COMPOSE = `
services:
  web:
    ports: ["127.0.0.1:\${WEB_PORT:-}:8080"]
    x-process: { command: node server.js, environment: { PORT: "\${WEB_PORT:-}" } }`;

const SERVER = `
import { createServer } from 'node:http';
createServer(({ method, url, headers }, response) => {
  const to = new URL(url, 'http://web').searchParams.get('to');
  response.writeHead(to ? 302 : 200, { 'content-type': 'text/html', ...(to && { location: to }) });
  response.end('stack: ' + [method, url, headers.cookie ?? []].flat().join(' '));
}).listen(process.env.PORT, '127.0.0.1');`;

const SESSION_COOKIE = { expires: -1, httpOnly: true, secure: false, sameSite: 'Lax' };
const KIT = `import { expect } from '@playwright/test'; import { test } from 'soundstage';`;
const PLAIN = `import { expect, test } from '@playwright/test';`;

async function devServer(host = '127.0.0.1') {
  const server = createServer((_, response) => response.end('development')).listen(0, host);
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address();
  const dev = { port, url: `http://localhost:${port}`, connections: 0, urls: [] };
  server.on('request', ({ url }) => dev.urls.push(url));
  server.on('connection', () => dev.connections++);
  return dev;
}

/** `config` is the source of the Playwright config, in which `stacks(…)` stands for `withStacks(soundstage, …)`. */
function suite(config, files, { soundstage = {}, env = {} } = {}) {
  const settings = { composeFile: 'compose.yml', baseUrlService: 'web', workflows: [{ name: 'app' }], ...soundstage };
  const variables = { E2E_RUNTIME: 'process', FORCE_COLOR: '0', ...env };
  const project = userProject(
    {
      'package.json': '{ "type": "module" }',
      'compose.yml': COMPOSE,
      'server.js': SERVER,
      'soundstage.config.js': `export default ${JSON.stringify(settings)};`,
      'playwright.config.js': `
        import { defineConfig } from '@playwright/test';
        import { withStacks } from 'soundstage';
        import soundstage from './soundstage.config.js';
        const launchOptions = { executablePath: ${JSON.stringify(BROWSER)} };
        const stacks = (own) => withStacks(soundstage, { ...own, use: { launchOptions, ...own.use } });
        export default ${config};`,
      ...files,
    },
    variables,
  );
  const cli = join(project.dir, 'node_modules/@playwright/test/cli.js');
  const playwright = (...args) =>
    execa(process.execPath, [cli, 'test', ...args], { cwd: project.dir, env: variables, all: true, reject: false });
  return { ...project, playwright };
}

/** The first error of each test, or its status if it has none. */
async function outcomesOf(project, ...args) {
  const { stdout } = await project.playwright('--reporter=json', ...args);
  const specsOf = (suite) => [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(specsOf)];
  const outcomeOf = ({ errors, status }) => errors[0]?.message ?? status;
  return Object.fromEntries(
    specsOf(JSON.parse(stdout)).map((spec) => [spec.title, outcomeOf(spec.tests[0].results[0])]),
  );
}

const refused = (origin, source, cause = '') =>
  expect.stringContaining(`to ${origin} (from ${source}) was refused, because it would leave the stack. ${cause}`);
const PASSES = { 'app.spec.js': `${KIT} test('passes', () => {});` };

describe('where there is a stack', () => {
  test("the config's baseURL leads to it, however it is reached", async () => {
    const dev = await devServer();
    const hosts = [
      'localhost',
      'LOCALHOST.',
      'shop.localhost',
      '127.0.0.1',
      '127.1',
      '0.0.0.0',
      '[::1]',
      '[::ffff:127.0.0.1]',
    ];
    const storageState = {
      cookies: [{ name: 'user', value: 'pat', domain: 'localhost', path: '/app/me', ...SESSION_COOKIE }],
      origins: [{ origin: dev.url, localStorage: [{ name: 'token', value: 'plum' }] }],
    };
    const project = suite(
      `stacks({ reporter: [['line'], ['soundstage/reporter']], use: {
        baseURL: '${dev.url}/app/',
        storageState: 'state.json',
        launchOptions: { ...launchOptions, args: ['--host-resolver-rules=MAP shop.test 127.0.0.1'] },
      } })`,
      {
        'state.json': JSON.stringify(storageState),
        'app.spec.js': `${KIT}
          const textAt = async (page, url) => (await page.goto(url)).text();
          const withSeed = test.extend({
            seeded: [async ({}, use, { project }) => {
              await use(await (await fetch(project.use.baseURL + 'all', { method: 'DELETE' })).text());
            }, { scope: 'worker', auto: true }],
          });
          withSeed.beforeAll(async ({ browser, playwright }) => {
            expect(await textAt(await browser.newPage(), 'first')).toBe('stack: GET /app/first');
            const request = await playwright.request.newContext();
            expect(await (await request.delete('all')).text()).toBe('stack: DELETE /app/all');
          });
          withSeed('fixtures', async ({ seeded, baseURL, stack, page }) => {
            expect([seeded, baseURL]).toEqual(['stack: DELETE /app/all', stack.url('web') + '/app/']);
            expect(await textAt(page, 'me')).toBe('stack: GET /app/me user=pat');
            expect(await page.evaluate(() => localStorage.token)).toBe('plum');
            expect(await textAt(page, stack.url('web').replace('127.0.0.1', 'shop.test'))).toBe('stack: GET /');
          });
          withSeed('absolute URLs', async ({ page, request }) => {
            for (const host of ${JSON.stringify(hosts)}) {
              const url = 'http://' + host + ':${dev.port}/x';
              expect(await textAt(page, url)).toBe('stack: GET /x');
              expect(await (await request.delete(url)).text()).toBe('stack: DELETE /x');
              expect(await (await fetch(url, { method: 'PUT' })).text()).toBe('stack: PUT /x');
            }
            expect(await textAt(page, '/?to=${dev.url}/moved')).toBe('stack: GET /moved');
          });
          withSeed.describe(() => {
            withSeed.use({ baseURL: 'http://127.0.0.1:${dev.port}/admin/' });
            withSeed('test.use', async ({ page }) => expect(await textAt(page, 'x')).toBe('stack: GET /admin/x'));
          });`,
      },
    );

    const { exitCode, all } = await project.playwright();
    expect([exitCode, all, dev.connections]).toEqual([0, expect.stringContaining('3 passed'), 0]);
  });

  test('a browser that takes no resolver rules is led there too, and to each new stack', async () => {
    const dev = await devServer();
    const browser = await chromium.launchServer({ executablePath: BROWSER, host: '127.0.0.1' });
    onTestFinished(() => browser.close());
    const project = suite(
      `stacks({ use: { baseURL: '${dev.url}', connectOptions: { wsEndpoint: '${browser.wsEndpoint()}' } } })`,
      {
        'app.spec.js': `${KIT}
          for (const title of ['first', 'second']) test(title, async ({ page, baseURL, stack }) => {
            expect(baseURL).toBe(stack.url('web'));
            expect(await (await page.goto('${dev.url}/x')).text()).toBe('stack: GET /x');
          });`,
      },
      { env: { E2E_FRESH: '1' } },
    );

    expect([await outcomesOf(project), dev.connections]).toEqual([{ first: 'passed', second: 'passed' }, 0]);
  });

  test("an allowed proxy is not asked for the config's address", async () => {
    const [dev, proxy] = [await devServer(), await devServer()];
    const project = suite(
      `stacks({ use: { baseURL: '${dev.url}', proxy: { server: '${proxy.url}' } } })`,
      { 'app.spec.js': `${KIT} test('opens', ({ page }) => page.goto('${dev.url}/x'));` },
      { soundstage: { outsideAddresses: [proxy.url] } },
    );

    expect(await outcomesOf(project)).toEqual({ opens: 'passed' });
    expect(proxy.urls).toContainEqual(expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/x$/));
    expect(proxy.urls).not.toContain(`${dev.url}/x`);
  });

  // A server on 127.0.0.1 makes the stack's port move. One on ::1 does not.
  test.each(['127.0.0.1', '::1'])('without baseUrlService, a Compose port in use on %s leads there', async (host) => {
    const dev = await devServer(host);
    const project = suite(
      `stacks({ use: { baseURL: '${dev.url}/app/' } })`,
      {
        'app.spec.js': `${KIT}
          test('opens', async ({ page, baseURL, stack }) => {
            expect(baseURL).toBe(stack.url('web') + '/app/');
            expect(await (await page.goto('http://[::1]:${dev.port}/x')).text()).toBe('stack: GET /x');
          });`,
      },
      { soundstage: { baseUrlService: undefined, env: { WEB_PORT: String(dev.port) } } },
    );

    expect([await outcomesOf(project), dev.connections]).toEqual([{ opens: 'passed' }, 0]);
  });

  test("a relayed service's own port stays the way around its relay", async () => {
    const claims = new PortClaims();
    const WEB_PORT = String(await claims.any());
    claims.release();
    const spec = `${KIT} test('direct', async ({ stack, request }) => {
      await stack.drop('web');
      expect(await (await request.get('http://127.0.0.1:' + stack.env.WEB_PORT, { timeout: 10_000 })).text()).toBe('stack: GET /');
    });`;
    const soundstage = { env: { WEB_PORT }, workflows: [{ name: 'app', relayed: ['web'] }] };

    expect(await outcomesOf(suite('stacks({})', { 'app.spec.js': spec }, { soundstage }))).toEqual({
      direct: 'passed',
    });
  });

  test('an address that is no service fails the test, unless it is allowed or the spec serves it', async () => {
    const [dev, api, proxy, other, allowed] = await Promise.all([1, 2, 3, 4, 5].map(() => devServer()));
    const project = suite(
      `stacks({ use: { baseURL: '${dev.url}', urls: { api: '${api.url}/v1' }, proxy: { server: 'localhost:${proxy.port}' } } })`,
      {
        'app.spec.js': `${KIT}
          import { createServer } from 'node:http';
          test('own option', ({}, { project }) => fetch(project.use.urls.api).catch(() => {}));
          test('proxy', ({ page, stack }) => page.goto(stack.url('web')).catch(() => {}));
          test('baseURL', ({ baseURL }) => fetch(baseURL).catch(() => {}));
          test.describe(() => {
            test.use({ baseURL: '${other.url}' });
            test.beforeAll(({ baseURL }) => fetch(baseURL, { method: 'DELETE' }));
            test('test.use', () => {});
          });
          test.describe(() => {
            test.use({ baseURL: '${allowed.url}' });
            test('allowed', async ({ baseURL }) => expect(await (await fetch(baseURL)).text()).toBe('development'));
          });
          test.extend({
            baseURL: ({}, use) => {
              const server = createServer((_, response) => response.end('own')).unref();
              return new Promise((done) => server.listen(0, '127.0.0.1', () => done(use('http://localhost:' + server.address().port))));
            },
          })('own server', async ({ baseURL }) => expect(await (await fetch(baseURL)).text()).toBe('own'));`,
      },
      { soundstage: { baseUrlService: undefined, outsideAddresses: [`http://127.0.0.1:${allowed.port}`] } },
    );

    expect(await outcomesOf(project)).toEqual({
      'own option': refused(api.url, 'use.urls.api', 'No service of app has that address.'),
      proxy: refused(proxy.url, 'use.proxy.server'),
      baseURL: refused(dev.url, 'use.baseURL'),
      'test.use': refused(other.url, "the spec's own baseURL"),
      allowed: 'passed',
      'own server': 'passed',
    });
    expect([dev, api, proxy, other].map(({ connections }) => connections)).toEqual([0, 0, 0, 0]);
  });

  test('a flow and a hook that run from the command line are led there, or fail with the cause', async () => {
    const [dev, api] = [await devServer(), await devServer()];
    const flowTo = (url) => `version: 1\nsteps:\n  - goTo: ${url}/x\n  - expectVisible: { text: 'stack: GET /x' }`;
    const project = suite(`stacks({ use: { baseURL: '${dev.url}', api: '${api.url}' } })`, {
      'soundstage.config.js': `export default { composeFile: 'compose.yml', baseUrlService: 'web',
        workflows: [{ name: 'app', seed: () => fetch('${dev.url}/seed') }] };`,
      'app.flow.yml': flowTo(dev.url),
      'api.flow.yml': flowTo(api.url),
    });

    const run = await project.call('flow', 'run', 'app.flow.yml', 'api.flow.yml', '--workflow=app', '--no-video');
    expect(run).toMatchObject({ exitCode: 2, stderr: refused(api.url, 'use.api') });
    expect(run.stdout).toMatch(/PASS.*app/);
    expect([dev.connections, api.connections]).toEqual([0, 0]);
  });
});

describe('where there is no stack', () => {
  test("a globalSetup's request fails the run, with its cause and the next step", async () => {
    const dev = await devServer();
    const project = suite(`stacks({ globalSetup: './setup.js', use: { baseURL: '${dev.url}' } })`, {
      ...PASSES,
      'setup.js': `export default ({ projects }) => fetch(projects[0].use.baseURL + '/notes', { method: 'DELETE' });`,
    });

    const { exitCode, stdout } = await project.call('run', '--json');
    expect([exitCode, dev.connections]).toEqual([1, 0]);
    expect(JSON.parse(stdout)).toMatchObject({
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

describe('a program that a run starts', () => {
  const script = `for (const url of [process.env.BASE_URL, ...process.argv.slice(2)])
    console.log(await fetch(url + '/seed', { method: 'DELETE' }).then((reply) => reply.text(), () => 'failed'));`;

  test('is given the stack in place of an address in its environment or arguments', async () => {
    const [dev, api] = [await devServer(), await devServer()];
    const project = suite(
      `stacks({ use: { baseURL: process.env.BASE_URL, apiURL: '${api.url}' } })`,
      {
        'seed.js': script,
        'app.spec.js': `${KIT}
          import { execFile, execSync } from 'node:child_process';
          import { promisify } from 'node:util';
          const twice = 'stack: DELETE /seed\\n'.repeat(2);
          test('blocking', ({}, { project }) => expect(String(execSync('node seed.js ' + project.use.apiURL))).toBe(twice));
          test('not blocking', async ({}, { project }) => {
            expect((await promisify(execFile)('node', ['seed.js', project.use.apiURL])).stdout).toBe(twice);
          });`,
      },
      { env: { BASE_URL: dev.url }, soundstage: { env: { WEB_PORT: String(api.port) } } },
    );

    expect(await outcomesOf(project)).toEqual({ blocking: 'passed', 'not blocking': 'passed' });
    expect(dev.connections + api.connections).toBe(0);
  });

  test('is refused in the global set-up, which blocks the run', async () => {
    const dev = await devServer();
    const setUp = `import { execSync } from 'node:child_process'; export default () => void execSync('node seed.js');`;
    const project = suite(
      `stacks({ globalSetup: './set-up.js' })`,
      { ...PASSES, 'seed.js': script, 'set-up.js': setUp },
      { env: { BASE_URL: dev.url } },
    );

    expect(await project.playwright()).toMatchObject({ exitCode: 2, all: refused(dev.url, 'BASE_URL') });
    expect(dev.connections).toBe(0);
  });
});

test("a server that a spec starts, or a route that it mocks, may have the config's address or the spec's", async () => {
  const claims = new PortClaims();
  onTestFinished(() => claims.release());
  const [own, hook, mocked] = [await claims.any(), await claims.any(), await devServer()];
  const project = suite(`stacks({ use: { hookURL: 'http://localhost:${hook}' } })`, {
    'app.spec.js': `${KIT}
      import { once } from 'node:events';
      import { createServer } from 'node:http';
      const serve = (port) => once(createServer((_, reply) => reply.end('own')).listen(port).unref(), 'listening');
      test.describe(() => {
        test.use({ baseURL: 'http://localhost:${own}' });
        test.beforeAll(() => Promise.all([serve(${own}), serve(${hook})]));
        test('own servers', async ({ page, request }, { project }) => {
          for (const url of ['/', project.use.hookURL])
            expect([await (await page.goto(url)).text(), await (await request.get(url)).text()]).toEqual(['own', 'own']);
        });
      });
      test.describe(() => {
        test.use({ baseURL: '${mocked.url}' });
        test('mocked', async ({ page }) => {
          await page.route('${mocked.url}/**', (route) => route.fulfill({ body: 'mock' }));
          expect(await (await page.goto('/')).text()).toBe('mock');
        });
        test('not mocked', ({ page }) => page.goto('/').catch(() => {}));
      });`,
  });

  expect(await outcomesOf(project)).toEqual({
    'own servers': 'passed',
    mocked: 'passed',
    'not mocked': refused(mocked.url, "the spec's own baseURL"),
  });
  expect(mocked.connections).toBe(0);
});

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

import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { findBrowser } from '../stack/browser.ts';
import { userProject } from './command-line.ts';

/* Users' projects whose config names a development server. It must never see a connection by accident. */

export const BROWSER = findBrowser(true).executablePath;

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

export const KIT = `import { expect } from '@playwright/test'; import { test } from 'soundstage';`;
export const PLAIN = `import { expect, test } from '@playwright/test';`;

export async function devServer(host = '127.0.0.1') {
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
export function suite(config, files, { soundstage = {}, env = {} } = {}) {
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
export async function outcomesOf(project, ...args) {
  const { stdout } = await project.playwright('--reporter=json', ...args);
  const specsOf = (suite) => [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(specsOf)];
  const outcomeOf = ({ errors, status }) => errors[0]?.message ?? status;
  return Object.fromEntries(
    specsOf(JSON.parse(stdout)).map((spec) => [spec.title, outcomeOf(spec.tests[0].results[0])]),
  );
}

export const refused = (origin, source, cause = '') =>
  expect.stringContaining(`to ${origin} (from ${source}) was refused, because it would leave the stack. ${cause}`);
export const PASSES = { 'app.spec.js': `${KIT} test('passes', () => {});` };

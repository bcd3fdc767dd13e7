import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { PortClaims } from '../../stack/ports.ts';
import { processesWith, tempDir } from '../../testing/helpers.ts';

const repository = fileURLToPath(new URL('../../..', import.meta.url));
/** Playwright's cache outlives a run by design. */
const cache = join(tmpdir(), `playwright-transform-cache-${process.geteuid?.()}`);
const SETTINGS = /^(E2E_.*|BASE_URL|PORT|CI|DISPLAY|WAYLAND_DISPLAY|GITHUB_STEP_SUMMARY|VIRTUAL_ENV)$/;

/** An app that listens on PORT, and has a helper process that leaves its group, as a build daemon does. */
export const APP = `
  require('node:child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { detached: true, stdio: 'ignore' });
  require('node:http').createServer((_, response) => response.end('shop')).listen(process.env.PORT, '127.0.0.1');`;

/** A folder with these files. An object is written as JSON, and a text that begins with #! can be run. */
export function project(files) {
  const dir = tempDir();
  for (const [name, content] of Object.entries(files)) {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  return dir;
}

export function playwrightProject(files) {
  const dir = project({ 'package.json': {}, ...files });
  symlinkSync(join(repository, 'node_modules'), join(dir, 'node_modules'));
  return dir;
}

/** A project whose one test is this script, which is the quickest kind of suite to run. */
export function scriptProject(script, files = {}) {
  return project({
    'node_modules/selenium-webdriver/package.json': { version: '4.0.0' },
    'node_modules/selenium-webdriver/index.js': 'exports.Builder = class {};',
    'smoke.js': `const { Builder } = require('selenium-webdriver');\nnew Builder();\n${script}`,
    ...files,
  });
}

export async function freeUrl() {
  const claims = new PortClaims();
  onTestFinished(() => claims.release());
  return `http://localhost:${await claims.any()}`;
}

/** A server on loopback that lasts as long as the test. */
export async function serve(handler = (_, response) => response.end('shop'), host = '127.0.0.1') {
  const server = createServer(handler).listen(0, host);
  let connections = 0;
  server.on('connection', () => connections++);
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address();
  return { port, url: `http://localhost:${port}`, connections: () => connections };
}

/** The built `soundstage run` as a child process. */
export function startRun(dir, args = [], env = {}) {
  const temp = tempDir();
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !SETTINGS.test(name)));
  const child = spawn(process.execPath, [join(repository, 'dist/cli/main.js'), 'run', ...args], {
    cwd: dir,
    env: { ...inherited, TMPDIR: temp, PWTEST_CACHE_DIR: cache, NODE_DISABLE_COMPILE_CACHE: '1', ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (chunk) => {
      printed[name] += chunk;
    });
  }
  return {
    child,
    untilSaid: (text) => expect.poll(() => printed.stderr, { timeout: 60_000 }).toContain(text),
    ended: once(child, 'close').then(([exitCode]) => ({
      exitCode,
      ...printed,
      ...(args.includes('--json') && printed.stdout && JSON.parse(printed.stdout)),
    })),
    /** Its temporary files, and its processes, each of which inherits `TMPDIR`. */
    remains: () => [...readdirSync(temp), ...processesWith(temp)],
  };
}

export function runJson(dir, env = {}, args = []) {
  return startRun(dir, ['--json', ...args], env).ended;
}

export function read(dir, name) {
  return existsSync(join(dir, name)) ? readFileSync(join(dir, name), 'utf8') : undefined;
}

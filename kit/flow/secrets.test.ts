/* Runs a flow that fails with a secret all over its page, and searches every file that the run leaves. */

import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa, execaSync } from 'execa';
import { afterEach, expect, test, vi } from 'vitest';
import { findBrowser } from '../stack/browser.ts';
import { suite } from '../testing/guarded-suite.ts';
import { compileSpec } from './compile/spec/spec.ts';
import { loadFlow } from './format/load-flow.ts';
import { readZip } from './runtime/zip.ts';
import { bareProject } from './testing/bare-project.ts';
import { site } from './testing/site.ts';

const SECRET = 'Zq7-Kx9vTm2-Wp4Ly';
const PIECES = Array.from({ length: SECRET.length - 7 }, (_, at) => SECRET.slice(at, at + 8).toLowerCase());
const root = resolve(import.meta.dirname, '../..');

const PAGE = `<label>Password <input type="password" oninput="send(this.value)"></label>
<label>Search <input oninput="echo.textContent = 'No result for ' + this.value.toUpperCase()"></label>
<p id="echo" data-testid="echo"></p><p id="hint"></p>
<script>function send(key) {
  hint.textContent = 'It ends in ' + key.slice(-9);
  document.cookie = 'key=' + key;
  console.error('Got ' + key);
  fetch('/echo?' + key, { method: 'POST', body: key, headers: { authorization: 'Basic ' + btoa('me:' + key) } });
}</script>`;

const FLOW = `version: 1
secrets: [PASSWORD]
steps:
  - goTo: /
  - { fill: { label: Password }, with: '\${PASSWORD}' }
  - { fill: { label: Search }, with: '\${PASSWORD}' }
  - { checkpoint: Sends, call: POST /echo, headers: { x-key: '\${PASSWORD}' }, body: { key: '\${PASSWORD}' } }
  - { checkpoint: Prints, run: 'echo "$PASSWORD" | sed -E "s/.{5}/&$(printf "\\033")[31m/g"' }
  - { expectText: { testId: echo }, equals: No result for ZQ, timeout: 300 }`;

afterEach(() => vi.unstubAllEnvs());

/** Returns the texts in some content by their names, with zip files and base64 unpacked, and without colours. */
function textsIn(name, content) {
  if (content.subarray(0, 4).toString('latin1') === 'PK\x03\x04')
    return [...readZip(content)].flatMap(([entry, inner]) => textsIn(`${name}!${entry}`, inner));
  const text = content.toString('latin1');
  const encoded = text.match(/[A-Za-z\d+/]{20,}/g) ?? [];
  return [
    // biome-ignore lint/suspicious/noControlCharactersInRegex: Colours start with the escape character.
    [name, text.replace(/(\x1b|\\u001b)\[\d*m/g, '')],
    ...encoded.flatMap((one) => textsIn(`${name}#base64`, Buffer.from(one, 'base64'))),
  ];
}

function leftIn(dir, output) {
  const files = readdirSync(dir, { recursive: true }).filter((name) => statSync(join(dir, name)).isFile());
  const texts = [['output', output], ...files.flatMap((name) => textsIn(name, readFileSync(join(dir, name))))];
  const leaks = texts.filter(([, text]) => PIECES.some((piece) => text.toLowerCase().includes(piece)));
  const textOf = (pattern) => texts.flatMap(([name, text]) => (pattern.test(name) ? text : [])).join('\n');
  return { names: texts.map(([name]) => name), leaks: [...new Set(leaks.map(([name]) => name))], textOf };
}

async function prepare() {
  vi.stubEnv('PASSWORD', SECRET);
  const app = await site({ '/': PAGE, '/echo': (_, response, body) => response.end(body) });
  return { app, project: bareProject({ 'a.flow.yml': FLOW }) };
}

/** Playwright records a video only with the ffmpeg in its own folder of browsers, so the system's is linked there. */
function lendFfmpeg(project) {
  const { browsers } = JSON.parse(readFileSync(`${root}/node_modules/playwright-core/browsers.json`, 'utf8'));
  const dir = project.path(`browsers/ffmpeg-${browsers.find(({ name }) => name === 'ffmpeg').revision}`);
  mkdirSync(dir, { recursive: true });
  for (const system of ['linux', 'mac']) symlinkSync(execaSync('which', ['ffmpeg']).stdout, `${dir}/ffmpeg-${system}`);
  vi.stubEnv('PLAYWRIGHT_BROWSERS_PATH', project.path('browsers'));
}

const IN_A_TEST = `import { test } from '@playwright/test';
import { loadFlows, runFlow } from 'soundstage/flow';
test('in a test', ({ page }) => runFlow(loadFlows('a.flow.yml')[0], { page }));`;

test("Playwright's runner leaves no secret, of a compiled spec or of runFlow", { timeout: 120_000 }, async () => {
  const { app, project } = await prepare();
  symlinkSync(root, project.path('node_modules/soundstage'));
  project.write('tests/compiled.spec.ts', compileSpec(loadFlow(project.path('a.flow.yml')), project.path('tests')));
  project.write('tests/run-flow.spec.mjs', IN_A_TEST);
  const config = {
    outputDir: 'out/results',
    reporter: [
      ['list'],
      ['html', { open: 'never', outputFolder: 'out/html' }],
      ['json', { outputFile: 'out/report.json' }],
      ['junit', { outputFile: 'out/junit.xml' }],
      ['blob', { outputDir: 'out/blob' }],
      [`${root}/dist/triage/reporter.js`],
    ],
    use: {
      baseURL: app.baseUrl,
      trace: 'on',
      screenshot: 'on',
      video: 'on',
      launchOptions: { executablePath: findBrowser(true).executablePath },
    },
  };
  project.write('playwright.config.js', `module.exports = ${JSON.stringify(config)}`);
  lendFfmpeg(project);

  const { stdout, stderr } = await project.playwright('test', '--workers=1');

  const { names, leaks, textOf } = leftIn(project.path('out'), stdout + stderr);
  expect(stdout).toContain('2 failed');
  expect(leaks).toEqual([]);
  expect(app.requests.filter(({ body }) => body === SECRET)).toHaveLength(2);
  for (const file of [/^output$/, /error-context\.md$/, /index\.html#base64!/, /trace\.zip!.*\.trace$/])
    expect(textOf(file), `${file}`).toContain('No result for ***');
  expect(textOf(/trace\.zip!.*\.network$/)).toContain('/echo?***');
  expect(names.filter((name) => /^results.*\.(png|jpeg)$/.test(name))).toEqual([]);
  expect(names.filter((name) => name.endsWith('.webm'))).toEqual([]);
  expect(textOf(/./)).not.toContain('V_VP8');
  for (const name of ['screenshot', 'video']) expect(stdout.split(`${name} (not kept)`)).toHaveLength(3);
  expect(textOf(/report\.json$/)).toContain('screenshot with secrets covered');
  // Playwright's own reader of zip files must open the cleaned trace.
  const trace = names.find((name) => name.includes('trace.zip!')).split('!')[0];
  await project.playwright('trace', 'open', `out/${trace}`);
  expect((await project.playwright('trace', 'actions')).stdout).toContain('toHaveText');
});

const LOGGING_SERVER = `import { createServer } from 'node:http';
console.log('Started with ${SECRET}');
createServer((request, response) => {
  const key = request.headers['x-key'];
  if (key) console.error('Error: No account has ' + key.toUpperCase() + ', which ends in ' + key.slice(-9));
  response.writeHead(key ? 500 : 200).end();
}).listen(process.env.PORT, '127.0.0.1');`;

const ON_A_STACK = `version: 1
secrets: [PASSWORD]
steps: [{ checkpoint: Signs in, call: POST /in, headers: { x-key: '\${PASSWORD}' } }]`;

test("a stack's logs hold no secret, of a compiled spec or of runFlow", { timeout: 120_000 }, async () => {
  const project = suite(
    `stacks({ outputDir: 'out', reporter: [['list'], ['html', { open: 'never' }], ['${root}/dist/triage/reporter.js']] })`,
    {
      'server.js': LOGGING_SERVER,
      'a.flow.yml': ON_A_STACK,
      'run-flow.spec.js': `import { test } from 'soundstage'; import { loadFlows, runFlow } from 'soundstage/flow';
        test('in a test', ({ request }) => runFlow(loadFlows('a.flow.yml')[0], { request }));`,
    },
    { soundstage: { workflows: [{ name: 'compiled' }, { name: 'run-flow' }] }, env: { PASSWORD: SECRET } },
  );
  const compiled = compileSpec(loadFlow(join(project.dir, 'a.flow.yml')), project.dir);
  const onStack = compiled.replace(/\btest(?=[^;]*'@playwright\/test';)/, 'test as plainTest');
  project.write('compiled.spec.ts', `import { test } from 'soundstage';\n${onStack}`);

  const { all } = await project.playwright();

  const { leaks, textOf } = leftIn(join(project.dir, 'out'), all);
  expect(all).toContain('2 failed');
  expect([...leaks, ...leftIn(join(project.dir, 'playwright-report'), '').leaks]).toEqual([]);
  for (const name of ['compiled', 'run-flow']) {
    expect(textOf(new RegExp(`^stacks/${name}/web.log$`))).toMatch(/Started with \*\*\*.*No account has \*\*\*/s);
    expect(textOf(new RegExp(`^${name}-.*/web.log$`))).toContain('No account has ***, which ends in ***');
  }
});

test('"flow run" leaves no secret in its output or evidence', { timeout: 120_000 }, async () => {
  const { app, project } = await prepare();
  const args = [`${root}/dist/cli/main.js`, 'flow', 'run', 'a.flow.yml', '--url', app.baseUrl, '--out', 'out'];

  const { all } = await execa(process.execPath, args, { cwd: project.dir, reject: false, all: true });

  expect(all, all).toContain('No result for ***');
  const { leaks, textOf } = leftIn(project.path('out'), all);
  expect(leaks).toEqual([]);
  expect(textOf(/\.cast$/)).toContain('***');
});

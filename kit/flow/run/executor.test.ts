/* What only the executor does. agreement.test.ts has what it shares with compiled flows. */

import { afterEach, expect, test, vi } from 'vitest';
import { contextOptionsOf } from '../flow-browser.ts';
import { loadFlow } from '../format/load-flow.ts';
import { folder, sharedFlowBrowser, site } from '../testing/site.ts';

const flowBrowser = sharedFlowBrowser();
afterEach(() => vi.unstubAllEnvs());

async function run(pages, steps, head = '') {
  const app = await site(pages);
  const flow = loadFlow(folder({ 'a.yml': `version: 1\n${head}\nsteps:${steps}` }).path('a.yml'));
  const result = await flowBrowser.withExecutor(app, contextOptionsOf(flow), (executor) => executor.run(flow));
  const failed = result.steps.find(({ status }) => status === 'failed');
  return { ...result, app, failure: failed && `${failed.step.title}: ${failed.message}` };
}

test('an optional step is skipped without its element, and is no reason for PARTIAL', async () => {
  const { steps, verdict } = await run(
    { '/': '<button onclick="this.remove()">Hide</button>' },
    `
  - goTo: /
  - { click: { role: button }, optional: true }
  - { click: { role: button }, optional: true, timeout: 50 }
  - expectHidden: { role: button }`,
  );
  expect([verdict, ...steps.map(({ status }) => status)]).toEqual(['PASS', 'passed', 'passed', 'skipped', 'passed']);
});

test("the browser's own question is declined, unless the step accepts it", async () => {
  const pages = { '/': `<button onclick="confirm('Sure?') && this.remove()">Delete</button>` };
  const steps = (more, timeout) =>
    `\n  - goTo: /\n  - { click: { role: button }${more} }\n  - { expectHidden: { role: button }, timeout: ${timeout} }`;

  expect((await run(pages, steps('', 100))).failure).toContain('The browser asked "Sure?", and was told no.');
  expect((await run(pages, steps(', dialog: accept', 5000))).failure).toBeUndefined();
});

test("an app's own retry does not hide a failed response, and the page's errors are listed", async () => {
  let calls = 0;
  const { failure, failedRequests, consoleErrors, app } = await run(
    {
      '/': `<script>console.error('Odd')</script><button onclick="fetch('/api').then(() => fetch('/api')).then(() => this.remove())">Go</button>`,
      '/api': (_, response) => response.writeHead(calls++ ? 200 : 500).end(),
    },
    `
  - goTo: /
  - click: { role: button }
  - expectHidden: { role: button }
  - { expectResponse: /api, status: 200 }`,
  );

  expect(failure).toContain('Received: 500');
  expect([failedRequests, consoleErrors]).toEqual([[`GET ${app.baseUrl}/api answered 500`], ['Odd']]);
});

test('a secret reaches the app, and nothing that is reported', async () => {
  vi.stubEnv('KEY', 'p&ss "w0rd"');
  const { app, steps, failure, failedRequests } = await run(
    { '/': '<form action="/gone"><input name="key" aria-label="Key" value="old"></form>' },
    `
  - goTo: /
  - { fill: { label: Key }, with: '\${KEY}' }
  - { checkpoint: Prints it in pieces, run: 'printf "%.6s" "$KEY"; env true; printf "%s" "\${KEY#??????}"' }
  - press: Enter
  - expectVisible: { text: Not found }
  - { expectUrl: /in, timeout: 100 }`,
    'secrets: [KEY]',
  );

  expect(app.requests.map(({ url }) => url)).toContain('/gone?key=p%26ss+%22w0rd%22');
  expect(failure).toContain('/gone?key=***');
  expect(steps[2].asciicast).toContain('***');
  expect(JSON.stringify([steps, failedRequests])).not.toMatch(/w0rd|p&ss/);
});

test('a command runs in a terminal, in which it can wait for input', async () => {
  const { steps, failure } = await run(
    {},
    `
  - { checkpoint: Has one, run: test -t 1 }
  - { checkpoint: Waits, run: cat, timeout: 100 }`,
  );

  expect(steps[0].status).toBe('passed');
  expect(failure).toBe('Checkpoint: Waits: The command did not end within 100 ms.');
});

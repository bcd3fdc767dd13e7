import { expect, test, vi } from 'vitest';
import { contextOptionsOf } from '../../flow/flow-browser.ts';
import { loadFlow } from '../../flow/format/load-flow.ts';
import { folder, sharedFlowBrowser, site } from '../../flow/testing/site.ts';
import { secretGuard } from './secret-guard.ts';

const flowBrowser = sharedFlowBrowser();
const app = await site({
  '/': `<form action="/done"><h1>Sign in</h1><input aria-label="Name"><input aria-label="Code" type="password" maxlength="4">
<input aria-label="Password" name="key" type="password" oninput="this.setAttribute('value', this.value)"></form>
<button onclick="document.forms[0].key.type = 'text'">Show</button>
<button onclick="fetch('/slow').then(() => this.append(document.forms[0].key.value.toUpperCase()))">Echo</button>
<button onclick="fetch('/slow').then(() => document.links[0].append(document.forms[0].key.value))">Link</button>
<a href="/followed">To </a><button onclick="document.forms[0].submit()">Send</button>`,
  '/slow': (_, response) => setTimeout(() => response.end(), 200),
  '/done': '<h1>Welcome, Ada</h1>',
  '/api': (_, response) => response.end('{"key":"kq7-Zx9vTm2"}'),
});
const typed = (label) => `{ fill: { label: ${label} }, with: '\${KEY}' }`;

async function lastOutcome(...steps) {
  vi.stubEnv('KEY', 'kq7-Zx9vTm2');
  const text = `version: 1\nsecrets: [KEY]\nsteps: [${['{ goTo: / }', ...steps]}]`;
  const flow = loadFlow(folder({ 'a.yml': text }).path('a.yml'), { isPart: true });
  const result = await flowBrowser.withExecutor(app, contextOptionsOf(flow), (executor) => {
    executor.guard = secretGuard(executor);
    return executor.run(flow);
  });
  return result.steps.at(-1).message ?? result.steps.at(-1).status;
}

test('a tenant can sign in, and check the pages around it', async () => {
  const outcome = await lastOutcome(
    typed('Password'),
    '{ expectText: { role: heading }, contains: Sign }',
    '{ click: { text: Send } }',
    '{ expectText: { role: heading }, matches: ^Welcome }',
  );

  expect(outcome).toBe('passed');
});

test.each([
  [typed('Name')],
  [typed('Code')],
  [typed('Password'), '{ click: { text: Show } }', typed('Password')],
  [`{ checkpoint: A, call: POST /done, body: '\${KEY}' }`],
])('a secret is not typed by %s', async (...steps) => {
  expect(await lastOutcome(...steps)).toContain('into a password field');
});

test('an action is not carried out on a secret that shows late', async () => {
  const click = '{ click: { role: link, hasText: KQ }, timeout: 1000 }';

  expect(await lastOutcome(typed('Password'), '{ click: { text: Link } }', click)).toContain('could read a part');
  expect(app.requests.map(({ url }) => url)).not.toContain('/followed');
});

test.each([
  ['{ press: Backspace }'],
  [`{ expectVisible: { css: '[value^=GUESS]' } }`],
  ['{ click: { text: Echo } }', '{ expectText: { role: button, hasText: Echo }, matches: EchoGUESS, timeout: 1000 }'],
  ['{ click: { text: Send } }', `{ expectUrl: '/done?key=GUESS*', timeout: 1000 }`],
  ['{ click: { text: Send } }', `{ expectResponse: '/done?key=GUESS*', status: 200, timeout: 1000 }`],
  [`{ keepValue: { label: Password }, matches: '^GUESS', as: part }`],
  [`{ request: /api, keep: { part: { matches: '"GUESS.*' } }, timeout: 500 }`],
  ['{ checkpoint: A, call: /api, contains: GUESS, timeout: 1000 }'],
])('a right and a wrong guess end alike in %s', async (...steps) => {
  for (const guess of [steps.join().includes('Echo') ? 'KQ' : 'kq', 'no']) {
    const outcome = await lastOutcome(typed('Password'), ...steps.map((step) => step.replace('GUESS', guess)));
    expect(outcome).toContain('could read a part of a secret');
  }
});

import { afterEach, expect, test, vi } from 'vitest';
import { contextOptionsOf } from '../flow-browser.ts';
import { loadFlow } from '../format/load-flow.ts';
import { folder, sharedFlowBrowser, site } from '../testing/site.ts';

const flowBrowser = sharedFlowBrowser();
afterEach(() => vi.unstubAllEnvs());

async function run(pages, steps, head = '', files = {}) {
  const app = await site(pages);
  const flow = loadFlow(folder({ 'a.yml': `version: 1\n${head}\nsteps:${steps}`, ...files }).path('a.yml'));
  const result = await flowBrowser.withExecutor(app, contextOptionsOf(flow), (executor) => executor.run(flow));
  const failed = result.steps.find(({ status }) => status === 'failed');
  return { ...result, app, failure: failed && `${failed.step.title}: ${failed.message}` };
}

const FORM = `<form action="/done">
  <label>Name <input name="name"></label>
  <label>Size <select name="size"><option value="s">Small<option value="l">Large</select></label>
  <label><input type="checkbox" name="gift"> Gift</label>
  <label><input type="checkbox" name="news" checked> News</label>
  <label for="f">Photo</label><input id="f" type="file" name="photo" hidden>
  <p hidden>Note</p><p>Note</p>
  <ul><li ondblclick="this.remove()">One<li onmouseenter="this.append('!')">Two</ul>
</form><button form="none" hidden>Never</button>`.replace('</form>', '<button>Send</button></form>');

test('every kind of step and expectation', async () => {
  const { failure, app } = await run(
    { '/': FORM, '/done': '<h1>Thanks, A&amp;B (1)</h1>' },
    `
  - goTo: /
  - { fill: { label: Name }, with: '\${who}' }
  - { expectValue: { label: Name }, equals: A&B (1) }
  - { select: { role: combobox }, option: Large }
  - check: { label: Gift }
  - uncheck: { label: news, partial: true }
  - { expectChecked: { label: News }, equals: false }
  - { upload: { label: Photo }, file: a.txt }
  - doubleClick: { role: listitem, hasText: One }
  - { expectCount: { role: listitem }, equals: 1 }
  - hover: { text: Two, partial: true }
  - { expectText: { role: listitem }, contains: '!' }
  - expectVisible: { text: Note }
  - expectHidden: { text: Never }
  - { press: Enter, on: { label: Name } }
  - { expectResponse: GET /done, status: 200 }
  - expectUrl: /done?name=\${who}&*
  - waitFor: { role: heading }
  - { expectText: { role: heading }, matches: '^Th.+, \${who}$' }
  - reload
  - back
  - expectUrl: /`,
    'variables: { who: A&B (1) }',
    { 'a.txt': 'x' },
  );

  expect(failure).toBeUndefined();
  expect(app.requests.map(({ url }) => url)).toContain('/done?name=A%26B+%281%29&size=l&gift=on&photo=a.txt');
});

test.each([
  'expectVisible: { text: Never }',
  'expectHidden: { text: Note }',
  '{ expectText: { role: button }, equals: Sen }',
  '{ expectText: { role: button }, contains: x }',
  '{ expectText: { role: button }, matches: "${dot}" }',
  '{ expectValue: { label: Name }, equals: x }',
  'expectChecked: { label: Gift }',
  '{ expectCount: { role: listitem }, equals: 1 }',
  'expectUrl: /form/x',
  'expectUrl: /for',
  '{ expectResponse: /form, status: 404 }',
  '{ expectResponse: POST /form, status: 200 }',
  'click: { role: listitem }',
])('%s fails, and ends the flow', async (step) => {
  const steps = `\n  - { goTo: /form, timeout: 15000 }\n  - ${step}\n  - expectUrl: /form`;
  const result = await run({ '/form': FORM }, steps, 'timeout: 200\nvariables: { dot: . }');

  expect(result.steps.map(({ status }) => status)).toEqual(['passed', 'failed', 'not-run']);
  expect(result.verdict).toBe('FAIL');
});

test('frames and shadow DOM', async () => {
  const inner = `<div><template shadowrootmode="open"><button onclick="this.textContent='Paid'">Pay</button></template></div>`;
  const { failure } = await run(
    { '/': '<button>Pay</button><iframe title="Card" src="/card"></iframe>', '/card': inner },
    `
  - goTo: /
  - click: { role: button, within: &card { frame: Card } }
  - expectVisible: { text: Paid, within: *card }`,
  );
  expect(failure).toBeUndefined();
});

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

test("an app's own retry does not hide a failed response, and troubles are listed", async () => {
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

test('nor is the start of a secret that an error cuts short', async () => {
  vi.stubEnv('KEY', `tok3n-${'0123456789-'.repeat(9)}`);
  const steps = '\n  - goTo: /\n  - expectVisible: { role: paragraph }';
  const { failure } = await run({ '/': `<p>Key ${process.env.KEY}</p><p>Key</p>` }, steps, 'secrets: [KEY]');

  expect(failure).toContain('<p>Key ***…</p>');
  expect(failure).not.toContain('tok3n');
});

test('a missing secret is no verdict on the app', async () => {
  const steps = '\n  - { checkpoint: A, run: echo "$NOT_SET_ANYWHERE" }';
  await expect(run({}, steps, 'secrets: [NOT_SET_ANYWHERE]')).rejects.toThrow(
    'variable NOT_SET_ANYWHERE, which is not set',
  );
});

test('a command runs in a terminal, and a variable in it stays text', async () => {
  const { failure } = await run(
    {},
    `
  - { checkpoint: Echoes, run: 'test -t 1 && echo "[$odd]" && cat a.txt', contains: "[\${odd}]\\nbeside" }
  - { checkpoint: Fails rightly, run: exit 3, exitCode: 3 }
  - { checkpoint: Fails, run: echo oh no; exit 1 }`,
    `variables: { odd: '"; exit 7; $(exit 8) ' }`,
    { 'a.txt': 'beside' },
  );
  expect(failure).toBe('Checkpoint: Fails: The command exited with code 1, where 0 was expected.\n  | oh no');
});

test.each([
  ['run: echo a, contains: b', 'did not print "b"'],
  ['run: cat, timeout: 100', 'did not end within 100 ms'],
  ['call: POST /gone', 'has the status 404, where 200 to 299 was expected'],
  ['call: POST /api, contains: b', 'does not contain "b"'],
  ['call: POST /api, json: { items: [{ count: 2 }] }', 'has 1 at .items[0].count, where 2 was expected'],
  ['call: POST /api, json: { items: [] }', 'has a list of 1 at .items'],
])('the checkpoint { %s } fails', async (step, message) => {
  const pages = { '/api': (_, response) => response.end('{"items":[{"count":1,"more":true}]}') };
  const { failure, app } = await run(pages, `\n  - { checkpoint: A, ${step} }`);

  expect(failure).toContain(message);
  expect(app.requests.filter(({ method }) => method === 'POST').length).toBeLessThanOrEqual(1);
});

test('a GET is asked again until it fits, and a POST has its headers and body', async () => {
  let count = 0;
  const { failure, app } = await run(
    { '/api': (_, response) => response.end(JSON.stringify({ count: count++, more: true })) },
    `
  - { checkpoint: Posts, call: POST /api, headers: { x-who: '\${who}' }, body: { who: '\${who}', price: 1.50 } }
  - { checkpoint: Counts, call: '/api?who=\${who}', json: { count: 3 } }`,
    `variables: { who: 'a"&b' }`,
  );

  expect(failure).toBeUndefined();
  expect(app.requests[0]).toMatchObject({ headers: { 'x-who': 'a"&b' }, body: '{"who":"a\\"&b","price":1.5}' });
  expect(app.requests.at(-1).url).toBe('/api?who=a%22%26b');
});

test('a skipped checkpoint gives its reason, and makes the verdict PARTIAL', async () => {
  const { verdict, steps } = await run(
    {},
    `
  - { checkpoint: A, run: 'false', needs: { programs: [sh, no-such-program] } }
  - { checkpoint: B, run: 'false', needs: { env: [NOT_SET_ANYWHERE] } }
  - { checkpoint: C, run: 'false', skip: Not yet. }
  - { checkpoint: D, run: 'true', needs: { programs: [sh], env: [PATH] } }`,
  );

  expect(verdict).toBe('PARTIAL');
  expect(steps.map(({ status, message }) => message ?? status)).toEqual([
    'no-such-program is not installed.',
    'NOT_SET_ANYWHERE is not set.',
    'Not yet.',
    'passed',
  ]);
});

import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { findBrowser } from '../../../stack/browser.ts';
import { loadFlow } from '../../format/load-flow.ts';
import { folder, site } from '../../testing/site.ts';
import { compileSpec } from './spec.ts';

const modules = resolve(import.meta.dirname, '../../../../node_modules');
const ODD = 'a\'b"c`d${e}*/\\f\u2028g';
const KEY = 'p&ss "w0rd"';
const yaml = (text) => JSON.stringify(text.replaceAll('${', () => '$${'));

/** Compiles each `flows/*.flow.yml` into `tests`, in a folder that has Playwright and not the kit. */
function project(files, baseURL, use = { launchOptions: { executablePath: findBrowser(true).executablePath } }) {
  const home = folder({
    ...files,
    'playwright.config.ts': `export default ${JSON.stringify({ use: { baseURL, ...use } })}`,
  });
  mkdirSync(home.path('node_modules'));
  for (const name of ['@playwright', '@types']) symlinkSync(`${modules}/${name}`, home.path(`node_modules/${name}`));
  const specs = Object.keys(files).flatMap((file) => {
    const name = /^flows\/(.*)\.flow\.yml$/.exec(file)?.[1];
    if (name) home.write(`tests/${name}.spec.ts`, compileSpec(loadFlow(home.path(file)), home.path('tests')));
    return name ? `tests/${name}.spec.ts` : [];
  });
  const node = (script, args, env) => execa(process.execPath, [script, ...args], { cwd: home.dir, env, reject: false });
  return {
    ...home,
    async typeErrors() {
      const flags = ['--noEmit', '--strict', '--noUnusedLocals', '--skipLibCheck', '--types', 'node'];
      return (await node(`${modules}/typescript/bin/tsc`, [...flags, ...specs])).stdout;
    },
    /** By the name of the flow's file. */
    async run(env) {
      home.write('reporter.cjs', REPORTER);
      const args = ['test', '--workers=1', '--reporter=./reporter.cjs'];
      const { stdout, stderr } = await node(`${modules}/@playwright/test/cli.js`, args, env);
      expect(stderr).toBe('');
      return JSON.parse(stdout);
    },
  };
}

/** Playwright's JSON reporter leaves out the steps of its own calls, whose titles could hold a secret. */
const REPORTER = `const all = {};
const titles = (steps) => steps.flatMap((step) => [step.title, step.subtitle, step.params, ...titles(step.steps)]);
module.exports = class {
  onError(error) { console.error(error.message); }
  onTestEnd({ title, tags, location }, { status, errors, steps, annotations }) {
    const error = errors.map(({ message, stack }) => require('node:util').stripVTControlCharacters(message + stack)).join();
    all[require('node:path').basename(location.file, '.spec.ts')] = { title, tags, status, error, annotations, steps: titles(steps) };
  }
  onEnd() { console.log(JSON.stringify(all)); }
};`;

const FORM = `<form action="/done">
  <label>Name <input name="name"></label><input name="key" placeholder="Key" value="old">
  <label>Size <select name="size"><option value="s">Small<option value="l">Large</select></label>
  <label><input type="checkbox" name="gift"> Gift</label>
  <label><input type="checkbox" name="news" checked> News</label>
  <label for="f">Photo</label><input id="f" type="file" name="photo" hidden>
  <p hidden>Note</p><p>Note</p><textarea data-testid="odd"></textarea>
  <ul><li ondblclick="this.remove()">One<li onmouseenter="this.append('!')">Two</ul>
  <button>Send</button>
</form>
<button onclick="this.textContent += confirm('Sure?')" id="ask">Ask</button>
<button onclick="fetch('/flaky').then(() => fetch('/flaky')).then(() => this.remove())">Sync</button>
<output></output><script>document.querySelector('output').append(innerWidth); document.cookie = 'who=me'</script>
<iframe title="Card" src="/card"></iframe>`;

const EVERYTHING = `version: 1
name: ${JSON.stringify(`${ODD}\n`)}
tags: ['@one', '@two']
secrets: [KEY]
variables: { who: A&B (1), odd: ${yaml(ODD)}, unused: '\${env:NOT_SET_ANYWHERE}' }
steps:
  - goTo: form
  - { expectText: { css: output }, equals: 700 }
  - { include: parts/fill.yml, with: { name: '\${who}' } }
  - { fill: { placeholder: Key }, with: '\${KEY}' }
  - { fill: { testId: odd }, with: '\${odd}\${env:EMPTY}' }
  - { expectValue: { testId: odd }, equals: ${yaml(ODD)} }
  - { select: { role: combobox }, option: Large }
  - check: { label: Gift }
  - uncheck: { label: news, partial: true }
  - expectChecked: { label: Gift }
  - { expectChecked: { label: News }, equals: false }
  - doubleClick: { role: listitem, hasText: One, within: { role: list } }
  - { waitFor: { text: One }, state: hidden }
  - { expectCount: { role: listitem }, equals: 1 }
  - { hover: { text: Two, partial: true }, optional: true }
  - { expectText: { role: listitem }, contains: '!' }
  - expectVisible: { text: Note }
  - expectHidden: { text: Never }
  - { click: { css: '#ask' }, dialog: accept }
  - { click: { text: Never }, optional: true, timeout: 50 }
  - click: { css: '[id=ask]' }
  - { click: { css: '#ask' }, dialog: accept, optional: true }
  - { click: { css: '#ask' }, dialog: dismiss }
  - { expectText: { css: '#ask' }, equals: Asktruefalsetruefalse }
  - click: { role: button, within: { frame: Card } }
  - expectVisible: { text: Paid, within: { frame: '\${env:FRAME}' } }
  - click: { role: button, name: Sync }
  - expectHidden: { role: button, name: Sync }
  - { expectResponse: /flaky, status: 500 }
  - { press: End, on: form.name }
  - press: Enter
  - { expectResponse: GET /done, status: 200 }
  - expectUrl: /done?name=\${who}&*
  - expectUrl: \${url:my-web}/:page?name=\${env:WHO}&*
  - waitFor: { role: heading }
  - { expectText: { role: heading }, matches: '^Th.+/ \${who}$' }
  - { expectText: { role: heading }, matches: '^\\w+/ \${env:WHO}$' }
  - reload
  - back
  - expectUrl: form
  - { checkpoint: ${yaml(ODD)}, call: 'POST \${url:my-web}/api?who=\${env:WHO}', headers: { x-key: '\${KEY}' }, body: { odd: ['\${odd}', 1] } }
  - { checkpoint: Polls, call: /count, json: { count: 3, list: [{}] }, contains: more }
  - { checkpoint: Stays, call: /moved, status: 302 }
  - { checkpoint: Runs, run: 'printf "%s\\n" "[$odd]$WHO$CI" >&2; cat a.txt; exit 3', cwd: parts, exitCode: 3, contains: "[\${odd}]\${env:WHO}\\nbeside" }
  - { checkpoint: A, run: 'false', needs: { programs: [sh, no-such-program] } }
  - { checkpoint: B, run: 'false', needs: { env: [EMPTY] } }
  - { checkpoint: C, call: /gone, skip: Not yet. }`;

async function shop() {
  let [count, calls] = [0, 0];
  return site({
    '/form': FORM,
    '/card': `<div><template shadowrootmode="open"><button onclick="this.textContent='Paid'">Pay</button></template></div>`,
    '/done': '<h1>Thanks/ A&amp;B (1)</h1>',
    '/api': (_, response) => response.end('{"items":[{"count":1}]}'),
    '/count': (_, response) => response.end(JSON.stringify({ count: count++, list: [{ more: true }] })),
    '/flaky': (_, response) => response.writeHead(calls++ % 2 ? 200 : 500).end(),
    '/moved': (_, response) => response.writeHead(302, { location: '/form' }).end(),
  });
}

const flows = (entries) =>
  Object.fromEntries(
    entries.map(([steps, , head = ''], index) => [`flows/${index}.flow.yml`, `version: 1\n${head}\nsteps: [${steps}]`]),
  );

function expectFailures(results, failing) {
  for (const [index, [steps, message]] of failing.entries())
    expect.soft(results[index], steps).toMatchObject({ status: 'failed', error: expect.stringContaining(message) });
}

test('specs with a page pass and fail as their flows do', async () => {
  const app = await shop();
  const open = '{ goTo: /form, timeout: 15000 }';
  const failing = [
    [`${open}, { expectText: { role: button, name: Sen }, contains: S }`, '200ms', 'timeout: 200'],
    [
      `${open}, { click: { text: Sync } }, { expectHidden: { text: Sync } }, { expectResponse: /flaky, status: 200 }`,
      'Received: 500',
    ],
    [
      `${open}, { expectResponse: /form, status: 200 }, { hover: { text: Note } }, { expectResponse: /form, status: 200, timeout: 100 }`,
      'waitForRequest',
    ],
    [
      `${open}, { fill: { placeholder: Key }, with: '\${KEY}' }, { press: Enter }, { waitFor: { role: heading } }, { expectUrl: '\${url:my-web}/don', timeout: 100 }`,
      'key=***',
      'secrets: [KEY]',
    ],
  ];
  const home = project(
    {
      ...flows(failing),
      'flows/all.flow.yml': EVERYTHING,
      'flows/mapping.yml': `version: 1\nviewport: { width: 700, height: 600 }\npages: { form: { path: /form, elements: { name: { locator: { label: Name } } } } }`,
      'flows/parts/a.txt': 'beside',
      'flows/parts/fill.yml': `version: 1\nvariables: { name: x }\nsteps: [{ fill: form.name, with: '\${name}' }, { upload: { label: Photo }, file: a.txt, optional: true }]`,
    },
    app.baseUrl,
  );
  const env = { KEY, EMPTY: '', WHO: 'A&B (1)', FRAME: 'Card', MY_WEB_URL: app.baseUrl, CI: '1' };
  const [results, typeErrors] = await Promise.all([home.run(env), home.typeErrors()]);

  expect(results.all).toMatchObject({ error: '', status: 'passed', title: `${ODD}\n`, tags: ['@one', '@two'] });
  expect(results.all.annotations.map(({ description }) => description)).toEqual([
    'Checkpoint: A: no-such-program is not installed.',
    'Checkpoint: B: EMPTY is not set.',
    'Checkpoint: C: Not yet.',
  ]);
  expect(app.requests.map(({ url }) => url)).toContain(
    '/done?name=A%26B+%281%29&key=p%26ss+%22w0rd%22&size=l&gift=on&photo=a.txt',
  );
  expect(app.requests.filter(({ method }) => method === 'POST')).toMatchObject([
    {
      url: '/api?who=A%26B%20(1)',
      headers: { 'x-key': KEY, cookie: 'who=me' },
      body: JSON.stringify({ odd: [ODD, 1] }),
    },
  ]);
  expectFailures(results, failing);
  expect(JSON.stringify(results) + home.read('tests/all.spec.ts')).not.toContain('w0rd');
  expect(typeErrors).toBe('');
});

test('specs of checkpoints alone need no browser', async () => {
  const app = await shop();
  const failing = [
    ['call: POST /moved', 'has the status 302'],
    ['call: POST /api, json: { items: [{ count: {} }] }', 'lacks {"items"'],
    ['call: /api, contains: b, timeout: 500', 'does not contain "b"'],
    ['run: echo a, contains: b', 'did not print "b"'],
    ['run: kill $$', 'exited with code 143, where 0'],
    ['run: tail -f /dev/null, timeout: 100', 'did not end within 100 ms'],
    ['run: echo "$NOT_SET_ANYWHERE"', 'variable NOT_SET_ANYWHERE, which is not set', 'secrets: [NOT_SET_ANYWHERE]'],
  ].map(([step, ...rest]) => [`{ checkpoint: A, ${step} }`, ...rest]);
  const results = await project(
    {
      ...flows(failing),
      'flows/skips.flow.yml': 'version: 1\nsteps: [{ checkpoint: A, call: /api, needs: { env: [NOT_SET_ANYWHERE] } }]',
      'flows/passes.flow.yml': `version: 1\nsteps: [{ checkpoint: A, run: 'tail -f /dev/null &', needs: { programs: [sh] } }]`,
    },
    app.baseUrl,
    { launchOptions: { executablePath: '/no/browser' } },
  ).run();

  expectFailures(results, failing);
  expect([results.passes.status, results.skips.status]).toEqual(['passed', 'skipped']);
  expect(app.requests.filter(({ method }) => method === 'POST').map(({ url }) => url)).toEqual(['/moved', '/api']);
});

test('a plain flow becomes a plain spec', () => {
  const path = folder({
    'save.flow.yml': `version: 1
steps:
  - goTo: /
  - click: { role: button, name: Save }
  - { expectText: { role: status }, equals: Saved }`,
  }).path('save.flow.yml');

  expect(compileSpec(loadFlow(path), dirname(path))).toBe(`\
// Written by "soundstage flow compile", which overwrites it, from 'save.flow.yml'.

import { expect, test } from '@playwright/test';

test.use({ actionTimeout: 5000, navigationTimeout: 15_000, serviceWorkers: 'block' });

test('save', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('status')).toHaveText('Saved');
});
`);
});

import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { browser, call, saveAndFinish, scriptedModel } from '../../agent/testing/scripted-model.ts';
import { deferred } from '../../common/waiting.ts';
import { folder, site } from '../../flow/testing/site.ts';
import { startTerminal } from '../../terminal/pty/pty-terminal.ts';
import { soundstage } from '../../testing/command-line.ts';

const PAGE = `<h1>Shop</h1><button onclick="document.querySelector('h1').append(' sold')">Buy</button>`;
const plan = call('plan', { items: [{ title: 'The shop opens', status: 'pending' }] });
const PROOF = [browser('goTo: home', 'expectVisible: home.title'), ...saveAndFinish('Opens')];
const MAPPING = 'version: 1\npages: { home: { path: /, elements: { title: { locator: { role: heading } } } } }';

async function project(turns, files) {
  const [home, model, app] = [folder(files), await scriptedModel(turns), await site({ '/': PAGE })];
  const env = { ...model.env, E2E_BASE_URL: app.baseUrl, PATH: `${home.dir}${delimiter}${process.env.PATH}` };
  return { ...home, ...model, app, env, call: (...args) => soundstage(home.dir, args, env) };
}

test('criteria from a pull request are planned first, with the mapping, the routes and the remembered repairs', async () => {
  const pull = { title: 'A shop', body: '<!-- a hint -->The shop opens.', files: [{ path: 'app/cart/page.tsx' }] };
  const home = await project([PROOF, plan, PROOF], {
    gh: `#!/bin/sh\n[ "$1 $2 $3" = 'pr view 7' ] && echo '${JSON.stringify(pull)}'`,
    'app/cart/page.tsx': '',
    'e2e/flows/mapping.yml': MAPPING,
    'e2e/flows/flow-memory.yml':
      'version: 1\ncorrections: { a1: { decision: rejected, summary: Buy → Sell, broken: Buy } }',
  });
  chmodSync(home.path('gh'), 0o755);
  const { stdout, stderr } = await home.call('agent', '--from-pr', '7', '--json', '--no-verify');

  expect(JSON.parse(stdout)).toMatchObject({
    status: 'saved',
    flow: { file: 'e2e/flows/opens.flow.yml', isVerified: false },
  });
  expect(stderr).toMatch(/First set a plan.*\[ \] The shop opens.*Go to \//s);
  for (const known of ['The shop opens.', 'home (/): title', 'source: /cart', 'rejected: Buy → Sell'])
    expect(home.asked[0]).toContain(known);
  expect(home.asked[0]).not.toContain('a hint');

  await home.call('flow', 'verify', 'e2e/flows', '--write', '--no-video');
  expect(home.read('e2e/flows/opens.flow.yml')).not.toContain('tags');
});

test('on a terminal it asks before it acts on the plan for a document', async () => {
  const { dir, env, app } = await project([plan, PROOF], { 'story.md': 'The shop opens.' });
  const main = join(import.meta.dirname, '../../../dist/cli/main.js');
  const terminal = await startTerminal(process.execPath, [main, 'agent', '--from', 'story.md'], { cwd: dir, env });
  onTestFinished(() => terminal.close());

  await terminal.waitForText(/\[ \] The shop opens\nGo on with this plan/, { timeout: 60_000 });
  await terminal.type('n');
  await terminal.press('Enter');
  expect([await terminal.waitForExit({ timeout: 60_000 }), app.requests]).toEqual([{ code: 2 }, []]);
});

test('an MCP client that asks for progress gets it while a call is under way', async () => {
  const [home, reported] = [folder(), deferred()];
  const app = await site({ '/': (_, response) => reported.promise.then(() => response.end('Slow')) });
  const args = [join(import.meta.dirname, '../../../dist/cli/main.js'), 'mcp', '--url', app.baseUrl];
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: home.dir, env: process.env }));
  onTestFinished(() => client.close());
  const onprogress = ({ progress }) => progress === 2 && reported.resolve();

  const result = await client.callTool({ name: 'browser', arguments: browser('goTo: /').input }, undefined, {
    onprogress,
  });
  expect(result.content[0].text).toContain('1. Go to /');
});

test('--fix asks the model only about what the verifier cannot repair', async () => {
  const home = await project(
    [
      [
        browser('click: { text: Buy }'),
        call('save', { replaces: 1 }),
        call('finish', { outcome: 'done', summary: 'Renamed.' }),
      ],
    ],
    {
      'a.flow.yml': `version: 1\nsteps:\n  - goTo: /\n  - { click: { text: Order }, timeout: 200 }\n  - expectVisible: { text: Shop sold }\n`,
    },
  );

  expect(await home.call('agent', '--fix', 'a.flow.yml')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/\+ {2}- click: \{ text: Buy \}.*VERIFIED: saved a.flow.yml/s),
  });
  expect((await home.call('agent', '--fix', 'a.flow.yml')).stdout).toBe('The flow passes, so there is nothing to fix.');
  expect(home.asked).toHaveLength(1);
});

/* The agent and the MCP server on the real aInventory, through the command line. Only the model is scripted. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { buildDatabase } from '@ainventory/backend/seed';
import { getEncoding } from 'js-tiktoken';
import { startMcpServer } from 'soundstage/terminal/core';
import { expect, onTestFinished, test } from 'vitest';
import { browser, call, saveAndFinish, scriptedModel } from '../../kit/agent/testing/scripted-model.ts';
import { folder } from '../../kit/flow/testing/site.ts';
import { soundstage } from '../../kit/testing/command-line.ts';
import { creationOf, items, seeds, users } from '../fixtures/test-data.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const SIGN_IN = [
  'goTo: /login',
  '{ fill: { label: Username or email }, with: admin }',
  "{ fill: { label: Password }, with: '${ADMIN_PASSWORD}' }",
  'click: { role: button, name: Sign in }',
];
const LOW_STOCK = '{ expectText: home.running-low-list, contains: Nitrile gloves }';
const password = { ADMIN_PASSWORD: users.admin.password };

async function startApp(seed) {
  const data = folder();
  await buildDatabase(data.path('inventory.db'), seed, '');
  const child = spawn(process.execPath, ['backend/dist/main.js', '--port=0', '--data', data.dir], { cwd: root });
  onTestFinished(() => Promise.all([once(child, 'exit'), child.kill()]));
  const [greeting] = await once(child.stdout, 'data');
  child.stdout.resume();
  return /http:\S+\d/.exec(String(greeting))[0];
}

/** The app, with a server that forgets each item's minimum. */
async function broken(url) {
  const proxy = createServer((incoming, outgoing) => {
    const { method, headers } = incoming;
    const forward = request(url + incoming.url, { method, headers: { ...headers, 'accept-encoding': 'identity' } });
    incoming.pipe(forward).on('error', () => outgoing.destroy());
    forward.on('response', async (answer) => {
      const { 'content-length': _, ...rest } = answer.headers;
      outgoing.writeHead(answer.statusCode, rest);
      if (rest['content-type']?.includes('json'))
        outgoing.end((await text(answer)).replaceAll(/"minimum":\d+/g, '"minimum":null'));
      else answer.pipe(outgoing);
    });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => proxy.close().closeAllConnections());
  await once(proxy, 'listening');
  return `http://127.0.0.1:${proxy.address().port}`;
}

test('a test in plain words becomes a flow, which replays with no model, and fails once the app is broken', async () => {
  const model = await scriptedModel([
    [call('plan', { items: [{ title: 'Sign in', status: 'in_progress' }] }), call('delegate', { task: 'Sign in.' })],
    [browser(...SIGN_IN), call('finish', { summary: 'Signed in.' })],
    browser('{ expectVisible: { role: heading, name: Low stock }, timeout: 200 }'),
    (asked) => (asked.includes('list \\"Running low\\"') ? browser(LOW_STOCK) : { status: 400, body: {} }),
    saveAndFinish('Low stock is listed'),
  ]);
  const home = folder();
  const flow = home.path('low.flow.yml');
  const task = 'Sign in and check that low stock is listed';
  const written = await soundstage(
    root,
    ['agent', task, '--workflow', '2-scan-adjust', '--secret', 'ADMIN_PASSWORD', '--out', flow, '--price', '3/15'],
    { ...model.env, E2E_RUNTIME: 'process' },
  );

  expect(written).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/VERIFIED: saved .*low.flow.yml \(5 steps, 5000 tokens in, 500 out, cost 0.0225\)/),
  });
  expect(readFileSync(flow, 'utf8')).toBe(`version: 1
name: Low stock is listed
workflow: 2-scan-adjust
mapping: ${relative(home.dir, `${root}/e2e/flows/mapping.yml`)}
secrets: [ ADMIN_PASSWORD ]
steps:
  - goTo: /login
  - fill: { label: Username or email }
    with: admin
  - fill: { label: Password }
    with: \${ADMIN_PASSWORD}
  - click: { role: button, name: Sign in }
  - expectText: home.running-low-list
    contains: Nitrile gloves
`);
  expect([written.stderr, ...model.asked].join()).not.toContain(users.admin.password);

  const url = await startApp(seeds.stockedShelves);
  const replay = (app) => soundstage(home.dir, ['flow', 'run', flow, '--url', app], { ...model.env, ...password });
  expect(await replay(url)).toMatchObject({ exitCode: 0 });
  expect(await replay(await broken(url))).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('low.flow.yml:13: Expect home.running-low-list to contain "Nitrile gloves"'),
  });
  expect(model.asked).toHaveLength(5);
});

test('an assistant writes a flow over MCP, and no outline of 1,000 items has 2,000 tokens', async () => {
  const many = Array.from({ length: 990 }, (_, index) =>
    creationOf({
      ...items.gloves,
      id: `p-${index}`,
      name: `Washer, zinc-plated M${index}`,
      partNumber: `W-${index}`,
      barcode: `W${index}`,
    }),
  );
  const url = await startApp({ ...seeds.stockedShelves, operations: [...seeds.stockedShelves.operations, ...many] });
  const home = folder();
  const args = [`${root}/dist/cli/main.js`, 'mcp', '--url', url, '--secret', 'ADMIN_PASSWORD'];
  const server = await startMcpServer(process.execPath, args, { cwd: home.dir, env: password, timeout: 60_000 });
  onTestFinished(() => server.close());
  const run = (...steps) => server.callTool('browser', browser(...steps).input);

  expect((await server.listTools()).map(({ name }) => name)).toEqual([
    'plan',
    'browser',
    'look',
    'screenshot',
    'rewind',
    'save',
    'finish',
  ]);
  expect((await run(...SIGN_IN)).text).toContain(
    'Placeholders, which you can type with fill as they are: ${ADMIN_PASSWORD}',
  );
  expect(await server.callTool('save', { name: 'Nothing' })).toMatchObject({ isError: true });
  await run('expectHidden: { label: Password }', '{ expectVisible: { role: link, name: 1000 Items }, timeout: 30000 }');
  expect((await server.callTool('save', { name: 'All are counted' })).text).toMatch(
    /^Saved.* Without step 4 .*, it fails at step 5 .* The file is flows\/all-are-counted.flow.yml.$/,
  );

  const tokenizer = getEncoding('cl100k_base');
  for (const path of ['/', '/items', '/places/shelf', '/labels?all=items', '/audit', '/items/p-1', '/admin/ldap']) {
    const { text, isError } = await run(`goTo: ${path}`, 'expectVisible: { role: main }');
    expect([isError, text.includes('heading')], text).toEqual([false, true]);
    expect(tokenizer.encode(text).length, path).toBeLessThan(2000);
  }
  expect((await server.callTool('screenshot')).content.map(({ type }) => type)).toEqual(['text', 'image']);
  expect((await server.callTool('finish')).text).toBe('Finished.');
});

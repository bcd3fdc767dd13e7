import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { soundstage } from '../../testing/command-line.ts';
import { processesWith } from '../../testing/helpers.ts';
import { notesSuite, RESTORED } from '../../testing/notes-suite.ts';

const SEED = `async seed(stack) {
  const { readFileSync } = await import('node:fs');
  await fetch(stack.url('web') + '/notes?text=' + readFileSync('seed.txt'), { method: 'POST' });
}`;

function project() {
  const made = notesSuite(
    '{}',
    { ...RESTORED, 'seed.txt': 'first', 'app.env': 'PIN=Zq7-Kx9vTm2' },
    `envFile: 'app.env', ${SEED}`,
  );
  onTestFinished(() => made.call('down'));
  return { ...made, env: { TMPDIR: made.temp, E2E_RUNTIME: 'process' } };
}

test('mcp rebuilds the stack that is up before it starts over, and refuses to seed with an old config', async () => {
  const { dir, env, call, read, write } = project();
  await call('up');
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [join(import.meta.dirname, '../../../dist/cli/main.js'), 'mcp', '--secret=PIN'],
    ...{ cwd: dir, env: { ...process.env, ...env }, stderr: 'pipe' },
  });
  let said = '';
  transport.stderr.on('data', (chunk) => {
    said += chunk;
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function newSession() {
    await client.callTool({ name: 'finish', arguments: {} });
    return (await client.callTool({ name: 'browser', arguments: { steps: '- goTo: /data' } })).content[0].text;
  }
  expect(await newSession()).toContain('first');

  write('seed.txt', 'second-Hb3_Rj8cNd5');
  write('app.env', 'PIN=Hb3_Rj8cNd5');
  const config = read('soundstage.config.js');
  write('soundstage.config.js', config);
  expect(await newSession()).toContain(`second-\${PIN}`);
  expect(await newSession()).toContain(`second-\${PIN}`);

  write('soundstage.config.js', `${config} // edited`);
  expect(await newSession()).toContain('soundstage.config.js has changed since this command loaded the config');
  await client.close();
  expect(said.match(/rebuilding.*/g)).toEqual([
    'rebuilding the stack that is up, because app.env and 1 more have changed.',
  ]);

  write('soundstage.config.js', config);
  expect((await call('reset')).stderr).toContain('because it was seeded by a command that was already running');
});

test('serve rebuilds its own stack before a replay, also after a start that failed', async () => {
  const flow = 'version: 1\nname: title\nsteps: [goTo: /, expectVisible: { text: Edited }]';
  const { dir, temp, env, read, write } = project();
  const server = soundstage(dir, ['serve', '--port=0'], {
    ...env,
    SOUNDSTAGE_TOKENS: 'acme=acme',
    SOUNDSTAGE_MODEL: '',
    SOUNDSTAGE_MODEL_URL: 'http://127.0.0.1:9',
  });
  onTestFinished(() => void server.kill());
  const { origin } = new URL(
    await new Promise((found) => server.stdout.on('data', (text) => /http/.test(text) && found(/http\S+/.exec(text)))),
  );
  const headers = { authorization: 'Bearer acme', 'content-type': 'application/json' };
  const post = async (path, body) =>
    (await fetch(origin + path, { method: 'POST', headers, body: JSON.stringify(body) })).text();
  await post('/api/test-cases', { test_case_id: 'title', flow });

  const source = read('server.mjs');
  write('server.mjs', 'a typo');
  expect(await post('/agent/replay/acme/title')).toContain('SyntaxError');
  write('server.mjs', source.replace('Signed out', 'Edited'));
  expect((await post('/agent/replay/acme/title')).trim().split('\n').at(-1)).toContain('"status":"passed"');

  server.kill('SIGINT');
  expect((await server).stderr).toContain('app: rebuilding the stack, because server.mjs has changed.');
  await expect
    .poll(() => [...processesWith(temp), ...readdirSync(temp).filter((name) => name.startsWith('soundstage'))], {
      timeout: 20_000,
    })
    .toEqual([]);
});

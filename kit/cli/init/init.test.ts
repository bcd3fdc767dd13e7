import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { ComposeFile } from '../../stack/compose/compose-file.ts';
import { userProject } from '../../testing/command-line.ts';
import { literal } from './templates.ts';

const shop = {
  'docker-compose.yml': readFileSync(new URL('testing/shop.yml', import.meta.url)),
  Dockerfile: 'FROM soundstage-sample\n',
  '.dockerignore': '*\n',
};

describe.each(inject('runtimes'))('on %s', (runtime) => {
  test('the example for an empty folder passes', async () => {
    const { call } = userProject({}, { E2E_RUNTIME: runtime });
    await call('init');
    const { stdout, stderr } = await call('run', '--json');

    expect(JSON.parse(stdout), stderr).toMatchObject({ verdict: 'DONE', counts: { passed: 1 } });
  });

  test.runIf(runtime === 'docker')(
    "two stacks of a user's Compose file run at once, and touch none of its data",
    async () => {
      const { call, dir } = userProject(shop, { E2E_RUNTIME: runtime, SHOP_TOKEN: 'x' });
      await call('init');
      onTestFinished(() => call('down'));
      const up = await call('up', '--json');
      expect(up.exitCode, up.stderr).toBe(0);
      const run = await call('run', '--json');
      expect(JSON.parse(run.stdout).verdict, run.stderr).toBe('DONE');

      const [url] = JSON.parse(up.stdout).urls.api;
      const answer = await (await fetch(`${url}/?peer=`)).json();
      expect(answer).toMatchObject({ relayed: { value: 'migrated' }, env: { PUBLIC_URL: `${url}/shop` } });
      expect(existsSync(join(dir, 'dev-data'))).toBe(false);
    },
  );
});

test('lifts what prevents isolation, and tells of the rest', async () => {
  const { call, dir, read } = userProject(shop);
  const { notes } = JSON.parse((await call('init', '--json')).stdout);

  const file = new ComposeFile([join(dir, 'docker-compose.yml'), join(dir, 'compose.soundstage.yml')], ['tools']);
  expect(file.portVariables()).toEqual(['E2E_API_PORT', 'E2E_API_2_PORT', 'E2E_MAIL_PORT']);
  const services = file.services({ E2E_API_PORT: '1' });
  expect(services.api).toMatchObject({ restart: 'no', environment: { PUBLIC_URL: 'http://127.0.0.1:1/shop' } });
  expect(services.api.ports).toEqual([{ target: 8080, published: 1 }, { target: 9229 }]);
  expect(services['db-migrate']).toMatchObject({ build: { context: '.' }, 'x-one-off': true });
  expect(services.db).toMatchObject({
    volumes: ['/var/lib/db', 'cache:/cache'],
    networks: { inside: { aliases: ['shop_db'] } },
  });
  expect(JSON.stringify(services)).not.toMatch(/container_name|shop-app|ipv4_address/);
  expect(read('compose.soundstage.yml')).toMatch(/cache: !override \{\}[\s\S]*inside: !override \{\}/);
  expect(notes.join('\n')).toMatch(/api can write to \.\/uploads[\s\S]*Tests open api[\s\S]*smoke\.env: SHOP_TOKEN\./);
});

test("leaves the user's own Playwright config and specs alone, and a second call changes nothing", async () => {
  const own = { 'playwright.config.js': 'mine', 'e2e/mine.spec.js': 'mine', '.gitignore': 'mine' };
  const { call, read } = userProject(own);
  const first = JSON.parse((await call('init', '--json')).stdout);

  expect(Object.keys(own).map(read)).toEqual(['mine', 'mine', 'mine']);
  expect(first.written).toEqual(
    expect.arrayContaining(['playwright.soundstage.config.ts', 'stack-tests/notes.spec.ts']),
  );
  expect(JSON.parse((await call('init', '--json')).stdout)).toMatchObject({ written: [], next: first.next });
});

test.each([
  [{ 'soundstage-example/server.mjs': 'mine' }, 'Move these away first: soundstage-example/server.mjs.'],
  [{ 'compose.yml': 'services: [' }, 'compose.yml: '],
  [{ 'compose.dev.yml': '', 'compose.prod.yml': '' }, 'Choose with --compose.'],
])('writes nothing in a folder with %o', async (files, message) => {
  const { call, dir } = userProject(files);
  const before = readdirSync(dir);

  expect(await call('init')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  expect(readdirSync(dir)).toEqual(before);
});

test("a file's name stays text in the generated config", () => {
  const name = 'it\'s "a" \\\' \n name';

  expect(new Function(`return ${literal(name)}`)()).toBe(name);
});

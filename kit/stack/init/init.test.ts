import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { userProject } from '../../testing/command-line.ts';
import { docker } from '../../testing/docker-project.ts';
import { tempDir } from '../../testing/helpers.ts';
import { imagePrefixOf } from '../isolation/own-images.ts';
import { literal } from './templates.ts';

const fixture = (name) => readFileSync(new URL(`testing/${name}`, import.meta.url));
const shop = {
  'docker-compose.yml': fixture('shop.yml'),
  Dockerfile: 'FROM soundstage-sample\n',
  '.dockerignore': '*\n',
};

/** Each test has a new folder, so its images get new names, which no later run would replace. */
function removeImagesAfterTest(dir, composeFile) {
  const names = `${imagePrefixOf(join(realpathSync(dir), composeFile))}*`;
  onTestFinished(() => {
    const tags = docker('images', '--format={{.Repository}}:{{.Tag}}', names).split('\n').filter(Boolean);
    for (const tag of tags) docker('rmi', tag);
  });
}

describe.each(inject('runtimes'))('on %s', (runtime) => {
  test('the example for an empty folder passes', async () => {
    const { call, dir } = userProject({}, { E2E_RUNTIME: runtime });
    if (runtime === 'docker') removeImagesAfterTest(dir, 'compose.yml');
    await call('init');
    const { stdout, stderr } = await call('run', '--json');

    expect(JSON.parse(stdout), stderr).toMatchObject({ verdict: 'DONE', counts: { passed: 1 } });
  });

  test.runIf(runtime === 'docker')(
    "two stacks of a user's Compose file run at once, and touch none of its data",
    async () => {
      const { call, dir } = userProject(shop, { E2E_RUNTIME: runtime, SHOP_TOKEN: 'x' });
      removeImagesAfterTest(dir, 'docker-compose.yml');
      await call('init');
      onTestFinished(() => call('down'));
      const up = await call('up', '--json');
      expect(up.exitCode, up.stderr).toBe(0);
      const run = await call('run', '--json');
      expect(JSON.parse(run.stdout).verdict, run.stderr).toBe('DONE');

      const [url] = JSON.parse(up.stdout).urls.api;
      const answer = await (await fetch(`${url}/?peer=`)).json();
      expect(answer).toMatchObject({ relayed: { value: 'migrated' }, env: { PUBLIC_URL: `${url}/shop` } });
      expect(['dev-data', 'uploads'].filter((name) => existsSync(join(dir, name)))).toEqual([]);
    },
  );
});

test('without agreement, declares state in an override file, and names what has no value', async () => {
  const { call, read } = userProject(shop);
  const { notes } = JSON.parse((await call('init', '--json')).stdout);

  expect(parse(read('compose.soundstage.yml')).services).toEqual({
    api: { 'x-state': { folders: ['/uploads'] } },
  });
  expect(read('docker-compose.yml')).toBe(String(shop['docker-compose.yml']));
  expect(notes.join('\n')).toMatch(/^Tests open api[\s\S]*a value in \.env.*: SHOP_TOKEN\./);
});

test('marks as a job the one service that is not restarted, and the run passes', async () => {
  const { call, read } = userProject({ 'compose.yml': fixture('restart-policy.yml') }, { E2E_RUNTIME: 'process' });
  const { written } = JSON.parse((await call('init', '--yes', '--json')).stdout);
  const { stdout, stderr } = await call('run', '--json');

  expect(parse(read('compose.yml')).services['make-tenant']['x-one-off']).toBe(true);
  expect(written).not.toContain('compose.soundstage.yml');
  expect(JSON.parse(stdout), stderr).toMatchObject({ verdict: 'DONE', counts: { passed: 1 } });
});

test('says that Docker is needed only for services that cannot run without it', async () => {
  const services = {
    web: { image: 'shop', ports: ['8080:8080'], 'x-process': { command: 'node server.js' } },
    mail: { image: 'axllent/mailpit', 'x-mock': 'smtp' },
  };
  async function notesFor(more) {
    const files = { 'compose.yml': JSON.stringify({ services: { ...services, ...more } }) };
    const { call } = userProject(files, { DOCKER_HOST: `unix://${join(tempDir(), 'no-engine.sock')}` });
    return JSON.parse((await call('init', '--json')).stdout).notes.filter((note) => note.includes('needs Docker'));
  }

  expect(await notesFor({})).toEqual([]);
  expect(await notesFor({ db: { image: 'postgres' } })).toEqual([expect.stringMatching(/an x-process block: db\.$/)]);
});

test('says how to separate a proxy that reads the Docker socket, and writes no empty override file', async () => {
  const { call } = userProject({ 'compose.yml': fixture('proxy.yml') });
  const { notes, written } = JSON.parse((await call('init', '--json')).stdout);

  expect(notes[0]).toMatch(/proxy .* would see every stack's containers and your own.*providers\.docker\.constraints/);
  expect(written).not.toContain('compose.soundstage.yml');
});

test("without a Compose file, leaves the user's Playwright config and specs alone, and a second call changes nothing", async () => {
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

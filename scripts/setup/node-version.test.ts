import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { buildProblemOf } from './node-version.mjs';
import { readJson, root } from './shell.mjs';
import { posingAs } from './testing/posing.ts';

const { satisfies } = createRequire(join(root, 'node_modules/sharp/'))('semver');
const releases = Array.from({ length: 17 * 30 }, (_, index) => `${12 + Math.floor(index / 30)}.${index % 30}.0`);
const accepted = (what) => releases.filter((version) => !buildProblemOf(version, what));

test('the project is built on the versions of Node that its locked packages support', () => {
  // msw's prompts are never loaded, and better-sqlite3 compiles on versions that are newer than its list.
  const doesNotCount = /^$|@inquirer\/|mute-stream|better-sqlite3/;
  const ranges = Object.entries(readJson(join(root, 'package-lock.json')).packages)
    .filter(([path, { engines, optional }]) => engines?.node && !optional && !doesNotCount.test(path))
    .map(([, { engines }]) => engines.node);
  const distinct = [...new Set(ranges)];

  expect(accepted('project')).toEqual(
    releases.filter((version) => distinct.every((range) => satisfies(version, range))),
  );
});

test('the kit alone is built on every version that it runs on', () => {
  const { engines } = readJson(join(root, 'package.json'));

  expect(accepted('kit')).toEqual(releases.filter((version) => satisfies(version, engines.node)));
});

test.each(['18.20.4', '20.18.3', '21.7.3', '22.11.0', '23.11.1'])(
  'an npm script refuses Node %s by name',
  async (node) => {
    const args = [posingAs({ node }), 'scripts/run.mjs', 'lint', '--version'];

    expect(await execa(process.execPath, args, { cwd: root, reject: false })).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: `This is Node ${node}, which cannot build the project. Install Node 24, or Node 22 from 22.12, or Node 20 from 20.19.`,
    });
  },
);

test.each([
  ['scripts/run.mjs', ['./setup/node-version.mjs']],
  ['scripts/setup/node-version.mjs', []],
])('Node 12 can load %s, to be refused', (file, imports) => {
  const source = readFileSync(join(root, file), 'utf8');
  const compiledFor = (target) => transformSync(source, { target, supported: { 'dynamic-import': true } }).code;

  expect(compiledFor('node12.17')).toBe(compiledFor('esnext'));
  expect([...source.matchAll(/^import .*'(.*)';$/gm)].map(([, path]) => path)).toEqual(imports);
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { userProject } from '../../testing/command-line.ts';
import { DURATIONS_FILE, formatDurations, parseDurations, timesIn } from './durations.ts';
import { durationsForShards } from './find-durations.ts';
import { writeMeasurement } from './measurement.ts';
import { refreshDurations } from './refresh-durations.ts';

const RECORD = `{
  "version": 1,
  "cores": 2,
  "workers": 6,
  "workflows": {
    "admin": { "startUp": 4, "stacks": 1 },
    "shop": { "startUp": 2.5 }
  },
  "projects": {
    "__proto__": {
      "e2e/a \\"b\\".spec.ts": [9]
    },
    "desktop": {
      "e2e/gone.spec.ts": [3],
      "e2e/shop.spec.ts": [1, 0, 5]
    }
  }
}
`;

test('a record of version 1 is read, also as Windows saves it, and written back the same', () => {
  expect(formatDurations(parseDurations(RECORD))).toBe(RECORD);
  expect(parseDurations(`\uFEFF${RECORD.replaceAll('\n', '\r\n')}`)).toEqual(parseDurations(RECORD));
});

test('an edited file gets its mean, and a new one that of the suite', () => {
  const timesOf = timesIn(parseDurations(RECORD));

  expect(timesOf('desktop', 'e2e/shop.spec.ts', 3)).toEqual([1, 0.05, 5]);
  expect(timesOf('desktop', 'e2e/shop.spec.ts', 2)).toEqual([2, 2]);
  expect(timesOf('constructor', 'e2e/new.spec.ts', 1)).toEqual([3.6]);
});

test.each([
  ['', 'damaged'],
  ['null', 'damaged'],
  [`<<<<<<< HEAD\n${RECORD}`, 'damaged'],
  [RECORD.replace('[3]', '[]'), 'damaged'],
  [RECORD.replace('[3]', '[-3]'), 'damaged'],
  [RECORD.replace('[3]', '[1e999]'), 'damaged'],
  [RECORD.replace('"cores": 2', '"cores": 0'), 'damaged'],
  [RECORD.replace('"stacks": 1', '"stacks": 0'), 'damaged'],
  ['{ "version": 2 }', 'of a later version'],
])('a record that cannot be used is told apart (%#)', (text, why) => {
  expect(parseDurations(text)).toBe(why);
});

test('no value in a record gives a test a time that is not a positive number', () => {
  fc.assert(
    fc.property(fc.constantFrom('[3]', '9', '2.5', '6', '{ "startUp": 2.5 }'), fc.json(), (part, value) => {
      const found = parseDurations(RECORD.replace(part, () => value));
      const times = typeof found === 'string' ? [] : timesIn(found)('desktop', 'e2e/gone.spec.ts', 2);

      expect(times.filter((seconds) => !(Number.isFinite(seconds) && seconds > 0))).toEqual([]);
    }),
    { seed: 22 },
  );
});

test('in a checkout, shards read the committed record, whatever lies on disk', () => {
  const { dir, write } = userProject({ 'e2e/playwright.config.ts': '', [`copy/${DURATIONS_FILE}`]: RECORD });
  const git = (...args) => execaSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@b.test', ...args], { cwd: dir });
  const found = (folder = 'e2e') => durationsForShards(join(dir, folder));
  expect(found('copy')).toEqual(parseDurations(RECORD));

  git('init');
  git('add', 'e2e');
  git('commit', '--no-gpg-sign', '--message=Start');
  expect([found(), found('copy')]).toEqual(['missing', parseDurations(RECORD)]);
  write(`e2e/${DURATIONS_FILE}`, RECORD);
  expect(found()).toBe('not committed');

  git('add', 'e2e');
  git('commit', '--no-gpg-sign', '--message=Record');
  write(`e2e/${DURATIONS_FILE}`, RECORD.replace('[3]', '[30]'));
  expect(found()).toEqual(parseDurations(RECORD));
  git('rm', '--force', `e2e/${DURATIONS_FILE}`);
  expect(found()).toEqual(parseDurations(RECORD));
});

/** A project with the record above, after two shards that have each run the tests with these numbers. */
function afterShards(...shards) {
  const files = {
    'playwright.config.ts': '',
    'e2e/shop.spec.ts': '',
    'e2e/a "b".spec.ts': '',
    [DURATIONS_FILE]: RECORD,
  };
  const project = userProject(files);
  for (const [number, positions] of shards.entries()) {
    const tests = positions.map((position) => {
      const seconds = [7.04, 8, undefined][position];
      return { project: 'desktop', file: 'e2e/shop.spec.ts', position, index: position, seconds };
    });
    const shard = { current: number + 1, total: 2 };
    const startUps = [{ workflow: 'shop', seconds: 3 }];
    const measurement = { version: 1, cores: 2, workers: 6, shard, testsOfAllShards: 3, tests, startUps };
    writeMeasurement(join(project.dir, 'test-results/stacks'), measurement);
  }
  const refresh = (...paths) => refreshDurations(paths, { config: join(project.dir, 'playwright.config.ts') });
  return { ...project, refresh };
}

test('a refresh takes the new times, keeps those of failed tests and other files, and drops deleted files', () => {
  const { refresh, read } = afterShards([0], [1, 2]);

  expect(refresh()).toMatch(/^Recorded the times of 2 tests in /);
  expect(read(DURATIONS_FILE)).toBe(
    RECORD.replace('[1, 0, 5]', '[7, 8, 5]')
      .replace('2.5', '3')
      .replace(/^.*gone.*\n/m, ''),
  );
});

test.each([
  [[], 'No run has left its durations'],
  [[[0]], 'The durations of shard 2 of 2 are missing'],
  [[[0], [2]], '1 test ran in no shard, and 0 in several'],
  [
    [
      [0, 1],
      [1, 2],
    ],
    '0 tests ran in no shard, and 1 in several',
  ],
])('a refresh from the shards %j fails, and changes nothing', (shards, message) => {
  const { refresh, read } = afterShards(...shards);

  expect(() => refresh()).toThrow(message);
  expect(read(DURATIONS_FILE)).toBe(RECORD);
});

test('a refresh replaces a damaged record, and refuses a later one, two runs and a foreign file', () => {
  const { refresh, read, write, dir } = afterShards([0], [1, 2]);
  write(DURATIONS_FILE, '{ "version": 2 }');
  expect(() => refresh()).toThrow('is from a later Soundstage');

  write(DURATIONS_FILE, '<<<<<<< HEAD');
  refresh();
  expect(read(DURATIONS_FILE)).toContain('"e2e/shop.spec.ts": [7, 8, 7.5]');

  writeFileSync(join(dir, 'test-results/durations.json'), read('test-results/stacks/durations-1-of-2.json'));
  expect(() => refresh(join(dir, 'test-results'))).toThrow('more than one run');
  expect(() => refresh(join(dir, DURATIONS_FILE))).toThrow('does not hold the durations of a run');
});

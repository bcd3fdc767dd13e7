import { expect, test } from 'vitest';
import { tempFile } from '../../kit/testing/helpers.ts';
import { readOutcome } from './report.ts';

const report = (fields) =>
  tempFile('report.json', JSON.stringify({ suites: [], errors: [], stats: { expected: 1 }, ...fields }));
const spec = (title, ...statuses) => ({
  ...{ id: `id-${title}`, title, file: 'a.spec.ts', line: 3 },
  tests: [
    { results: statuses.map((status) => ({ status, duration: 1500, errors: [{ message: `\x1b[31m${status}` }] })) },
  ],
});

test('every failure is listed, also one in a group, one that a retry hid, and one outside the tests', () => {
  const suites = [{ specs: [spec('good', 'passed')], suites: [{ specs: [spec('flaky', 'timedOut', 'passed')] }] }];

  expect(readOutcome(report({ suites, errors: [{ message: 'no stack' }] }))).toEqual({
    passed: [{ id: 'id-good', seconds: 1.5 }],
    failures: [
      { where: 'a.spec.ts:3 flaky', testId: 'id-flaky', message: 'timedOut' },
      { where: 'the run', message: 'no stack' },
    ],
  });
});

test('a run with no report or no test is not clean', () => {
  expect(readOutcome('no-such-report.json').failures).toMatchObject([{ message: 'It ended without a report.' }]);
  expect(readOutcome(report({ stats: { expected: 0 } })).failures).toMatchObject([{ message: 'No test ran.' }]);
});

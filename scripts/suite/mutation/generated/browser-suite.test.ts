import { expect, test } from 'vitest';
import { coveringTests } from './browser-suite.ts';

const tests = [
  { title: 'passes by', durationMs: 1, lines: { 'a.ts': [[10, 10]] } },
  { title: 'slow', durationMs: 9, lines: { 'a.ts': [[10, 12]] } },
  { title: 'quick', durationMs: 2, lines: { 'a.ts': [[10, 12]] } },
  { title: 'thorough', durationMs: 30, lines: { 'a.ts': [[1, 20]] } },
  { title: 'elsewhere', durationMs: 1, lines: { 'b.ts': [[1, 20]] } },
];

test.each([
  ['ConditionalExpression', 10, 10, ['thorough', 'quick', 'slow', 'passes by']],
  ['BlockStatement', 10, 12, ['thorough', 'quick', 'slow']],
  ['StringLiteral', 21, 21, []],
  ['StringLiteral', 30, 30, ['thorough', 'quick', 'slow', 'passes by', 'elsewhere']],
])('a %s in lines %i to %i is covered by %j', (kind, firstLine, lastLine, titles) => {
  const coverage = { tests, outsideTests: { 'a.ts': [[30, 31]] } };

  expect(coveringTests(coverage, { file: 'a.ts', kind, firstLine, lastLine }).map(({ title }) => title)).toEqual(
    titles,
  );
});

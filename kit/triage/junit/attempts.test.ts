import { expect, test } from 'vitest';
import { mergeAttempts } from './attempts.ts';

const attempt = (text) =>
  text
    .split(', ')
    .filter(Boolean)
    .map((one) => ({ title: one.split(' ')[0], status: one.split(' ')[1], errors: [] }));

test.for([
  ['a passed, b failed', 'b passed', 'a passed, b flaky'],
  ['a failed, a failed', 'a passed, a failed', 'a flaky, a failed'],
  ['hook failed', 'a passed', 'hook flaky, a passed'],
  ['a failed', 'hook failed', 'a failed, hook failed'],
  ['a failed', 'a skipped', 'a failed'],
  ['a failed', '', 'a failed'],
])('"%s" and then "%s" come to "%s"', ([first, second, expected]) => {
  expect(mergeAttempts(attempt(first), attempt(second))).toMatchObject(attempt(expected));
});

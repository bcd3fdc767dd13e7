import { expect, test } from 'vitest';
import { readDuration } from './durations.ts';

test.each([
  ['0.2', 'seconds', 200],
  ['600', 'seconds', 600_000],
  ['1800', 'seconds', 1_800_000],
  ['3000s', 'seconds', 3_000_000],
  [' 10 min ', 'seconds', 600_000],
  [30_000, 'milliseconds', 30_000],
  ['500ms', 'milliseconds', 500],
  ['90s', 'milliseconds', 90_000],
])('%j in a setting of %s is %i ms', (given, unit, milliseconds) => {
  expect(readDuration(given, { unit })).toEqual({ milliseconds });
});

test.each([
  ['3000', 'seconds', 'It counts seconds: for 3 s, give 3. If you do mean 3000 seconds, give "3000s".'],
  ['1500', 'seconds', 'It counts seconds: for 1.5 s, give 1.5. If you do mean 1500 seconds, give "1500s".'],
  ['120000', 'seconds', 'It counts seconds: for 120 s, give 120.'],
  [30, 'milliseconds', 'It counts milliseconds: for 30 s, give 30000. If you do mean 30 milliseconds, give "30ms".'],
])('%j in a setting of %s is refused, with what was probably meant', (given, unit, advice) => {
  expect(readDuration(given, { unit })).toEqual({ advice });
});

test.each(['soon', '', '0', '-5', '2d', '1,5', Number.NaN, Number.POSITIVE_INFINITY, {}])('%j is no time', (given) => {
  expect(readDuration(given, { unit: 'seconds' })).toEqual({
    advice: 'Give a number of seconds, or a time such as "90s" or "10m", from above 0 to 1 day.',
  });
});

// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Compose's own placeholders
import { expect, test } from 'vitest';
import { interpolate } from './interpolate.ts';

const variables = { SET: 'value', EMPTY: '', DOLLAR: '$SET' };

test.each([
  ['$SET and ${SET}s', 'value and values'],
  ['${MISSING}$constructor', ''],
  ['${EMPTY:-default} ${EMPTY-default}|', 'default |'],
  ['${MISSING:-${SET}}', 'value'],
  ['${SET:+other}${EMPTY:+other}', 'other'],
  ['$$SET costs 5$', '$SET costs 5$'],
  ['${DOLLAR}', '$SET'],
])('%s is %s', (text, result) => {
  expect(interpolate(text, variables)).toBe(result);
});

test.each([
  ['${EMPTY:?give a port}', 'the variable EMPTY is not set: give a port'],
  ['${SET', 'never closed'],
  ['${1st}', 'is not a variable'],
])('%s is an error', (text, message) => {
  expect(() => interpolate(text, variables)).toThrow(message);
});

import { expect, test } from 'vitest';
import { parseTokens, tenantOf } from './tokens.ts';

test('a token names its tenant, and a part of one names none', () => {
  const tokens = parseTokens('acme=old, acme=bmV3==,globex=other');
  expect(['old', 'bmV3==', 'other', 'ol', ''].map((token) => tenantOf(tokens, token))).toEqual([
    'acme',
    'acme',
    'globex',
    undefined,
    undefined,
  ]);
});

test.each([
  ['hunter2', /^Entry 1 (?!.*hunter2)/],
  ['acme=a,globex=', /^Entry 2 .* not tenant=token/],
  ['acme=a,globex=a', /repeats a token/],
])('%s is refused', (text, error) => {
  expect(() => parseTokens(text)).toThrow(error);
});

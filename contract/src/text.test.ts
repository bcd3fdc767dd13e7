import { expect, test } from 'vitest';
import { nameKey, optionalText, requiredText } from './text.ts';

const messages = (schema, value) => schema.safeParse(value).error?.issues.map(({ message }) => message);

test('text is trimmed before its length counts', () => {
  for (const schema of [optionalText(3), requiredText(3, 'Enter it.')]) {
    expect(schema.parse(' abc ')).toBe('abc');
    expect(messages(schema, 'abcd')).toEqual(['Use at most 3 characters.']);
  }
  expect(messages(optionalText(3).regex(/^a$/), 'abcd')).toHaveLength(1);
  expect(messages(optionalText(3), 7)).toEqual(['Enter text.']);
});

test.each([undefined, '', ' \t', '\u200b\u00ad\u2060'])('%j is no name', (value) => {
  expect(messages(requiredText(9, 'Enter it.'), value)).toEqual(['Enter it.']);
});

test.each([' Box 7 ', 'BOX  7', 'box\t\t7', 'Ｂｏｘ\u00a07 '])('%j is the same name as "box 7"', (name) => {
  expect(nameKey(name)).toBe('box 7');
});

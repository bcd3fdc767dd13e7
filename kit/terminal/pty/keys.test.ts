import { expect, test } from 'vitest';
import { encodeKey, encodePaste } from './keys.ts';

test.each([
  ['Enter', '\r'],
  ['up', '\x1b[A'],
  ['Control+ArrowLeft', '\x1b[1;5D'],
  ['Shift+Tab', '\x1b[Z'],
  ['Ctrl+c', '\x03'],
  ['Control+Alt+Space', '\x1b\0'],
  ['Shift+F5', '\x1b[15;2~'],
  ['F1', '\x1bOP'],
  ['Alt++', '\x1b+'],
  ['+', '+'],
  ['ControlOrMeta+KeyC', '\x03'],
  ['Shift+KeyA', 'A'],
  ['Digit1', '1'],
  ['Shift+é', 'É'],
])('%s is %j', (key, code) => {
  expect(encodeKey(key, false)).toBe(code);
});

test('the arrows follow application mode', () => {
  expect(encodeKey('ArrowUp', true)).toBe('\x1bOA');
});

test.each([
  ['Entr', 'is no key. Give one character, or one of Enter'],
  ['Super+a', 'use Control, Alt or Shift'],
  ['Control+1', 'A terminal has no code for "Control+1"'],
])('%s is refused', (key, message) => {
  expect(() => encodeKey(key, false)).toThrow(message);
});

test('pasted text cannot end its own paste', () => {
  expect(encodePaste('a\x1b[201~\nb', true)).toBe('\x1b[200~a␛[201~\rb\x1b[201~');
});

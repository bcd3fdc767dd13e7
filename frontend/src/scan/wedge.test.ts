import { expect, test } from 'vitest';
import { Wedge } from './wedge.ts';

/** Each key is `key:code`, with `+` in front for Shift and `^` for Ctrl. */
function scansOf(keys, gaps = [5]) {
  const wedge = new Wedge();
  let timeStamp = 0;
  return keys.split(' ').flatMap((text, index) => {
    const [, modifier, key, code = key] = /^([+^]?)(.+?)(?::(\w+))?$/.exec(text);
    timeStamp += gaps[index] ?? gaps.at(-1);
    const verdict = wedge.press({ key, code, timeStamp, shiftKey: modifier === '+', ctrlKey: modifier === '^' });
    return verdict.kind === 'scan' ? [verdict.readings] : [];
  });
}

const A120 = '+Shift +A:KeyA 1:Digit1 2:Digit2 0:Digit0';

test.each(['Enter', 'Tab', '^d:KeyD', '^d:KeyD Enter'])('a burst that ends in %s is one scan', (ending) => {
  expect(scansOf(`${A120} ${ending}`)).toEqual([['A120']]);
});

test.each([
  ['typing', `${A120} Enter`, [150]],
  ['very fast typing', `${A120} Enter`, [60]],
  ['a burst with a late Enter', `${A120} Enter`, [5, 5, 5, 5, 5, 400]],
  ['two keys that are hit together', 'a:KeyA s:KeyS Enter', [5]],
])('%s is no scan', (_, keys, gaps) => {
  expect(scansOf(keys, gaps)).toEqual([]);
});

test.each([
  ['40 ms a key', [40], 1],
  ['41 ms a key', [41], 0],
  ['one gap of 250 ms', [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 250], 1],
  ['one gap of 251 ms', [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 251], 0],
])('the limits of a scan: %s', (_, gaps, scans) => {
  expect(scansOf(`${'7:Digit7 '.repeat(10)}Enter`, gaps)).toHaveLength(scans);
});

test('a hiccup in the middle does not split a scan', () => {
  expect(scansOf(`${A120} Enter`, [5, 5, 5, 120, 5])).toEqual([['A120']]);
});

test('a key that was typed before the scan is not part of it', () => {
  expect(scansOf(`x:KeyX ${A120} Enter`, [0, 500, 5])).toEqual([['A120']]);
});

test('a US scanner on a French layout types Q&éà, which is read as A120 first', () => {
  expect(scansOf('+Q:KeyA &:Digit1 é:Digit2 à:Digit0 Enter')).toEqual([['A120', 'Q&éà']]);
});

test('a French scanner on a French layout is read as it is typed first', () => {
  expect(scansOf('+A:KeyQ +1:Digit1 +2:Digit2 +0:Digit0 Enter')).toEqual([['A120', 'Q!@)']]);
});

test('separators arrive as Ctrl keys', () => {
  expect(scansOf('1:Digit1 ^]:BracketRight 2:Digit2 ^6:Digit6 Enter')).toEqual([['1\x1d2\x1e']]);
});

test('three keys are the shortest scan', () => {
  expect(scansOf('1:Digit1 2:Digit2 3:Digit3 Enter')).toEqual([['123']]);
});

test('every sign of a US keyboard is read from the place of its key, also where that is a dead key', () => {
  const codes = 'Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash Space';
  const keys = (shift) => codes.replace(/\w+/g, (code) => `${shift}Dead:${code}`);

  expect(scansOf(`${keys('')} ${keys('+')} Dead:KeyZ +Dead:Digit9 ü:IntlBackslash Enter`)).toEqual([
    ['-=[]\\;\'`,./ _+{}|:"~<>? z(ü', 'ü'],
  ]);
});

test.each([
  ['a letter', {}, 'first', 'next'],
  ['AltGr', { ctrlKey: true, altKey: true, code: 'KeyD' }, 'first', 'next'],
  ['a separator', { ctrlKey: true, code: 'BracketRight' }, 'other', 'next'],
  ['a shortcut with Ctrl', { ctrlKey: true }, 'other', 'other'],
  ['a shortcut with Command', { metaKey: true }, 'other', 'other'],
  ['a key that is held down', { repeat: true }, 'other', 'other'],
  ['an arrow', { key: 'ArrowLeft' }, 'other', 'other'],
  ['Enter', { key: 'Enter' }, 'other', 'other'],
])('%s by itself, and right after another key', (_, fields, alone, following) => {
  const [letter, wedge] = [{ key: 'a', code: 'KeyA', timeStamp: 0 }, new Wedge()];
  wedge.press(letter);
  const verdicts = [new Wedge(), wedge].map((each) => each.press({ ...letter, ...fields }).kind);

  expect(verdicts).toEqual([alone, following]);
});

test("an Enter right after a scan is the scanner's, and one right after a person's Enter is not", () => {
  const verdictAfter = (text) => {
    const wedge = new Wedge();
    return [...text, 'Enter', 'Enter'].map((key) => wedge.press({ key, timeStamp: 0 }).kind).at(-1);
  };
  expect(['123', '1'].map(verdictAfter)).toEqual(['trailer', 'other']);
});

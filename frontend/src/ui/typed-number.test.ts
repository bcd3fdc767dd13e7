import { expect, test } from 'vitest';
import { readNumber, writeNumber } from './typed-number.ts';

test.each([
  [' 12 ', 12],
  ['1,5', 1.5],
  ['0,125', 0.125],
  ['.5', 0.5],
  ['9638507', 9638507],
  ['96385074.0', 96385074],
  ['-2.', -2],
  [',25', 0.25],
  ['1.000', 1],
  ['1,0005', 1.0005],
  ['1000,125', 1000.125],
  ['', undefined],
])('%j is %d', (typed, number) => {
  expect(readNumber('amount', typed)).toBe(number);
});

test.each([
  ['1,000', 'Write 1000 or 1.000'],
  ['123,000', 'Write 123000 or 123.000'],
  ['96385074', 'looks like a barcode'],
  ['1e3', 'Enter a number.'],
  ['1 2', 'Enter a number.'],
])('%j is not guessed at', (typed, message) => {
  expect(() => readNumber('amount', typed)).toThrow(message);
});

test.each([
  [2.5, '2.5'],
  [9638507, '9638507'],
  [96385074, '96385074.0'],
  [96385074.5, '96385074.5'],
  [0.12345678, '0.12345678'],
])('%d is written as %j, which is read as it', (number, text) => {
  expect([writeNumber(number), readNumber('amount', text)]).toEqual([text, number]);
});

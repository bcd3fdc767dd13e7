import { expect, test } from 'vitest';
import { csvLines } from './csv.ts';
import { EXPONENT, markText, unmarkText } from './text-mark.ts';

test('a cell is quoted only where a spreadsheet would split or trim it', () => {
  const quoted = ['a,b', 'a;b', 'a\tb', 'a\nb', ' a', 'a '];

  expect(csvLines([['a b', -2.5, '', 'say "a"'], quoted])).toBe(`a b,-2.5,,"say ""a"""\r\n"${quoted.join('","')}"\r\n`);
});

test.each([
  ...['=1+1', '+a', '-a', '@a', '＝a', "'=a", "''7", '007', '3-12', '1e5', '$5', '(5)', '.5', '50 %', '9:30 pm', '9a'],
  ...['Mar-1', '12 March', '1jan', 'september 2026', 'TRUE', 'false', '#N/A', '#DIV/0!', '#NAME?'],
])('%j is marked as text, and the mark comes off again', (text) => {
  expect(markText(text)).toBe(`'${text}`);
  expect(unmarkText(`'${text}`)).toBe(text);
  expect(unmarkText(text.replace(/^'+/, ''))).toBe(text.replace(/^'+/, ''));
});

test.each([
  '',
  'a=1',
  'M3',
  '10k 0603',
  '5 A fuse',
  'March',
  'Mar 1 kit',
  'true north',
  '#1 fan',
  '#a b',
  "'70s radio",
])('%j needs no mark', (text) => {
  expect([markText(text), unmarkText(text)]).toEqual([text, text]);
});

test('a number that a spreadsheet has shortened is told from a code', () => {
  const shortened = ['4E+12', '4.00638E+12', '4,00638e+9', '4.00638E12'];
  const codes = ['4E12', '14E+12', '4E+12A', '4.0E1', '4.00E123', 'A4.00E12'];

  expect([...shortened, ...codes].filter((text) => EXPONENT.test(text))).toEqual(shortened);
});

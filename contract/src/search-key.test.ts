import fc from 'fast-check';
import { expect, test } from 'vitest';
import { searchKey, sortedByName, sortKey } from './search-key.ts';

const finds = (query, name) => searchKey(name).includes(searchKey(query));

test.each([
  ['ışık', 'IŞIK'],
  ['isik', 'Işık'],
  ['istanbul', 'İSTANBUL'],
  ['ΑΙΣ', 'Αισθητήρας'],
  ['αισθητηρασ', 'ΑΙΣΘΗΤΉΡΑΣ'],
  ["baker's", 'Baker’s twine'],
  ['baker’s', 'Baker´s twine'],
  ['1/2"', 'Pipe ½″'],
  ['lopata', 'Łopata'],
  ['massband', 'Maßband'],
  ['maßband', 'MAẞBAND'],
  ['ror', 'RØR'],
  ['dien', 'Điện'],
  ['oeillet', 'Œillet'],
  ['10uF', 'Capacitor 10\u00b5F'],
  ['10\u03bcF', 'Capacitor 10uF'],
  ['10 k\u03a9', '10\u00a0k\u2126'],
  ['m3x10', 'Ｍ３×１０'],
  ['usb-c', 'USB‑C'],
  ['kabelbinder', 'Kabel\u00adbinder'],
  ['елка', 'ЁЛКА'],
  ['ברג', 'בֹּרֶג'],
  ['مسمار 12', 'مِسْمَـار ۱۲'],
  ['ガス', 'ｶﾞｽ'],
  ['ねじ', 'ネジ'],
  ['ガス', 'ガス'.normalize('NFD')],
])('%s finds %s', (query, name) => {
  expect(finds(query, name)).toBe(true);
});

test.each([
  ['ハン', 'パン'],
  ['ネシ', 'ネジ'],
  ['कल', 'कील'],
  ['ขาว', 'ข้าว'],
  ['가', '각'],
])('%s does not find %s, which is another word', (query, name) => {
  expect(finds(query, name)).toBe(false);
});

test.each([
  ['  Two   Words ', 'two words'],
  ['\tTwö \n words\n', 'two words'],
  ['“½” – ⌀3', '"1/2" - o3'],
  ['Æ Ɓ Ð Ə Ƒ Ǥ Ħ Ɨ Ƙ Ŋ Ŧ Þ Ʉ Ƴ', 'ae b d e f g h i k n t th u y'],
  ['Ґ ٱ ک ی', 'г ا ك ي'],
])('the key of %j is %j', (text, key) => {
  expect(searchKey(text)).toBe(key);
});

test('Greek names keep the order of their alphabet', () => {
  expect(['Νήμα', 'Μέτρο', 'λάμα'].map(sortKey).sort()).toEqual(['λαμα', 'μετρο', 'νημα']);
});

test.each([
  [['Box', 'Box 2', 'box 07', 'Box 10', 'Box 10a', 'Box 100', 'Box A']],
  [['M3 x 8', 'M3 x 10', 'M4 x 6', 'M10 x 20']],
  [['Drill 0.75 mm', 'Drill 2 mm', 'Drill 2.25 mm', 'Drill 2,5 mm', 'Drill 10 mm']],
  [['2mm', '2.5mm', '10mm']],
  [['Shelf 1.2', 'Shelf 1.10', 'Shelf 2.1']],
  [['0', '99999999', '100000000', '4000000000013', 'a']],
])('numbers sort by their value: %j', (names) => {
  expect(sortedByName(names.toReversed(), (name) => name)).toEqual(names);
});

test('a place is followed by what is inside it', () => {
  const paths = [['Shelf'], ['Shelf', 'Tray 2'], ['Shelf', 'Tray 10'], ['Shelf - top'], ['Shelf 2']];
  expect(sortedByName(paths.toReversed(), (path) => path)).toEqual(paths);
});

test('a text has the same key in upper and in lower case', () => {
  const letter = fc.integer({ min: 0x20, max: 0x58f }).map((code) => String.fromCharCode(code));
  // The iota below a Greek vowel is an accent in lower case, and a letter in upper case.
  const text = fc.string({ unit: letter.filter((sign) => !'\u0345ŉ'.includes(sign)) });
  fc.assert(
    fc.property(text, (name) => searchKey(name.toUpperCase()) === searchKey(name.toLowerCase())),
    { seed: 1, numRuns: 2000 },
  );
});

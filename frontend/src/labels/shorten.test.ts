import { expect, test } from 'vitest';
import { shortenerOf } from './shorten.ts';

const spool = (colour, weight) => `PLA filament 1.75 mm on a spool, Galaxy ${colour} for the window, ${weight} kg net`;

test.each([
  ['one word in the middle', [spool('Black', 1), spool('Silver', 1), 'Rope']],
  ['two words', [spool('Black', 1), spool('Black', 10), spool('Silver', 1), spool('Silver', 10)]],
  ['a word that only one has', [spool('Black', 1), spool('Black matt', 1)]],
  [
    'a number inside a long word',
    ['8', '10', '100'].map((size) => `Zylinderkopfschraube-M3x${size}-Edelstahl-verzinkt`),
  ],
  [
    'a letter of a script without spaces',
    ['黒', '白'].map((colour) => `${'部品'.repeat(9)}${colour}${'材料'.repeat(9)}`),
  ],
])('names that differ in %s stay distinct', (_, names) => {
  expect(new Set(names.map((name) => shortenerOf(name, names).keep(4))).size).toBe(names.length);
});

test('whole words are left out, so that 1.75 mm never reads as 1.75 m', () => {
  const name = spool('Black', 1);
  const { partCount, keep } = shortenerOf(name, [name, spool('Silver', 1)]);
  expect([keep(1), keep(3), keep(partCount)]).toEqual(['… Black …', 'PLA … Black … net', name]);
  const shown = Array.from({ length: partCount }, (_, count) => keep(count + 1).split(' ')).flat();
  expect(new Set(shown)).toEqual(new Set([...name.split(' '), '…']));
});

test('a name that has no look-alike keeps its start and its end', () => {
  expect(shortenerOf('aa bb cc dd ee ff gg', ['zz']).keep(4)).toBe('aa bb … ff gg');
});

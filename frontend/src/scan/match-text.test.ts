import { expect, test } from 'vitest';
import { matcherFor } from './match-text.ts';

const items = [
  { name: 'Fuse 5 A', partNumber: 'FU-5010' },
  { name: 'Fuse 10 A', partNumber: 'FU-5100' },
  { name: 'Nitrile gloves', partNumber: 'GL-100' },
  { name: 'Oil', partNumber: '' },
  { name: '?', partNumber: '1' },
];

function best(text) {
  const score = matcherFor(text);
  return items.filter((item) => score(item) > 0).sort((a, b) => score(b) - score(a))[0]?.name;
}

test.each([
  ['P/N: FU-5OIO\nMade in 2024', 'Fuse 5 A'],
  ['FU 5 l00', 'Fuse 10 A'],
  ['fu5010', 'Fuse 5 A'],
  ['FV-5010', 'Fuse 5 A'],
  ['N1TR1LE GL0VES size M', 'Nitrile gloves'],
  ['Nitrile gloves, with FU-5010', 'Fuse 5 A'],
  ['FV-5910', undefined],
  ['GK-100', undefined],
  ['Boiler 1 of 3', undefined],
  ['', undefined],
])('%j fits %s best', (text, name) => {
  expect(best(text)).toBe(name);
});

test.each([
  ['each look-alike', 'OQ IL| ZSB', { partNumber: '00111258' }, 2],
  ['a part number in four pieces', 'A C D E', { partNumber: 'ACDE' }, 2],
  ['one in five pieces', 'A C D E F', { partNumber: 'ACDEF' }, 0],
  ['a part number of three characters', 'ACD', { partNumber: 'A-CD' }, 2],
  ['one of two', 'AC', { partNumber: 'AC' }, 0],
  ['six characters, of which one is missing', 'ACDEF', { partNumber: 'ACDEFG' }, 1.2],
  ['six characters, and one too many', 'ACDXEFG', { partNumber: 'ACDEFG' }, 1.2],
  ['five characters, of which one is wrong', 'ACDEX', { partNumber: 'ACDEF' }, 0],
  ['a mistake in 40 characters', `${'A'.repeat(39)}X`, { partNumber: 'A'.repeat(40) }, 1.2],
  ['a mistake in 41', `${'A'.repeat(40)}X`, { partNumber: 'A'.repeat(41) }, 0],
  ['a name of three letters', 'nut', { name: 'Nut' }, 1],
  ['one of two', 'ax', { name: 'Ax' }, 0],
  ['half of a name', 'tape', { name: 'Duct tape' }, 0.5],
  ['less than half', 'tape', { name: 'Paper tape' }, 0],
  ['both name and part number', 'Nut ACD', { name: 'Nut', partNumber: 'ACD' }, 3],
])('%s: %j and %j score %d', (_, text, item, score) => {
  expect(matcherFor(text)({ name: '', partNumber: '', ...item })).toBe(score);
});

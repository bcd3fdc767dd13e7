import { expect, test } from 'vitest';
import { printedCode } from '../labels/printed-code.ts';
import { placesWithin, searchTerms } from './item-search.ts';

const place = (id, name, parentId = null, gone?) => ({ id, name, parentId, gone, code: printedCode('location', id) });
const places = [
  place('cellar', 'Cellar'),
  place('a', 'Shelf A', 'cellar'),
  place('annex', 'Shelf Annex', 'cellar'),
  place('box', 'Box 7', 'a'),
  place('box70', 'Box 70', 'a'),
  place('box7a', 'Box 7a', 'annex'),
  place('b2', 'Rack B2'),
  place('ab2', 'Rack AB2'),
  place('seven', '7'),
  place('bolts', 'Bolts (M3+)'),
  place('typo', 'Bx 7', 'cellar', { as: 'merged', intoId: 'box' }),
  place('shed', 'Shed', null, { as: 'removed', intoId: null }),
];
const categories = [
  { id: 'camping', name: 'Camping' },
  { id: 'cat5', name: 'Cat 5' },
  { id: 'cat50', name: 'Cat 50' },
];
const termsOf = (query) => searchTerms(query, places, categories);

test.each([
  ['', []],
  ['/', ['/']],
  ['cellar / shelf a', ['cellar', 'shelf a']],
  ['red box 7', ['red', 'box 7']],
  ['box 123', ['box 123']],
  ['peg 7', ['peg', '7']],
  ['shelf an', ['shelf', 'an']],
  ['shelf annex', ['shelf', 'annex']],
  ['rack b2', ['rack b2']],
  ['rack ab2', ['rack', 'ab2']],
  ['cat 5', ['cat 5']],
  ['bx 7', ['bx', '7']],
])('the search %j has the terms %j', (query, terms) => {
  expect(termsOf(query).map(({ words }) => words.join(' '))).toEqual(terms);
});

test.each([
  ['CELL', 'cellar a annex box box70 box7a typo'],
  ['shelf a', 'a box box70 typo'],
  ['box 7', 'box box7a typo'],
  ['box 70', 'box70'],
  ['7', 'seven'],
  ['70', ''],
  ['a', ''],
  ['b2', 'b2'],
  ['ra', ''],
  ['ack', 'b2 ab2'],
  ['(m3+)', 'bolts'],
  ['r.ck', ''],
  ['shed', ''],
  [printedCode('location', 'box70').slice(0, 6), 'box70'],
  [printedCode('location', 'box70').slice(0, 5), ''],
  [printedCode('location', 'typo'), 'box typo'],
])('%j names the places %j', (query, ids) => {
  expect(termsOf(query).map(({ placeIds }) => [...placeIds].join(' '))).toEqual([ids]);
});

test.each([
  ['camp', ['camping']],
  ['cat', ['cat5', 'cat50']],
  ['cat 5', ['cat5']],
  ['cellar', []],
])('%j names the categories %j', (query, ids) => {
  expect([...termsOf(query)[0].categoryIds]).toEqual(ids);
});

test.each([
  ['aoil2', undefined],
  ['aoil23', 'A01123'],
  ['AP2S-586K-4Q1', 'AP2S586K4Q1'],
  ['AP2S586K4Q12', undefined],
  ['CP2S586K4Q1', undefined],
  ['august', undefined],
])('%j is the start of the printed code %j', (query, start) => {
  expect(termsOf(query)[0].codeStart).toBe(start);
});

test('nothing is within no place', () => {
  expect(placesWithin(new Set(), places).size).toBe(0);
});

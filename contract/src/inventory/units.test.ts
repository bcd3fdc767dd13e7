import { expect, test } from 'vitest';
import { isKnownUnit, isMeasure, isSameUnit, splitAmount, unitKey } from './units.ts';

const MEASURES = [
  ['mm', 'Millimetres'],
  ['cm', 'centimeter'],
  ['m', 'lfm.'],
  ['km', 'KM'],
  ['inch', '"'],
  ['ft', 'feet'],
  ['yd', 'yards'],
  ['m²', 'sqm'],
  ['m³', 'cbm'],
  ['mg', 'mg.'],
  ['g', 'Gramm'],
  ['kg', 'kilos'],
  ['oz', 'ounces'],
  ['lb', 'pounds'],
  ['µl', 'ul'],
  ['ml', 'millilitres'],
  ['cl', 'cL'],
  ['l', 'Liter'],
  ['gal', 'gallons'],
];
const COUNTS = [
  ['pcs', 'Stk.'],
  ['pair', 'Paar'],
  ['box', 'boxes'],
  ['pack', 'pkg'],
  ['roll', 'Rollen'],
  ['set', 'Satz'],
  ['bag', 'Beutel'],
  ['bottle', 'Flaschen'],
  ['can', 'Dosen'],
  ['carton', 'Kartons'],
  ['sheet', 'Blatt'],
  ['dozen', 'doz'],
  ['case', 'cases'],
  ['spool', 'spools'],
];

test.each([...MEASURES, ...COUNTS])('%s and %s are one unit', (one, other) => {
  const measures = MEASURES.flat().includes(one);
  expect([isSameUnit(one, other), isKnownUnit(other), isMeasure(other)]).toEqual([true, true, measures]);
});

test('no two of these units are the same', () => {
  const keys = [...MEASURES, ...COUNTS].map(([unit]) => unitKey(unit));
  expect(new Set(keys).size).toBe(keys.length);
});

test.each([
  ['', 'each', true],
  ['each', '', true],
  ['', 'm', false],
  ['m', '', false],
  ['Widget', 'widget.', true],
  ['widget', 'gadget', false],
  ['s.q.m', 'sq.m', false],
])('amounts in %j and %j may be added: %j', (one, other, isSame) => {
  expect(isSameUnit(one, other)).toBe(isSame);
});

test.each(['', 'widget'])('%j is no known unit', (text) => {
  expect([isKnownUnit(text), isMeasure(text)]).toEqual([false, false]);
});

test.each([
  ['10 m', { number: '10', unit: 'm' }],
  ['1,5kg', { number: '1,5', unit: 'kg' }],
  ['1 ½ Stk.', { number: '1 ½', unit: 'Stk.' }],
  ['3 m²', { number: '3', unit: 'm²' }],
  ['x 12', { number: '12' }],
  ['12', { number: '12' }],
  ['xl', { number: 'xl' }],
  ['box 2', { number: 'box 2' }],
  ['about 10 m', { number: 'about 10 m' }],
  ['10 m of 20', { number: '10 m of 20' }],
])('the amount %j is %j', (text, amount) => {
  expect(splitAmount(text)).toEqual(amount);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeItem, checkMerge, createItem, mergeItems } from './apply-operation.ts';
import { splitPath, totalOf } from './item.ts';
import { Rejection } from './rejection.ts';

const resolver = { categoryId: (name) => `id of ${name}`, locationId: (path) => `id of ${path}` };
const create = (item, itemId = 'a') => createItem({ itemId, item: { name: 'Thing', ...item } }, resolver);
const change = (item, operation) => changeItem(item, operation, resolver);
const spread = change(create({ quantity: 10, locationId: 'shelf' }), {
  type: 'stock.move',
  quantity: 4,
  toLocationId: 'box',
});

test('quantities are exact to three decimals', () => {
  expect(totalOf(change(create({ quantity: 0.1 }), { type: 'stock.adjust', delta: 0.2 }))).toBe(0.3);
});

test('a change that names no place goes to the usual one, or to the only one with stock', () => {
  expect(change(spread, { type: 'stock.adjust', delta: -6 }).stock).toEqual([{ locationId: 'box', quantity: 4 }]);
  const onlyBoxed = change(spread, { type: 'stock.count', quantity: 0, locationId: 'shelf' });
  expect(change(onlyBoxed, { type: 'stock.adjust', delta: -1 }).stock).toEqual([{ locationId: 'box', quantity: 3 }]);
});

test.each([
  [{ type: 'stock.adjust', delta: -11 }, 'Cannot take 11: only 10 in stock.'],
  [{ type: 'stock.adjust', delta: -5, locationId: 'box' }, 'Cannot take 5: only 4 in that place.'],
  [{ type: 'stock.adjust', delta: -8 }, 'The stock is in 2 places.'],
  [{ type: 'stock.count', quantity: 3 }, 'The stock is in 2 places.'],
  [{ type: 'stock.move', quantity: 1, toLocationId: 'shelf' }, 'in that place already'],
  [{ type: 'stock.adjust', delta: 1e9 }, 'Stock cannot exceed'],
])('%o is rejected', (operation, message) => {
  expect(() => change(spread, operation)).toThrow(message);
});

test.each([
  [{ quantity: 5, locationId: 'shelf', toLocationId: 'van' }, 'shelf'],
  [{ quantity: 6, locationId: 'shelf', toLocationId: 'van' }, 'van'],
  [{ quantity: 4, locationId: 'box', toLocationId: 'van' }, 'shelf'],
])('after the move %o, the usual place is the %s', (move, usual) => {
  expect(change(spread, { type: 'stock.move', ...move }).locationId).toBe(usual);
});

test('stock in the usual place follows it to a new one', () => {
  expect(change(spread, { type: 'item.update', fields: { location: 'Lab' } }).stock).toEqual([
    { locationId: 'box', quantity: 4 },
    { locationId: 'id of Lab', quantity: 6 },
  ]);
});

test('a merge keeps the fields of the survivor, and gains stock, barcodes and the id', () => {
  const survivor = create({ quantity: 1, barcodes: ['012345678905'], locationId: 'shelf' });
  const other = create({ name: 'Other', partNumber: 'P', quantity: 2, barcodes: ['0012345678905', 'X'] }, 'b');

  expect(mergeItems(survivor, other)).toMatchObject({
    ...{ id: 'a', name: 'Thing', partNumber: 'P', aliases: ['b'], barcodes: ['012345678905', 'X'] },
    stock: [{ locationId: 'shelf', quantity: 3 }],
  });
});

test('items with different units are not merged', () => {
  expect(() => checkMerge(create({ unit: 'kg' }), create({ unit: 'l' }, 'b'))).toThrow('the same unit first');
});

test('stock is the sum of the accepted adjustments, whatever is moved, and never below zero', () => {
  const place = fc.constantFrom(null, 'shelf', 'box');
  const step = fc.record({
    thousandths: fc.integer({ min: -5000, max: 5000 }),
    from: place,
    to: fc.option(place, { nil: undefined }),
  });
  const property = fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
    let [item, expected] = [create({}), 0];
    for (const { thousandths, from: locationId, to } of steps) {
      const move = { type: 'stock.move', locationId, toLocationId: to, quantity: Math.abs(thousandths) / 1000 };
      try {
        item = change(item, to === undefined ? { type: 'stock.adjust', locationId, delta: thousandths / 1000 } : move);
        if (to === undefined) expected += thousandths;
      } catch (error) {
        if (!(error instanceof Rejection)) throw error;
      }
    }
    expect(totalOf(item)).toBe(expected / 1000);
    expect(item.stock.filter((line) => line.quantity <= 0)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

test('only a slash between spaces divides a path', () => {
  expect(splitPath(' Lab /  / Bolts 1/4" ')).toEqual(['Lab', 'Bolts 1/4"']);
});

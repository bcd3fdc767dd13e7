import { expect, test } from 'vitest';
import { isLow } from './item.ts';
import { addStock, onlyPlace, placeToAdjust, withUsualPlaceAfterMove } from './stock-rules.ts';

/** An item whose usual place is the shelf. */
const holding = (stock, fields = {}) => ({
  locationId: 'shelf',
  stock: Object.entries(stock).map(([locationId, quantity]) => ({ locationId, quantity })),
  ...fields,
});
const refusal = (code, message) => expect.objectContaining({ code, message });

test.each([
  [{ shelf: 2, van: 2.999 }, { minimum: 5 }, true],
  [{ shelf: 2, van: 3 }, { minimum: 5 }, false],
  [{}, { minimum: 0 }, false],
  [{}, { minimum: null }, false],
  [{}, { minimum: 5, archived: true }, false],
])('%j with %j is low: %j', (stock, fields, low) => {
  expect(isLow(holding(stock, fields))).toBe(low);
});

test.each([
  [{ van: 5 }, 1, 'shelf'],
  [{ van: 5 }, -5, 'van'],
  [{ van: 5, shelf: 2 }, -2, 'shelf'],
])('with %j, an adjustment by %d happens on the %s', (stock, delta, place) => {
  expect(placeToAdjust(holding(stock), delta)).toBe(place);
});

test.each([
  [{}, 'shelf'],
  [{ van: 5 }, 'van'],
])('with %j, a count is of the %s', (stock, place) => {
  expect(onlyPlace(holding(stock))).toBe(place);
});

test.each([
  [-7, 'invalid', 'The stock is in 2 places. Say which one is meant.'],
  [-7.001, 'overdraw', 'Cannot take 7.001: only 7 in stock.'],
])('a take of %d that names no place is refused', (delta, code, message) => {
  expect(() => placeToAdjust(holding({ van: 5, shelf: 2 }), delta)).toThrow(refusal(code, message));
});

test('stock reaches 0 and the limit, and goes no further', () => {
  const add = (delta) => addStock(holding({ van: 5, shelf: 2 }), 'shelf', delta);

  expect(add(-2)).toEqual(holding({ van: 5 }));
  expect(add(1e9 - 7)).toEqual(holding({ van: 5, shelf: 1e9 - 5 }));
  expect(() => add(-2.001)).toThrow(refusal('overdraw', 'Cannot take 2.001: only 2 in that place.'));
  expect(() => add(1e9 - 6)).toThrow(refusal('invalid', 'Stock cannot exceed 1,000,000,000.'));
});

test.each([
  ['shelf', { box: 1, van: 5 }, 'van'],
  ['shelf', { shelf: 1, van: 5 }, 'shelf'],
  ['box', { van: 5 }, 'van'],
  ['box', { attic: 1, van: 5 }, 'shelf'],
])('a move from the %s to the van that leaves %j makes the %s the usual place', (from, stock, usual) => {
  expect(withUsualPlaceAfterMove(holding(stock), from, 'van').locationId).toBe(usual);
});

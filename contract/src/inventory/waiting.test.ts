import { expect, test } from 'vitest';
import { followsCount, replacesCount } from './waiting.ts';

const queued = (type, fields, timing?) => ({ operation: { type, itemId: 'tape', ...fields }, timing });
const count = (fields, timing?) => queued('stock.count', fields, timing);
const take = (fields, timing?) => queued('stock.adjust', { delta: -1, ...fields }, timing);
const [onShelf, inVan] = [{ locationId: 'shelf' }, { locationId: 'van' }];
const refused = count(onShelf, { sequence: 5 });

test.each([
  ['a later take', take(onShelf, { sequence: 6 }), refused, 'waits'],
  ['a move away', queued('stock.move', onShelf), refused, 'waits'],
  ['a take from the place that its device assumed', take({}, { sequence: 6, place: 'shelf' }), refused, 'waits'],
  ["an older app's take", take({}), refused, 'waits'],
  ["a take after an older app's count", take(inVan, { sequence: 1 }), count({}), 'waits'],
  ['an earlier take', take(onShelf, { sequence: 4 }), refused, 'passes'],
  ['a delivery', take({ ...onShelf, delta: 1 }), refused, 'passes'],
  ['a take from another place', take({}, { sequence: 6, place: 'van' }), refused, 'passes'],
  ['a take of another item', take({ ...onShelf, itemId: 'glue' }), refused, 'passes'],
  ['a take after a take', take(onShelf), take(onShelf), 'passes'],
  ['a later count', count(onShelf, { sequence: 6 }), refused, 'replaces'],
  ["a count after an older app's count", count(inVan), count({}), 'replaces'],
  ['the count itself', refused, refused, 'passes'],
  ['a count of another place', count(inVan), refused, 'passes'],
])('beside a refused count, %s', (_, change, earlier, outcome) => {
  expect([followsCount(change, earlier), replacesCount(change, earlier)]).toEqual([
    outcome === 'waits',
    outcome === 'replaces',
  ]);
});

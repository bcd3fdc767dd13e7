import { expect, test } from 'vitest';
import { changeItem, checkMerge, checkTwin, createItem, mergeItems } from './apply-operation.ts';

const item = (itemId, fields = {}) => createItem({ itemId, item: { name: itemId, ...fields } }, undefined);
const refusal = (code, message) => expect.objectContaining({ code, message });
const described = (id, length) => item(id, { description: id.repeat(length), barcodes: ['X'] });

const mine = { partNumber: 'A-1', unit: 'm', minimum: 0, categoryId: 'cables', photoId: 'mine' };
const theirs = { partNumber: 'B-1', unit: 'metres', minimum: 5, categoryId: 'leads', photoId: 'theirs' };

test.each([
  [mine, theirs, { ...mine, otherPartNumbers: ['B-1'] }],
  [{}, theirs, { ...theirs, otherPartNumbers: [] }],
  [mine, {}, { ...mine, otherPartNumbers: [] }],
  [mine, { partNumber: 'a-1', otherPartNumbers: ['C-1'] }, { partNumber: 'A-1', otherPartNumbers: ['C-1'] }],
  [{ description: 'Grey' }, { description: 'Long' }, { description: 'Grey\n\nLong' }],
  [{ description: 'Grey, long' }, { description: 'Grey' }, { description: 'Grey, long' }],
  [{ description: 'Grey' }, { description: 'Grey, long' }, { description: 'Grey, long' }],
  [{ archived: true }, {}, { archived: false }],
  [{}, { archived: true }, { archived: false }],
  [{ archived: true }, { archived: true }, { archived: true }],
  [{ aliases: ['c'] }, { aliases: ['d'] }, { aliases: ['c', 'b', 'd'] }],
  [{ locationId: 'shelf' }, { locationId: 'van', quantity: 2 }, { stock: [{ locationId: 'van', quantity: 2 }] }],
])('%j and %j merge into %j', (survivor, other, merged) => {
  expect(mergeItems(item('a', survivor), item('b', other))).toMatchObject({ name: 'a', ...merged });
});

test.each([
  ['one with neither unit nor stock', item('a'), item('b', { unit: 'kg' })],
  ['two spellings of a unit', item('a', { quantity: 1 }), item('b', { unit: 'each' })],
  ['descriptions of 2,000 characters in all', described('a', 999), described('b', 999)],
])('%s can be merged', (_, one, other) => {
  expect(() => checkMerge(one, other)).not.toThrow();
  expect(checkTwin(other, [undefined, one, one])).toBe(one);
});

test.each([
  [item('a'), item('a'), 'These are the same item already.'],
  [
    item('a', { quantity: 1 }),
    item('b', { unit: 'kg' }),
    'One is counted in pieces and the other in kg. Give them the same unit first.',
  ],
  [described('a', 999), described('b', 1000), 'Their descriptions together exceed 2000 characters. Shorten one first.'],
])('a merge is refused (%#)', (one, other, message) => {
  expect(() => checkMerge(one, other)).toThrow(refusal('invalid', message));
});

test.each([
  [{ unit: 'kg' }, [item('a', { quantity: 1 })], 'which is counted in pieces. This one is counted in kg.'],
  [{ quantity: 1 }, [item('a', { unit: 'kg' })], 'which is counted in kg. This one is counted in pieces.'],
  [{}, [item('a'), item('c')], 'and another of its barcodes to c.'],
  [{ description: 'b'.repeat(1000) }, [described('a', 999)], 'and the two descriptions are too long to join.'],
])('a new item with a known barcode is left to a person (%#)', (fields, owners, reason) => {
  const created = item('b', { ...fields, barcodes: ['FREE', 'X', 'Y'] });

  expect(() => checkTwin(created, [undefined, ...owners])).toThrow(
    expect.objectContaining({
      code: 'conflict',
      message: `The barcode X belongs to a, ${reason}`,
      question: { kind: 'barcodes', barcodes: ['X', 'Y'].slice(0, owners.length) },
    }),
  );
});

test('an item has at most 50 barcodes, and each in one spelling', () => {
  const full = item('a', { barcodes: Array.from({ length: 50 }, (_, number) => `CODE-${number}`) });
  const change = (type, barcode) => changeItem(full, { type, barcode }).barcodes;

  expect(change('barcode.add', 'code-7')).toEqual(full.barcodes);
  expect(change('barcode.remove', 'code-0')).toEqual(full.barcodes.slice(1));
  expect(() => change('barcode.add', 'NEW')).toThrow(refusal('invalid', 'An item can have at most 50 barcodes.'));
});

import { expect, test } from 'vitest';
import { fieldMessages } from '../text.ts';
import { operation } from './operations.ts';

const envelope = { id: '00000000-0000-4000-8000-000000000000', at: '2030-01-02T03:04:05+01:00' };
const create = (item) => ({ type: 'item.create', itemId: 'a', item: { name: 'Thing', ...item } });
const adjust = (fields) => ({ type: 'stock.adjust', itemId: 'a', delta: 1, ...fields });
const move = (quantity) => ({ type: 'stock.move', itemId: 'a', toLocationId: 'van', quantity });
const barcode = (text) => ({ type: 'barcode.add', itemId: 'a', barcode: text });
const place = (name) => ({ type: 'location.create', locationId: 'a', location: { name } });
const times = (count, entry) => Array(count).fill(entry);

function problemsOf(draft) {
  const { error } = operation.safeParse({ ...envelope, ...draft });
  return error ? Object.values(fieldMessages(error)) : [];
}

test.each([
  ['name', 200, (name) => create({ name })],
  ['part number', 100, (partNumber) => create({ partNumber })],
  ['description', 2000, (description) => create({ description })],
  ['unit', 20, (unit) => create({ unit })],
  ['category', 100, (category) => create({ category })],
  ['path', 500, (location) => create({ location })],
  ['barcode', 200, barcode],
  ["place's name", 100, place],
  ['note', 500, (note) => adjust({ note })],
  ['recipient', 100, (recipient) => adjust({ recipient })],
  ['lot', 100, (lot) => adjust({ lot })],
  ['serial', 100, (serial) => adjust({ serial })],
])('a %s has at most %i characters, without the spaces around it', (_, most, draftWith) => {
  expect(problemsOf(draftWith(` ${'x'.repeat(most)} `))).toEqual([]);
  expect(problemsOf(draftWith('x'.repeat(most + 1)))).toEqual([`Use at most ${most} characters.`]);
});

const ID = 'Give an id of up to 64 letters, digits, "-" and "_".';
const SLASH = 'A name cannot contain " / ", which divides a path.';

test.each([
  ['Enter a name.', create({ name: 'x' }), create({ name: ' \u200b' })],
  ['Enter a name.', place('x'), place('')],
  ['Enter a barcode.', barcode('x'), barcode(' ')],
  ['Enter text.', create({ unit: '' }), create({ unit: 5 })],
  ['Enter a part number.', create({ otherPartNumbers: ['x'] }), create({ otherPartNumbers: [''] })],
  [
    'Give at most 1,000 part numbers.',
    create({ otherPartNumbers: times(1000, 'x') }),
    create({ otherPartNumbers: times(1001, 'x') }),
  ],
  ['Give at most 50 barcodes.', create({ barcodes: times(50, 'x') }), create({ barcodes: times(51, 'x') })],
  [
    'Use at most 10 levels.',
    create({ location: times(10, 'x').join(' / ') }),
    create({ location: times(11, 'x').join(' / ') }),
  ],
  [SLASH, place('Bolts 1/4"'), place('Lab / Drawer')],
  [SLASH, place('Lab/'), place('Lab /')],
  [SLASH, place('/Lab'), place('/ Lab')],
  ['Enter 0 or more.', create({ quantity: 0 }), create({ quantity: -0.001 })],
  ['Use at most 1,000,000,000.', adjust({ delta: -1e9 }), adjust({ delta: -1e9 - 0.0001 })],
  ['Use at most three decimals.', adjust({ delta: 1.005 }), adjust({ delta: 1.0005 })],
  ['Enter an amount other than 0.', adjust({ delta: -0.001 }), adjust({ delta: 0 })],
  ['Enter more than 0.', move(0.001), move(0)],
  ['Give a date as YYYY-MM-DD.', adjust({ expiry: '2028-02-29' }), adjust({ expiry: '2027-02-29' })],
  ['Give a time in ISO 8601.', adjust({ at: 0 }), adjust({ at: null })],
  ['Give an id.', adjust({ itemId: 'a-B_1' }), adjust({ itemId: 1 })],
  [ID, adjust({ itemId: 'x'.repeat(64) }), adjust({ itemId: 'x'.repeat(65) })],
  [ID, adjust({ locationId: null }), adjust({ locationId: 'new place' })],
])('%s (%#)', (message, allowed, refused) => {
  expect([problemsOf(allowed), problemsOf(refused)]).toEqual([[], [message]]);
});

test('archiving is the default of item.archive', () => {
  expect(operation.parse({ ...envelope, type: 'item.archive', itemId: 'a' }).archived).toBe(true);
});

import { expect, test } from 'vitest';
import { readAudit } from '../inventory/audit-log.ts';
import { offlineDevice } from '../testing/offline-device.ts';
import { stamped } from '../testing/test-server.ts';
import { testStore } from '../testing/test-store.ts';
import { applyBatch } from './batch.ts';

/* Each kind of doubt about the stock, with the words in which a person is asked. */

const on = (type, fields) => ({ type, itemId: 'tape', ...fields });
const adjust = (delta, locationId = 'shelf') => on('stock.adjust', { delta, locationId });
const count = (quantity, locationId = 'shelf') => on('stock.count', { quantity, locationId });
const move = (quantity, locationId, toLocationId) => on('stock.move', { quantity, locationId, toLocationId });
const edit = (fields) => on('item.update', { fields });
const merge = { type: 'item.merge', itemId: 'spare', intoId: 'tape' };

/** 10 of tape and 4 spare ones lie on the shelf, and 2 of tape in the van. */
function storeRoom() {
  const store = testStore({}, [
    ...['shelf', 'van', 'attic'].map((name) => ({ type: 'location.create', locationId: name, location: { name } })),
    on('item.create', { item: { name: 'Tape', quantity: 10, locationId: 'shelf' } }),
    on('item.create', { itemId: 'spare', item: { name: 'Spare', quantity: 4, locationId: 'shelf', barcodes: ['S'] } }),
    adjust(2, 'van'),
  ]);
  const device = offlineDevice(store.db);
  // A first step lets time pass after the seeding.
  device.send();
  const byPat = (...drafts) => applyBatch(store.db, drafts.map(stamped), { actor: { id: 'pat', name: 'Pat' } });
  return { ...store, device, byPat };
}

const unclear = (deed) => `It is not clear whether this happened before or after Pat ${deed}.`;

test.each([
  [count(9), adjust(-3), unclear('took 3')],
  [count(9), adjust(3), unclear('added 3')],
  [count(9), move(1, 'shelf', 'van'), unclear('moved 1 away')],
  [count(9), move(1, 'van', 'shelf'), unclear('moved 1 here')],
  [count(9), edit({ locationId: 'attic' }), unclear('moved the item')],
  [count(9), merge, 'Pat merged the item after this count of 9 began.'],
  [
    count(9),
    { type: 'location.merge', locationId: 'van', intoId: 'shelf' },
    "Pat put another place's stock here, which this count of 9 may not include.",
  ],
  [count(9), adjust(-1, 'van'), 'applied'],
  [adjust(-1), count(7), unclear('counted 7')],
  [adjust(-1), edit({ locationId: 'attic' }), unclear('moved the item')],
  [adjust(-1), adjust(-3), 'applied'],
  [adjust(-1), count(7, 'van'), 'applied'],
])('%j is begun before %j and saved after it', (mine, theirs, answer) => {
  const { device, byPat } = storeRoom();
  byPat(theirs);
  // This is a count, or a line of a batch. It is saved ten minutes after Pat's change.
  device.make(mine, { duration: 900_000 });

  expect(device.send()).toEqual([answer]);
});

test.each([
  [count(2), [adjust(-3)], 'This count found 2, but 3 were taken after it.'],
  [count(3), [adjust(-3)], 'applied'],
  [
    { ...count(3), itemId: 'spare' },
    [merge],
    'The item was merged with another, which this count of 3 may not include.',
  ],
  [
    edit({ locationId: 'attic' }),
    [count(7)],
    'Pat has counted the old place since, so it is not clear how much was moved. Retry moves what it holds now.',
  ],
  [edit({ locationId: 'attic' }), [count(0)], 'applied'],
  [
    adjust(1),
    [edit({ unit: 'm' })],
    'This was entered in pieces, and the item is now counted in m. Enter it again in that unit.',
  ],
  [adjust(1), [edit({ unit: 'boxes' })], 'applied'],
  [move(1, 'van', 'van'), [], 'The stock is in that place already.'],
  [on('barcode.add', { barcode: 's' }), [], 'The barcode s belongs to Spare. Remove it there, or merge the two.'],
])('%j is made before %j, and arrives after it', (mine, theirs, answer) => {
  const { device, byPat } = storeRoom();
  device.make(mine, { unit: '' });
  byPat(...theirs);

  expect(device.send()).toEqual([answer]);
});

test('a count of a place that the item had left unnoticed is refused, and so is a take on top of it', () => {
  const { device, byPat } = storeRoom();
  byPat(move(10, 'shelf', 'attic'));
  device.make(on('stock.count', { quantity: 9, seenRevision: 1 }), { place: 'shelf' });
  device.make(adjust(-1));

  expect(device.send()).toEqual([
    'Pat moved the item, so it is not clear where these 9 were counted.',
    'This was made after a count that was refused. Settle that count first.',
  ]);
});

test('an undo must mirror a change of its item that no count has corrected', () => {
  const { db, device, byPat } = storeRoom();
  byPat(adjust(-3));
  const [{ id: reverses }] = readAudit(db, { q: '', action: '', limit: 1 }).entries;
  byPat(count(7));
  for (const undo of [adjust(2), { ...adjust(3), itemId: 'spare' }, adjust(3)]) device.make({ ...undo, reverses });

  expect(device.send()).toEqual([
    ...Array(2).fill("The change to undo is not in this item's history."),
    'Pat has counted the item since, so there is nothing to undo.',
  ]);
});

test('an earlier edit leaves every field as a later one set it, and the history names each', () => {
  const { db, device, byPat, items } = storeRoom();
  const fields = (text, minimum) => ({
    ...{ name: text, partNumber: text, otherPartNumbers: [text], description: text, unit: text },
    ...{ minimum, category: text, location: text },
  });
  device.make(edit(fields('old', 1)));
  device.make(on('item.archive', { archived: false }));
  byPat(edit(fields('new', 2)), on('item.archive', { archived: true }));

  expect(device.send()).toEqual(['applied', 'applied']);
  expect(items()[0]).toMatchObject({ ...fields('new', 2), archived: true });
  const { entries } = readAudit(db, { q: 'otto', action: '', limit: 9 });
  expect(entries.map(({ late }) => late.replaced.map(({ field }) => field).join(', '))).toEqual([
    'archiving',
    'name, part number, other part numbers, description, unit, minimum, category, place',
  ]);
});

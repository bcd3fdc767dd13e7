import { expect, test } from 'vitest';
import { selectItems } from '../inventory/items.ts';
import { readMeta } from '../inventory/revision.ts';
import { applyAll } from '../seed/apply-all.ts';
import { offlineDevice } from '../testing/offline-device.ts';
import { upgradedFromFormat2 } from '../testing/old-formats.ts';
import { stamped } from '../testing/test-server.ts';
import { testStore } from '../testing/test-store.ts';
import { applyBatch } from './batch.ts';

/* What a change that arrives late means for an item's usual place and unit. */

const take = (amount) => ({ type: 'stock.adjust', itemId: 'wire', locationId: 'shelf', delta: -amount });
const count = (quantity, rest = {}) => ({
  type: 'stock.count',
  itemId: 'wire',
  locationId: 'shelf',
  quantity,
  ...rest,
});
const edit = (fields) => ({ type: 'item.update', itemId: 'wire', fields });
const move = (quantity, locationId, toLocationId) => ({
  ...{ type: 'stock.move', itemId: 'wire' },
  ...{ quantity, locationId, toLocationId },
});

function stocked(unit = 'm') {
  const store = testStore({}, [
    ...['shelf', 'van', 'bench'].map((name) => ({ type: 'location.create', locationId: name, location: { name } })),
    { type: 'item.create', itemId: 'wire', item: { name: 'Wire', unit, quantity: 10, locationId: 'shelf' } },
  ]);
  return { db: store.db, wire: () => store.items()[0], colleague: (...drafts) => applyAll(store.db, drafts, 'Cora') };
}

test.each([
  ['a take', take(3), [move(7, 'shelf', 'van')], 'van'],
  ['a count', count(7), [move(7, 'shelf', 'van')], 'van'],
  ['a move', move(3, 'shelf', 'bench'), [move(7, 'shelf', 'van')], 'van'],
  ['a take before two moves', take(3), [move(7, 'shelf', 'van'), move(7, 'van', 'bench')], 'bench'],
  ['a take that leaves some', take(2), [move(7, 'shelf', 'van')], 'shelf'],
  ['a take before the last take', take(2), [move(7, 'shelf', 'van'), take(1)], 'shelf'],
])('%s arrives late, and the usual place is as if it had been on time', (_, late, drafts, location) => {
  const [onTime, delayed] = [stocked(), stocked()];
  onTime.colleague(late, ...drafts);
  const device = offlineDevice(delayed.db);
  device.make(late);
  delayed.colleague(...drafts);

  expect(device.send()).toEqual(['applied']);
  expect([onTime.wire().location, delayed.wire().location]).toEqual([location, location]);
});

test('an item of format 2 whose stock has all been moved gets the new place as its usual one', () => {
  const db = upgradedFromFormat2((old) => {
    old.exec(`UPDATE meta SET revision = 9`);
    for (const id of ['shelf', 'van'])
      old.prepare("INSERT INTO locations VALUES (@id, @id, NULL, @id, @id, 'place', 1)").run({ id });
    const moved = ['stock.move', 'shelf', { placeId: { before: 'shelf', after: 'van' }, moved: { after: 5 } }];
    const items = {
      moved: [['van'], moved, ['stock.adjust', 'van', {}]],
      partlyMoved: [['van', 'shelf'], moved],
      usedUp: [['van'], moved, ['stock.adjust', 'shelf', {}]],
      chosen: [['van'], moved, ['item.update', null, { location: { before: 'van', after: 'shelf' } }]],
      alsoMoved: [['van'], moved],
    };
    for (const [id, [places, ...entries]] of Object.entries(items)) {
      old
        .prepare(
          "INSERT INTO items VALUES (NULL, @id, @id, @id, '', '', '', NULL, NULL, 'shelf', NULL, 0, 2, '', '', '')",
        )
        .run({ id });
      for (const place of places) old.prepare('INSERT INTO stock VALUES (?, ?, 5000)').run(id, place);
      for (const [action, place, changes] of entries) {
        old
          .prepare(`INSERT INTO audit (at, user_id, user_name, search_text, revision, item_id, action, location_id, changes)
          VALUES ('2026-01-01T00:00:00Z', 'pat', 'Pat', '', 2, ?, ?, ?, ?)`)
          .run(id, action, place, JSON.stringify(changes));
      }
    }
  });

  expect(selectItems(db, 'ORDER BY seq').map(({ locationId, revision }) => `${locationId} ${revision}`)).toEqual([
    'van 10',
    'shelf 2',
    'shelf 2',
    'shelf 2',
    'van 11',
  ]);
  expect(readMeta(db).revision).toBe(11);
});

const IN_METRES = expect.stringMatching(/entered in m, and the item is now counted in rolls/);

test.each([
  ['before', take(1)],
  ['after', take(1)],
  ['after', count(4, { seenRevision: 4 })],
])('a released device that is offline does not book in a new unit, %s it was set: %j', (when, late) => {
  const { db, wire, colleague } = stocked();
  const device = offlineDevice(db, { isReleased: true });
  if (when === 'before') device.make(late);
  colleague(edit({ unit: 'rolls' }));
  if (when === 'after') device.make(late);

  expect([device.send(), wire().quantity]).toEqual([[IN_METRES], 10]);
});

test('a released device books in a new unit once it can know of it', () => {
  const { db, wire, colleague } = stocked();
  const device = offlineDevice(db, { isReleased: true });
  colleague(edit({ unit: 'rolls' }));
  device.make(count(9, { seenRevision: wire().revision }));
  expect(device.send()).toEqual(['applied']);
  device.make(take(1));
  expect(device.send()).toEqual(['applied']);
  applyBatch(db, [stamped(take(1))], { actor: { id: 'kim', name: 'Kim' }, deviceId: 'online' });

  expect(wire().quantity).toBe(7);
});

test.each([
  ['its own change of the unit', 'm', [], [edit({ unit: 'rolls' }), take(1)]],
  ['another spelling', 'm', [edit({ unit: 'metres' })], [take(1)]],
  ['a unit that was set back', 'm', [edit({ unit: 'rolls' }), edit({ unit: 'm' })], [take(1)]],
  ['a name for its pieces', '', [edit({ unit: 'rolls' })], [take(1)]],
])('a released device is not held up by %s', (_, unit, drafts, own) => {
  const { db, wire, colleague } = stocked(unit);
  const device = offlineDevice(db, { isReleased: true });
  for (const draft of own) device.make(draft);
  colleague(...drafts);
  device.send();

  expect(wire().quantity).toBe(9);
});

test.each([true, false])(
  'pieces are not taken from stock that was counted anew in rolls (released: %s)',
  (isReleased) => {
    const { db, wire, colleague } = stocked('');
    const device = offlineDevice(db, { isReleased });
    colleague(edit({ unit: 'rolls' }), count(2));
    device.make(take(1), { unit: '' });

    expect([device.send(), wire().quantity]).toEqual([[expect.stringContaining('entered in pieces')], 2]);
  },
);

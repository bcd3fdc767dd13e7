import { expect, test } from 'vitest';
import { readAudit } from '../../../backend/src/inventory/audit-log.ts';
import { catalogOf } from '../../../backend/src/inventory/items.ts';
import { applyBatch } from '../../../backend/src/sync/batch.ts';
import { offlineDevice } from '../../../backend/src/testing/offline-device.ts';
import { stamped } from '../../../backend/src/testing/test-server.ts';
import { testStore } from '../../../backend/src/testing/test-store.ts';
import { isCountedSince, reversalOf } from './reversal.ts';

const place = (locationId) => ({ type: 'location.create', locationId, location: { name: locationId } });
const count = (locationId) => ({ type: 'stock.count', itemId: 'wire', locationId, quantity: 20 });
const merge = (locationId, intoId) => ({ type: 'location.merge', locationId, intoId });
const delivery = { type: 'stock.adjust', itemId: 'wire', locationId: 'tin', delta: 4 };
const offline = (draft) => ({ offline: draft });

test.each([
  ['a count that was made later, offline', [delivery, offline(count('tin'))], true],
  ['a count that was made earlier, offline', [offline(count('tin')), delivery], false],
  ['a count of the place that it was merged into', [delivery, merge('tin', 'box'), count('box')], true],
  ['a count after two merges', [delivery, merge('tin', 'box'), merge('box', 'van'), count('van')], true],
  ['a count of that place before the merge', [delivery, count('box'), merge('tin', 'box')], false],
  ['a count after the merge of another place', [delivery, merge('van', 'box'), count('box')], false],
])('after %s, Undo is offered only if the server accepts it', (_, steps, isCounted) => {
  const { db, items } = testStore({}, [
    ...['tin', 'box', 'van'].map(place),
    { type: 'item.create', itemId: 'wire', item: { name: 'Wire', quantity: 10, locationId: 'van' } },
  ]);
  const apply = (draft) => applyBatch(db, [stamped(draft)], { actor: { id: 'cora', name: 'Cora' } })[0].status;
  const device = offlineDevice(db);
  for (const step of steps) step.offline ? device.make(step.offline) : apply(step);
  device.send();

  const { entries } = readAudit(db, { itemIds: ['wire'], withEvents: false, q: '', action: '', limit: 50 });
  const entry = entries.find(({ action }) => action === 'stock.adjust');
  const isHidden = isCountedSince(entry, entries, catalogOf(db));
  expect([apply(reversalOf(entry, items()[0])), isHidden]).toEqual([isCounted ? 'rejected' : 'applied', isCounted]);
});

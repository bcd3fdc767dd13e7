import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { now } from '../../db/db.ts';
import { applyBatch } from '../../sync/batch.ts';
import { openSheet } from '../../testing/sheet.ts';
import { testStore } from '../../testing/test-store.ts';

const PLACES = ['a', 'b', 'c'];
const [place, amount] = [fc.constantFrom(...PLACES), fc.integer({ min: 1, max: 6 })];
const draft = (type, fields) => fc.record({ type: fc.constant(type), itemId: fc.constant('pen'), ...fields });
const work = fc.array(
  fc.oneof(
    draft('stock.adjust', { locationId: place, delta: fc.constantFrom(-3, 3) }),
    draft('stock.count', { locationId: place, quantity: amount }),
    draft('stock.move', { locationId: place, toLocationId: place, quantity: fc.constantFrom(3, 6) }),
    draft('item.update', { fields: fc.record({ locationId: place }) }),
    fc.record({
      type: fc.constant('location.update'),
      locationId: place,
      fields: fc.uuid().map((name) => ({ name })),
    }),
  ),
  { maxLength: 4 },
);
const list = fc.dictionary(place, amount, { minKeys: 1 }).map((amounts) =>
  Object.entries(amounts)
    .map((lot) => lot.join(': '))
    .join('; '),
);
const edit = fc.record({ Location: place, Quantity: amount, 'Stock by place': list }, { requiredKeys: [] });

function stateOf(store) {
  const [{ location, stock }] = store.items();
  return { location, ...Object.fromEntries(stock.map((line) => [`in ${line.location}`, line.quantity])) };
}

function withEdits(state, edits) {
  const changed = edits.map(({ field, place, after }) => [field === 'stock' ? `in ${place}` : field, after]);
  return Object.fromEntries(
    Object.entries({ ...state, ...Object.fromEntries(changed) }).filter(([, value]) => value !== 0),
  );
}

test('whatever happened since the export, an import does what its preview shows, and an undo takes that back', async () => {
  const choice = fc.constantFrom('file', 'stored');
  const property = fc.asyncProperty(work, work, edit, choice, async (earlier, later, cells, conflicts) => {
    const store = testStore({}, [
      ...PLACES.map((name) => ({ type: 'location.create', locationId: name, location: { name } })),
      { type: 'item.create', itemId: 'pen', item: { name: 'Pen', quantity: 6, locationId: 'a' } },
    ]);
    const apply = (drafts) =>
      applyBatch(
        store.db,
        drafts.map((each) => ({ ...each, id: randomUUID(), at: now() })),
        { actor: { id: 'cora', name: 'Cora' } },
      );
    apply(earlier);
    const sheet = openSheet(await store.export('csv'));
    apply(later);
    const before = stateOf(store);
    expect(await store.import(sheet.save(), { overwriteQuantities: true })).toMatchObject({
      unchanged: 1,
      conflicts: [],
    });

    const file = sheet.edit('pen', cells).save();
    const { preview, previewId } = await store.import(file, { conflicts, dryRun: true });
    const { updated } = await store.import(file, { conflicts, previewId });
    expect(stateOf(store)).toEqual(withEdits(before, preview[0]?.edits ?? []));

    if (updated > 0) expect(store.undo().kept).toEqual([]);
    expect(stateOf(store)).toEqual(before);
  });
  await fc.assert(property, { seed: 20260102, numRuns: Number(process.env.FC_RUNS ?? 20) });
});

import { pathOf, printedCode } from '@ainventory/contract';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readAudit } from '../inventory/audit-log.ts';
import { catalogOf } from '../inventory/items.ts';
import { listLocations } from '../inventory/locations.ts';
import { lookUp } from '../inventory/lookup.ts';
import { offlineDevice } from '../testing/offline-device.ts';
import { openSheet } from '../testing/sheet.ts';
import { stamped } from '../testing/test-server.ts';
import { testStore } from '../testing/test-store.ts';
import { applyBatch } from './batch.ts';

const place = (locationId, name, parentId = null) => ({
  type: 'location.create',
  locationId,
  location: { name, parentId },
});
const edit = (locationId, fields) => ({ type: 'location.update', locationId, fields });
const merge = (locationId, intoId) => ({ type: 'location.merge', locationId, intoId });
const remove = (locationId) => ({ type: 'location.remove', locationId });
const adjust = (locationId, delta, itemId = 'wire') => ({ type: 'stock.adjust', itemId, locationId, delta });
const count = (locationId, quantity, rest = {}) => ({
  type: 'stock.count',
  itemId: 'wire',
  locationId,
  quantity,
  ...rest,
});
const move = (locationId, toLocationId, quantity) => ({
  type: 'stock.move',
  itemId: 'wire',
  locationId,
  toLocationId,
  quantity,
});

/** A room with "Box 7" and its typo, and a van. 10 of wire lie in the typo. */
function room(...drafts) {
  const store = testStore({}, [
    place('room', 'Room'),
    place('box', 'Box 7', 'room'),
    place('typo', 'Bx 7', 'room'),
    place('van', 'Van'),
    { type: 'item.create', itemId: 'wire', item: { name: 'Wire', quantity: 10, locationId: 'typo' } },
    ...drafts,
  ]);
  const { db } = store;
  const item = (id = 'wire') => store.items().find((each) => each.id === id);
  return {
    ...store,
    item,
    stock: (id?) => Object.fromEntries(item(id).stock.map((line) => [line.locationId, line.quantity])),
    paths: () =>
      listLocations(db)
        .flatMap(({ id, gone }) => (gone ? [] : pathOf(id, catalogOf(db))))
        .sort(),
    /** The status of each, or the reason for which it is refused. */
    colleague: (...drafts) =>
      applyBatch(db, drafts.map(stamped), { actor: { id: 'cora', name: 'Cora' } }).map(
        ({ status, reason }) => reason ?? status,
      ),
    history: () => readAudit(db, { itemIds: ['wire'], withEvents: false, q: '', action: '', limit: 50 }).entries,
  };
}

describe('the tree', () => {
  test('a merge adds up stock, moves the places inside, and merges those with the same name', () => {
    const { colleague, paths, stock, item, history, db } = room(
      ...[place('bag', 'Bag', 'box'), place('same', 'BAG', 'typo'), place('tin', 'Tin', 'same')],
      ...[adjust('box', 3), adjust('same', 2), adjust('bag', 1), { type: 'item.archive', itemId: 'wire' }],
    );
    expect(colleague(merge('typo', 'box'))).toEqual(['applied']);

    expect(paths()).toEqual(['Room', 'Room / Box 7', 'Room / Box 7 / Bag', 'Room / Box 7 / Bag / Tin', 'Van']);
    expect([stock(), item().locationId]).toEqual([{ box: 13, bag: 3 }, 'box']);
    expect(history()[1]).toMatchObject({
      ...{ action: 'location.merge', user: 'Cora', before: 16, after: 16 },
      changes: { place: { before: 'Room / Bx 7', after: 'Room / Box 7' } },
    });
    expect(lookUp(db, printedCode('location', 'same')).location.id).toBe('bag');
  });

  test('a removal leaves the contents to the place around it, or with no place, and frees the name', () => {
    const { colleague, paths, stock, item, db } = room();
    colleague(remove('typo'));
    expect([stock(), item().location]).toEqual([{ room: 10 }, 'Room']);
    expect(lookUp(db, printedCode('location', 'typo'))).toMatchObject({
      items: [],
      location: { gone: { as: 'removed' } },
    });

    colleague(remove('room'), adjust('typo', 1), place('new', 'Room'));
    expect([stock(), item().location]).toEqual([{ null: 11 }, null]);
    expect(paths()).toEqual(['Box 7', 'Room', 'Van']);
  });

  test('a place can be merged into the one around it, also with a namesake inside', () => {
    const { colleague, paths } = room(place('inner', 'Bx 7', 'typo'));
    expect(colleague(merge('typo', 'room'))).toEqual(['applied']);
    expect(paths()).toEqual(['Room', 'Room / Box 7', 'Room / Bx 7', 'Van']);
  });

  const tower = Array.from({ length: 9 }, (_, at) => place(`t${at}`, 'Level', at ? `t${at - 1}` : 'van'));
  test.each([
    [[], merge('box', 'box'), /into itself/],
    [[], merge('room', 'box'), /Box 7 is inside Room/],
    [[], merge('box', 'nowhere'), /no such location/],
    [tower, merge('van', 'box'), /at most 10 levels/],
    [tower, edit('van', { parentId: 'room' }), /at most 10 levels/],
    [[place('other', 'box 7')], remove('room'), /Box 7 would move out of Room, but box 7 exists/],
    [[], edit('typo', { name: 'BOX 7' }), /BOX 7 there already/],
    [[place('other', 'Box 7')], edit('other', { parentId: 'room' }), /Box 7 there already/],
    [[remove('typo')], edit('typo', { name: 'Tin' }), /Bx 7 has been removed/],
    [[remove('box')], merge('typo', 'box'), /Box 7 has been removed/],
    [[merge('typo', 'box')], edit('typo', { name: 'Tin' }), /merged into Room \/ Box 7/],
    [[merge('typo', 'box')], merge('typo', 'van'), /merged into Room \/ Box 7/],
    [[merge('typo', 'box')], merge('typo', 'box'), /applied/],
    [[merge('typo', 'box')], merge('box', 'typo'), /applied/],
    [[merge('typo', 'box')], remove('typo'), /applied/],
    [[place('twin', 'box  7', 'room')], remove('twin'), /applied/],
  ])('case %# changes nothing', (earlier, draft, answer) => {
    const { colleague, paths, stock } = room(...earlier);
    const before = [paths(), stock()];
    expect(colleague(draft)).toEqual([expect.stringMatching(answer)]);
    expect([paths(), stock()]).toEqual(before);
  });

  test('a second "Box 7" is the first: its id, its label and what is put into it lead there', () => {
    const { colleague, paths, stock, db } = room(adjust('box', 3));
    const drafts = [
      place('twin', 'box 7', 'room'),
      place('bag', 'Bag', 'twin'),
      move('typo', 'twin', 4),
      count('twin', 8),
    ];
    expect(new Set(colleague(...drafts, edit('twin', { parentId: 'van' })))).toEqual(new Set(['applied']));

    expect(paths()).toEqual(['Room', 'Room / Bx 7', 'Van', 'Van / Box 7', 'Van / Box 7 / Bag']);
    expect(stock()).toEqual({ typo: 6, box: 8 });
    expect(lookUp(db, printedCode('location', 'twin')).location.id).toBe('box');
  });
});

describe('a device that has not heard of it', () => {
  test('its "Box 7" stays apart from another if it has renamed it before syncing', () => {
    const { db, paths, stock } = room(adjust('box', 3));
    const device = offlineDevice(db);
    for (const draft of [place('own', 'Box 7', 'room'), move('typo', 'own', 4), edit('own', { name: 'Box 8' })])
      device.make(draft);

    expect(device.send()).toEqual(['applied', 'applied', 'applied']);
    expect(paths()).toEqual(['Room', 'Room / Box 7', 'Room / Box 8', 'Room / Bx 7', 'Van']);
    expect(stock()).toEqual({ typo: 6, box: 3, own: 4 });
  });

  test("an item's entry for a merge says when the merge was made, as the place's own does", () => {
    const { db, history } = room();
    const device = offlineDevice(db);
    device.make(merge('typo', 'box'));
    device.send();

    const [own] = readAudit(db, { withEvents: false, q: '', action: '', limit: 1 }).entries;
    expect(own.late.madeAt < own.at).toBe(true);
    expect(history()[0]).toMatchObject({ action: 'location.merge', late: own.late });
  });

  test.each([
    [[merge('typo', 'box')], merge('typo', 'box'), { doneAlready: { before: null, after: true } }],
    [[remove('typo')], remove('typo'), { doneAlready: { before: null, after: true } }],
    [[], edit('typo', { kind: 'box' }), { kind: { before: 'place', after: 'box' } }],
  ])('the audit log names the place of case %#, whose path stays', (earlier, draft, changes) => {
    const { db, colleague } = room(...earlier);
    colleague(draft);

    const [entry] = readAudit(db, { withEvents: false, q: 'cora bx 7', action: '', limit: 1 }).entries;
    expect(entry?.changes).toEqual({ location: { before: null, after: 'Room / Bx 7' }, ...changes });
  });

  test('changes from before a merge or removal end as if they had been on time', () => {
    const at = fc.constantFrom('typo', 'box', 'room', 'van');
    const amount = fc.integer({ min: 1, max: 5 });
    const draft = fc.oneof(
      fc.tuple(at, amount).map(([id, delta]) => adjust(id, delta)),
      fc.tuple(at, amount).map(([id, delta]) => adjust(id, -delta)),
      fc
        .tuple(at, at, amount)
        .filter(([from, to]) => from !== to)
        .map((legs) => move(...legs)),
    );
    const others = fc.array(
      fc.oneof(
        draft,
        fc.tuple(at, amount).map(([id, more]) => count(id, 50 + more)),
      ),
      { maxLength: 3 },
    );
    const closings = fc.subarray([merge('typo', 'box'), remove('box'), merge('van', 'room'), remove('room')], {
      minLength: 1,
    });
    const { db, colleague, stock } = room(...['typo', 'box', 'room', 'van'].map((id) => adjust(id, 50)));
    function stockAfter(work) {
      db.run('BEGIN');
      try {
        work();
        return stock();
      } finally {
        db.run('ROLLBACK');
      }
    }
    const property = fc.property(draft, others, closings, (late, between, closing) => {
      const delayed = stockAfter(() => {
        const device = offlineDevice(db);
        device.make(late);
        colleague(...between, ...closing);
        expect(device.send()).toEqual(['applied']);
      });
      expect(delayed).toEqual(stockAfter(() => colleague(late, ...between, ...closing)));
    });
    fc.assert(property, { seed: 20_260_103, numRuns: Number(process.env.FC_RUNS ?? 100) });
  });

  const relocate = (locationId) => ({ type: 'item.update', itemId: 'wire', fields: { locationId } });
  test.each([
    ['a count', [adjust('box', 3)], count('typo', 7), [], { box: 10 }],
    [
      'a delivery to a place that held none',
      [move('typo', 'van', 10)],
      adjust('typo', 2),
      [count('box', 1)],
      { van: 10, box: 3 },
    ],
    ['a new usual place', [move('typo', 'box', 3)], relocate('van'), [], { van: 7, box: 3 }],
  ])('%s from before the merge concerns only its own place', (_, earlier, late, between, expected) => {
    const { db, colleague, stock } = room(...earlier);
    const device = offlineDevice(db);
    device.make(late, { place: 'typo' });
    colleague(...between, merge('typo', 'box'));

    expect(device.send()).toEqual(['applied']);
    expect(stock()).toEqual(expected);
  });

  test.each([
    [[], adjust('typo', -2), /applied/, { box: 8 }],
    [[], move('typo', 'box', 10), /applied/, { box: 10 }],
    [[], count('typo', 7), /applied/, { box: 7 }],
    [[adjust('box', 3)], count('typo', 7), /Cora put this place's stock together/, { box: 13 }],
    [[adjust('box', 3)], count('box', 3), /Cora put another place's stock here/, { box: 13 }],
  ])(
    'after the merge, case %# happens in the survivor, unless a count may have missed a part',
    (earlier, late, answer, expected) => {
      const { db, colleague, stock, item } = room(...earlier);
      const seen = late.type === 'stock.count' ? { seenRevision: item().revision } : {};
      const device = offlineDevice(db);
      colleague(merge('typo', 'box'));
      device.make({ ...late, ...seen });

      expect(device.send()).toEqual([expect.stringMatching(answer)]);
      expect(stock()).toEqual(expected);
    },
  );

  test.each([
    [[], /applied/, 8],
    [[count('typo', 9)], /before or after Cora merged or removed the place/, 9],
  ])('a take whose time is in doubt is a question only if a count may include it: %j', (between, answer, total) => {
    const { db, colleague, stock } = room();
    const device = offlineDevice(db, { isReleased: true });
    device.make(adjust('typo', -2));
    colleague(...between, merge('typo', 'box'));

    expect(device.send()).toEqual([expect.stringMatching(answer)]);
    expect(stock()).toEqual({ box: total });
  });

  test('its path does not bring the typo back, but the same path from a script makes a new place', () => {
    const { db, colleague, paths, item } = room();
    const device = offlineDevice(db);
    colleague(merge('typo', 'box'));
    device.make({ type: 'item.create', itemId: 'nut', item: { name: 'Nut', location: 'Room / Bx 7 / Bag' } });
    device.make({ type: 'item.create', itemId: 'pin', item: { name: 'Pin', locationId: 'typo', quantity: 2 } });
    device.send();
    expect([item('nut').location, item('pin').stock[0].location]).toEqual(['Room / Box 7 / Bag', 'Room / Box 7']);

    colleague({ type: 'item.update', itemId: 'nut', fields: { location: 'Room / Bx 7' } });
    expect(paths()).toContain('Room / Bx 7');
  });

  test.each([
    ['counts on top of it', [], ['applied', 'applied'], 12],
    [
      'must count again if a colleague was at either place meanwhile',
      [adjust('typo', -2)],
      ['applied', expect.stringMatching(/may not include/)],
      11,
    ],
  ])('a device that merges offline %s', (_, meanwhile, answers, total) => {
    const { db, colleague, stock, item } = room(adjust('box', 3));
    const device = offlineDevice(db);
    device.make(merge('typo', 'box'));
    device.make(count('box', 12, { seenRevision: item().revision }));
    colleague(...meanwhile);

    expect(device.send()).toEqual(answers);
    expect(stock()).toEqual({ box: total });
  });

  test('a take from an item and a place that have both been merged is booked once', () => {
    const { db, colleague, stock } = room({
      type: 'item.create',
      itemId: 'cord',
      item: { name: 'Cord', quantity: 5, locationId: 'typo' },
    });
    const device = offlineDevice(db);
    device.make(adjust('typo', -2, 'cord'));
    colleague(merge('typo', 'box'), { type: 'item.merge', itemId: 'cord', intoId: 'wire' });

    expect(device.send()).toEqual(['applied']);
    expect(stock()).toEqual({ box: 13 });
  });
});

test.each([
  ['a take', adjust('typo', -4), 4],
  ['a count', count('typo', 12), -2],
])('%s is undone after its place was merged', (_, mistake, delta) => {
  const { colleague, stock, history } = room(mistake, count('box', 3));
  const [, { id: reverses }] = history();

  expect(colleague(merge('typo', 'box'), { ...adjust('typo', delta), reverses })).toEqual(['applied', 'applied']);
  expect(stock()).toEqual({ box: 13 });
});

describe('files', () => {
  test('an export from before a merge does not bring the place back, and an edit of its stock is a conflict', async () => {
    const store = room(adjust('box', 3));
    const file = await store.export('csv');
    store.colleague(merge('typo', 'box'));
    expect(await store.import(file)).toMatchObject({ unchanged: 1, conflicts: [] });

    const edited = openSheet(file).edit('wire', { 'Stock by place': 'Room / Bx 7: 9; Room / Box 7: 3' }).save();
    expect(await store.import(edited, { dryRun: true })).toMatchObject({
      conflicts: [{ stored: 'Room / Box 7: 13', file: 'Room / Box 7: 12' }],
    });
    await store.import(edited, { conflicts: 'file' });
    expect([store.stock(), store.paths()]).toEqual([{ box: 12 }, ['Room', 'Room / Box 7', 'Van']]);
  });

  test('an import makes "Box 1" a box, and its undo keeps a place that another was merged into', async () => {
    const store = room(place('empty', 'Bx 1'));
    await store.import('Name,Location\nNut,Shed / Box 1\n');
    const [shed, box] = listLocations(store.db).slice(-2);
    expect([shed.kind, box.kind]).toEqual(['place', 'box']);
    store.colleague(merge('empty', box.id));

    expect(store.undo()).toMatchObject({ removed: 1 });
    expect(lookUp(store.db, printedCode('location', 'empty')).location.name).toBe('Box 1');
  });
});

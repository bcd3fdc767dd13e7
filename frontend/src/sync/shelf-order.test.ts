import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { testServer } from '../../../backend/src/testing/test-server.ts';
import { explanationOf, titleOf } from '../history/describe-entry.ts';
import { reversalOf } from '../history/reversal.ts';
import { lookUp, search } from '../store/queries.ts';
import { MINUTE, stopTime, TestClock, YEAR } from '../testing/test-clock.ts';
import { TestDevice } from '../testing/test-device.ts';

const adjust = (delta, locationId?) => ({ type: 'stock.adjust', itemId: 'tape', delta, locationId });
const count = (quantity, locationId?) => ({ type: 'stock.count', itemId: 'tape', quantity, locationId });
const move = (quantity, toLocationId = 'van') => ({ type: 'stock.move', itemId: 'tape', quantity, toLocationId });
const edit = (fields) => ({ type: 'item.update', itemId: 'tape', fields });
const create = (itemId, item) => ({
  type: 'item.create',
  itemId,
  item: { name: itemId, locationId: 'shelf', ...item },
});
const merge = { type: 'item.merge', itemId: 'spare', intoId: 'tape' };
const ofSpare = (draft) => ({ ...draft, itemId: 'spare' });

/** 10 rolls of tape on the shelf. What `me` does stays on the device, and what `colleague` does is sent at once. */
async function storeRoom(...more) {
  const places = ['shelf', 'van', 'attic'].map((name) => ({
    type: 'location.create',
    locationId: name,
    location: { name },
  }));
  const tape = create('tape', { quantity: 10, unit: 'rolls', barcodes: ['T'], partNumber: 'T-1', description: 'Grey' });
  const server = await testServer({ operations: [...places, tape, ...more] });
  const pass = stopTime();
  const clock = new TestClock(-YEAR);
  const [device, other] = [
    new TestDevice(server, 'member', clock.read),
    new TestDevice(server, 'colleague', new TestClock(YEAR).read),
  ];
  for (const each of [device, other]) await each.sync();
  const book = async (on, draft) => {
    pass();
    const seenRevision =
      draft.type === 'stock.count' ? (await on.query((view) => view.item(draft.itemId))).revision : undefined;
    await on.outbox.add({ ...draft, seenRevision });
  };
  const stockOf = (item) => Object.fromEntries(item.stock.map((line) => [line.locationId, line.quantity]));
  return {
    ...{ server, pass, clock, device },
    me: (draft) => book(device, draft),
    colleague: async (draft) => {
      await book(other, draft);
      await other.sync();
    },
    shown: async () => stockOf(await device.query((view) => view.item('tape'))),
    /** Syncs my device. Returns the server's stock, and the states of what is left in my queue. */
    async sync() {
      pass();
      await device.sync();
      return [stockOf(await server.get('/api/items/tape')), ...(await device.states())];
    },
    first: async () => (await device.outbox.read()).entries[0],
    history: async () => (await server.get('/api/audit?itemId=tape')).entries,
  };
}

test.each([
  ['a take that a later count includes', [adjust(-3)], [count(7)], { shelf: 7 }],
  ['a delivery that a later count includes', [adjust(5)], [count(15)], { shelf: 15 }],
  ['a count before a later one', [count(4)], [count(9)], { shelf: 9 }],
  ['a count before later adjustments', [count(20)], [adjust(-3), adjust(1)], { shelf: 18 }],
  ['a take before a count of another place', [adjust(-3)], [count(2, 'van')], { shelf: 7, van: 2 }],
  ['a count before the item came into a second place', [count(8)], [move(5)], { shelf: 3, van: 5 }],
  ['a move before a count of its source', [move(4)], [count(6)], { shelf: 6, van: 4 }],
  ['a move before a count of its target', [move(4)], [count(4, 'van')], { shelf: 6, van: 4 }],
  ['a take before a change of the usual place', [adjust(-3)], [edit({ locationId: 'van' })], { van: 7 }],
  ['a take before that and a count', [adjust(-3)], [edit({ locationId: 'van' }), count(7)], { van: 7 }],
  ['a count before a change of the usual place', [count(12)], [edit({ locationId: 'van' }), adjust(-1)], { van: 11 }],
  ['a change of the usual place before a count of it', [edit({ locationId: 'van' })], [count(9, 'van')], { van: 9 }],
  ['a change of the usual place before a take', [edit({ locationId: 'van' })], [adjust(-3)], { van: 7 }],
  [
    'a change of the usual place before another',
    [edit({ locationId: 'van' }), adjust(-1)],
    [edit({ locationId: 'attic' })],
    { attic: 9 },
  ],
  ['a change of the usual place before a move of it all', [edit({ locationId: 'attic' })], [move(10)], { van: 10 }],
  ['a take before all was moved away', [adjust(-3)], [move(10)], { van: 7 }],
  [
    'a second creation that a later count includes',
    [create('twin', { quantity: 4, unit: 'rolls', barcodes: ['T'] })],
    [count(14)],
    { shelf: 14 },
  ],
])('%s arrives after it', async (_, mine, theirs, stock) => {
  const room = await storeRoom();
  for (const draft of mine) await room.me(draft);
  for (const draft of theirs) await room.colleague(draft);

  expect(await room.sync()).toEqual([stock]);
  expect(await room.shown()).toEqual(stock);
});

test.each([
  [
    'a change of the usual place after another',
    edit({ locationId: 'van' }),
    edit({ locationId: 'attic' }),
    [{ attic: 10 }],
  ],
  ['a change of the usual place after a move of it all', move(10), edit({ locationId: 'attic' }), [{ attic: 10 }]],
  ['a take after a count', count(7), adjust(-3), [{ shelf: 4 }]],
  ['a count after a take', adjust(-3), count(7), [{ shelf: 7 }]],
  ['a take after a change of the usual place', edit({ locationId: 'van' }), adjust(-3), [{ van: 7 }]],
  ['a delivery after a change of the usual place', edit({ locationId: 'van' }), adjust(3), [{ van: 13 }]],
  ['a delivery after all was moved away', move(10), adjust(3), [{ van: 13 }]],
  ['a count of an item that has left its place', move(10), count(9), [{ van: 10 }, 'failed']],
])('%s is made without knowing of it', async (_, theirs, mine, outcome) => {
  const room = await storeRoom();
  await room.colleague(theirs);
  await room.me(mine);

  expect(await room.sync()).toEqual(outcome);
});

test('the history keeps a change that moved no stock, says why and when it was made, and offers no undo', async () => {
  const room = await storeRoom();
  await room.me(adjust(-3));
  const made = Date.now();
  await room.colleague(count(7));
  await room.sync();

  const [entry] = await room.history();
  expect([titleOf(entry), entry.before, entry.after]).toEqual(['Taken 3', 7, 7]);
  expect(explanationOf(entry)).toBe('No stock moved: a later count by colleague already includes this.');
  expect(Date.parse(entry.late.madeAt)).toBe(made);
  expect(reversalOf(entry, await room.server.get('/api/items/tape'))).toBeUndefined();
});

test('of two edits of one field the one made later stays, and the other fields of the earlier one apply', async () => {
  const room = await storeRoom();
  await room.me(edit({ name: 'Old', minimum: 2 }));
  await room.colleague(edit({ name: 'New' }));
  await room.sync();

  expect(await room.server.get('/api/items/tape')).toMatchObject({ name: 'New', minimum: 2 });
  expect(explanationOf((await room.history())[0])).toBe('The name stays as colleague changed it later.');
});

describe('a clock that is set while a take waits', () => {
  async function takeBeforeCount(meanwhile) {
    const room = await storeRoom();
    await room.me(adjust(-3));
    await room.colleague(count(7));
    room.clock.offset = 0;
    meanwhile(room.clock);
    return room;
  }

  test('changes nothing while the page stays open', async () => {
    expect(await (await takeBeforeCount(() => {})).sync()).toEqual([{ shelf: 7 }]);
  });

  test.each([
    ['before', 7],
    ['after', 4],
  ])('is a question after a reload, also when it is sent twice, and "%s" gives %i', async (order, shelf) => {
    const room = await takeBeforeCount((clock) => clock.reload());
    room.device.carry = (send) => send().then(send);
    expect(await room.sync()).toEqual([{ shelf: 7 }, 'failed']);
    const { key, failure } = await room.first();
    expect(failure.reason).toBe('It is not clear whether this happened before or after colleague counted 7.');

    await room.device.outbox.answer(key, order);
    expect(await room.shown()).toEqual({ shelf });
    expect(await room.sync()).toEqual([{ shelf }]);
  });
});

test("a server's clock that is set back does not put new takes before an old count", async () => {
  const room = await storeRoom();
  await room.colleague(count(7));
  room.pass(-60 * MINUTE);
  room.clock.reload();
  await room.device.sync();
  await room.me(adjust(-3));

  expect(await room.sync()).toEqual([{ shelf: 4 }]);
});

test('a queue is put in order against a server that was restored meanwhile', async () => {
  const room = await storeRoom();
  await room.me(adjust(-3));
  await room.colleague(count(7));
  const backup = await room.server.get('/api/admin/database');
  await room.me(adjust(-2));
  await room.colleague(count(5));
  await room.server.call('PUT', '/api/admin/database', backup);

  expect(await room.sync()).toEqual([{ shelf: 5 }]);
  expect((await room.history())[0]).toMatchObject({ before: 7, after: 5 });
});

test('a take that arrives before the delivery that it came from settles itself, but not by a later delivery', async () => {
  const room = await storeRoom();
  const third = new TestDevice(room.server, 'admin', new TestClock().read);
  await third.sync();
  room.pass();
  await third.outbox.add(adjust(5));
  await room.me(adjust(-8));
  await room.colleague(adjust(-7));
  await room.colleague(adjust(4));
  expect(await room.sync()).toEqual([{ shelf: 7 }, 'failed']);
  await room.colleague(adjust(1));
  expect(await room.sync()).toEqual([{ shelf: 8 }, 'failed']);

  await third.sync();
  expect(await room.sync()).toEqual([{ shelf: 5 }]);
});

test('a count does not hold up the own delivery from which a colleague has taken since', async () => {
  const room = await storeRoom();
  await room.me(count(5));
  await room.me(adjust(4));
  await room.colleague(adjust(-8));

  expect(await room.sync()).toEqual([{ shelf: 1 }]);
});

describe('a count during which a colleague took some', () => {
  async function refused() {
    const room = await storeRoom();
    const began = room.clock.read();
    await room.colleague(adjust(-3));
    await room.me({ ...count(20), began });
    await room.me(adjust(-2));
    await room.me(adjust(1, 'van'));
    expect(await room.sync()).toEqual([{ shelf: 7, van: 1 }, 'failed', 'held']);
    return { ...room, key: (await room.first()).key };
  }

  test.each([
    ['before', 15],
    ['after', 18],
  ])('holds up the takes of its place, until "%s" gives %i', async (order, shelf) => {
    const room = await refused();
    await room.device.outbox.answer(room.key, order);

    expect(await room.sync()).toEqual([{ shelf, van: 1 }]);
  });

  test('stays until its own place is counted again, which includes the takes that waited', async () => {
    const room = await refused();
    await room.me(count(2, 'van'));
    expect(await room.sync()).toEqual([{ shelf: 7, van: 2 }, 'failed', 'held']);

    await room.me(count(16, 'shelf'));
    expect(await room.shown()).toEqual({ shelf: 16, van: 2 });
    expect(await room.sync()).toEqual([{ shelf: 16, van: 2 }]);
    expect(titleOf((await room.history())[0])).toBe('Taken 2');
  });

  test('lets the takes go when it is discarded', async () => {
    const room = await refused();
    await room.device.outbox.discard(room.key);

    expect(await room.sync()).toEqual([{ shelf: 5, van: 1 }]);
  });
});

describe('undo', () => {
  const undoLast = async (room) => reversalOf((await room.history())[0], await room.server.get('/api/items/tape'));

  test.each([
    ['van', [{ shelf: 10, van: 6 }]],
    ['shelf', [{ shelf: 6 }, 'failed']],
  ])('of a take from the shelf, after a count of the %s', async (place, outcome) => {
    const room = await storeRoom();
    await room.colleague(adjust(-3));
    const undo = await undoLast(room);
    await room.colleague(count(6, place));
    await room.me(undo);

    expect(await room.sync()).toEqual(outcome);
  });

  test('does not add to a count that was made between the mistake and the undo', async () => {
    const room = await storeRoom();
    await room.colleague(adjust(-3));
    await room.me(count(10));
    await room.colleague(await undoLast(room));

    expect(await room.sync()).toEqual([{ shelf: 10 }]);
  });

  test('of a count lets the take that it had included count again', async () => {
    const room = await storeRoom();
    await room.me(adjust(-3));
    await room.colleague(count(70));
    const undo = await undoLast(room);
    await room.sync();
    await room.colleague(undo);

    expect(await room.sync()).toEqual([{ shelf: 7 }]);
  });
});

describe('around a merge of 4 spare rolls', () => {
  const spare = create('spare', { unit: 'rolls', quantity: 4, partNumber: 'S-2', description: 'Waterproof' });

  test.each([
    ['a take before a count of its own item', ofSpare(adjust(-1)), [ofSpare(count(3)), merge], [{ shelf: 13 }]],
    ['a take before a count of the other item', ofSpare(adjust(-1)), [count(10), merge], [{ shelf: 13 }]],
    ['a take before a count of both', ofSpare(adjust(-1)), [merge, count(13)], [{ shelf: 13 }]],
    ['a count of the survivor', count(9), [merge], [{ shelf: 14 }, 'failed']],
    ['a count of the merged item', ofSpare(count(3)), [merge], [{ shelf: 14 }, 'failed']],
    ['a count of another place', count(2, 'van'), [merge], [{ shelf: 14, van: 2 }]],
  ])('%s arrives last', async (_, mine, theirs, outcome) => {
    const room = await storeRoom(spare);
    await room.me(mine);
    for (const draft of theirs) await room.colleague(draft);

    expect(await room.sync()).toEqual(outcome);
  });

  test('the other part number still finds the item, and both descriptions stay', async () => {
    const { server, device, me, sync } = await storeRoom(spare);
    const found = [{ id: 'tape', partNumber: 'T-1', otherPartNumbers: ['S-2'], description: 'Grey\n\nWaterproof' }];
    await me(merge);
    expect((await device.query((view) => lookUp(view, 's-2'))).items).toMatchObject(found);
    await sync();

    expect(await device.query((view) => search(view, 's-2', 'all', 5))).toMatchObject(found);
    expect((await server.get('/api/lookup?code=s-2')).items).toMatchObject(found);
    expect((await server.get('/api/items?q=s-2')).items).toMatchObject(found);
  });
});

test('a second creation of a barcode in another unit is a conflict, and can be kept as an item of its own', async () => {
  const room = await storeRoom();
  await room.me(create('wire', { quantity: 500, unit: 'g', barcodes: ['W', 'W2'] }));
  await room.me({ ...adjust(-20), itemId: 'wire' });
  await room.colleague(create('roll', { quantity: 2, unit: 'rolls', barcodes: ['W'] }));
  expect(await room.sync()).toEqual([{ shelf: 10 }, 'failed', 'held']);

  await room.device.outbox.keepSeparate((await room.first()).key);
  await room.sync();
  expect(await room.device.items()).toMatchObject([
    { id: 'roll', quantity: 2, barcodes: ['W'] },
    { id: 'tape' },
    { id: 'wire', quantity: 480, barcodes: ['W2'], hasPending: false },
  ]);
});

describe('an entry that the last release queued', () => {
  const queue = (room, draft) => {
    room.pass();
    const operation = { id: randomUUID(), at: new Date().toISOString(), ...draft };
    return room.device.db.outbox.add({ version: 1, userId: 'member', subject: 'tape', operation });
  };

  test('applies where its time agrees with the order of arrival', async () => {
    const room = await storeRoom();
    await room.colleague(count(7));
    await queue(room, adjust(-3));

    expect(await room.sync()).toEqual([{ shelf: 4 }]);
  });

  test('is a question where it does not', async () => {
    const room = await storeRoom();
    await queue(room, adjust(-3));
    await room.colleague(count(7));
    expect(await room.sync()).toEqual([{ shelf: 7 }, 'failed']);

    await room.device.outbox.answer((await room.first()).key, 'before');
    expect(await room.sync()).toEqual([{ shelf: 7 }]);
  });

  test('needs one answer for a count, however many takes have followed', async () => {
    const room = await storeRoom();
    await queue(room, { ...count(20), seenRevision: (await room.server.get('/api/items/tape')).revision });
    for (const delta of [-1, -2, -3]) await room.colleague(adjust(delta));
    await room.sync();

    await room.device.outbox.answer((await room.first()).key, 'before');
    expect(await room.sync()).toEqual([{ shelf: 14 }]);
  });

  test('is not applied again after the old app lost the reply', async () => {
    const room = await storeRoom();
    await queue(room, adjust(-3));
    await room.server.sync([(await room.first()).operation], { deviceId: await room.device.db.deviceId() });

    expect(await room.sync()).toEqual([{ shelf: 7 }]);
  });
});

test.each([[count(4)], [adjust(5)], [move(2)]])('%j is a conflict once the item has another unit', async (draft) => {
  const room = await storeRoom();
  await room.me(draft);
  await room.colleague(edit({ unit: 'm' }));

  expect(await room.sync()).toEqual([{ shelf: 10 }, 'failed']);
});

test.each([
  ['', 'conflict', 10],
  ['Rolle', undefined, 510],
])('a second creation of a barcode with the unit "%s" gives %s', async (unit, code, quantity) => {
  const { server } = await storeRoom();
  const [result] = await server.sync([create('twin', { quantity: 500, unit, barcodes: ['T'] })]);

  expect([result.code, (await server.get('/api/items/tape')).quantity]).toEqual([code, quantity]);
});

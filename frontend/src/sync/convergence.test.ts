import { Rejection, sum } from '@ainventory/contract';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testServer } from '../../../backend/src/testing/test-server.ts';
import { Unreachable } from '../api/client.ts';
import { deliver, fates, network, only } from '../testing/bad-network.ts';
import { TestDevice } from '../testing/test-device.ts';

const PLACES = ['shelf', 'box'];
const seed = {
  operations: [
    ...PLACES.map((locationId) => ({ type: 'location.create', locationId, location: { name: locationId } })),
    {
      type: 'item.create',
      itemId: 'first',
      item: { name: 'First', quantity: 10, locationId: 'shelf', barcodes: ['A'] },
    },
  ],
};

const who = fc.nat(2);
const change = fc.record({
  who,
  kind: fc.constantFrom(
    'create',
    'create',
    'add',
    'take',
    'take',
    'take',
    'count',
    'move',
    'rename',
    'barcode',
    'merge',
  ),
  item: fc.nat(5),
  amount: fc.integer({ min: 1, max: 9000 }).map((thousandths) => thousandths / 1000),
  place: fc.constantFrom(...PLACES),
  barcode: fc.constantFrom('A', 'B', 'C', 'D'),
});
const step = fc.oneof(
  { weight: 12, arbitrary: change },
  { weight: 7, arbitrary: fc.record({ who, kind: fc.constant('sync'), fates }) },
  {
    weight: 4,
    arbitrary: fc.record({ who, kind: fc.constantFrom('restart device', 'deliver late', 'retry', 'restart server') }),
  },
);

function draftFor({ kind, item: index, amount, place, barcode }, items, newId) {
  const [item, other] = [items[index % items.length], items[(index + 1) % items.length]];
  const itemId = item?.id;
  if (kind === 'create' || !item) {
    return {
      type: 'item.create',
      itemId: newId,
      item: { name: newId, quantity: amount, barcodes: [barcode], location: `New / ${barcode}` },
    };
  }
  return {
    add: { type: 'stock.adjust', itemId, delta: amount, locationId: place },
    take: { type: 'stock.adjust', itemId, delta: -amount },
    count: { type: 'stock.count', itemId, quantity: amount, locationId: place, seenRevision: item.revision },
    move: { type: 'stock.move', itemId, quantity: amount, toLocationId: place },
    rename: { type: 'item.update', itemId, fields: { name: newId, category: barcode } },
    barcode: { type: 'barcode.add', itemId, barcode },
    merge: { type: 'item.merge', itemId, intoId: other.id },
  }[kind];
}

async function play(steps, server, devices) {
  const late = [];
  /** For each device, the type of all that it ever queued, by its sequence number. A retry keeps that. */
  const queued = devices.map(() => new Map());

  for (const [number, step] of steps.entries()) {
    const device = devices[step.who];
    if (step.kind === 'sync') {
      device.carry = network([...step.fates], late);
      await device.sync().catch(only(Unreachable));
    } else if (step.kind === 'retry') {
      const failed = (await device.outbox.read()).entries.find((entry) => entry.state === 'failed');
      if (failed) await device.outbox.retry(failed.key);
    } else if (step.kind === 'restart device') device.restart();
    else if (step.kind === 'restart server') await server.restart();
    else if (step.kind === 'deliver late') await deliver(late);
    else await device.outbox.add(draftFor(step, await device.items(), `item-${number}`)).catch(only(Rejection));
    for (const { operation, timing } of (await device.outbox.read()).entries)
      queued[step.who].set(timing.sequence, operation.type);
  }

  for (const device of devices) device.carry = network([], late);
  for (const device of devices) await device.sync();
  await deliver(late);
  // A device may find that a refused take has become possible, which the others must then read.
  for (const device of [...devices, ...devices]) await device.sync();
  return queued;
}

test('three devices on a bad network end in agreement, with nothing lost or doubled', async () => {
  const server = await testServer(seed);
  const snapshot = await server.get('/api/admin/database');
  const seen = { applied: 0, rejected: 0 };

  const property = fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 50 }), async (steps) => {
    await server.call('PUT', '/api/admin/database', snapshot);
    const devices = ['member', 'member', 'colleague'].map((user) => new TestDevice(server, user));
    for (const device of devices) await device.sync();
    const queued = await play(steps, server, devices);

    const { items } = await server.get('/api/items?limit=1000');
    for (const device of devices)
      expect(await device.items()).toEqual(items.map((item) => ({ ...item, hasPending: false })));

    for (const item of items) {
      const { entries } = await server.get(`/api/audit?limit=1000&itemId=${item.id}`);
      expect(sum(...entries.flatMap((entry) => [entry.after, -entry.before]))).toBe(item.quantity);
    }

    const applied = (await server.get('/api/audit?limit=1000&events=false')).entries
      .map((entry) => entry.operationId)
      .reverse();
    for (const [index, device] of devices.entries()) {
      const { entries } = await device.outbox.read();
      expect(entries.filter((entry) => entry.state === 'pending')).toEqual([]);
      const sequenceOf = Object.assign({}, ...device.batches.map((batch) => batch.timings));
      const sequences = applied.flatMap((id) => sequenceOf[id]?.sequence ?? []);
      const left = entries.map((entry) => entry.timing.sequence);
      // Each is applied once or still shown. Only a refused count may go, when its place is counted again.
      const kept = [...sequences, ...left].sort((a, b) => a - b);
      const due = [...queued[index]].filter(([sequence, type]) => type !== 'stock.count' || kept.includes(sequence));
      expect(kept).toEqual(due.map(([sequence]) => sequence).sort((a, b) => a - b));
      // In the order in which they were sent.
      const sent = [...new Set(device.batches.flatMap((batch) => batch.operations.map(({ id }) => id)))];
      expect(applied.filter((id) => sequenceOf[id])).toEqual(sent.filter((id) => applied.includes(id)));
      seen.rejected += entries.length;
    }
    seen.applied += applied.length;
  });
  await fc.assert(property, { seed: 20_260_101, numRuns: Number(process.env.FC_RUNS ?? 40) });

  expect(seen.applied).toBeGreaterThan(400);
  expect(seen.rejected).toBeGreaterThan(10);
});

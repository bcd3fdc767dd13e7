import { expect, test } from 'vitest';
import { Db } from '../db/db.ts';
import { findItem } from '../inventory/items.ts';
import { upgradedFromFormat2 } from '../testing/old-formats.ts';
import { stamped, testServer } from '../testing/test-server.ts';
import { applyBatch } from './batch.ts';

/* Senders that give no timings: scripts, and devices of the last release. The app's own are tested in frontend/src/sync. */

const ago = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
const take = (minutes, rest = {}) => ({ type: 'stock.adjust', itemId: 'tape', delta: -3, at: ago(minutes), ...rest });
const count = (minutes, quantity, rest = {}) => ({
  type: 'stock.count',
  itemId: 'tape',
  quantity,
  at: ago(minutes),
  ...rest,
});
const place = (name) => ({ type: 'location.create', locationId: name, location: { name } });
const tape = { type: 'item.create', itemId: 'tape', item: { name: 'Tape', quantity: 10, locationId: 'shelf' } };
const [phone, tablet, script] = [{ deviceId: 'phone' }, { as: 'colleague', deviceId: 'tablet' }, { as: 'admin' }];

async function stocked() {
  const server = await testServer({ operations: [place('shelf'), place('van'), tape] });
  const outcomes = async (...args) => (await server.sync(...args)).map(({ status, code }) => code ?? status);
  return { ...server, outcomes, quantity: async () => (await server.get('/api/items/tape')).quantity };
}

test.each([
  ['a take from before a count', [count(5, 7), tablet], [take(10), phone], 'conflict', 7],
  ['a take from after a count', [count(10, 7), tablet], [take(5), phone], 'applied', 4],
  ['a count from before a count', [count(5, 7), tablet], [count(10, 9), phone], 'conflict', 7],
  ['a take from before a take', [take(5), tablet], [take(10), phone], 'applied', 4],
  ['a take after the own clock was set back', [count(5, 7), phone], [take(10), phone], 'applied', 4],
  ["a script's take from before a count", [count(5, 7), tablet], [take(10), script], 'applied', 4],
  ["a script's count from before a take", [take(5), tablet], [count(10, 9), script], 'applied', 9],
])('%s arrives after it', async (_, [first, firstSender], [second, sender], outcome, stock) => {
  const { outcomes, quantity } = await stocked();
  await outcomes([first], firstSender);

  expect([await outcomes([second], sender), await quantity()]).toEqual([[outcome], stock]);
});

test.each([script, phone])('seenRevision guards only the counted place, for %o', async (sender) => {
  const { outcomes, get } = await stocked();
  const { revision: seenRevision } = await get('/api/items/tape');
  await outcomes([take(1)], tablet);
  const counts = ['van', 'shelf'].map((locationId) => count(0, 5, { locationId, seenRevision }));

  expect(await outcomes(counts, sender)).toEqual(['applied', 'conflict']);
});

test.each([
  [phone, 'conflict'],
  [script, 'applied'],
])('a take that follows a refused count of %o is: %s', async (sender, outcome) => {
  const { outcomes } = await stocked();
  await outcomes([take(1)], tablet);

  expect(await outcomes([count(0, 5, { seenRevision: 3 }), take(0)], sender)).toEqual(['conflict', outcome]);
});

test('the counts and takes in the audit log of a database of format 2 still order what arrives', () => {
  const db = upgradedFromFormat2((old) => {
    old.exec(`UPDATE meta SET revision = 3;
    INSERT INTO items VALUES (1, 'tape', 'CODE', 'Tape', '', '', '', NULL, NULL, NULL, NULL, 0, 3, 'tape', '', 'tape');
    INSERT INTO stock VALUES ('tape', NULL, 6000)`);
    const entry = old.prepare(`INSERT INTO audit (at, device_at, action, revision, quantity_before, quantity_after,
    device_id, user_id, user_name, item_id, changes, search_text) VALUES (?, ?, ?, ?, ?, ?, 'tablet', 'pat', 'Pat', 'tape', '{}', '')`);
    entry.run(ago(30), ago(30), 'stock.count', 2, 10_000, 7000);
    entry.run(ago(20), ago(20), 'stock.adjust', 3, 7000, 6000);
  });

  const late = [take(40), take(10), count(25, 9, { seenRevision: 2 })].map(stamped);
  expect(applyBatch(db, late, { actor: { id: 'kim', name: 'Kim' }, deviceId: 'phone' })).toMatchObject([
    { reason: 'It is not clear whether this happened before or after Pat counted the stock.' },
    { status: 'applied' },
    { reason: 'Pat changed the stock after this count of 9 began.' },
  ]);
  expect(findItem(db, 'tape').stock).toEqual([{ locationId: null, quantity: 3 }]);
});

test('an adjustment reads and writes as much for an item in 300 places as for one in 2', async () => {
  const { db } = await stocked();
  const apply = (drafts) => applyBatch(db, drafts.map(stamped), { actor: { id: 'kim', name: 'Kim' } });
  const spread = (from, to) => {
    const names = Array.from({ length: to - from }, (_, index) => `box-${from + index}`);
    apply(names.flatMap((name) => [place(name), count(0, 9, { locationId: name })]));
  };
  function costOfTakes() {
    let statements = 0;
    let read = 0;
    const written = () => db.get('SELECT total_changes() AS rows').rows;
    const before = written();
    for (const method of ['get', 'all', 'lists']) {
      db[method] = (...args) => {
        const result = Db.prototype[method].apply(db, args);
        statements++;
        read += JSON.stringify(result ?? '').replace(/\d+/g, '0').length;
        return result;
      };
    }
    const results = apply([take(0), take(0, { locationId: 'box-0' })]);
    return { statements, read, results: results.map(({ status }) => status), written: written() - before };
  }

  spread(0, 1);
  const few = costOfTakes();
  spread(1, 300);
  expect(costOfTakes()).toEqual({ ...few, results: ['applied', 'applied'] });
});

import { expect, test } from 'vitest';
import { momentOf, orderOf } from './moment.ts';

const clock = (time) => ({ wall: time, ticks: time, page: 'page' });

test('an answer about a change of unknown time leaves a take during the count in doubt', () => {
  const sender = { userId: 'kim', deviceId: 'phone', time: 100_000, claimed: 0 };
  const timing = {
    ...{ sequence: 1, made: clock(60_000), duration: 20_000 },
    contact: { serverTime: 0, received: clock(0), roundTrip: 0 },
    answers: [{ revision: 1, earliest: 0, latest: 90_000, order: 'after' }],
  };
  const count = momentOf({ ...sender, revision: 3, timing, sent: clock(100_000) });
  const take = momentOf({ ...sender, revision: 2, deviceId: null, time: 50_000 });

  expect(orderOf(count, take)).toBe('unknown');
});

const at = (earliest, latest = earliest, fields = {}) => ({
  ...{ earliest, latest, duration: 0, isClaimed: false, userId: 'kim', deviceId: null, sequence: null },
  ...fields,
});
const phone = (sequence, userId = 'kim') => ({ deviceId: 'phone', sequence, userId });

test.each([
  ['at the same instant', at(5), at(5), 'before'],
  ['but was made later', at(6), at(5), 'after'],
  ['and both times are known to within 2 s', at(1000, 3000), at(900, 2900), 'after'],
  ['and one time is less certain', at(999, 3000), at(900, 2900), 'unknown'],
  ['and ended as the other began', at(0, 5000), at(5000, 9000), 'before'],
  ['and fell into a count', at(5000), at(9000, 9000, { duration: 4001 }), 'unknown'],
  ['with a claimed time that agrees', at(5, 5, { isClaimed: true }), at(6), 'before'],
  ['with a claimed time that disagrees', at(6, 6, { isClaimed: true }), at(5), 'unknown'],
  ['from the same device, which made it later', at(5, 5, phone(2)), at(6, 6, phone(1)), 'after'],
  ['from another device', at(5, 5, { ...phone(2), deviceId: 'laptop' }), at(6, 6, phone(1)), 'before'],
  ["from one person's older app", at(6, 6, phone(null)), at(5, 5, phone(null)), 'before'],
  ['from an older app that two people share', at(6, 6, phone(null, 'pat')), at(5, 5, phone(null)), 'after'],
  ['from the app that replaced an older one', at(6, 6, phone(1)), at(5, 5, phone(null)), 'after'],
])('a change arrives first, %s', (_, first, second, order) => {
  const [one, other] = [first, second].map((moment, revision) => ({ ...moment, revision }));
  const opposite = { before: 'after', after: 'before', unknown: 'unknown' }[order];

  expect([orderOf(one, other), orderOf(other, one)]).toEqual([order, opposite]);
});

const answered = (order, earliest, latest) => ({ timing: { sequence: 1, answers: [{ order, earliest, latest }] } });

test.each([
  ["a script's", { deviceId: null }, 9000, false],
  ["an older app's", {}, 4000, true],
  ['one that claims to be from the future', { claimed: 9999 }, 9000, true],
  ['one with no earlier contact', { timing: { made: clock(100) }, sent: clock(600) }, 8500, true],
  ['one that came after a precise change', answered('after', 5000, 6000), 6000, false],
  ['one that came after a change with a wide span', answered('after', 5000, 8000), 5000, false],
  ['one that came before a change', answered('before', 1000, 3000), 2999, false],
])('the time of a change that arrives at 9000 and claims 4000: %s', (_, fields, time, isClaimed) => {
  const moment = momentOf({ time: 9000, claimed: 4000, deviceId: 'phone', ...fields });
  expect(moment).toMatchObject({ earliest: time, latest: time, duration: 0, isClaimed });
});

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

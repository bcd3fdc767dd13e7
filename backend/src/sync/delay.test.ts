import { expect, test } from 'vitest';
import { delayOf } from './delay.ts';

const HOUR = 3_600_000;
/** The ledger's clock is an hour ahead of the machine's, whose time the history shows. */
const time = { now: 3 * HOUR, offset: HOUR };
const made = (from, to = from, isClaimed = false) => ({ earliest: time.now - from, latest: time.now - to, isClaimed });
const ago = (ms) => new Date(2 * HOUR - ms).toISOString();

test.each([
  ['under a minute old', made(59_999), {}, undefined],
  ['a minute old', made(60_000), {}, { madeAt: ago(60_000) }],
  ['made offline just now', made(0), { offline: true }, { offline: true, madeAt: ago(0) }],
  ['in doubt by under a minute', made(69_999, 10_000), {}, { madeAt: ago(10_000) }],
  ['in doubt by a minute', made(70_000, 10_000), {}, { madeAt: ago(10_000), madeAfter: ago(70_000) }],
  ["from an older app's clock", made(HOUR, HOUR, true), undefined, undefined],
  ['the same, made offline', made(HOUR, HOUR, true), { offline: true }, { offline: true }],
  ['of known age, from a device with no contact', made(HOUR, HOUR, true), { made: {} }, { madeAt: ago(HOUR) }],
])('what the history notes of a change that is %s', (_, moment, timing, late) => {
  expect(delayOf(moment, timing, time)).toEqual(late);
});

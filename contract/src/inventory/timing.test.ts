import { expect, test } from 'vitest';
import { longestBetween, spanOf } from './timing.ts';

/** The device's calendar clock is wrong by this much all along, which must not matter. */
const OFFSET = 5e9;
const clock = (wall, ticks = wall, page = 'first') => ({ wall: wall + OFFSET, ticks, page });
const reloaded = (wall) => clock(wall, 0, `loaded at ${wall}`);
const contact = { serverTime: 0, received: clock(0), roundTrip: 100 };

// In truth, each change is made 100 s after the contact, and sent 100 s later.
test.each([
  ['steady clocks', clock(1e5), clock(2e5), 200_050, [100_000, 100_050]],
  ['a request of two minutes', clock(1e5), clock(2e5), 320_320, [100_000, 100_200]],
  ['a request of over two minutes', clock(1e5), clock(2e5), 320_321, [99_900, 220_421]],
  ['a sleep and a slow request', clock(1e5, 1e4), clock(2e5, 11e4), 260_000, [100_000, 160_000]],
  ['reloads and a slow request', reloaded(1e5), reloaded(2e5), 260_000, [100_000, 160_000]],
  ['a clock that is set on an open page', clock(1e9, 1e5), clock(1e9 + 1e5, 2e5), 200_050, [99_900, 100_150]],
  ['a clock that is a minute ahead for a while', clock(16e4, 1e5), clock(2e5), 200_050, [99_900, 100_150]],
  ['a clock that is a minute behind for a while', clock(4e4, 1e5), clock(2e5), 200_050, [99_900, 100_150]],
  ['a clock that is set between reloads', reloaded(1e5), reloaded(1e9), 200_050, [0, 200_050]],
  ['a server that has counted less time than the page', clock(1e5), clock(2e5), 150_000, [0, 150_000]],
  ['a server that has counted a second less', clock(1e5), clock(2e5), 199_000, [99_100, 99_100]],
])('the span of a change with %s', (_, made, sent, arrival, span) => {
  const { earliest, latest } = spanOf(made, contact, sent, arrival);
  expect([earliest, latest].map(Math.round)).toEqual(span);
});

test.each([
  ['a sleep', clock(50, 10), 50],
  ['a clock that is set back', clock(-50, 10), 10],
  ['both that and a reload', clock(-50, 10, 'second'), 0],
])('the longest time that can have passed over %s', (_, later, time) => {
  expect(longestBetween(clock(0), later)).toBe(time);
});

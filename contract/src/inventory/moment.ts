import { type Answer, type ClockReading, PRECISE_MS, type Span, spanOf, type Timing } from './timing.ts';

/**
 * When a change happened on the shelf. The span is in server time, holds the instant at which the change was saved,
 * and never ends after its arrival.
 */
export interface Moment extends Span {
  /** A count or a line of a batch began this long before that instant. Its order against changes meanwhile is unknown. */
  duration: number;
  /** The time is only what the device's clock showed, which nothing has checked. */
  isClaimed: boolean;
  /** The order of arrival. */
  revision: number;
  userId: string;
  deviceId: string | null;
  sequence: number | null;
}

export interface Arrival extends Pick<Moment, 'revision' | 'userId' | 'deviceId'> {
  time: number;
  /** The operation's own `at`. */
  claimed: number;
  timing?: Timing;
  /** The device's clocks when it sent the batch. */
  sent?: ClockReading;
}

export type Order = 'before' | 'after' | 'unknown';

/** An operation without a device happens when it arrives, and so after all that has arrived before it. */
export function momentOf({ time, claimed, timing, sent, revision, userId, deviceId }: Arrival): Moment {
  const [duration, sequence] = [timing?.duration ?? 0, timing?.sequence ?? null];
  const moment = { earliest: time, latest: time, duration, isClaimed: false, revision, userId, deviceId, sequence };
  if (!deviceId) return moment;
  const { made, contact, answers = [] } = timing ?? {};
  if (made && contact && sent) Object.assign(moment, spanOf(made, contact, sent, time));
  else {
    const instant = Math.min(time, made && sent ? time - (sent.wall - made.wall) : claimed);
    Object.assign(moment, { earliest: instant, latest: instant, isClaimed: true });
  }
  return answers.reduce((known, answer) => withAnswer(known, answer, time), moment);
}

/** What comes after a change also comes after all that preceded it, so one answer settles most other doubts too. */
function withAnswer(moment: Moment, other: Answer, arrival: number): Moment {
  let { earliest, latest } = moment;
  let began = earliest - moment.duration;
  if (other.order === 'after') {
    // Of a wide span, only the start is known to have passed.
    const passed = Math.min(isPrecise(other) ? other.latest : other.earliest, arrival);
    [began, earliest, latest] = [Math.max(began, passed), Math.max(earliest, passed), Math.max(latest, passed)];
  } else {
    latest = Math.min(latest, other.latest - 1);
    earliest = Math.min(earliest, latest);
  }
  return { ...moment, earliest, latest, duration: Math.max(0, earliest - began), isClaimed: false };
}

/**
 * Whether `one` happened before or after `other`.
 *
 * - One device's own order is certain, whatever its clock did.
 * - A claimed time counts only where it agrees with the order of arrival.
 * - Otherwise one must have ended before the other began.
 */
export function orderOf(one: Moment, other: Moment): Order {
  const arrival = one.revision < other.revision ? 'before' : 'after';
  if (one.deviceId && one.deviceId === other.deviceId) {
    if (one.sequence !== null && other.sequence !== null) return one.sequence < other.sequence ? 'before' : 'after';
    // An older app numbers nothing, but it sends each person's queue in order.
    if (one.sequence === other.sequence && one.userId === other.userId) return arrival;
  }
  const [first, last] = arrival === 'before' ? [one, other] : [other, one];
  if (precedes(first, last)) return arrival;
  if (one.isClaimed || other.isClaimed || !precedes(last, first)) return 'unknown';
  return arrival === 'before' ? 'after' : 'before';
}

/** Of two precise spans, the ends are compared: their starts differ by the delays of the network. */
function precedes(one: Moment, other: Moment): boolean {
  const start = isPrecise(one) && isPrecise(other) ? other.latest : other.earliest;
  return one.latest <= start - other.duration;
}

function isPrecise({ earliest, latest }: Span): boolean {
  return latest - earliest <= PRECISE_MS;
}

import ms, { type StringValue } from 'ms';

const DAY_MS = 86_400_000;

export interface TimeSetting {
  /** The unit of a number that is given without one. */
  unit: 'seconds' | 'milliseconds';
  /** The longest time that the setting accepts, in milliseconds. Default: a day. */
  longest?: number;
  /** For a setting in seconds, the number from which milliseconds may have been meant. Default: 1000. */
  doubtfulFrom?: number;
}

/** A time in milliseconds, or else sentences that say what to give in its place. */
export type Duration = { milliseconds: number; advice?: undefined } | { milliseconds?: undefined; advice: string };

/** Reads a time such as `30`, `90s` or `10m`, and refuses a bare number that was plainly meant in the other unit. */
export function readDuration(given: unknown, { unit, longest = DAY_MS, doubtfulFrom = 1000 }: TimeSetting): Duration {
  const text = String(given).trim();
  const number = Number(text);
  const isBare = !Number.isNaN(number);
  const milliseconds = isBare ? number * (unit === 'seconds' ? 1000 : 1) : ms(text as StringValue);
  const isInRange = (time: number): boolean => time > 0 && time <= longest;

  // 1800 and 3600 are round as seconds, and 3000 and 30000 as milliseconds.
  const isRoundInSeconds = number % 60 === 0 && number % 500 !== 0 && isInRange(milliseconds);
  const isMistaken = unit === 'seconds' ? number >= doubtfulFrom && !isRoundInSeconds : number < 1000;
  const meantSeconds = unit === 'seconds' ? number / 1000 : number;
  if (isMistaken && isInRange(meantSeconds * 1000)) {
    const bare = unit === 'seconds' ? meantSeconds : Math.round(meantSeconds * 1000);
    const otherwise = isInRange(milliseconds)
      ? ` If you do mean ${number} ${unit}, give "${number}${unit === 'seconds' ? 's' : 'ms'}".`
      : '';
    return { advice: `It counts ${unit}: for ${meantSeconds} s, give ${bare}.${otherwise}` };
  }
  if (isInRange(milliseconds)) return { milliseconds };
  return {
    advice: `Give a number of ${unit}, or a time such as "90s" or "10m", from above 0 to ${ms(longest, { long: true })}.`,
  };
}

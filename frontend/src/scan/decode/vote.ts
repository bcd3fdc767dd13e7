import type { Reading } from './read.ts';

const ERROR_CORRECTED = ['QRCode', 'DataMatrix'];
/** These formats have at most one check digit, and a misread code names another product. */
const PRODUCT_NUMBERS = ['EANUPC', 'ITF'];

function isSettled({ text, symbology }: Reading, readings: Reading[], triesLeft: boolean): boolean {
  if (ERROR_CORRECTED.includes(symbology)) return true;
  const peers = readings.filter((other) => other.symbology === symbology);
  const votes = peers.filter((other) => other.text === text).length;
  // Labels often carry several Code 128 or Code 39 symbols, so another text is no rival there.
  if (!PRODUCT_NUMBERS.includes(symbology)) return votes >= 2;
  // A scan line that leaves a tilted ITF code early reads a part of its number, which contradicts nothing.
  const hasRival = peers.some((other) => !text.includes(other.text));
  // Two tries can share a mistake, so two votes count only once every try had the chance to object.
  return !hasRival && votes >= (triesLeft ? 3 : 2);
}

/** The text that the readings so far settle on, if any. */
export function winner(readings: Reading[], { triesLeft }: { triesLeft: boolean }): string | undefined {
  return readings.find((reading) => isSettled(reading, readings, triesLeft))?.text;
}

import type { Pixels } from './gray.ts';
import { type Reading, read, readAll } from './read.ts';
import { tries } from './tries.ts';
import { winner } from './vote.ts';

export type { Pixels };

const MOST_IN_FRAME = 4;

/** Takes one quick look at a camera frame. It can misread, so the caller must wait until frames agree. */
export async function decodeFrame(frame: Pixels): Promise<string[]> {
  return (await readAll(frame, { maxNumberOfSymbols: MOST_IN_FRAME })).map(({ text }) => text);
}

/** Reads a still photo in many ways, and gives nothing rather than a guess. */
export function decodePhoto(photo: Pixels): Promise<string | undefined> {
  return search(photo, true);
}

/** Decodes a photo that probably has no barcode. The costly tries are made only when a cheap one finds something. */
export function decodeSnapshot(photo: Pixels): Promise<string | undefined> {
  return search(photo, false);
}

async function search(photo: Pixels, isExpected: boolean): Promise<string | undefined> {
  const readings: Reading[] = [];
  for (const [image, options] of tries(photo, () => isExpected || readings.length > 0)) {
    const reading = await read(image, options);
    if (!reading) continue;
    readings.push(reading);
    const text = winner(readings, { triesLeft: true });
    if (text) return text;
  }
  return winner(readings, { triesLeft: false });
}

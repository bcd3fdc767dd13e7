import { type ReaderOptions, readBarcodes } from 'zxing-wasm/reader';
import type { Pixels } from './gray.ts';

type Formats = NonNullable<ReaderOptions['formats']>;

// The format 'Code39' is not used, because it takes pairs such as `+B` for full-ASCII escapes.
export const LINEAR: Formats = ['EAN8', 'EAN13', 'UPCA', 'UPCE', 'Code128', 'Code39Std', 'ITF'];
export const MATRIX: Formats = ['QRCode', 'DataMatrix'];

export interface Reading {
  text: string;
  /** EAN and UPC codes share one: `EANUPC`. */
  symbology: string;
}

export async function read(image: Pixels, options: ReaderOptions = {}): Promise<Reading | undefined> {
  return (await readAll(image, { maxNumberOfSymbols: 1, ...options }))[0];
}

export async function readAll(image: Pixels, options: ReaderOptions): Promise<Reading[]> {
  const results = await readBarcodes(image as ImageData, {
    formats: [...LINEAR, ...MATRIX],
    // The default mode rewrites control characters, which separate the fields of a label.
    textMode: 'Plain',
    ...options,
  });
  return results.filter(({ text }) => text).map(({ text, symbology }) => ({ text, symbology }));
}

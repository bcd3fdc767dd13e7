import { parseLabel } from '@ainventory/contract';
import { type RenderOptions, toSVG } from 'bwip-js/node';
import sharp, { type Sharp } from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { decodeFrame, decodePhoto, type Pixels } from './index.ts';
import { read } from './read.ts';
import { loadZxing, pixelsOf } from './testing/node.ts';

const EAN = '4006381333931';

beforeAll(loadZxing);

async function print(bcid: string, text: string, options: Partial<RenderOptions> = {}): Promise<Sharp> {
  const svg = toSVG({ bcid, text, scale: 3, padding: 14, backgroundcolor: 'FFFFFF', ...options });
  return sharp(await sharp(Buffer.from(svg)).png().toBuffer());
}

function grain(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647 - 0.5;
  };
}

function repaint(image: Pixels, paint: (value: number, across: number) => number): Pixels {
  const data = image.data.slice();
  for (let i = 0; i < data.length; i += 4) {
    data.fill(paint(data[i] ?? 0, ((i / 4) % image.width) / image.width), i, i + 3);
  }
  return { ...image, data };
}

const firstInFrame = async (frame) => (await decodeFrame(frame))[0];

describe.each(Object.entries({ firstInFrame, decodePhoto }))('%s', (_, decode) => {
  test.each([
    ['ean8', '96385074', '96385074'],
    ['ean13', EAN, EAN],
    ['upca', '036000291452', '0036000291452'],
    ['upce', '04252614', '0042100005264'],
    ['code128', 'Bin-42/a', 'Bin-42/a'],
    ['code39', 'A+B/C', 'A+B/C'],
    ['interleaved2of5', '10012345678902', '10012345678902'],
    ['qrcode', 'https://example.com/größe', 'https://example.com/größe'],
    ['datamatrix', 'Shelf 7', 'Shelf 7'],
  ])('reads %s', async (bcid, text, expected) => {
    expect(await decode(await pixelsOf(await print(bcid, text)))).toBe(expected);
  });

  test.each(['gs1-128', 'gs1datamatrix'])('keeps the separators of %s', async (bcid) => {
    const text = await decode(await pixelsOf(await print(bcid, `(01)0${EAN}(10)L7(17)300131`)));
    expect(text).toContain('L7\x1d17');
    expect(parseLabel(text ?? '')).toEqual({ gtin: `0${EAN}`, lot: 'L7', expiry: '2030-01-31' });
  });

  test('keeps the control characters of ISO 15434', async () => {
    const label = '[)>\x1e06\x1d1PLM358N\x1dQ25\x1e\x04';
    const text = await decode(await pixelsOf(await print('datamatrix', label)));
    expect(text).toBe(label);
    expect(parseLabel(text ?? '')).toEqual({ partNumber: 'LM358N', quantity: 25 });
  });

  test.each([
    [320, 240],
    [1, 1],
    [900, 2],
  ])('finds nothing in %i by %i pixels of grain', async (width, height) => {
    const next = grain(1);
    const paper = { data: new Uint8ClampedArray(4 * width * height).fill(255), width, height };
    expect(await decode(repaint(paper, () => 128 + 200 * next()))).toBeUndefined();
  });
});

describe('a photo that one look misses', () => {
  const next = grain(2);
  test.each<[string, (code: Sharp) => Promise<Pixels>]>([
    ['blurred', (code) => pixelsOf(code.blur(1.8))],
    ['half in shadow', async (code) => repaint(await pixelsOf(code), (value, x) => (60 + 0.7 * value) * (1 - 0.9 * x))],
    ['grainy', async (code) => repaint(await pixelsOf(code), (value) => 80 + 0.4 * value + 150 * next())],
    ['diagonal', (code) => pixelsOf(code.rotate(35, { background: 'white' }))],
  ])('is read when %s', async (_, degrade) => {
    const photo = await degrade(await print('ean13', EAN, { height: 12 }));
    expect(await decodeFrame(photo)).toEqual([]);
    expect(await decodePhoto(photo)).toBe(EAN);
  });
});

test.each([
  ['upce', '04252614', 'EANUPC'],
  ['interleaved2of5', '10012345678902', 'ITF'],
  ['qrcode', 'A', 'QRCode'],
  ['datamatrix', 'A', 'DataMatrix'],
])('zxing names %s as the vote expects', async (bcid, text, symbology) => {
  expect(await read(await pixelsOf(await print(bcid, text)))).toMatchObject({ symbology });
});

import { readdirSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { labelPhoto, withBrokenExif } from '../../../../e2e/utils/images.ts';
import { isBlurred } from './blur.ts';
import { decodeHeic } from './heic.ts';
import { preparePhoto } from './prepare.ts';

const blank = (width, height, background = 'grey') => sharp({ create: { width, height, channels: 4, background } });
const label = (await labelPhoto('Relay 24 V', 'RL-2400')).buffer;
/** Stored 160×80, red left of blue, with a frame in the middle. As a phone does, it has the quarter turn both as a box and in EXIF, with a location. */
const heic = readFileSync(new URL('testing/turned.heic', import.meta.url));

async function describe(jpeg) {
  const { format, width, height, exif, xmp } = await sharp(jpeg).metadata();
  const [red, , blue] = await sharp(jpeg)
    .extract({ left: width - 3, top: 2, width: 1, height: 1 })
    .raw()
    .toBuffer();
  return { format, width, height, hasMetadata: Boolean(exif ?? xmp), topRight: red > blue ? 'red' : 'blue' };
}

test('a 40×20 JPEG with orientation 6 comes out upright, without its location', async () => {
  const tagged = await blank(40, 20, 'blue')
    .composite([{ input: await blank(20, 20, 'red').png().toBuffer(), left: 0, top: 0 }])
    .withExif({ IFD3: { GPSLatitudeRef: 'N' } })
    .withMetadata({ orientation: 6 })
    .jpeg()
    .toBuffer();

  expect(await describe(tagged)).toMatchObject({ hasMetadata: true, topRight: 'blue' });
  expect(await describe(await preparePhoto(tagged))).toEqual({
    ...{ format: 'jpeg', width: 20, height: 40 },
    ...{ hasMetadata: false, topRight: 'red' },
  });
});

test('a HEIC is read, turned once, and loses its location', async () => {
  expect(await describe(await preparePhoto(heic))).toEqual({
    ...{ format: 'jpeg', width: 80, height: 160 },
    ...{ hasMetadata: false, topRight: 'red' },
  });
});

test('only libheif can decode the HEIC, and it decodes only an image of the size that was checked', async () => {
  await expect(sharp(heic).raw().toBuffer()).rejects.toThrow();
  expect(await (await decodeHeic(heic, 80 * 160)).metadata()).toMatchObject({ width: 80, height: 160 });
  await expect(decodeHeic(heic, 80 * 159)).rejects.toThrow('does not hold the image that its header names');
});

test('the build keeps libheif in a file of its own', () => {
  const dist = new URL('../../../dist/', import.meta.url);
  const scripts = readdirSync(dist).filter((name) => name.endsWith('.js'));

  expect(scripts.filter((name) => readFileSync(new URL(name, dist)).includes('libheif'))).toEqual(['heic-worker.js']);
});

test('what is transparent becomes white', async () => {
  const prepared = await preparePhoto(await blank(8, 8, '#0000').png().toBuffer());
  expect((await sharp(prepared).raw().toBuffer())[0]).toBe(255);
});

test.each(['jpeg', 'png', 'webp'])('a large %s is scaled down', async (format) => {
  const prepared = await preparePhoto(await blank(3136, 100).toFormat(format).toBuffer());
  expect(await describe(prepared)).toMatchObject({ format: 'jpeg', width: 1568, height: 50 });
});

test('broken EXIF data is ignored', async () => {
  expect(await describe(await preparePhoto(withBrokenExif(label)))).toMatchObject({ width: 640, hasMetadata: false });
});

const [largest, huge] = await Promise.all(
  [8000, 8001].map((width) => blank(width, 8000).png({ compressionLevel: 1 }).toBuffer()),
);

test.each([
  ['an empty file', Buffer.alloc(0), 'not a JPEG, PNG, WebP or HEIC'],
  ['text', Buffer.from('no image'), 'not a JPEG, PNG, WebP or HEIC'],
  ['SVG', Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'), 'not a JPEG, PNG'],
  ['half a JPEG', label.subarray(0, label.length / 2), 'damaged, or was cut off'],
  ['a HEIC that ends in its pixels', heic.subarray(0, heic.indexOf('mdat') + 30), /damaged|not a JPEG/],
  ['half a PNG of 64 megapixels', largest.subarray(0, 1000), 'damaged, or was cut off'],
  ['too many pixels, by the header alone', huge.subarray(0, 1000), 'more than 64 megapixels', 'too-large'],
])('%s is refused', async (_, bytes, message, code = 'not-an-image') => {
  await expect(preparePhoto(bytes)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

const smear = { width: 31, height: 3, kernel: Array.from({ length: 93 }, (_, at) => Number(at >= 31 && at < 62)) };
const upright = Array.from({ length: 93 }, (_, at) => Number(at % 3 === 1));

test.each([
  ['a label', sharp(label), false],
  ['a pale label', sharp(label).linear(0.3, 150), false],
  ['a label out of focus', sharp(label).blur(6), true],
  ['a label taken with a shaking hand', sharp(label).convolve(smear), true],
  ['a label shaken up and down', sharp(label).convolve({ ...smear, width: 3, height: 31, kernel: upright }), true],
  ['a label in the dark', sharp(label).linear(0.02, 0), true],
])('whether %s counts as blurred', async (_, image, expected) => {
  expect(await isBlurred(await image.jpeg().toBuffer())).toBe(expected);
});

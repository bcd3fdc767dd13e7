import type { Sharp } from 'sharp';

/* Pictures are made when a test needs them. The libraries load then too, since most workers never do. */

export type Symbology =
  | 'ean13'
  | 'ean8'
  | 'upca'
  | 'upce'
  | 'code128'
  | 'code39'
  | 'itf14'
  | 'qrcode'
  | 'datamatrix'
  | 'gs1datamatrix'
  | 'gs1-128';

export const FRAME = { width: 640, height: 480 };

export interface FilePayload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export async function loadImage(bytes: Buffer): Promise<Sharp> {
  return (await import('sharp')).default(bytes);
}

/** A camera frame with a real barcode in it, as JPEG. In `text`, `^029` stands for the character 29. */
export async function barcodeImage(
  text: string,
  symbology: Symbology = /^\d{13}$/.test(text) ? 'ean13' : 'code128',
): Promise<Buffer> {
  const { toSVG } = await import('bwip-js/node');
  const svg = toSVG({
    bcid: symbology,
    text,
    parse: text.includes('^'),
    scale: 3,
    padding: 14,
    backgroundcolor: 'ffffff',
  });
  const image = await loadImage(Buffer.from(svg));
  return image
    .resize({ ...FRAME, fit: 'contain', background: '#c9c4ba' })
    .jpeg()
    .toBuffer();
}

/** One frame that shows two, one above the other. */
export async function stacked(top: Buffer, bottom: Buffer): Promise<Buffer> {
  const half = { width: FRAME.width, height: FRAME.height / 2 };
  const halfOf = async (frame: Buffer): Promise<Buffer> =>
    (await loadImage(frame)).resize({ ...half, fit: 'fill' }).toBuffer();
  const halves = [
    { input: await halfOf(top), left: 0, top: 0 },
    { input: await halfOf(bottom), left: 0, top: half.height },
  ];
  return (await loadImage(top)).composite(halves).jpeg().toBuffer();
}

/** The same frame, too blurred for any decoder. */
export async function blurred(frame: Buffer): Promise<Buffer> {
  return (await loadImage(frame)).blur(14).jpeg().toBuffer();
}

/** A photo of a part with lines of text on its label. */
export async function labelPhoto(...lines: string[]): Promise<FilePayload> {
  const escaped = (line: string): string => line.replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);
  const text = lines.map((line, index) => `<text x="110" y="${200 + index * 70}">${escaped(line)}</text>`).join('');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${FRAME.width}" height="${FRAME.height}">
    <rect width="100%" height="100%" fill="#b99668"/><rect x="70" y="110" width="500" height="260" rx="10" fill="white"/>
    <g font-family="DejaVu Sans, Arial, sans-serif" font-size="40">${text}</g></svg>`;
  return asPhoto(await (await loadImage(Buffer.from(svg))).jpeg().toBuffer());
}

export function asPhoto(buffer: Buffer): FilePayload {
  return { name: 'photo.jpg', mimeType: 'image/jpeg', buffer };
}

/** Adds an EXIF segment whose table points far outside of it. */
export function withBrokenExif(jpeg: Buffer): Buffer {
  const table = Buffer.from('Exif\0\0II*\0\x08\0\0\0\xff\xff\x12\x01\x03\0\xff\xff\xff\x7f\xff\xff\xff\x7f', 'latin1');
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from([0xff, 0xe1, 0, table.length + 2]), table, jpeg.subarray(2)]);
}

import { refuseIfTooLarge } from './photo-size.ts';

let canvas: HTMLCanvasElement | undefined;

/** The pixels of a frame or photo, scaled down to `longestSide` if it is larger. */
export function pixelsOf(source: CanvasImageSource, width: number, height: number, longestSide: number): ImageData {
  const scale = Math.min(1, longestSide / Math.max(width, height));
  canvas ??= document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  // What is transparent would otherwise be read as black.
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  return context.getImageData(0, 0, canvas.width, canvas.height);
}

const PHOTO_SIDE = 2000;

/** Returns the photo's pixels, turned upright as its EXIF data says. */
export async function pixelsOfPhoto(file: File): Promise<ImageData> {
  refuseIfTooLarge(file);
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not an image that this browser can read. Choose a JPEG or PNG.`);
  });
  const pixels = pixelsOf(bitmap, bitmap.width, bitmap.height, PHOTO_SIDE);
  bitmap.close();
  return pixels;
}

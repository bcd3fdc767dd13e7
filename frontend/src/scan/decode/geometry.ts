import { blank, type Gray, sample } from './gray.ts';

/** A filter along one axis: the weight of a pixel by its distance, which is zero beyond `reach`. */
interface Kernel {
  reach: number;
  weight(distance: number): number;
}

/** Writes its result transposed, so that two calls filter both axes. */
function filterRows({ values, width, height }: Gray, newWidth: number, { reach, weight }: Kernel): Gray {
  const taps = Math.ceil(2 * reach) + 1;
  const sources = new Int32Array(newWidth * taps);
  const weights = new Float32Array(newWidth * taps);
  for (let x = 0; x < newWidth; x++) {
    const centre = ((x + 0.5) * width) / newWidth - 0.5;
    const first = Math.ceil(centre - reach);
    let total = 0;
    for (let tap = 0; tap < taps; tap++) total += weight(Math.abs(first + tap - centre));
    for (let tap = 0; tap < taps; tap++) {
      sources[x * taps + tap] = Math.min(Math.max(first + tap, 0), width - 1);
      weights[x * taps + tap] = weight(Math.abs(first + tap - centre)) / total;
    }
  }
  const result = blank(height, newWidth);
  for (let y = 0; y < height; y++) {
    for (let x = 0, i = 0; x < newWidth; x++) {
      let sum = 0;
      for (let tap = 0; tap < taps; tap++, i++)
        sum += (values[y * width + (sources[i] as number)] as number) * (weights[i] as number);
      result.values[x * height + y] = sum;
    }
  }
  return result;
}

function catmullRom(t: number): number {
  if (t < 1) return 1.5 * t ** 3 - 2.5 * t ** 2 + 1;
  return t < 2 ? -0.5 * t ** 3 + 2.5 * t ** 2 - 4 * t + 2 : 0;
}

export function resize(image: Gray, scaleX: number, scaleY: number = scaleX): Gray {
  const axis = (rows: Gray, scale: number): Gray =>
    filterRows(
      rows,
      Math.max(1, Math.round(rows.width * scale)),
      scale < 1
        ? { reach: 1 / scale, weight: (distance) => Math.max(0, 1 - distance * scale) }
        : { reach: 2, weight: catmullRom },
    );
  return scaleX === 1 && scaleY === 1 ? image : axis(axis(image, scaleX), scaleY);
}

/** Turns the picture on a canvas that holds all of it. */
export function rotate(image: Gray, degrees: number): Gray {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  const width = Math.ceil(Math.abs(image.width * cos) + Math.abs(image.height * sin));
  const height = Math.ceil(Math.abs(image.width * sin) + Math.abs(image.height * cos));
  const result = blank(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const dx = x - width / 2;
      const dy = y - height / 2;
      result.values[y * width + x] = sample(
        image,
        image.width / 2 + dx * cos + dy * sin,
        image.height / 2 - dx * sin + dy * cos,
      );
    }
  }
  return result;
}

/** Adds the white margin that a tight crop took off. */
export function pad({ values, width, height }: Gray, margin: number): Gray {
  const result = blank(width + 2 * margin, height + 2 * margin);
  result.values.fill(255);
  for (let y = 0; y < height; y++) {
    result.values.set(values.subarray(y * width, (y + 1) * width), (y + margin) * result.width + margin);
  }
  return result;
}

/** RGBA, opaque. */
export interface Pixels {
  data: Uint8ClampedArray;
  width: number;
  height: number;
}

/** Brightness, 0 to 255. Filters may overshoot: values are clamped only on the way out. */
export interface Gray {
  values: Float32Array;
  width: number;
  height: number;
}

export function blank(width: number, height: number): Gray {
  return { values: new Float32Array(width * height), width, height };
}

export function toGray({ data, width, height }: Pixels): Gray {
  const values = new Float32Array(width * height);
  for (let i = 0; i < values.length; i++) {
    values[i] =
      0.299 * (data[4 * i] as number) + 0.587 * (data[4 * i + 1] as number) + 0.114 * (data[4 * i + 2] as number);
  }
  return { values, width, height };
}

export function toPixels({ values, width, height }: Gray): Pixels {
  const data = new Uint8ClampedArray(4 * values.length).fill(255);
  for (let i = 0; i < values.length; i++) data[4 * i] = data[4 * i + 1] = data[4 * i + 2] = values[i] as number;
  return { data, width, height };
}

/** Interpolates between pixels. Beyond the border, the nearest pixel goes on. */
export function sample({ values, width, height }: Gray, atX: number, atY: number): number {
  const x = Math.min(Math.max(atX, 0), width - 1);
  const y = Math.min(Math.max(atY, 0), height - 1);
  const left = x | 0;
  const top = y | 0;
  const i = top * width + left;
  const right = left < width - 1 ? 1 : 0;
  const down = top < height - 1 ? width : 0;
  const upper = (values[i] as number) * (1 - x + left) + (values[i + right] as number) * (x - left);
  const lower = (values[i + down] as number) * (1 - x + left) + (values[i + down + right] as number) * (x - left);
  return upper + (lower - upper) * (y - top);
}

import { blank, type Gray } from './gray.ts';

/** A mean over `2 * radius + 1` pixels of each row, at a cost that does not grow with the radius. Transposes. */
function meanOfRows({ values, width, height }: Gray, radius: number): Gray {
  const result = blank(height, width);
  for (let y = 0; y < height; y++) {
    const row = y * width;
    let sum = 0;
    for (let x = -radius; x <= radius; x++) sum += values[row + Math.min(Math.max(x, 0), width - 1)] as number;
    for (let x = 0; x < width; x++) {
      result.values[x * height + y] = sum / (2 * radius + 1);
      sum +=
        (values[row + Math.min(x + radius + 1, width - 1)] as number) -
        (values[row + Math.max(x - radius, 0)] as number);
    }
  }
  return result;
}

export function blur(image: Gray, radius: number, radiusY: number = radius): Gray {
  return meanOfRows(meanOfRows(image, radius), radiusY);
}

export function sharpen(image: Gray, amount: number, radius: number, radiusY: number = radius): Gray {
  const result = blur(blur(image, radius, radiusY), radius, radiusY);
  const { values } = result;
  for (let i = 0; i < values.length; i++) {
    values[i] = (1 + amount) * (image.values[i] as number) - amount * (values[i] as number);
  }
  return result;
}

/** Evens out shadow and glare: each pixel is set against the mean and the spread of its surroundings. */
export function levelLight(image: Gray, radius: number, radiusY: number = radius): Gray {
  const detail = blur(image, radius, radiusY);
  const { values } = detail;
  const size = blank(image.width, image.height);
  for (let i = 0; i < values.length; i++) {
    values[i] = (image.values[i] as number) - (values[i] as number);
    size.values[i] = Math.abs(values[i] as number);
  }
  const spread = blur(size, radius, radiusY).values;
  // The constants keep the grain of blank paper white.
  for (let i = 0; i < values.length; i++)
    values[i] = 128 + (80 * ((values[i] as number) + 2)) / ((spread[i] as number) + 2);
  return detail;
}

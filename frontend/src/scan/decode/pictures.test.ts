import { expect, test } from 'vitest';
import { blur, levelLight, sharpen } from './filters.ts';
import { pad, resize, rotate } from './geometry.ts';
import { sample, toGray, toPixels } from './gray.ts';
import { locateBars } from './locate.ts';
import { cutStrip } from './strip.ts';
import { tries } from './tries.ts';

/* The steps that prepare a photo for the barcode reader. A mistake in one is hidden from a test that only decodes. */

function painted(width, height, paint) {
  const values = Float32Array.from({ length: width * height }, (_, at) => paint(at % width, Math.floor(at / width)));
  return { values, width, height };
}
const picture = (rows) => painted(rows[0].length, rows.length, (x, y) => rows[y][x]);
const rowsOf = ({ values, width, height }) =>
  Array.from({ length: height }, (_, y) => [...values.slice(y * width, (y + 1) * width)].map((v) => Math.round(v) + 0));

/** Paints black bars of 2 pixels across a rectangle that is turned about its middle. */
function bars({ x, y, length, height, angle = 0 }) {
  return (atX, atY) => {
    const across = (atX - x) * Math.cos(angle) + (atY - y) * Math.sin(angle);
    const along = (atY - y) * Math.cos(angle) - (atX - x) * Math.sin(angle);
    const isInside = Math.abs(across) < length / 2 && Math.abs(along) < height / 2;
    return isInside ? 128 + 127 * Math.sin((across * Math.PI) / 3) : 255;
  };
}

// biome-ignore format: each picture stays on one line
test.each([
  ['blurred', [[0, 0, 0], [0, 90, 0], [0, 0, 9]], (image) => blur(image, 1), [[10, 10, 10], [10, 11, 12], [10, 12, 14]]],
  ['blurred along its rows', [[90, 0, 0], [0, 0, 9]], (image) => blur(image, 1, 0), [[60, 30, 0], [0, 3, 6]]],
  ['sharpened', [[0, 0, 90, 90]], (image) => sharpen(image, 2, 1), [[-20, -60, 150, 110]]],
  ['levelled', [[50, 50], [50, 50]], (image) => levelLight(image, 1), [[208, 208], [208, 208]]],
  ['levelled at an edge', [[0, 18]], (image) => levelLight(image, 1), [[88, 208]]],
  ['halved', [[0, 80, 160, 240]], (image) => resize(image, 0.5, 1), [[50, 190]]],
  ['doubled', [[0, 128]], (image) => resize(image, 2, 1), [[-9, 26, 102, 137]]],
  ['doubled in height', [[0], [128]], (image) => resize(image, 1, 2), [[-9], [26], [102], [137]]],
  ['shrunk to nothing', [[7, 7]], (image) => resize(image, 0.1), [[7]]],
  ['turned by 0°', [[1, 2, 3], [4, 5, 6]], (image) => rotate(image, 0), [[1, 2, 3], [4, 5, 6]]],
  ['padded', [[1], [2]], (image) => pad(image, 1), [[255, 255, 255], [255, 1, 255], [255, 2, 255], [255, 255, 255]]],
])('a picture is %s', (_, rows, change, changed) => {
  expect(rowsOf(change(picture(rows)))).toEqual(changed);
});

test.each([
  [0.5, 0, 10],
  [0, 0.25, 10],
  [0.5, 0.5, 40],
  [-3, -3, 0],
  [9, 0, 20],
  [9, 9, 100],
])('the brightness at %d, %d is %d', (x, y, brightness) => {
  const image = painted(2, 2, (atX, atY) => [0, 20, 40, 100][2 * atY + atX]);
  expect(sample(image, x, y)).toBe(brightness);
});

test('colours become grey by how bright they look, and values beyond white are clamped', () => {
  const data = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255];
  expect(rowsOf(toGray({ data, width: 3, height: 1 }))).toEqual([[76, 150, 29]]);
  expect([...toPixels(picture([[7, 300]])).data]).toEqual([7, 7, 7, 255, 255, 255, 255, 255]);
});

test.each([0, 0.5, -1])('bars at an angle of %d are found, the larger patch first', (angle) => {
  const patches = [
    { x: 280, y: 120, length: 160, height: 80, angle },
    { x: 80, y: 60, length: 80, height: 48, angle: 0 },
  ];
  const paints = patches.map(bars);
  const photo = painted(400, 240, (x, y) => Math.min(...paints.map((paint) => paint(x, y))));
  const found = locateBars(photo, 2);

  expect(found).toHaveLength(2);
  for (const [index, patch] of patches.entries()) {
    expect(found[index].angle).toBeCloseTo(patch.angle, 1);
    for (const size of ['x', 'y']) expect(Math.abs(found[index][size] - patch[size]), size).toBeLessThan(4);
    for (const size of ['length', 'height']) expect(Math.abs(found[index][size] - patch[size]), size).toBeLessThan(20);
  }
  expect(locateBars(photo, 1)).toEqual([found[0]]);
});

test.each([
  ['blank paper', () => 255],
  ['the side of a box', (x) => (x < 100 ? 0 : 255)],
])('%s has no bars', (_, paint) => {
  expect(locateBars(painted(200, 200, paint), 2)).toEqual([]);
});

test.each([
  ['in the middle', { x: 200, y: 200, angle: 0 }, 1620],
  ['near the left edge', { x: 60, y: 200, angle: 0 }, 1350],
  ['near the right edge', { x: 350, y: 200, angle: 0 }, 1260],
  ['upright near the top', { x: 200, y: 60, angle: Math.PI / 2 }, 1350],
  ['upright near the bottom', { x: 200, y: 350, angle: Math.PI / 2 }, 1260],
])('the strip of a code %s goes no further than the picture', (_, position, width) => {
  const photo = painted(400, 400, () => 9);
  const strip = cutStrip(photo, { ...position, length: 100, height: 40 });
  expect([strip.width, strip.height, ...new Set(rowsOf(strip).flat())]).toEqual([width, 24, 9]);
});

test('the costly tries are made only when they are worth it, and a photo with bars gets ten more', () => {
  const count = (paint, isWorthMore) => [...tries(toPixels(painted(200, 100, paint)), () => isWorthMore)].length;
  const code = bars({ x: 100, y: 50, length: 120, height: 200 });
  expect([count(() => 255, false), count(() => 255, true), count(code, false)]).toEqual([1, 13, 11]);
});

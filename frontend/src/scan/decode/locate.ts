import { blur } from './filters.ts';
import { blank, type Gray } from './gray.ts';

/** A patch of parallel edges. */
export interface Bars {
  x: number;
  y: number;
  /** The direction across the bars, in radians. */
  angle: number;
  /** This size is measured across the bars. */
  length: number;
  /** This size is measured along the bars. */
  height: number;
}

const CELL = 8;
const MIN_CELLS = 6;
const MAX_TWIST = (15 * Math.PI) / 180;

/** Per cell, the mean gradient with its angle doubled, so that both edges of a bar add up and text cancels out. */
function edgeField({ values, width, height }: Gray): [Gray, Gray] {
  const columns = Math.ceil(width / CELL);
  const cos = blank(columns, Math.ceil(height / CELL));
  const sin = blank(columns, cos.height);
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      const i = y * width + x;
      const falling = (values[i + width + 1] as number) - (values[i - width - 1] as number);
      const rising = (values[i - width + 1] as number) - (values[i + width - 1] as number);
      // Scharr's weights are used because plain differences bend the angle of thin bars.
      const dx = 10 * ((values[i + 1] as number) - (values[i - 1] as number)) + 3 * (falling + rising);
      const dy = 10 * ((values[i + width] as number) - (values[i - width] as number)) + 3 * (falling - rising);
      const size = Math.sqrt(dx * dx + dy * dy) + 1;
      const cell = Math.floor(y / CELL) * columns + Math.floor(x / CELL);
      cos.values[cell] = (cos.values[cell] as number) + (dx * dx - dy * dy) / size;
      sin.values[cell] = (sin.values[cell] as number) + (2 * dx * dy) / size;
    }
  }
  return [blur(cos, 1), blur(sin, 1)];
}

interface Cell {
  column: number;
  row: number;
  cos: number;
  sin: number;
  strength: number;
  taken: boolean;
}

function grow(seed: Cell, cells: Cell[], columns: number): Cell[] {
  const patch = [seed];
  seed.taken = true;
  for (const { column, row } of patch) {
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ] as const) {
      const next = cells[(row + dy) * columns + column + dx];
      if (next?.row !== row + dy || next.taken || next.strength < 0.3 * seed.strength) continue;
      if (next.cos * seed.cos + next.sin * seed.sin < Math.cos(2 * MAX_TWIST) * next.strength * seed.strength) continue;
      next.taken = true;
      patch.push(next);
    }
  }
  return patch;
}

function sum(cells: Cell[], value: (cell: Cell) => number): number {
  return cells.reduce((total, cell) => total + value(cell), 0);
}

function measure(patch: Cell[]): Bars {
  const angle =
    Math.atan2(
      sum(patch, (cell) => cell.sin),
      sum(patch, (cell) => cell.cos),
    ) / 2;
  const column = sum(patch, (cell) => cell.column) / patch.length;
  const row = sum(patch, (cell) => cell.row) / patch.length;
  // The side of a rectangle is the root of 12 times its variance.
  const extent = (dx: number, dy: number): number =>
    CELL *
    Math.sqrt(
      1 + (12 * sum(patch, (cell) => ((cell.column - column) * dx + (cell.row - row) * dy) ** 2)) / patch.length,
    );
  return {
    x: (column + 0.5) * CELL,
    y: (row + 0.5) * CELL,
    angle,
    length: extent(Math.cos(angle), Math.sin(angle)),
    height: extent(-Math.sin(angle), Math.cos(angle)),
  };
}

/** The places most likely to hold a linear code, best first. */
export function locateBars(image: Gray, count: number): Bars[] {
  const [cosines, sines] = edgeField(image);
  const columns = cosines.width;
  const cells = Array.from(cosines.values, (cos, i): Cell => {
    const sin = sines.values[i] as number;
    return {
      column: i % columns,
      row: Math.floor(i / columns),
      cos,
      sin,
      strength: Math.hypot(cos, sin),
      taken: false,
    };
  });
  const patches: { patch: Cell[]; weight: number }[] = [];
  for (const seed of cells.toSorted((a, b) => b.strength - a.strength)) {
    if (seed.taken || seed.strength === 0) continue;
    const patch = grow(seed, cells, columns);
    if (patch.length >= MIN_CELLS) patches.push({ patch, weight: sum(patch, (cell) => cell.strength) });
  }
  return (
    patches
      .sort((a, b) => b.weight - a.weight)
      .map(({ patch }) => measure(patch))
      // A lone edge, such as the side of a box, is long but only a few cells wide.
      .filter(({ length }) => length > 5 * CELL)
      .slice(0, count)
  );
}

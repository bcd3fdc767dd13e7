import type { IBufferCell } from '@xterm/headless';

export const BASE_COLORS = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'] as const;

/** How a piece of text is drawn. A property that is not set is absent. */
export interface Style {
  /** The colour, as one of sixteen names such as `red` or `bright-red`, or else as `#rrggbb`. */
  color?: string;
  background?: string;
  bold?: true;
  dim?: true;
  italic?: true;
  underline?: true;
  strikethrough?: true;
  inverse?: true;
}

export function styleOfCell(cell: IBufferCell): Style {
  return {
    ...(!cell.isFgDefault() && { color: colorOf(cell.getFgColor(), cell.isFgRGB()) }),
    ...(!cell.isBgDefault() && { background: colorOf(cell.getBgColor(), cell.isBgRGB()) }),
    ...(cell.isBold() !== 0 && { bold: true }),
    ...(cell.isDim() !== 0 && { dim: true }),
    ...(cell.isItalic() !== 0 && { italic: true }),
    ...(cell.isUnderline() !== 0 && { underline: true }),
    ...(cell.isStrikethrough() !== 0 && { strikethrough: true }),
    ...(cell.isInverse() !== 0 && { inverse: true }),
  };
}

/** After its sixteen names, xterm's palette has a cube of 6 × 6 × 6 colours, and then 24 greys. */
function colorOf(value: number, isRgb: boolean): string {
  if (isRgb) return hex([value >> 16, (value >> 8) & 255, value & 255]);
  if (value < 16) return `${value > 7 ? 'bright-' : ''}${BASE_COLORS[value % 8]}`;
  if (value >= 232) return hex(Array(3).fill(8 + (value - 232) * 10));
  const steps = [36, 6, 1].map((unit) => Math.floor((value - 16) / unit) % 6);
  return hex(steps.map((step) => step && 55 + step * 40));
}

function hex(channels: number[]): string {
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

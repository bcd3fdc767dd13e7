import type { Span } from './rows.ts';
import type { Grid } from './screen.ts';
import { BASE_COLORS } from './style.ts';

const CELL = { width: 9, height: 19, baseline: 14 };
const MARGIN = 10;
const [FOREGROUND, BACKGROUND] = ['#d8d8d8', '#181818'];
const NORMAL = ['#000000', '#e05252', '#46b860', '#d0b030', '#5088e8', '#c060c8', '#30b0c0', '#d8d8d8'];
const BRIGHT = ['#787878', '#ff7878', '#70e088', '#f8e060', '#80b0ff', '#e890f0', '#60e0f0', '#ffffff'];

/** Draws a screen as SVG, which needs no browser. */
export function toSvg({ rows, columns, cursor }: Grid): string {
  const [width, height] = [columns * CELL.width + 2 * MARGIN, rows.length * CELL.height + 2 * MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${-MARGIN} ${-MARGIN} ${width} ${height}"`,
    ` font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="15">`,
    // Chromium does not let elements inherit `xml:space` from the root.
    '<style>text { white-space: pre }</style>',
    `<rect x="${-MARGIN}" y="${-MARGIN}" width="${width}" height="${height}" fill="${BACKGROUND}"/>`,
    ...rows.flatMap(({ spans }, row) => spans.map((span) => draw(span, row))),
    cursor.isVisible ? box(cursor.row, cursor.column, 1, `fill="none" stroke="${FOREGROUND}"`) : '',
    '</svg>',
  ].join('\n');
}

function draw({ text, column, width, style }: Span, row: number): string {
  const colors = [paint(style.color) ?? FOREGROUND, paint(style.background) ?? BACKGROUND];
  const [foreground, background] = style.inverse ? colors.reverse() : colors;
  const lines = [style.underline && 'underline', style.strikethrough && 'line-through'].filter(Boolean).join(' ');
  const attributes = [
    `x="${column * CELL.width}" y="${row * CELL.height + CELL.baseline}" textLength="${width * CELL.width}" fill="${foreground}"`,
    style.bold && 'font-weight="bold"',
    style.italic && 'font-style="italic"',
    style.dim && 'opacity="0.6"',
    lines && `text-decoration="${lines}"`,
  ];
  const escaped = text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/[\ufffe\uffff]/g, '\ufffd');
  const backdrop = background === BACKGROUND ? '' : box(row, column, width, `fill="${background}"`);
  return `${backdrop}<text ${attributes.filter(Boolean).join(' ')}>${escaped}</text>`;
}

function box(row: number, column: number, cells: number, look: string): string {
  return `<rect x="${column * CELL.width}" y="${row * CELL.height}" width="${cells * CELL.width}" height="${CELL.height}" ${look}/>`;
}

function paint(color: string | undefined): string | undefined {
  const index = BASE_COLORS.findIndex((name) => color?.endsWith(name));
  return (color?.startsWith('bright-') ? BRIGHT : NORMAL)[index] ?? color;
}

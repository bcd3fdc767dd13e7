import type { IBuffer, IBufferLine } from '@xterm/headless';
import { type Style, styleOfCell } from './style.ts';

/** A span is a run of cells with the same style. A wide character has a span to itself. */
export interface Span {
  text: string;
  column: number;
  width: number;
  style: Style;
}

export interface Row {
  spans: Span[];
  /** Whether this row continues the one above. */
  isWrapped: boolean;
}

const PLAIN: Style = Object.freeze({});

export function readRows(buffer: IBuffer, from: number, to: number, columns: number): Row[] {
  return Array.from({ length: to - from }, (_, offset) => {
    const line = buffer.getLine(from + offset);
    return { spans: line ? spansOf(line, buffer, columns) : [], isWrapped: line?.isWrapped ?? false };
  });
}

export const textOfRow = ({ spans }: Row): string => spans.map(({ text }) => text).join('');

/** Joins the rows that the terminal wrapped, so that the text does not depend on the width. */
export function textOfRows(rows: Row[]): string {
  return trimLines(rows.map((row, index) => (index > 0 && !row.isWrapped ? '\n' : '') + textOfRow(row)).join(''));
}

export function trimLines(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd();
}

function spansOf(line: IBufferLine, buffer: IBuffer, columns: number): Span[] {
  const cell = buffer.getNullCell();
  const spans: Span[] = [];
  let open: { span: Span; key: string } | undefined;
  // A cell that was never written counts as a space only if something follows it.
  let end = Math.min(columns, line.length);
  while (end > 0 && line.getCell(end - 1, cell)?.getCode() === 0 && cell.isAttributeDefault()) end--;

  for (let column = 0; column < end; column++) {
    const width = line.getCell(column, cell)?.getWidth();
    if (!width) continue;
    const text = (!cell.isInvisible() && cell.getChars()) || ' ';
    const style = cell.isAttributeDefault() ? PLAIN : styleOfCell(cell);
    const key = style === PLAIN ? '{}' : JSON.stringify(style);
    if (width === 1 && open?.key === key) {
      open.span.text += text;
      open.span.width++;
    } else {
      const span = { text, column, width, style };
      spans.push(span);
      open = width === 1 ? { span, key } : undefined;
    }
  }
  return spans;
}

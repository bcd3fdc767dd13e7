import { type Cell, checkWidth, failedFormula, MAX_ROW_LENGTH, pastLimit, type Row, RowCollector } from './table.ts';
import type { XmlArchive, XmlVisitor } from './xml-archive.ts';

const MAX_STRINGS = 5_000_000;
/** A workbook counts its dates in days from this one. */
const DAY_ZERO = Date.UTC(1899, 11, 30);
const DAY_MS = 86_400_000;
/** The built-in number formats that show a date or a time. */
const DATE_FORMATS = /^(1[4-9]|2[0-2]|2[7-9]|3[0-6]|4[5-7]|5[0-8])$/;

/** What a workbook's sheets refer to by index. */
export interface Lookups {
  strings: string[];
  formats: string[];
}

/** Gathers the text of a value or a string, without the phonetic hints that Japanese Excel adds. */
function textGatherer(): Required<XmlVisitor> & { take(): string | undefined } {
  let [isText, isHint] = [false, false];
  let gathered: string | undefined;
  return {
    open(tag) {
      isHint ||= tag === 'rPh';
      isText = !isHint && (tag === 't' || tag === 'v');
    },
    text(text) {
      if (!isText) return;
      gathered = (gathered ?? '') + text;
      if (gathered.length > MAX_ROW_LENGTH) throw pastLimit(MAX_ROW_LENGTH, 'characters in one cell');
    },
    close(tag) {
      isText = false;
      if (tag === 'rPh') isHint = false;
    },
    take() {
      const text = gathered;
      gathered = undefined;
      return text?.includes('_x') ? unescaped(text) : text;
    },
  };
}

/** A workbook writes a control character as `_x001D_`. */
function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

export async function readStrings(archive: XmlArchive, path: string): Promise<string[]> {
  const strings: string[] = [];
  const gatherer = textGatherer();
  await archive.read(path, {
    ...gatherer,
    close(tag) {
      gatherer.close(tag);
      if (tag === 'si') strings.push(gatherer.take()?.trim() ?? '');
      if (strings.length > MAX_STRINGS) throw pastLimit(MAX_STRINGS, 'different texts');
    },
  });
  return strings;
}

/** The number format of each cell style. */
export async function readFormats(archive: XmlArchive, path: string): Promise<string[]> {
  const custom = new Map<string | undefined, string | undefined>();
  const formats: string[] = [];
  let isCellStyle = false;
  await archive.read(path, {
    open(tag, attribute) {
      if (tag === 'numFmt') custom.set(attribute('numFmtId'), attribute('formatCode'));
      if (tag === 'cellXfs') isCellStyle = true;
      if (tag !== 'xf' || !isCellStyle) return;
      const id = attribute('numFmtId') ?? '';
      const format = custom.get(id) ?? (DATE_FORMATS.test(id) ? 'd' : '');
      // Literal text, colours and padding say nothing about the value.
      formats.push(format.replace(/"[^"]*"|\[[^\]]*]|[\\_*]./g, ''));
    },
    close(tag) {
      if (tag === 'cellXfs') isCellStyle = false;
    },
  });
  return formats;
}

export async function readSheet(archive: XmlArchive, path: string, lookups: Lookups): Promise<Row[]> {
  const collector = new RowCollector();
  const gatherer = textGatherer();
  let row: Row = { number: 0, cells: [] };
  let rowAt: Map<number, Row> | undefined;
  let cell = { column: -1, type: 'n', style: 0, hasFormula: false };
  await archive.read(path, {
    text: gatherer.text,
    open(tag, attribute) {
      gatherer.open(tag, attribute);
      if (tag === 'f') cell.hasFormula = true;
      if (tag === 'mergeCell') {
        // Merges are listed after the last row.
        rowAt ??= new Map(collector.rows.map((each) => [each.number, each]));
        noteMerge(attribute('ref') ?? '', rowAt);
      }
      if (tag === 'row') {
        row = { number: Number(attribute('r')) || row.number + 1, cells: [] };
        cell.column = -1;
      }
      if (tag !== 'c') return;
      const column = columnOf(attribute('r')) ?? cell.column + 1;
      cell = { column, type: attribute('t') ?? 'n', style: Number(attribute('s') ?? 0), hasFormula: false };
    },
    close(tag) {
      gatherer.close(tag);
      if (tag === 'row') collector.add(row);
      if (tag !== 'c') return;
      const text = gatherer.take();
      const isUncalculated = text === undefined && cell.hasFormula && cell.type !== 'str';
      const value = isUncalculated
        ? { problem: 'The formula has no result. Open the file in a spreadsheet and save it.' }
        : contentOf(text ?? '', cell.type, lookups.formats[cell.style] ?? '', lookups.strings);
      if (value === '') return;
      checkWidth(cell.column + 1);
      while (row.cells.length < cell.column) row.cells.push('');
      row.cells[cell.column] = value;
    },
  });
  return collector.rows;
}

function noteMerge(range: string, rowAt: Map<number, Row>): void {
  const [, first, lastColumn, last] = /^[A-Z]+(\d+):([A-Z]+)(\d+)$/.exec(range) ?? [];
  const [row, column] = [rowAt.get(Number(first)), columnOf(range)];
  if (!row || column === undefined) return;
  if (columnOf(lastColumn) !== column) row.isMergedAcross = true;
  if (first === last) return;
  row.mergedDownTo ??= new Map();
  row.mergedDownTo.set(column, Number(last));
}

function contentOf(text: string, type: string, format: string, strings: string[]): Cell {
  if (text === '') return '';
  if (type === 's') return strings[Number(text)] ?? { problem: 'The workbook has lost the text of this cell.' };
  if (type === 'b') return text === '1' ? 'TRUE' : 'FALSE';
  if (type === 'e') return failedFormula(text);
  if (type === 'd' || (type === 'n' && format && /[dmyh]/i.test(format))) {
    const problem = 'The spreadsheet turned this into a date. Format the column as text, and enter it again.';
    return { problem, date: type === 'd' ? text : new Date(DAY_ZERO + Number(text) * DAY_MS).toJSON()?.slice(0, 10) };
  }
  if (type !== 'n') return text.trim();
  // A spreadsheet shows 15 digits. What follows is the noise of binary fractions.
  const number = Number(text.length > 15 ? Number(text).toPrecision(15) : text);
  const isPadded = /^00+$/.test(format) && /^\d{1,15}$/.test(String(number));
  return isPadded ? String(number).padStart(format.length, '0') : number;
}

/** `C7` is in column 2. */
function columnOf(reference = ''): number | undefined {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65 && reference.charCodeAt(at) <= 90; at++) {
    column = column * 26 + reference.charCodeAt(at) - 64;
  }
  return column > 0 ? column - 1 : undefined;
}

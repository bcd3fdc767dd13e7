import { isUtf8 } from 'node:buffer';
// Node 20's own decoder reads Windows-1252 as Latin-1, which loses € and curly quotes.
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import Papa from 'papaparse';
import { badFile, HEAD_ROWS, MAX_ROW_LENGTH, type Row, RowCollector } from './table.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const CHUNK_LENGTH = 50_000;
/** The start of a binary file, a PDF, markup or JSON. */
const NO_TABLE = /^.{0,15}\0|^\s*(%PDF|<[!?a-z].*>|[[{]\s*["{])/is;
const BAD_QUOTES =
  'A cell starts with a quote that is not closed at its end. Inside a quoted cell, write a quote as "".';
const ENDLESS = `The row goes on for more than ${MAX_ROW_LENGTH.toLocaleString('en')} characters. A quote in it may not be closed.`;

export interface TextTable {
  rows: Row[];
  separator: string;
  /** The file is not Unicode and no encoding was given, so it was read as Windows-1252. */
  isEncodingGuessed: boolean;
}

/** Reads CSV and its kin, with the separator whose first rows `rate` likes best. */
export function readText(bytes: Uint8Array, encoding: string | undefined, rate: (rows: Row[]) => number): TextTable {
  const label = encoding ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  // A byte order mark, which Excel gives to UTF-16, goes before the label.
  const decoded = legacyHookDecode(bytes, label);
  const isEncodingGuessed = !encoding && label !== 'utf-8' && !getBOMEncoding(bytes);
  if (NO_TABLE.test(decoded.slice(0, 100))) {
    throw badFile('The file is not a table in CSV, TSV or xlsx. Save it as xlsx, or as CSV in UTF-8.');
  }
  // Excel takes the separator from a first line such as `sep=;`, and does not show that line. DOS ends a file with ^Z.
  const [hint = '', named] = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i.exec(decoded) ?? [];
  const text = decoded.slice(hint.length, decoded.endsWith('\x1a') ? -1 : undefined);

  const sample = text.slice(0, CHUNK_LENGTH);
  // Splitting at LF also serves CRLF and a mix of both, since cells are trimmed.
  const newline = Papa.parse(sample, { preview: 1, delimiter: ',' }).meta.linebreak === '\r' ? '\r' : '\n';
  const ratings = SEPARATORS.map((separator) => rate(split(sample, separator, newline, 2 * HEAD_ROWS)));
  const separator = named ?? (SEPARATORS[ratings.indexOf(Math.max(...ratings))] as string);
  return { rows: split(text, separator, newline), separator, isEncodingGuessed };
}

function split(text: string, delimiter: string, newline: '\r' | '\n', mostRows = Number.POSITIVE_INFINITY): Row[] {
  const collector = new RowCollector();
  let [number, unfinished] = [0, 0];
  // In chunks, so that a limit can stop it. The types know this option only for files.
  const config: Papa.ParseLocalConfig<string[]> = {
    delimiter,
    newline,
    chunkSize: CHUNK_LENGTH,
    complete() {},
    chunk({ data, errors }, parser) {
      const bad = new Set(errors.map(({ row }) => row));
      for (const [index, cells] of data.entries()) {
        const problem = bad.has(index) ? BAD_QUOTES : undefined;
        collector.add({
          number: ++number,
          cells: cells.map(cellOf),
          width: cells.length,
          problem,
          lines: linesOf(cells, delimiter),
        });
      }
      unfinished = data.length > 0 ? 0 : unfinished + CHUNK_LENGTH;
      if (unfinished > MAX_ROW_LENGTH) collector.add({ number: number + 1, cells: [], problem: ENDLESS });
      if (unfinished > MAX_ROW_LENGTH || collector.rows.length >= mostRows) parser.abort();
    },
  };
  Papa.parse(text, config as Papa.ParseConfig);
  return collector.rows.slice(0, mostRows);
}

/**
 * A cell with a quote inside was quoted by a program, which doubled it. Any other may have a stray quote at each end.
 */
function linesOf(cells: string[], delimiter: string): string[][] | undefined {
  if (!cells.some((cell) => cell.includes('\n') && cell.includes(delimiter) && !cell.includes('"'))) return undefined;
  const lines = cells.join(delimiter).split('\n');
  return lines.filter((line) => line.trim()).map((line) => line.split(delimiter));
}

/** Unwraps `="007"`, by which programs keep zeros from Excel, and a quoted cell that follows a space. */
function cellOf(text: string): string {
  const wrapped = /^(?:=| +)"(.*)"\s*$/s.exec(text)?.[1];
  return (wrapped?.replaceAll('""', '"') ?? text).trim();
}

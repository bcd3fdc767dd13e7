import { type ImportOptions, splitAmount } from '@ainventory/contract';
import { readText } from '../../table/read-text.ts';
import { isWorkbook, readXlsx } from '../../table/read-xlsx.ts';
import { badFile, plainText, type Row } from '../../table/table.ts';
import { type Messages, quoted } from '../problems.ts';
import { findHeader, type Header, headerAt, type Mapping, mapTitles, numberedLots, rateTable } from './columns.ts';
import { type DecimalMark, decimalMarkOf } from './numbers.ts';
import { chooseQuantity, type QuantityChoice } from './quantity-column.ts';
import { CURRENCY, MONEY_WORD } from './titles.ts';

/** A file, with what its columns and numbers mean. */
export interface Table {
  header: Header;
  body: Row[];
  mapping: Mapping;
  decimal: DecimalMark | undefined;
  /** Empty for a workbook. */
  separator: string;
  /** What has to be settled about some columns before the rows can be read. */
  question?: { text: string; columns: number[] };
  sheets: string[];
  sheet: string;
}

export async function readTable(bytes: Buffer, options: ImportOptions, warnings: Messages): Promise<Table> {
  const file = isWorkbook(bytes)
    ? { separator: '', isEncodingGuessed: false, ...(await readXlsx(bytes, options.sheet, hasKnownHeader)) }
    : { sheets: [], sheet: '', ...readText(bytes, options.encoding, rateTable) };
  const header = chooseHeader(file.rows, options.headerRow);
  const body = file.rows.filter(({ number }) => number > header.row.number);
  const mapping = options.columns ?? mapTitles(header, body);

  if (file.isEncodingGuessed) {
    const isAccented = (cell: unknown): boolean => /[^\0-\x7f]/.test(String(cell));
    const row = file.rows.find(({ cells }) => cells.some(isAccented)) ?? header.row;
    const example = quoted(plainText(row.cells.find(isAccented)));
    warnings.add(
      row.number,
      `The file is not UTF-8, and was read as Windows-1252. If ${example} is wrong, choose its encoding.`,
    );
  }
  if (file.sheets.length > 1 && !options.sheet) {
    warnings.add(header.row.number, `Of ${file.sheets.length} sheets, only ${quoted(file.sheet)} is read.`);
  }
  if (
    !options.columns &&
    header.known &&
    mapping.includes(null) &&
    !mapping.includes('quantity') &&
    !header.source.name
  ) {
    warnings.add(header.row.number, 'No column is known to hold the quantity. If one does, map it.');
  }
  const isSettled = options.columns || numberedLots(header.keys);
  const { columns, question, rival }: QuantityChoice = isSettled ? { columns: [] } : chooseQuantity(header, body);
  if (rival !== undefined) {
    const [chosen, other] = [columns[0] ?? 0, rival].map((column) => header.titles[column]);
    warnings.add(
      header.row.number,
      `The quantity is read from "${chosen}", not "${other}". If that is wrong, map the columns.`,
    );
  }

  const { separator, sheets, sheet } = file;
  const decimal = options.decimal ?? decimalMarkIn({ header, body, mapping, separator });
  return {
    header,
    body,
    mapping,
    decimal,
    separator,
    sheets,
    sheet,
    question: question ? { text: question, columns } : undefined,
  };
}

/** The mark that the amounts show, else the one that the prices show. */
function decimalMarkIn({
  header,
  body,
  mapping,
  separator,
}: Pick<Table, 'header' | 'body' | 'mapping' | 'separator'>): DecimalMark | undefined {
  const numbersIn = (isWanted: (column: number) => boolean): string[] =>
    [...header.keys.keys()]
      .filter(isWanted)
      .flatMap((column) =>
        body.flatMap(({ cells: { [column]: cell } }) =>
          typeof cell === 'string' && /[.,]/.test(cell) ? splitAmount(cell.replace(CURRENCY, '').trim()).number : [],
        ),
      );
  const amounts = numbersIn((column) => mapping[column] === 'quantity' || mapping[column] === 'minimum');
  if (amounts.length === 0) return undefined;
  const isPrice = (column: number): boolean => !mapping[column] && MONEY_WORD.test(header.keys[column] ?? '');
  const shown = decimalMarkOf(amounts) ?? decimalMarkOf(numbersIn(isPrice));
  if (shown) return shown === 'both' ? undefined : shown;
  // A program writes no thousands marks. A person may, whatever divides the cells.
  return header.source.name && separator === ',' && !amounts.some((text) => text.includes(',')) ? 'point' : undefined;
}

function hasKnownHeader(rows: Row[]): boolean {
  return rows.length > 1 && Boolean(findHeader(rows)?.known);
}

function chooseHeader(rows: Row[], number: number | undefined): Header {
  const found = findHeader(rows);
  if (!found) throw badFile('The file is empty.');
  if (number === undefined) return found;
  const row = rows.find((each) => each.number === number);
  if (!row) throw badFile(`Row ${number} is empty, so it cannot be the header.`);
  return headerAt(row);
}

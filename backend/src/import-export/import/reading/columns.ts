import { type ImportField, importField } from '@ainventory/contract';
import { HEAD_ROWS, plainText, type Row } from '../../table/table.ts';
import { isFlag } from './cells.ts';
import { chooseQuantity } from './quantity-column.ts';
import { type Source, sourceOf } from './sources.ts';
import { ITEM_DESCRIPTIONS, keyOf, keysOf, NUMBERED_VARIANT, UNSURE_LEVELS, UNSURE_NAMES, VARIANTS } from './titles.ts';

export type Mapping = (ImportField | null)[];

const IDENTIFYING: Mapping = ['name', 'barcodes', 'partNumber', 'id'];
/** The fields that several columns can hold. Whether several can hold a quantity depends on the places. */
const REPEATABLE: Mapping = ['name', 'partNumber', 'barcodes', 'location', 'description'];

export interface Header {
  row: Row;
  titles: string[];
  /** The titles as they are compared. */
  keys: string[];
  source: Source;
  /** The number of fields that its titles name. It is 0 for a row that is no header. */
  known: number;
}

export function headerAt(row: Row): Header {
  const titles = row.cells.map(plainText);
  const keys = titles.map(keyOf);
  const source = sourceOf(keys);
  const fields = [...new Set(mapTitles({ titles, keys, source }, []))].filter(Boolean);
  // One known word, such as the "Location:" of a title block, makes no header.
  const isHeader = fields.length > 1 || fields.some((field) => IDENTIFYING.includes(field));
  return { row, titles, keys, source, known: isHeader ? fields.length : 0 };
}

/** Finds the row near the top with the most known titles. In a tie, the one with more filled cells wins. */
export function findHeader(rows: Row[]): Header | undefined {
  const filled = ({ titles }: Header): number => titles.filter(Boolean).length;
  const candidates = rows.slice(0, HEAD_ROWS).map(headerAt);
  const [best] = candidates.sort((a, b) => b.known - a.known || filled(b) - filled(a));
  return best;
}

/** How much these rows look like a table: by its known titles, and then by the rows that are as wide as its header. */
export function rateTable(rows: Row[]): number {
  const header = findHeader(rows);
  if (!header) return 0;
  const width = header.titles.length;
  const alike = rows.filter(({ cells, problem }) => !problem && width > 1 && cells.length === width);
  return header.known + alike.length / (rows.length + 1);
}

/** The columns whose titles are in a list, in the list's order. */
export function columnsTitled(list: string | undefined, keys: string[]): number[] {
  const known = keysOf(list);
  return keys
    .flatMap((key, column) => (known.includes(key) ? [column] : []))
    .sort((a, b) => known.indexOf(keys[a] ?? '') - known.indexOf(keys[b] ?? ''));
}

export function isVariantTitle(key: string): boolean {
  return keysOf(VARIANTS).includes(key) || NUMBERED_VARIANT.test(key);
}

/** Gives each field its likeliest title, passing over columns that are empty in all of `body`. */
export function mapTitles(header: Pick<Header, 'titles' | 'keys' | 'source'>, body: Row[]): Mapping {
  const { keys, source } = header;
  const isFilled = (column: number): boolean => body.some(({ cells }) => (cells[column] ?? '') !== '');
  const mapping: Mapping = keys.map(() => null);
  const give = (field: ImportField, columns: number[]): void => {
    for (const column of columns) mapping[column] ??= field;
  };
  const matching = (test: (key: string) => unknown): number[] => keys.flatMap((key, at) => (test(key) ? [at] : []));

  const lots = numberedLots(keys);
  give('quantity', lots?.quantities ?? chooseQuantity(header, body).columns);
  give('location', lots?.places ?? []);
  for (const field of importField.options) {
    const further = source.further?.[field];
    if (field !== 'quantity') {
      const present = columnsTitled(source.titles[field], keys).filter(
        (column) => !mapping[column] && !(field === 'name' && isLineNumbers(column, body)),
      );
      const chosen = present.find((column) => further?.test(keys[column] ?? '') || isFilled(column)) ?? present[0];
      if (chosen !== undefined) give(field, field === 'barcodes' ? present : matching((key) => key === keys[chosen]));
      if (field === 'partNumber') give(field, fallbackColumns(chosen, present, body));
    }
    give(field, further ? matching((key) => further.test(key)) : []);
  }
  if (!lots && mapping.filter((field) => field === 'quantity').length < 2) {
    const titled = matching((key) => levelOf(key, source) >= 0);
    const isSure = (column: number): boolean => !keysOf(UNSURE_LEVELS).includes(keys[column] ?? '');
    // The positions of an order are numbered too, often in tens.
    const isNumbering = (column: number): boolean =>
      isLineNumbers(column, body) ||
      (keys[column] === 'position' && body.every(({ cells }) => !/\p{L}/u.test(plainText(cells[column]))));
    const levels = titled.some(isSure) ? titled.filter((column) => isSure(column) || !isNumbering(column)) : [];
    // "Freezer: yes" says how a thing is kept, and not where.
    give('location', body.length > 0 ? levels.filter((column) => !holdsWordsForYesAndNo(column, body)) : levels);
  }

  const descriptions = columnsTitled(source.descriptions, keys);
  // In a file with no name or code, a column such as "Description" holds the names.
  if (mapping.some(Boolean) && !mapping.some((field) => IDENTIFYING.includes(field) && field !== 'id')) {
    give('name', columnsTitled(`${ITEM_DESCRIPTIONS} ${UNSURE_NAMES}`, keys).slice(0, 1));
  }
  give('description', descriptions);
  if (source.descriptions !== undefined) give('description', matching(isVariantTitle));
  return mapping;
}

/** "Location 1, Qty 1, Location 2, Qty 2" are the lots of one item. */
export function numberedLots(keys: string[]): { places: number[]; quantities: number[] } | undefined {
  const [places = [], quantities = []] = [/^(location|place|bin)\d$/, /^(qty|quantity)\d$/].map((title) =>
    keys.flatMap((key, column) => (title.test(key) ? [column] : [])),
  );
  const digits = (columns: number[]): string => columns.map((column) => keys[column]?.at(-1)).join();
  return places.length > 1 && digits(places) === digits(quantities) ? { places, quantities } : undefined;
}

/** Whether a column starts with 1, 2, 3. */
function isLineNumbers(column: number, body: Row[]): boolean {
  return body.length > 0 && body.slice(0, 3).every(({ cells }, at) => plainText(cells[column]) === `${at + 1}`);
}

function holdsWordsForYesAndNo(column: number, body: Row[]): boolean {
  const texts = body.slice(0, 100).map(({ cells }) => plainText(cells[column]));
  return texts.some((text) => text.length > 1) && texts.every((text) => !text || (isFlag(text) && !/\d/.test(text)));
}

/** The other columns of part numbers that are filled in a row where the chosen column is empty. */
function fallbackColumns(chosen: number | undefined, present: number[], body: Row[]): number[] {
  if (chosen === undefined || present.length < 2) return [];
  const gaps = body.filter(({ cells }) => (cells[chosen] ?? '') === '');
  return present.filter((column) => gaps.some(({ cells }) => (cells[column] ?? '') !== ''));
}

/** Returns what is wrong with a mapping, or undefined if it can be used. */
export function checkMapping(mapping: Mapping, header: Header): string | undefined {
  const { titles, keys, source } = header;
  const columnsOf = (field: ImportField): number[] => mapping.flatMap((each, at) => (each === field ? [at] : []));
  if (mapping.slice(titles.length).some(Boolean)) {
    return `The mapping is for ${mapping.length} columns, but the header has ${titles.length}.`;
  }
  if (!mapping.some((field) => IDENTIFYING.includes(field))) {
    const found = titles.slice(0, 12).map((title) => `"${title.slice(0, 30)}"`);
    return `No column is known to hold the name, barcode or part number. The titles are ${found.join(', ')}. Add a header row with "Name", or map the columns.`;
  }
  const [quantities, places] = [columnsOf('quantity'), columnsOf('location')];
  const placesInTitles = new Set(quantities.map((column) => placeInTitle(titles[column] ?? '', source).toLowerCase()));
  const mayRepeat = (field: ImportField): boolean => {
    if (field === 'name' && !source.further?.name) return false;
    if (field !== 'quantity') return REPEATABLE.includes(field);
    if (places.length > 0) return places.length === quantities.length;
    return placesInTitles.size === quantities.length && !placesInTitles.has('');
  };
  const repeated = importField.options.find((field) => columnsOf(field).length > 1 && !mayRepeat(field));
  const named = repeated && columnsOf(repeated).map((column) => titles[column] || keys[column]);
  return named && `The columns "${named.join('" and "')}" hold the same thing. Leave one out.`;
}

/** The place that the title of one of several quantities names: `Van` in "Qty (Van)", or in just "Van". */
export function placeInTitle(title: string, source: Source): string {
  const rest = title.replace(/\b(quantity|qty|in stock|stock|count|on hand|menge|bestand|anzahl)\b( (in|at)\b)?/gi, '');
  return source.quantityInPlace?.exec(title)?.[1] ?? rest.replace(/^[\s([:.–-]+|[\s)\]:.–-]+$/g, '');
}

/** The columns that hold the steps of one place, the outermost first. Unknown titles keep the order of the file. */
export function placeColumns(mapping: Mapping, { keys, source }: Header): number[] {
  const columns = mapping.flatMap((field, column) => (field === 'location' ? [column] : []));
  const levelAt = (column: number): number => levelOf(keys[column] ?? '', source);
  return columns.some((column) => levelAt(column) < 0) ? columns : columns.sort((a, b) => levelAt(a) - levelAt(b));
}

/** Which step of a place a title names, or -1. "Storage room" and "Room no." are a room. */
export function levelOf(key: string, { levels = [] }: Source): number {
  const bare = key.replace(/^(storage|stock)|(name|no|nr|number|nummer)$/g, '');
  return levels.findIndex((level) => keysOf(level).includes(key) || keysOf(level).includes(bare));
}

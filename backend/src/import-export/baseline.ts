import { crc32 } from 'node:zlib';
import { splitPath, sum, toThousandths } from '@ainventory/contract';
import type { Db } from '../db/db.ts';

/*
 * An export's last column says what its row held when it was made, so that an import can tell which cells were edited.
 * This is a stored format. A cell of version 2 has these parts, with a dot between them and numbers in base 36:
 *
 *   v2, the item's id, the moment's entry and mark, a digest of each of BASELINE_FIELDS,
 *   the digests of the barcodes, the stock as `digest_thousandths`, and a digest of all that.
 *
 * It has no character that a spreadsheet would split at or reformat. Version 1 lacks the last of the fields.
 */

export const BASELINE_FIELDS = [
  'name',
  'partNumber',
  'unit',
  'minimum',
  'category',
  'location',
  'description',
  'archived',
  'otherPartNumbers',
] as const;
export type BaselineField = (typeof BASELINE_FIELDS)[number];
export type FieldValue = string | number | boolean | null;

/** A point in one database's history: an entry of its audit log, and a digest that tells it from another log's. */
export interface Moment {
  entry: number;
  mark: string;
}

export interface Baseline {
  itemId: string;
  moment: Moment;
  /** In the order of BASELINE_FIELDS. */
  fields: string[];
  barcodes: string[];
  /** The quantity by the `placeDigest` of each path. */
  stock: Map<string, number>;
}

/** Spreadsheets change the line breaks in a cell, so those do not count. An empty cell has an empty digest. */
export function digestOf(value: FieldValue): string {
  const text = value === null || value === false ? '' : String(value).replaceAll('\r', '').trim();
  return text && crc32(text).toString(36);
}

export function placeDigest(path: string): string {
  return digestOf(splitPath(path).join('\n').normalize('NFKC').toLowerCase());
}

export function writeBaseline(
  itemId: string,
  { entry, mark }: Moment,
  values: Record<BaselineField, FieldValue>,
  barcodes: string[],
  stock: { path: string; quantity: number }[],
): string {
  const content = [
    'v2',
    itemId,
    entry.toString(36),
    mark,
    ...BASELINE_FIELDS.map((field) => digestOf(values[field])),
    barcodes.map(digestOf).join('-'),
    stock.map(({ path, quantity }) => `${placeDigest(path)}_${toThousandths(quantity).toString(36)}`).join('-'),
  ].join('.');
  return `${content}.${digestOf(content)}`;
}

/** Undefined for a cell that is empty, was cut short or edited, or has a later version. */
export function readBaseline(cell: string | undefined): Baseline | undefined {
  if (!cell || !/^v[12]\./.test(cell)) return undefined;
  const end = cell.lastIndexOf('.');
  if (digestOf(cell.slice(0, end)) !== cell.slice(end + 1)) return undefined;
  const [version, itemId = '', entry = '', mark = '', ...fields] = cell.slice(0, end).split('.');
  if (version === 'v1') fields.splice(-2, 0, '');
  const [barcodes = [], lines = []] = fields
    .splice(BASELINE_FIELDS.length)
    .map((list) => (list ? list.split('-') : []));
  const stock = new Map<string, number>();
  for (const line of lines) {
    const [place = '', thousandths = ''] = line.split('_');
    stock.set(place, sum(stock.get(place) ?? 0, Number.parseInt(thousandths, 36) / 1000));
  }
  return { itemId, moment: { entry: Number.parseInt(entry, 36), mark }, fields, barcodes, stock };
}

/** The moment of a cell alone, unchecked. `isInHistory` refuses one that was damaged. */
export function momentIn(cell: string | undefined): Moment | undefined {
  const [, entry, mark = ''] = /^v[12]\.[^.]*\.(\w+)\.(\w*)\./.exec(cell ?? '') ?? [];
  return entry ? { entry: Number.parseInt(entry, 36), mark } : undefined;
}

/** Sign-ins and the like are passed over, so that two exports of the same items are the same. */
export function presentMoment(db: Db): Moment {
  const { id: entry = 0 } =
    db.get<{ id: number }>(
      `SELECT id FROM audit WHERE item_id IS NOT NULL OR location_id IS NOT NULL OR action = 'category.rename'
       ORDER BY id DESC LIMIT 1`,
    ) ?? {};
  return { entry, mark: markOf(db, entry) };
}

/**
 * Whether this database had that moment. It did not if the export is from another server, or is newer than a restored
 * backup.
 */
export function isInHistory(db: Db, { entry, mark }: Moment): boolean {
  return markOf(db, entry) === mark;
}

function markOf(db: Db, entry: number): string {
  const sql = "SELECT concat_ws(' ', at, user_id, operation_id, item_id) AS text FROM audit WHERE id = ?";
  return digestOf(db.get<{ text: string }>(sql, entry)?.text ?? 'none');
}

import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { type ImportField, type ItemRecord, totalOf } from '@ainventory/contract';
import { Db } from '../db/db.ts';
import { listCategories } from '../inventory/categories.ts';
import { selectItems } from '../inventory/items.ts';
import { presentMoment, writeBaseline } from './baseline.ts';
import { pathFinder } from './places.ts';
import { joinList } from './table/list-cell.ts';
import { type Pages, writeCsv } from './table/write-csv.ts';
import { type ColumnLook, writeXlsx } from './table/write-xlsx.ts';

const PAGE = 200;

export const EXPORT_COLUMNS: Record<ImportField, ColumnLook & { title: string }> = {
  name: { title: 'Name', width: 36 },
  partNumber: { title: 'Part number', width: 18 },
  barcodes: { title: 'Barcodes', width: 20 },
  quantity: { title: 'Quantity', width: 10, isNumber: true },
  unit: { title: 'Unit', width: 8 },
  minimum: { title: 'Minimum', width: 10, isNumber: true },
  category: { title: 'Category', width: 18 },
  location: { title: 'Location', width: 26 },
  description: { title: 'Description', width: 40 },
  stock: { title: 'Stock by place', width: 36 },
  archived: { title: 'Archived', width: 10 },
  id: { title: 'ID', width: 38 },
  otherPartNumbers: { title: 'Other part numbers', width: 20 },
  baseline: { title: 'aInventory baseline', width: 20 },
};

/** Writes every item as it is at one moment. A connection of its own holds that moment while other requests go on. */
export async function exportItems(path: string, format: 'csv' | 'xlsx', file: string): Promise<void> {
  const db = new Db(path);
  try {
    db.run('BEGIN');
    const content = format === 'xlsx' ? writeXlsx(pagesOf(db), Object.values(EXPORT_COLUMNS)) : writeCsv(pagesOf(db));
    await pipeline(content, createWriteStream(file, { mode: 0o600 }));
  } finally {
    db.close();
  }
}

async function* pagesOf(db: Db): Pages {
  const fields = Object.keys(EXPORT_COLUMNS) as ImportField[];
  const categories = new Map<string | null, string>(listCategories(db).map(({ id, name }) => [id, name]));
  const path = pathFinder(db);
  const moment = presentMoment(db);
  function rowOf(item: ItemRecord): (string | number)[] {
    const isInUsualPlace = item.stock.every((line) => line.locationId === item.locationId);
    const lines = isInUsualPlace ? [] : item.stock;
    const [category, location] = [categories.get(item.categoryId) ?? '', path(item.locationId)];
    const lots = item.stock.map(({ locationId, quantity }) => ({ path: path(locationId), quantity }));
    const otherPartNumbers = joinList(item.otherPartNumbers ?? []);
    const { id, name, partNumber, unit, minimum, description, archived } = item;
    const values = { name, partNumber, unit, minimum, category, location, description, archived, otherPartNumbers };
    const cells: Record<ImportField, string | number> = {
      id,
      name,
      partNumber,
      unit,
      description,
      otherPartNumbers,
      barcodes: joinList(item.barcodes),
      quantity: totalOf(item),
      minimum: minimum ?? '',
      category,
      location,
      stock: joinList(lines.map((line) => (line.locationId ? `${path(line.locationId)}: ` : '') + line.quantity)),
      archived: archived ? 'yes' : 'no',
      baseline: writeBaseline(id, moment, values, item.barcodes, lots),
    };
    return fields.map((field) => cells[field]);
  }

  yield [fields.map((field) => EXPORT_COLUMNS[field].title)];
  const next = 'WHERE seq > coalesce((SELECT seq FROM items WHERE id = ?), 0) ORDER BY seq LIMIT ?';
  for (let items = selectItems(db, next, '', PAGE); items.length > 0; ) {
    yield items.map(rowOf);
    await setImmediate();
    items = selectItems(db, next, items.at(-1)?.id, PAGE);
  }
}

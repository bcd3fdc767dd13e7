import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describeItem } from '@ainventory/contract';
import { onTestFinished } from 'vitest';
import { ZipFile } from 'yazl';
import { Db } from '../db/db.ts';
import { exportItems } from '../import-export/export-items.ts';
import { importFile } from '../import-export/import/file-import.ts';
import { listImports } from '../import-export/import/history/past-imports.ts';
import { undoImport } from '../import-export/import/history/undo.ts';
import { catalogOf, selectItems } from '../inventory/items.ts';
import { applyAll } from '../seed/apply-all.ts';
import { tempDir } from './test-server.ts';

/** A database to import into and export from, with no server and no worker. Its items are `{id: fields}`. */
export function testStore(items = {}, drafts = []) {
  const db = new Db(join(tempDir(), 'inventory.db'));
  onTestFinished(() => db.close());
  const creations = Object.entries(items).map(([itemId, item]) => ({ type: 'item.create', itemId, item }));
  applyAll(db, [...creations, ...drafts], 'Seed');
  return {
    db,
    items: () => selectItems(db, 'ORDER BY seq').map((item) => describeItem(item, catalogOf(db))),
    async export(format) {
      const file = join(tempDir(), 'export');
      await exportItems(db.path, format, file);
      return readFileSync(file);
    },
    import: (file, options = {}, host = {}) =>
      importFile(
        db,
        { bytes: Buffer.from(file), options, actor: { id: 'ida', name: 'Ida' } },
        { onProgress() {}, async beforeWriting() {}, ...host },
      ).then(({ report }) => report),
    /** The latest import, or the one that many before it. */
    undo: (back = 0) => undoImport(db, { undo: listImports(db)[back].id, actor: { id: 'uma', name: 'Uma' } }, () => {}),
  };
}

/** The items that a file gives in an empty database, or its errors as `row: message`. */
export async function imported(file, options?) {
  const store = testStore();
  const { errors } = await store.import(file, options);
  return errors.length > 0 ? errors.map(({ row, message }) => `${row}: ${message}`) : store.items();
}

export function zipOf(parts) {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(parts)) zip.addBuffer(Buffer.from(content), path);
  zip.end();
  return buffer(zip.outputStream);
}

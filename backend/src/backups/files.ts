import { readdir, stat, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { BACKUP_KINDS, type Backup, type BackupKind } from '@ainventory/contract';
import { now } from '../db/db.ts';

/* The folder is the only list of backups: a table would be rewound by every restore. Other files are never touched. */

export const UNFINISHED = '.partial';

const NAME = new RegExp(
  String.raw`^ainventory-(\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z)-(${BACKUP_KINDS.join('|')})\.db(\.partial)?$`,
);

export type BackupFile = Backup & { path: string };

/** Windows allows no colon in a name. */
export function newPath(folder: string, kind: BackupKind): string {
  return join(folder, `ainventory-${now().replaceAll(':', '-')}-${kind}.db`);
}

/** Newest first. A folder that cannot be read has none; writing to it will say why. */
export async function listFiles(...folders: string[]): Promise<BackupFile[]> {
  const lists = [...new Set(folders)].map(async (folder) => {
    const names = await readdir(folder).catch(() => []);
    return Promise.all(names.map((name) => describe(folder, name)));
  });
  const files = (await Promise.all(lists)).flat().filter((file) => file !== undefined);
  // Two paths can lead to one folder.
  return [...new Map(files.map((file) => [file.id, file])).values()].sort((a, b) => (a.id < b.id ? 1 : -1));
}

async function describe(folder: string, name: string): Promise<BackupFile | undefined> {
  const [, stamp, kind, unfinished] = NAME.exec(name) ?? [];
  const at = stamp?.replace(/-(\d\d)-(\d\d)\./, ':$1:$2.');
  if (!at || Number.isNaN(Date.parse(at))) return undefined;
  const path = join(folder, name);
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) return undefined;
  const status = unfinished ? 'unfinished' : 'complete';
  return { id: name, kind: kind as BackupKind, at, bytes: found.size, status, path };
}

/** With what SQLite may have left beside it. */
export async function removeFile(path: string): Promise<void> {
  await Promise.all(['', '-journal', '-wal', '-shm'].map((suffix) => unlink(path + suffix).catch(unlessMissing)));
}

function unlessMissing(error: NodeJS.ErrnoException): void {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
}

/**
 * The files of a kind beyond the newest `keep`, oldest first. The one just written is never among them, also when a
 * wrong clock has dated others later.
 */
export function surplusOf(files: BackupFile[], written: string, kind: BackupKind, keep: number): BackupFile[] {
  const others = files.filter((file) => file.kind === kind && file.status === 'complete' && !written.endsWith(file.id));
  return others.slice(keep - 1).reverse();
}

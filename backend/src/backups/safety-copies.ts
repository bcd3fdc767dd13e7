import { chmodSync, copyFileSync, existsSync, linkSync, renameSync, rmSync, statSync } from 'node:fs';
import type { BackupKind } from '@ainventory/contract';
import Sqlite, { type Database } from 'better-sqlite3';
import { copyDatabase } from '../db/copy.ts';
import { isSound } from '../db/integrity.ts';
import { isOutdated } from '../db/migrate.ts';
import { causeOf } from './causes.ts';
import { type BackupFile, listFiles, newPath, removeFile, surplusOf, UNFINISHED } from './files.ts';
import { folderOf, prepareFolder } from './folders.ts';
import { readStored } from './read-stored.ts';
import { writeChecked } from './write-checked.ts';

/** Of each kind. Older ones stay too, for as long as they alone hold a change. */
const SAFETY_COPIES_KEPT = 3;

/** Signing in and handling backups are logged, but change no data. */
const LAST_CHANGE = `
  SELECT id, at, action, user_id, changes FROM audit
  WHERE action NOT GLOB 'session.*' AND action NOT GLOB 'database.*' ORDER BY id DESC LIMIT 1`;
const SAME_ENTRY = `
  SELECT 1 FROM audit WHERE id = @id AND at = @at AND action = @action AND user_id = @user_id AND changes = @changes`;

/** Removes the older copies whose changes another backup holds. `restored` is the id of a file that must stay. */
export async function pruneSafetyCopies(
  files: BackupFile[],
  written: string,
  kind: BackupKind,
  restored?: string,
): Promise<void> {
  // A scheduled backup does not count, since it is itself removed in time.
  const lasting = new Set(files.filter((file) => file.kind !== 'scheduled' && file.status === 'complete'));
  for (const copy of surplusOf(files, written, kind, SAFETY_COPIES_KEPT)) {
    const others = [...lasting].filter((file) => file !== copy);
    if (copy.id === restored || !(await isHeldBy(others, copy))) continue;
    await removeFile(copy.path);
    lasting.delete(copy);
  }
}

/** The audit log only grows, so a backup that has a copy's last change has all its earlier ones too. */
async function isHeldBy(others: BackupFile[], copy: BackupFile): Promise<boolean> {
  const found = readStored(copy.path, (file) => file.all<object>(LAST_CHANGE));
  if (!found) return false;
  const [last] = found;
  if (!last) return true;
  for (const { path } of others) {
    // A copy from before a restore was never checked, and damage may be why it was replaced.
    if (readStored(path, (file) => file.all(SAME_ENTRY, last).length > 0) && (await isSound(path))) return true;
  }
  return false;
}

/**
 * A server that was killed between keeping its database and replacing it has left a second name for the live file.
 * That is no backup, since it would change with every write. Call this before the database is opened.
 */
export async function dropCopyOfInterruptedRestore(databasePath: string): Promise<void> {
  const live = statSync(databasePath, { bigint: true, throwIfNoEntry: false });
  if (!live || live.nlink < 2) return;
  for (const { path, kind } of await listFiles(folderOf(databasePath))) {
    const { dev, ino } = statSync(path, { bigint: true });
    if (kind === 'before-restore' && dev === live.dev && ino === live.ino) await removeFile(path);
  }
}

/** Keeps a closed database that is about to be replaced. It is not checked: damage may be why it is replaced. */
export function keepClosedFile(databasePath: string, path: string): void {
  try {
    linkSync(databasePath, path);
  } catch {
    // The folder is on another disk, or on one without hard links.
    try {
      copyFileSync(databasePath, path + UNFINISHED);
      renameSync(path + UNFINISHED, path);
    } finally {
      rmSync(path + UNFINISHED, { force: true });
    }
  }
  chmodSync(path, 0o600);
}

/** Returns the path of the copy, if opening the database is going to migrate it. */
export async function keepCopyBeforeUpgrade(databasePath: string): Promise<string | undefined> {
  const database = openIfOutdated(databasePath);
  if (!database) return undefined;
  try {
    const folder = await prepareFolder(databasePath);
    const path = newPath(folder, 'before-upgrade');
    await writeChecked(path, (to) => copyDatabase(database, to));
    await pruneSafetyCopies(await listFiles(folder), path, 'before-upgrade');
    return path;
  } catch (error) {
    throw new Error(
      `the database was not upgraded, because no copy of it could be kept in ${folderOf(databasePath)}: ${causeOf(error)}`,
    );
  } finally {
    database.close();
  }
}

export function openIfOutdated(path: string): Database | undefined {
  if (!existsSync(path)) return undefined;
  let database: Database | undefined;
  try {
    database = new Sqlite(path);
    if (isOutdated(database)) return database;
  } catch (error) {
    database?.close();
    throw new Error(`cannot open ${path}: ${(error as Error).message}`);
  }
  database.close();
  return undefined;
}

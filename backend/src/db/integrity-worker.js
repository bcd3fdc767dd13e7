/* In JavaScript, so that Node can start it as a thread both from the sources and from the bundle. */

import { parentPort, workerData } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';

/**
 * Whether SQLite failed on a file's content, and not on the disk or a lock.
 * @param {unknown} error
 * @returns {error is InstanceType<typeof Sqlite.SqliteError>}
 */
export function blamesTheFile(error) {
  return error instanceof Sqlite.SqliteError && /^SQLITE_(NOTADB|CORRUPT|ERROR)/.test(error.code);
}

/**
 * Reads the whole file, and tells whether its pages, indexes and references are sound.
 * @param {string} file
 * @returns {boolean}
 */
export function readsAsSound(file) {
  const database = new Sqlite(file, { fileMustExist: true });
  try {
    // 2 MB in place of 16: the memory of a thread is seldom given back.
    database.pragma('cache_size = -2000');
    return (
      database.pragma('integrity_check(1)', { simple: true }) === 'ok' &&
      database.pragma('foreign_key_check', { simple: true }) === undefined
    );
  } catch (error) {
    if (blamesTheFile(error)) return false;
    throw error;
  } finally {
    database.close();
  }
}

if (workerData?.fileToCheck) parentPort?.postMessage(readsAsSound(workerData.fileToCheck));

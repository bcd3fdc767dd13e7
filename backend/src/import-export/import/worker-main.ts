import { once } from 'node:events';
import { getHeapStatistics } from 'node:v8';
import { type MessagePort, parentPort } from 'node:worker_threads';
import type { ImportProgress, UndoReport } from '@ainventory/contract';
import { Db } from '../../db/db.ts';
import type { ApiError } from '../../http/errors.ts';
import { type ImportHost, type ImportJob, type ImportOutcome, importFile, PROGRESS_STEP } from './file-import.ts';
import { type UndoJob, undoImport } from './history/undo.ts';
import { importStopped } from './problems.ts';

/** If the thread holds more than this after a job, it ends, and so gives its memory back at once. */
const MAX_IDLE_BYTES = 64 * 1024 ** 2;

export interface WorkerInput {
  job: ImportJob | UndoJob;
  path: string;
  /** A value other than 0 cancels the job. It is shared memory, because a busy thread receives no messages. */
  cancelled: Int32Array;
}

export type WorkerMessage =
  | { type: 'progress'; progress: ImportProgress }
  | { type: 'wants-to-write' }
  | { type: 'done'; result: ImportOutcome | UndoReport }
  | { type: 'failed'; status?: number; code?: string; message: string; stack?: string }
  /** The thread has closed the database, and takes the next job. */
  | { type: 'idle' };

const port = parentPort as MessagePort;
const tell = (message: WorkerMessage): void => port.postMessage(message);

async function work(db: Db, { job, cancelled }: WorkerInput): Promise<ImportOutcome | UndoReport> {
  const host: ImportHost = {
    onProgress(progress) {
      if (Atomics.load(cancelled, 0)) throw importStopped();
      tell({ type: 'progress', progress });
    },
    async beforeWriting() {
      tell({ type: 'wants-to-write' });
      await once(port, 'message');
    },
  };
  if ('undo' in job) {
    await host.beforeWriting();
    return undoImport(db, job, (done, total) => {
      if (done % PROGRESS_STEP === 0) host.onProgress({ stage: 'saving', done, total });
    });
  }
  // All ids that an import writes were read or made in the same transaction, and checking them takes a tenth of its
  // time.
  db.run('PRAGMA foreign_keys = OFF');
  return importFile(db, job, host);
}

/** Each job opens the database anew, because a restore may have replaced the file since the last one. */
async function takeJob(): Promise<void> {
  const [input] = (await once(port, 'message')) as [WorkerInput];
  const db = new Db(input.path);
  // The write-ahead log is copied into the database file only once, after the answer has been sent.
  db.get('PRAGMA wal_autocheckpoint = 0');
  try {
    const result = await work(db, input);
    tell({ type: 'done', result });
    if (!('report' in result) || result.importId) db.get('PRAGMA wal_checkpoint(TRUNCATE)');
  } catch (error) {
    const { status, code, message, stack } = error as ApiError;
    tell({ type: 'failed', status, code, message, stack });
  } finally {
    db.close();
  }
}

while (true) {
  await takeJob();
  const { total_physical_size, external_memory } = getHeapStatistics();
  if (total_physical_size + external_memory > MAX_IDLE_BYTES) break;
  tell({ type: 'idle' });
}

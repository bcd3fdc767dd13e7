import { Worker } from 'node:worker_threads';
import type { ImportProgress, UndoReport } from '@ainventory/contract';
import type { Context } from '../../http/context.ts';
import { ApiError } from '../../http/errors.ts';
import type { ImportJob, ImportOutcome } from './file-import.ts';
import type { UndoJob } from './history/undo.ts';
import { importStopped } from './problems.ts';
import type { WorkerInput, WorkerMessage } from './worker-main.ts';

const MAX_HEAP_MB = 1024;

type ResultOf<Job> = Job extends UndoJob ? UndoReport : ImportOutcome;

/**
 * Runs an import, or its undoing, on a thread and a connection of its own. The next job waits until that thread has
 * ended.
 */
export function runInWorker<Job extends ImportJob | UndoJob>(
  { db, writes }: Context,
  job: Job,
  onProgress: (progress: ImportProgress) => void,
  signal: AbortSignal,
): Promise<ResultOf<Job>> {
  const cancelled = new Int32Array(new SharedArrayBuffer(4));
  signal.addEventListener('abort', () => Atomics.store(cancelled, 0, 1));

  return new Promise((resolve, reject) => {
    function run(): Promise<unknown> {
      // A job that was cancelled while it waited would hold up the next for as long as a thread takes to start.
      if (signal.aborted) throw importStopped();
      const worker = new Worker(new URL('import-worker.js', import.meta.url), {
        workerData: { job, path: db.path, cancelled } satisfies WorkerInput,
        resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
      });
      const exited = new Promise((done) => worker.once('exit', done));
      worker.on('error', (error: NodeJS.ErrnoException) => {
        const isTooLarge = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
        reject(isTooLarge ? new ApiError(413, 'too-large', 'The file takes too much memory. Split it up.') : error);
      });
      worker.on('message', (message: WorkerMessage) => {
        if (message.type === 'progress') onProgress(message.progress);
        else if (message.type === 'done') resolve(message.result as ResultOf<Job>);
        else if (message.type === 'failed') {
          const { status, code = '', message: text, stack } = message;
          reject(status ? new ApiError(status, code, text) : Object.assign(new Error(text), { code, stack }));
        } else {
          void writes.alone(() => {
            worker.postMessage('write');
            return exited;
          });
        }
      });
      return exited;
    }
    writes.inTurn(run).catch(reject);
  });
}

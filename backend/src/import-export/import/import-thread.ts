import { Worker } from 'node:worker_threads';
import type { ImportProgress, UndoReport } from '@ainventory/contract';
import type { Context } from '../../http/context.ts';
import { ApiError } from '../../http/errors.ts';
import type { ImportJob, ImportOutcome } from './file-import.ts';
import type { UndoJob } from './history/undo.ts';
import { importStopped } from './problems.ts';
import type { WorkerInput, WorkerMessage } from './worker-main.ts';

const MAX_HEAP_MB = 1024;
const IDLE_MS = 60_000;

type ResultOf<Job> = Job extends UndoJob ? UndoReport : ImportOutcome;

/**
 * Runs imports, and their undoing, one at a time on a thread with a connection of its own.
 *
 * Each choice on the import page asks for a new preview, and starting the thread takes longer than checking a usual
 * file. So the thread waits a minute for the next job, unless it ends by itself to give back its memory.
 */
export class ImportThread {
  readonly #context: Context;
  #worker: Worker | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  run<Job extends ImportJob | UndoJob>(
    job: Job,
    onProgress: (progress: ImportProgress) => void,
    signal: AbortSignal,
  ): Promise<ResultOf<Job>> {
    const { db, writes } = this.#context;
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    signal.addEventListener('abort', () => Atomics.store(cancelled, 0, 1));

    return new Promise((resolve, reject) => {
      const takeTurn = async (): Promise<void> => {
        if (signal.aborted) throw importStopped();
        clearTimeout(this.#idleTimer);
        const worker = this.#worker ?? this.#start();
        const onError = (error: NodeJS.ErrnoException): void =>
          reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooMuchMemory() : error);
        const onMessage = (message: WorkerMessage): void => {
          if (message.type === 'progress') onProgress(message.progress);
          else if (message.type === 'done') resolve(message.result as ResultOf<Job>);
          else if (message.type === 'failed') reject(errorOf(message));
          else if (message.type === 'wants-to-write') {
            void writes.alone(() => {
              worker.postMessage('write');
              return released;
            });
          }
        };
        const released = untilDatabaseIsReleased(worker);
        worker.on('error', onError).on('message', onMessage);
        worker.postMessage({ job, path: db.path, cancelled } satisfies WorkerInput);
        await released;
        worker.off('error', onError).off('message', onMessage);
        this.#idleTimer = setTimeout(() => this.#end(), IDLE_MS);
      };
      writes.inTurn(takeTurn).catch(reject);
    });
  }

  /** Ends the thread after the jobs that were given to it. */
  close(): Promise<void> {
    return this.#context.writes.inTurn(() => this.#end());
  }

  #start(): Worker {
    const worker = new Worker(new URL('import-worker.js', import.meta.url), {
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
    });
    const forget = (): void => {
      if (this.#worker === worker) this.#worker = undefined;
    };
    this.#worker = worker.once('error', forget).once('exit', forget);
    return worker;
  }

  async #end(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    clearTimeout(this.#idleTimer);
    await worker?.terminate();
  }
}

function untilDatabaseIsReleased(worker: Worker): Promise<void> {
  return new Promise((resolve) => {
    function onMessage({ type }: WorkerMessage): void {
      if (type === 'idle') onReleased();
    }
    function onReleased(): void {
      worker.off('message', onMessage).off('exit', onReleased);
      resolve();
    }
    worker.on('message', onMessage).on('exit', onReleased);
  });
}

function errorOf({ status, code = '', message, stack }: WorkerMessage & { type: 'failed' }): Error {
  return status ? new ApiError(status, code, message) : Object.assign(new Error(message), { code, stack });
}

function tooMuchMemory(): ApiError {
  return new ApiError(413, 'too-large', 'The file takes too much memory. Split it up.');
}

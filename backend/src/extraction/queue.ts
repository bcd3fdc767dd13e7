import { EventEmitter, once } from 'node:events';
import type { Context } from '../http/context.ts';
import { listCategories } from '../inventory/categories.ts';
import { askModel } from './ask-model.ts';
import { type Job, type Outcome, unfinishedJobs, updateJob } from './jobs.ts';
import { readPhoto } from './photo/store.ts';
import { promptFor } from './prompts.ts';
import { forLog, ProviderError } from './provider-errors.ts';

/** Runs the stored jobs: each user's one at a time, in order. */
export class ExtractionQueue {
  readonly #context: Context;
  readonly #running = new Map<string, { jobId: string; cancel: AbortController }>();
  readonly #ended = new EventEmitter().setMaxListeners(0);

  constructor(context: Context) {
    this.#context = context;
    context.db.on('replaced', () => {
      this.cancelAll();
      this.advance();
    });
  }

  /** Starts the next job of each user who has none running. */
  advance(): void {
    for (const job of unfinishedJobs(this.#context.db)) {
      if (!this.#running.has(job.userId)) this.#run(job).catch((error) => this.#context.log.error(error));
    }
  }

  /** Resolves when the job ends, or after `ms`. */
  async untilEnded(jobId: string, ms: number): Promise<void> {
    await once(this.#ended, `job ${jobId}`, { signal: AbortSignal.timeout(ms) }).catch(() => {});
  }

  cancel({ id, userId }: Pick<Job, 'id' | 'userId'>): void {
    const running = this.#running.get(userId);
    if (running?.jobId !== id) return;
    running.cancel.abort();
    this.#running.delete(userId);
    this.#ended.emit(`job ${id}`);
  }

  cancelAll(): void {
    for (const [userId, { jobId }] of this.#running) this.cancel({ id: jobId, userId });
  }

  async #run(job: Job): Promise<void> {
    const { db, writes } = this.#context;
    const cancel = new AbortController();
    updateJob(db, job.id, { status: 'running' });
    this.#running.set(job.userId, { jobId: job.id, cancel });
    const outcome = await this.#extract(job, cancel.signal);
    await writes.shared(() => {
      if (cancel.signal.aborted) return;
      this.#running.delete(job.userId);
      updateJob(db, job.id, outcome);
      this.#ended.emit(`job ${job.id}`);
      this.advance();
    });
  }

  async #extract(job: Job, cancel: AbortSignal): Promise<Outcome> {
    const { db, settings, log } = this.#context;
    const ai = settings.read('ai');
    try {
      const categories = listCategories(db).map(({ name }) => name);
      const question = { jpeg: readPhoto(db, job.photoId) as Buffer, prompt: promptFor(job.mode, categories) };
      return { status: 'done', provider: ai.values.provider, items: await askModel(ai, question, cancel) };
    } catch (error) {
      const line = `Extraction ${job.id} failed: ${forLog(error, ai.secrets)}`;
      if (error instanceof ProviderError) {
        log.warn(line);
        return { status: 'failed', problem: error.message };
      }
      if (!cancel.aborted) log.error(line);
      return { status: 'failed', problem: 'The extraction ran into an error. Try again, or type the details in.' };
    }
  }
}

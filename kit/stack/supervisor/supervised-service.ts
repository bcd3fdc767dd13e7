import { setTimeout as pause } from 'node:timers/promises';
import type { ComposeService } from '../compose/service.ts';
import { answersOk, HOST } from '../probes.ts';
import { type CreatedService, STOP_GRACE_SECONDS } from '../runtime.ts';
import { type Deferred, deferred, endsWithin } from '../waiting.ts';
import type { ServiceLog } from './service-log.ts';

const PROBE_INTERVAL_MS = 50;
const PROBE_TIMEOUT_MS = 5000;

/** `completed` is a one-off job that has ended well. */
type State = 'waiting' | 'starting' | 'healthy' | 'paused' | 'stopping' | 'exited' | 'completed';

/** Tracks what state a service is meant to be in, which tells a crash from a fault that a test made. */
export class SupervisedService {
  readonly name: string;
  readonly log: ServiceLog;
  readonly #readyPath: string | undefined;
  readonly #isJob: boolean;
  #started: CreatedService | undefined;
  #state: State = 'waiting';
  #exit: Deferred<number> = deferred();

  constructor(name: string, log: ServiceLog, service: ComposeService) {
    this.name = name;
    this.log = log;
    this.#readyPath = service['x-ready'];
    this.#isJob = service['x-one-off'] ?? false;
  }

  get state(): State {
    return this.#state;
  }

  get isReady(): boolean {
    return this.#state === 'healthy' || this.#state === 'completed';
  }

  /** Resolves with the exit code, when the service's current life ends. */
  get exit(): Promise<number> {
    return this.#exit.promise;
  }

  get started(): CreatedService {
    if (!this.#started) throw new Error(`${this.name} has not been started.`);
    return this.#started;
  }

  /** What it has to do to count as healthy. */
  get healthRule(): string {
    if (!this.#started) return 'It was never started';
    if (this.#isJob) return 'It is a one-off job, and did not end';
    const ports = this.#started.info().ports.map(({ published }) => published);
    if (this.#readyPath && ports[0]) return `http://${HOST}:${ports[0]}${this.#readyPath} did not answer with 2xx`;
    return `Its health check did not pass, or a port did not open (${ports.join(', ')})`;
  }

  /** Returns whether this is a crash of a service that was in use. */
  exited(code: number): boolean {
    const crashed = this.#state === 'healthy' || this.#state === 'paused';
    this.#state = this.#isJob && code === 0 ? 'completed' : 'exited';
    this.log.note(`exited with code ${code}`);
    this.#exit.resolve(code);
    return crashed;
  }

  async start(created: CreatedService): Promise<void> {
    this.#state = 'starting';
    await created.start();
    this.#started = created;
  }

  /** Waits until the service is healthy or has exited, or `signal` aborts. */
  async untilReady(signal: AbortSignal): Promise<void> {
    if (this.#isJob) await this.exit;
    while (this.#state === 'starting' && !signal.aborted) {
      const healthy = await this.#probe(AbortSignal.any([signal, AbortSignal.timeout(PROBE_TIMEOUT_MS)]));
      if (!healthy) await pause(PROBE_INTERVAL_MS);
      else if (this.#state === 'starting') this.#state = 'healthy';
    }
  }

  async pause(): Promise<void> {
    if (this.#hasEnded) throw new Error(`Cannot pause ${this.name}: it is not running. Start it first.`);
    if (this.#state !== 'healthy') return;
    await this.started.pause();
    if (this.#state === 'healthy') this.#state = 'paused';
  }

  async resume(): Promise<void> {
    if (this.#state !== 'paused') return;
    await this.started.resume();
    if (this.#state === 'paused') this.#state = 'healthy';
  }

  async end(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    await this.resume();
    if (this.#hasEnded) return;
    this.#state = 'stopping';
    await this.started.signal(signal);
    if (!(await endsWithin(STOP_GRACE_SECONDS * 1000, this.exit))) await this.started.signal('SIGKILL');
    await this.exit;
  }

  /** Prepares for a new life, which `start` begins. */
  expectStart(): void {
    this.#state = 'waiting';
    this.#exit = deferred();
  }

  get #hasEnded(): boolean {
    return this.#state === 'exited' || this.#state === 'completed';
  }

  #probe(signal: AbortSignal): Promise<boolean> {
    const port = this.started.info().ports[0]?.published;
    return this.#readyPath && port ? answersOk(port, this.#readyPath, signal) : this.started.checkHealth(signal);
  }
}

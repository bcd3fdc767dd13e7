import { deferred, endsWithin, ignoreError } from '../../common/index.ts';
import type { StackPlan } from '../runtime.ts';
import { sharedStorageOf } from '../state/service-state.ts';
import type { SupervisedStack } from '../supervisor/supervised-stack.ts';
import { httpServer } from './http-server.ts';
import { isMailpit, Mailpit } from './mailpit.ts';
import type { Mailbox, MockCalls, ReceivedMail } from './protocol.ts';
import { openTunnel } from './tunnel.ts';

/** How long a request waits for Playwright to replace a worker. */
const WORKER_WAIT_MS = 30_000;

export interface StandInOptions {
  inContainers: boolean;
  /** No worker comes for a stack that is kept. */
  isKept(): boolean;
  notice(message: string): void;
}

/** The supervisor's side of a stack's mail and mocks: the servers behind its stand-ins, and its Mailpits. */
export class StandIns {
  readonly #options: StandInOptions;
  readonly #workers: MockCalls[] = [];
  #workerCame = deferred();
  #mailboxes: Mailbox[] = [];
  #tunnels: (() => void)[] = [];
  /** The mailboxes that may still hold the last test's messages. */
  #uncleared = new Map<Mailbox, unknown>();

  constructor(options: StandInOptions) {
    this.#options = options;
  }

  /** Has this worker answer the mocks' requests until it has `left`. Then the one before it answers again. */
  answerWith(worker: MockCalls, left: Promise<unknown>): void {
    this.#workers.push(worker);
    this.#workerCame.resolve();
    this.#workerCame = deferred();
    void left.then(() => this.#workers.splice(this.#workers.indexOf(worker), 1));
  }

  /** Call this before the stack starts. */
  async open({ model, shared }: StackPlan, stack: SupervisedStack): Promise<void> {
    const { inContainers, notice } = this.#options;
    const noticed = new Set<string>();
    const onProblem = (problem: string): void => {
      if (stack.isUsed || noticed.has(problem)) return;
      noticed.add(problem);
      notice(`before the first test: ${problem}`);
    };
    for (const [name, service] of Object.entries(model.services)) {
      const log = (line: string): void => stack.service(name).log.add(line);
      const controlPort = service.ports[0]?.published ?? 0;
      if (service['x-mock'] === 'http') {
        const accept = httpServer({ mock: name, worker: () => this.#nextWorker(), log, onProblem });
        this.#tunnels.push(openTunnel(controlPort, accept));
      } else if (service['x-mock'] === 'smtp') {
        const server = (await import('./smtp-server.ts')).smtpServer(log);
        this.#mailboxes.push(server);
        this.#tunnels.push(openTunnel(controlPort, server.accept));
      } else if (isMailpit(service)) {
        const everywhere = { folders: ['/'], restart: false, isRestored: false };
        const isShared = Boolean(sharedStorageOf(service, everywhere, model, shared));
        this.#mailboxes.push(new Mailpit(name, service, { inContainers, isShared }));
      }
    }
  }

  close(): void {
    for (const close of this.#tunnels.splice(0)) close();
    this.#mailboxes = [];
    this.#uncleared.clear();
  }

  /** The messages that are not among the known ones, or null if the stack has no mail server. */
  async readMail(known: string[]): Promise<ReceivedMail[] | null> {
    for (const error of this.#uncleared.values()) throw error;
    if (this.#mailboxes.length === 0) return null;
    return (await Promise.all(this.#mailboxes.map((mailbox) => mailbox.read(new Set(known))))).flat();
  }

  /** A Mailpit that cannot be emptied fails only the tests that read the inbox. Returns whether there is an inbox. */
  async emptyMail(): Promise<boolean> {
    this.#uncleared.clear();
    for (const mailbox of this.#mailboxes) {
      await mailbox.empty().catch((error) => {
        ignoreError('emptying the inbox')(error);
        this.#uncleared.set(mailbox, error);
      });
    }
    return this.#mailboxes.length > 0;
  }

  async #nextWorker(): Promise<MockCalls | undefined> {
    // A call to a worker that has ended can fail before its socket is seen to close.
    await new Promise(setImmediate);
    if (this.#workers.length === 0 && !this.#options.isKept())
      await endsWithin(WORKER_WAIT_MS, this.#workerCame.promise);
    return this.#workers.at(-1);
  }
}

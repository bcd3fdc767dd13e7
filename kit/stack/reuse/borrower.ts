import { mkdtempSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt, ignoreError, isRunning, messageOf, removePath } from '../../common/index.ts';
import type { Remote } from '../supervisor/rpc.ts';
import { SetupProjects } from '../supervisor/setup-projects.ts';
import { serveWorker, type WorkerHost } from '../supervisor/worker-connection.ts';
import type { BorrowerCalls, LoanRequest } from './protocol.ts';
import type { UpStack } from './up-stack.ts';

/** The run that has a lender's stack, as the lender sees it. */
export class Borrower {
  readonly request: LoanRequest;
  readonly connection: Socket;
  readonly tempDir = mkdtempSync(join(tmpdir(), 'soundstage-'));
  readonly #host: WorkerHost;
  /** The workers that have not said that they are done. */
  readonly #workers = new Set<Socket>();

  constructor(request: LoanRequest, run: Remote<BorrowerCalls>, connection: Socket, stack: UpStack, keep: () => void) {
    this.request = request;
    this.connection = connection;
    this.#host = {
      tempDir: this.tempDir,
      setups: new SetupProjects(run),
      usualProblems: { add: run.noteAsUsual, markLater: run.markNoiseLater },
      take: async () => stack.current,
      stackNamed: () => stack.current,
      notice: (message) => void run.notice(message).catch(ignoreError('sending a notice')),
      startFailed(error) {
        run.startFailed(messageOf(error)).catch(ignoreError('reporting a failed start'));
        throw error;
      },
      keep() {
        keep();
        return true;
      },
      onSeeded: () => stack.seeded(),
      onLeave: (socket) => this.#workers.delete(socket),
    };
  }

  get setups(): SetupProjects {
    return this.#host.setups;
  }

  /** UI mode and editors hold the stack between their runs too, and get another if it is gone by the next. */
  get isWorking(): boolean {
    const { user } = this.request;
    return isRunning(user) && (!user.isInteractive || this.#workers.size > 0);
  }

  notice(message: string): void {
    this.#host.notice(message);
  }

  serve(socket: Socket): void {
    this.#workers.add(socket);
    serveWorker(socket, this.#host);
  }

  /** Cuts off the run's workers, and their mock handlers with them. Returns whether all had finished their work. */
  dismiss(): boolean {
    for (const socket of this.#workers) socket.destroy();
    attempt(`removing ${this.tempDir}`, () => removePath(this.tempDir));
    return this.#workers.size === 0;
  }
}

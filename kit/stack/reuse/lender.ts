import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { basename, join } from 'node:path';
import { ignoreError, isRunning, removePath, thisProcess, withoutMarks } from '../../common/index.ts';
import { loadRuntime } from '../choose-runtime.ts';
import { currentEngine } from '../docker/engine.ts';
import { type RunRecord, writeRecord } from '../runs/run-record.ts';
import { connectRpc } from '../supervisor/rpc.ts';
import { makeRunDir } from '../supervisor/run-dir.ts';
import { socketAddressIn } from '../supervisor/socket-address.ts';
import { Borrower } from './borrower.ts';
import type { BorrowerCalls, LenderCalls, LenderDescription, LoanReport } from './protocol.ts';
import { UpStack } from './up-stack.ts';

/** These tie the process to its Docker engine. */
const OWN_VARIABLE = /^(DOCKER_(HOST|TLS_VERIFY|CERT_PATH)|TESTCONTAINERS_HOST_OVERRIDE)$/;

/** Owns a stack from `soundstage up`, and lends it to one run at a time. */
export class Lender {
  readonly #dir = makeRunDir();
  readonly #id = basename(this.#dir).toLowerCase();
  readonly #end: () => void;
  #record!: RunRecord & Required<Pick<RunRecord, 'lender'>>;
  #stack: UpStack | undefined;
  #borrower: Borrower | undefined;
  #workersAddress = '';
  #tidying: Promise<void> = Promise.resolve();
  #isLeftToRun = false;
  #isClosed = false;

  /** `end` has to call `close`, and end the process. */
  constructor(end: () => void) {
    this.#end = end;
  }

  async open({ workflow, basis, ...description }: LenderDescription): Promise<RunRecord> {
    const { root, logDir } = description;
    const [id, dir] = [this.#id, this.#dir];
    console.log(`The Compose projects of this run start with ${id}.`);
    const engine = description.runtime === 'docker' ? currentEngine() : undefined;
    Object.assign(process.env, engine);
    removePath(join(logDir, workflow));
    const runtime = await loadRuntime(description.runtime);
    const stack = new UpStack({ root, workflow, runtime, id, dir, logDir, onSeeded: () => this.#writeRecord() });
    this.#stack = stack;
    this.#workersAddress = await this.#listen('.workers', (socket) =>
      this.#borrower ? this.#borrower.serve(socket) : socket.destroy(),
    );
    this.#record = {
      ...description,
      ...{ version: 1, id, dir, engine, tempDir: dir, logDir: stack.lastingLogDir },
      supervisor: thisProcess(),
      address: await this.#listen('.socket', (socket) => stack.serveVisitor(socket)),
      lender: { workflow, basis, address: await this.#listen('.lender', (socket) => this.#serve(socket, stack)) },
    };
    writeRecord(this.#record);
    return this.#record;
  }

  /** Ends the process if the stack has not been kept, and nobody is starting it. */
  endIfUnwanted(): void {
    if (!this.#record?.kept && !this.#borrower) this.#end();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#borrower?.dismiss();
    await this.#stack?.close().catch(ignoreError('removing the stack'));
    removePath(this.#dir);
  }

  #serve(socket: Socket, stack: UpStack): void {
    let own: Borrower | undefined;
    const giveBack = (): LoanReport => this.#takeBack(own, stack);
    const calls: LenderCalls = {
      borrow: async (request) => {
        const other = this.#borrower;
        if (other && isRunning(other.request.user)) return { usedBy: other.request.user.pid };
        // The supervisor of a killed runner may still be waiting for its workers.
        this.#takeBack(other, stack);
        other?.connection.destroy();
        own = new Borrower(request, remote, socket, stack, () => this.#writeRecord(true));
        this.#borrower = own;
        this.#writeRecord();
        await this.#tidying;
        if (this.#borrower !== own) throw new Error('The run has ended.');
        adoptVariables(request.variables);
        stack.lendTo(own);
        return { address: this.#workersAddress };
      },
      removeIfStale: (use, needsSeed) => stack.removeIfStale(use, needsSeed),
      giveBack: async () => giveBack(),
      leaveToRun: async () => {
        if (!this.#borrower?.isWorking) return undefined;
        this.#isLeftToRun = true;
        this.#record.kept = undefined;
        this.#writeRecord();
        return this.#borrower.request.user.pid;
      },
    };
    const remote = connectRpc<BorrowerCalls>(socket, calls, 'The run has ended.');
    socket.once('close', () => {
      giveBack();
      this.endIfUnwanted();
    });
  }

  /** The run does not wait for the stack to be tidied. The next one does. */
  #takeBack(borrower: Borrower | undefined, stack: UpStack): LoanReport {
    if (!borrower || borrower !== this.#borrower) return { problems: [], timings: [] };
    this.#borrower = undefined;
    const report = stack.takeBack(borrower.dismiss());
    this.#writeRecord();
    if (this.#record.kept) this.#tidying = this.#tidying.then(() => stack.tidy());
    return { ...report, kept: this.#record.kept, isLeftToRun: this.#isLeftToRun };
  }

  #writeRecord(keeps = false): void {
    if (this.#isClosed) return;
    if (!this.#isLeftToRun && (keeps || this.#record.kept))
      this.#record.kept = this.#stack?.describe() ?? this.#record.kept;
    this.#record.tempDir = this.#borrower?.tempDir ?? this.#dir;
    this.#record.lender.usedBy = this.#borrower?.request.user;
    writeRecord(this.#record);
  }

  async #listen(name: string, serve: (socket: Socket) => void): Promise<string> {
    const address = socketAddressIn(this.#dir, this.#id, name);
    await once(createServer(serve).listen(address), 'listening');
    return address;
  }
}

/** The Compose files are read, and services are started, with the variables of the run and not those of `up`. */
function adoptVariables(variables: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) if (!OWN_VARIABLE.test(name)) delete process.env[name];
  for (const [name, value] of Object.entries(withoutMarks(variables))) process.env[name] ??= value;
}

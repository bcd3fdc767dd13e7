import { connect, type Socket } from 'node:net';
import { ignoreError, messageOf, type Redact } from '../common/index.ts';
import { schemeOf, urlOf } from './addresses.ts';
import { isListOfPatterns } from './config.ts';
import type { FaultEvent, LogEvent } from './evidence/evidence.ts';
import { evidenceRedactor } from './evidence/secrets.ts';
import type { SelectedWorkflow } from './life-cycle/hooks.ts';
import { PendingRequests } from './life-cycle/pending-requests.ts';
import type { Release } from './lock/named-mutex.ts';
import { shareNetworkLock } from './lock/network-lock.ts';
import type { Inbox } from './mocks/inbox.ts';
import { MailAndMocks } from './mocks/mail-and-mocks.ts';
import type { Mock } from './mocks/mock.ts';
import type { StackUse } from './reuse/stack-use.ts';
import type { ServiceInfo, ServicePort } from './runtime.ts';
import type { ExecOptions, ExecResult, Stack, UrlOptions } from './stack.ts';
import type { DataChanges } from './state/changes.ts';
import type { Fault, StackInfo, WorkerEvents } from './supervisor/protocol.ts';
import { connectRpc, decodeValue, encodeValue, type Remote } from './supervisor/rpc.ts';
import type { SetupRole } from './supervisor/setup-projects.ts';
import type { WorkerCalls } from './supervisor/worker-connection.ts';

/** How many characters of each stream a failed command's error quotes. */
const QUOTED_OUTPUT = 2000;

/** A worker's connection to a stack that the supervisor owns. Tests see only the `Stack` part of it. */
export class StackClient implements Stack {
  onCrash: ((message: string) => void) | undefined;
  onRestore: (() => void) | undefined;
  /** A folder for temporary files, which the supervisor removes even when this process is killed. */
  tempDir = '';
  /** How many snapshots this connection has taken and not discarded. */
  ownSnapshots = 0;
  /** Whether the stack holds what the earlier tests of this setup project have made. */
  resumesSetup = false;
  /** The logged errors that the running test has allowed. */
  allowedErrors: (string | RegExp)[] = [];
  readonly address: string;
  readonly pending: PendingRequests;
  readonly mailAndMocks: MailAndMocks;
  readonly #socket: Socket;
  readonly #supervisor: Remote<WorkerCalls>;
  #info!: StackInfo;
  #inTest = false;
  #lockRelease: Release | undefined;

  private constructor(address: string, { config, workflow }: SelectedWorkflow) {
    this.mailAndMocks = new MailAndMocks(
      { info: () => this.#info, supervisor: () => this.#supervisor },
      workflow.mocks,
    );
    const events: WorkerEvents = { ...this.mailAndMocks.calls, crashed: (message) => this.onCrash?.(message) };
    this.address = address;
    this.pending = new PendingRequests(config.longPolls);
    this.#socket = connect(address);
    this.#supervisor = connectRpc(this.#socket, events, 'The supervisor of the stacks has ended.');
  }

  /**
   * Takes a stack of the workflow, and starts it if it is new. Given a `StackUse`, it may get the one that is up. Given a
   * name, it joins that stack, which is in use.
   */
  static async acquire(address: string, selected: SelectedWorkflow, wanted?: string | StackUse): Promise<StackClient> {
    const client = new StackClient(address, selected);
    try {
      const answer = await client.#supervisor.acquire(selected.workflow.name, wanted);
      if ('lentAt' in answer) {
        const borrowed = await StackClient.acquire(answer.lentAt, selected);
        // The run's supervisor counts the stack as taken while this connection is open.
        borrowed.#socket.once('close', () => client.disconnect());
        return borrowed;
      }
      ({ info: client.#info, tempDir: client.tempDir } = answer);
      return client;
    } catch (error) {
      client.disconnect();
      throw error;
    }
  }

  get name(): string {
    return this.#info.name;
  }

  get workflow(): string {
    return this.#info.workflow;
  }

  get services(): string[] {
    return Object.keys(this.#info.services);
  }

  get env(): Record<string, string> {
    return this.#info.env;
  }

  get dir(): string {
    return this.#info.dir;
  }

  get inbox(): Inbox {
    return this.mailAndMocks.inbox;
  }

  get isRestored(): boolean {
    return this.#info.isRestored;
  }

  get savesState(): boolean {
    return this.#info.savesState;
  }

  /** Every port that the stack publishes. */
  get ports(): (ServicePort & { service: string })[] {
    return Object.entries(this.#info.services).flatMap(([service, { ports }]) =>
      ports.map((port) => ({ ...port, service })),
    );
  }

  url(service: string, options: UrlOptions = {}): string {
    const port = this.#port(service, options);
    return urlOf(this.#service(service), port, options.scheme ?? port.scheme ?? 'http');
  }

  portsOf(service: string): number[] {
    return this.#service(service).ports.map(({ target }) => target);
  }

  internalUrl(service: string, options: UrlOptions = {}): string {
    const { internal, scheme = 'http' } = this.#port(service, options);
    return `${options.scheme ?? scheme}://${this.#service(service).internalHost}:${internal}`;
  }

  mock = (name: string): Mock => this.mailAndMocks.mock(name);
  logs = (service: string): Promise<string> => this.#supervisor.logs(service);
  hideInLogs = (secrets: string[]): Promise<void> => this.#supervisor.hideInLogs(secrets);
  allowLoggedErrors = (...errors: (string | RegExp)[]): void => {
    if (errors.length === 0 || !isListOfPatterns(errors))
      throw new Error("Give a part of each error or a pattern, as in stack.allowLoggedErrors('disk is full').");
    this.allowedErrors.push(...errors);
  };
  pause = (service: string): Promise<void> => this.#fault('pause', service);
  resume = (service: string): Promise<void> => this.#fault('resume', service);
  stop = (service: string): Promise<void> => this.#fault('stop', service);
  kill = (service: string): Promise<void> => this.#fault('kill', service);
  start = (service: string): Promise<void> => this.#fault('start', service);
  restart = (service: string): Promise<void> => this.#fault('restart', service);
  delay = async (service: string, delayMs: number): Promise<void> => {
    // The supervisor checks the value, but would get a missing one as an empty rule, which heals.
    if (delayMs === undefined) throw new Error(`Give the delay in milliseconds, as in stack.delay('${service}', 500).`);
    await this.#supervisor.shapeTraffic(service, { delayMs });
  };
  drop = (service: string, drop: 'all' | 'replies' = 'all'): Promise<void> =>
    this.#supervisor.shapeTraffic(service, { drop });
  heal = (service: string): Promise<void> => this.#supervisor.shapeTraffic(service, {});
  exec = async (service: string, command: string | string[], options: ExecOptions = {}): Promise<ExecResult> => {
    const [program, ...args] = typeof command === 'string' ? ['sh', '-c', command] : (command ?? []);
    if (!program) throw new Error(`Give a command, as in stack.exec('${service}', 'ls').`);
    const result = await this.#awaitedByTest(
      'stack.exec',
      service,
      this.#supervisor.exec(service, [program, ...args], options),
    );
    if (result.exitCode === 0 || options.reject === false) return result;
    const output = `${result.stdout.slice(-QUOTED_OUTPUT)}\n${result.stderr.slice(-QUOTED_OUTPUT)}`.trim();
    throw new Error(`The command in ${service} exited with code ${result.exitCode}.\n${output}`.trim());
  };
  query = async <Row>(service: string, sql: string, values: unknown[] = []): Promise<Row[]> =>
    decodeValue(
      await this.#awaitedByTest('stack.query', service, this.#supervisor.query(service, sql, encodeValue(values))),
    );
  restore = (): Promise<void> => this.#supervisor.restore().then(this.onRestore);
  keep = (): Promise<boolean> => this.#supervisor.keep();

  /** How each restored store differs from the newest snapshot. It takes 5 s at most, and changes nothing. */
  changes = async (): Promise<DataChanges[]> => decodeValue(await this.#supervisor.changes());

  /** The function that masks the stack's secrets, and those of the flows that have run on it. */
  redactor = async (): Promise<Redact> => evidenceRedactor(await this.#supervisor.secrets());
  isStandIn = (service: string): boolean => this.#service(service).mock !== undefined;
  loggedProblems = (): Promise<(LogEvent | FaultEvent)[]> => this.#supervisor.loggedProblems();
  ranBefore = (): Promise<string[]> => this.#supervisor.ranBefore();
  noteAsUsual = (patterns: string[]): Promise<void> => this.#supervisor.noteAsUsual(patterns);
  markNoiseLater = (file: string, patterns: string[]): Promise<void> => this.#supervisor.markNoiseLater(file, patterns);

  spoiledBy = (): Promise<string | undefined> => this.#supervisor.spoiledBy();
  missingSetups = (role: SetupRole): Promise<string[]> => this.#supervisor.missingSetups(role);
  setupTestPassed = (id: string): Promise<void> => this.#supervisor.setupTestPassed(id);
  saveSetup = (): Promise<void> => this.#supervisor.saveSetup();

  async beginWork(role: SetupRole): Promise<void> {
    this.resumesSetup = await this.#supervisor.beginWork(role);
  }

  /** Saves the present state on top of the seed, until `discardSnapshot` or the end of this connection. */
  async snapshot(): Promise<void> {
    await this.settle();
    await this.#changing(true, () => this.#supervisor.snapshot());
    this.ownSnapshots++;
  }

  async discardSnapshot(): Promise<void> {
    this.ownSnapshots--;
    await this.#supervisor.discardSnapshot();
  }

  /** Waits until the stack has answered the requests that are under way. If it leaves a write open, it is spoiled. */
  async settle(): Promise<void> {
    if (this.pending.isEmpty) return;
    await this.#supervisor.letAnswer();
    const [unanswered] = await this.mailAndMocks.withoutHoldingUp(this.pending.settle());
    if (!unanswered) return;
    const advice = 'If it stays open on purpose, add its path to longPolls in the Soundstage config.';
    await this.#supervisor.spoil(`${unanswered} outlived its test, and may still change data. ${advice}`);
  }

  /** Returns whether the stack was replaced. */
  async renewIfUsed(): Promise<boolean> {
    const info = await this.#supervisor.renewIfUsed();
    if (info) this.#info = info;
    return Boolean(info);
  }

  /** Takes the stack that a lender has put in place of this one, and starts it. */
  async takeRebuilt(): Promise<void> {
    const answer = await this.#supervisor.acquire(this.workflow);
    if ('info' in answer) this.#info = answer.info;
  }

  async seedOnce(seed: () => Promise<void>): Promise<void> {
    if (this.#info.seeded) return;
    const begin = performance.now();
    try {
      await seed();
      await this.#supervisor.markSeeded(performance.now() - begin);
    } catch (error) {
      await this.#supervisor
        .seedFailed(`${this.workflow} could not be seeded. ${messageOf(error)}`)
        .catch(ignoreError('reporting a failed seed'));
      throw error;
    }
    this.#info.seeded = true;
  }

  /** Brings all services back, and returns the crashes since the last call. */
  async recover(): Promise<string[]> {
    const { crashes, info } = await this.#supervisor.recover();
    this.#info = info;
    return crashes;
  }

  async beginTest(title: string, isRetry = false): Promise<void> {
    this.#inTest = true;
    this.allowedErrors = [];
    await this.#shareNetworkLock();
    await this.#supervisor.beginTest(title, isRetry);
  }

  async endTest(milliseconds: { reset: number; test: number }): Promise<void> {
    this.#inTest = false;
    this.#releaseNetworkLock();
    await this.#supervisor.endTest(milliseconds);
  }

  /** Disconnects, and says that no work is under way. Without that, a stack that is up is not trusted again. */
  async leave(): Promise<void> {
    if (!this.#inTest) await this.#supervisor.leave().catch(ignoreError('leaving the stack'));
    this.disconnect();
  }

  disconnect(): void {
    this.#inTest = false;
    this.#releaseNetworkLock();
    this.#socket.destroy();
  }

  async #fault(fault: Fault, service: string): Promise<void> {
    const { changesNetwork } = this.#service(service);
    this.#info = await this.#changing(changesNetwork, () => this.#supervisor.fault(fault, service));
  }

  /** A change of the network waits for all running tests, so this test gives up its share of the lock meanwhile. */
  async #changing<Result>(changesNetwork: boolean, change: () => Promise<Result>): Promise<Result> {
    if (changesNetwork) this.#releaseNetworkLock();
    try {
      return await change();
    } finally {
      await this.#shareNetworkLock();
    }
  }

  /** A command or a query that a test has not awaited must not outlive it either. */
  #awaitedByTest<Result>(what: string, service: string, call: Promise<Result>): Promise<Result> {
    return call.finally(this.pending.add(what, `in ${service}`).ended);
  }

  async #shareNetworkLock(): Promise<void> {
    if (!this.#inTest || this.#lockRelease) return;
    const release = await shareNetworkLock();
    if (this.#inTest && !this.#lockRelease) this.#lockRelease = release;
    else release();
  }

  #releaseNetworkLock(): void {
    this.#lockRelease?.();
    this.#lockRelease = undefined;
  }

  #service(name: string): ServiceInfo {
    const service = Object.hasOwn(this.#info.services, name) ? this.#info.services[name] : undefined;
    if (!service) throw new Error(`${this.workflow} has no service "${name}". It has ${this.services.join(', ')}.`);
    return service;
  }

  #port(service: string, { port: target, scheme }: UrlOptions): ServicePort {
    const { ports } = this.#service(service);
    const secure = scheme === 'https' && ports.find((one) => (one.scheme ?? schemeOf(one.target)) === 'https');
    const port = target === undefined ? secure || ports[0] : ports.find((one) => one.target === target);
    if (port) return port;
    throw new Error(`${service} does not publish ${target ? `port ${target}` : 'a port'}. Add it to its "ports".`);
  }
}

/** Masks secrets in the stack's log files. `stack.logs` stays as it is, so a test can look for a leak. */
export async function hideInLogs(stack: Stack | undefined, secrets: string[]): Promise<void> {
  // A command and the hooks that it runs each have their own copy of the class.
  if (secrets.length > 0) await (stack as Partial<StackClient> | undefined)?.hideInLogs?.(secrets);
}

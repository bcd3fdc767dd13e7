import { posix } from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { deferred, messageOf, readLines } from '../../common/index.ts';
import type { CreatedService, Examination, ServiceSignal } from '../runtime.ts';
import type { ExecResult } from '../stack.ts';
import { type ContainerExecOptions, execIn } from './container-exec.ts';
import {
  type Container,
  type Details,
  type Health,
  healthOf,
  isHealthyAgain,
  openPortsIn,
} from './container-health.ts';
import { ContainerShell } from './container-shell.ts';
import { examineContainer } from './examine-container.ts';
import { isWrapped, WRAPPER, withoutWrapper } from './wrapper.ts';

/** Linux picks ports from here on for a program that asks for any. */
const FIRST_RANDOM_PORT = 32_768;

export interface ContainerEvents {
  output(line: string): void;
  /** Called after the container's last output. */
  exit(code: number): void;
}

/** One container of a service. The engine's events drive it through `started`, `stopped` and `died`. */
export class ServiceContainer {
  readonly id: string;
  readonly #container: Container;
  readonly #events: ContainerEvents;
  readonly #shell: ContainerShell;
  #lastDetails: Details | undefined;
  /** How the service was first found healthy. */
  #health: Health;
  /** The ports that the service listened on when it was first ended. It may publish none of them. */
  #formerPorts: number[] | undefined;
  #hasStartedInside = false;
  #isPausedByTest = false;
  #wasStopped = false;
  #diedAt = 0;
  #attached = deferred();
  #output: Promise<void> = Promise.resolve();

  constructor(container: Container, events: ContainerEvents) {
    this.id = container.id;
    this.#container = container;
    this.#events = events;
    this.#shell = new ContainerShell(container);
  }

  /** Whether the container runs restartable.sh, so that its service can stop and start while the container stays up. */
  get isWrapped(): boolean {
    return isWrapped(this.#details.Config.Labels);
  }

  /** Resolves once the last line of an ended container is passed on. */
  drained(): Promise<void> {
    return this.#output;
  }

  started(): void {
    this.#output = this.#output
      .then(() => this.#follow())
      .catch((error) => this.#events.output(`cannot read the container's log: ${messageOf(error)}`));
  }

  /** The engine reports this for `docker stop` and `docker restart`. Faults use signals. */
  stopped(): void {
    this.#wasStopped = true;
  }

  /** `at` is in seconds, by the engine's clock. */
  async died(code: number, at: number): Promise<void> {
    this.#diedAt = at;
    await this.#output;
    this.#events.exit(code);
  }

  publishedPort(target: number): number | undefined {
    return Number(this.#details.NetworkSettings.Ports?.[`${target}/tcp`]?.[0]?.HostPort) || undefined;
  }

  async isHealthy(
    ports: { target: number; published: number }[],
    isAwaited: boolean,
    signal: AbortSignal,
  ): Promise<boolean> {
    if (this.#hasStartedInside && this.#health) {
      const targets = this.#health === 'with a port' ? ports.map(({ target }) => target) : (this.#formerPorts ?? []);
      return isHealthyAgain(this.#shell, this.#details, targets, signal);
    }
    this.#health = await healthOf(
      this.#container,
      this.#details,
      ports.map(({ published }) => published),
      isAwaited,
    );
    return this.#health !== undefined;
  }

  examine(limitMs: number): Promise<Examination> {
    return examineContainer(this.#container, this.#details, this.#shell, limitMs);
  }

  /** What someone else has done to the container, as the end of a sentence. */
  async outsideChange(): Promise<string | undefined> {
    const now = await this.#container.inspect().catch((error) => {
      if (error.statusCode !== 404) throw error;
    });
    if (!now) return 'has been removed';
    if (this.#wasStopped) return 'has been stopped';
    if (now.State.Paused && !this.#isPausedByTest) return 'has been paused';
    const isRewired = now.State.Running && this.#lastDetails && networksOf(now) !== networksOf(this.#lastDetails);
    return isRewired ? 'has been given other networks' : undefined;
  }

  exec(command: string[], options: ContainerExecOptions): Promise<ExecResult> {
    const cwd = options.cwd && posix.resolve('/', this.#details.Config.WorkingDir, options.cwd);
    return execIn(this.#container, command, { ...options, cwd });
  }

  startedWith(): ReturnType<CreatedService['startedWith']> {
    const { Path, Args, Config } = this.#details;
    const variables = Config.Env.map((entry) => entry.split(/=(.*)/s, 2));
    return { variables: Object.fromEntries(variables), command: withoutWrapper([Path, ...Args]) };
  }

  async signal(signal: ServiceSignal): Promise<void> {
    this.#isPausedByTest = signal === 'SIGSTOP';
    if (signal === 'SIGSTOP') return this.#container.pause();
    if (signal === 'SIGCONT') return this.#container.unpause();
    if (this.isWrapped && this.#health === 'without a port')
      this.#formerPorts ??= (await openPortsIn(this.#shell)).filter((port) => port < FIRST_RANDOM_PORT);
    const stopSignal = (this.#details.Config as { StopSignal?: string }).StopSignal ?? 'SIGTERM';
    const direct = signal === 'SIGTERM' ? stopSignal : signal;
    await this.#container.kill({ signal: this.isWrapped ? WRAPPER.signals[signal] : direct }).catch((error) => {
      // Status 409 means that the container has just ended by itself.
      if (error.statusCode !== 409) throw error;
    });
  }

  /**
   * Starts the service, and returns whether its container was up already. `launch` can replace the call to the engine
   * that starts the container.
   */
  async start(launch: () => Promise<unknown> = () => this.#container.start()): Promise<boolean> {
    if (this.#lastDetails && this.isWrapped && (await this.#container.inspect()).State.Running) {
      await this.#container.kill({ signal: WRAPPER.signals.start });
      this.#hasStartedInside = true;
      return true;
    }
    // The engine reports an exit while it still lists the container as running, and Compose would then not start it.
    if (this.#lastDetails) await this.#container.wait({ condition: 'not-running' });
    this.#attached = deferred();
    await launch();
    await this.#attached.promise;
    return false;
  }

  get #details(): Details {
    if (!this.#lastDetails) throw new Error('The container has not been started.');
    return this.#lastDetails;
  }

  async #follow(): Promise<void> {
    const container = this.#container;
    // After a restart, the lines from before the last exit have already been passed on.
    const since = this.#diedAt;
    const details = await container.inspect();
    this.#lastDetails = details;
    const raw = (await container.logs({ follow: true, stdout: true, stderr: true, since })) as Readable;
    this.#attached.resolve();

    const text = new PassThrough();
    const allRead = readLines(text, (line) => this.#read(line));
    if (details.Config.Tty) raw.pipe(text, { end: false });
    else {
      container.modem.demuxStream(raw, text, text);
      // The demultiplexer does not wait for its reader, so a flood would pile up in memory.
      raw.on('data', () => text.writableNeedDrain && raw.pause());
      text.on('drain', () => raw.resume());
    }
    await finished(raw).finally(() => text.end());
    await allRead;
  }

  #read(line: string): void {
    const [, unfinished, code] = (this.isWrapped && WRAPPER.exitLine.exec(line)) || [];
    if (code === undefined || unfinished) this.#events.output(unfinished ?? line);
    if (code !== undefined) this.#events.exit(Number(code));
  }
}

/** A container that is connected again gets a new endpoint, which lacks the names by which other services find it. */
function networksOf({ NetworkSettings }: Details): string {
  const endpoints = Object.values(NetworkSettings.Networks ?? {}).map(({ EndpointID }) => EndpointID);
  return endpoints.sort().join();
}

import { createInterface } from 'node:readline';
import { PassThrough, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { ContainerRuntimeClient } from 'testcontainers';
import type { ComposeService } from '../compose/service.ts';
import type { CreatedService, ServiceEvents, ServiceInfo, StackPlan } from '../runtime.ts';
import { deferred } from '../waiting.ts';
import { type Container, type Details, isHealthy } from './container-health.ts';

/** The other half of this protocol is restartable.sh. */
const WRAPPER = {
  label: 'soundstage.restartable',
  exitLine: /^(.*)soundstage: the service exited with code (\d+)$/,
  signals: { SIGTERM: 'SIGHUP', SIGKILL: 'SIGUSR2', start: 'SIGUSR1' },
};

/** A service in a container. The engine's events drive it through `started` and `died`. */
export class ContainerService implements CreatedService {
  readonly #name: string;
  readonly #ports: ComposeService['ports'];
  readonly #isAwaited: boolean;
  readonly #container: Container;
  readonly #client: ContainerRuntimeClient;
  readonly #events: ServiceEvents;
  #lastDetails: Details | undefined;
  #diedAt = 0;
  #attached = deferred();
  #output: Promise<void> = Promise.resolve();

  constructor(name: string, id: string, plan: StackPlan, client: ContainerRuntimeClient, events: ServiceEvents) {
    this.#name = name;
    this.#ports = plan.services[name]?.ports ?? [];
    this.#isAwaited = Object.values(plan.services).some(
      (other) => other.depends_on[name]?.condition === 'service_healthy',
    );
    this.#container = client.container.getById(id);
    this.#client = client;
    this.#events = events;
  }

  /** Resolves once the last line of an ended container is passed on. */
  drained(): Promise<void> {
    return this.#output;
  }

  started(): void {
    this.#output = this.#output
      .then(() => this.#follow())
      .catch((error) => this.#events.output(this.#name, `cannot read the container's log: ${error.message}`));
  }

  /** `at` is in seconds, by the engine's clock. */
  async died(code: number, at: number): Promise<void> {
    this.#diedAt = at;
    await this.#output;
    this.#events.exit(this.#name, code);
  }

  info(): ServiceInfo {
    const bindings = this.#details.NetworkSettings.Ports ?? {};
    const ports = this.#ports.map(({ target, published }) => ({
      target,
      published: published || Number(bindings[`${target}/tcp`]?.[0]?.HostPort),
      internal: target,
    }));
    return { ports, internalHost: this.#name, changesNetwork: !this.#isWrapped };
  }

  checkHealth(): Promise<boolean> {
    return isHealthy({
      client: this.#client,
      container: this.#container,
      details: this.#details,
      published: this.info().ports.map(({ published }) => published),
      isAwaited: this.#isAwaited,
    });
  }

  async signal(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    const stopSignal = (this.#details.Config as { StopSignal?: string }).StopSignal ?? 'SIGTERM';
    const direct = signal === 'SIGTERM' ? stopSignal : signal;
    await this.#container.kill({ signal: this.#isWrapped ? WRAPPER.signals[signal] : direct });
  }

  async start(): Promise<void> {
    if (this.#lastDetails && (await this.#container.inspect()).State.Running) {
      // Without the wrapper, it is the engine that has started it again, by its restart policy.
      if (this.#isWrapped) await this.#container.kill({ signal: WRAPPER.signals.start });
      return;
    }
    this.#attached = deferred();
    await this.#container.start();
    await this.#attached.promise;
  }

  async pause(): Promise<void> {
    await this.#container.pause();
  }

  async resume(): Promise<void> {
    await this.#container.unpause();
  }

  get #details(): Details {
    if (!this.#lastDetails) throw new Error(`${this.#name} has not been started.`);
    return this.#lastDetails;
  }

  get #isWrapped(): boolean {
    return this.#details.Config.Labels[WRAPPER.label] === 'true';
  }

  async #follow(): Promise<void> {
    const container = this.#container;
    const details = await container.inspect();
    // After a restart, the log of the earlier life has been passed on already.
    const since = this.#diedAt;
    this.#lastDetails = details;
    const raw = (await container.logs({ follow: true, stdout: true, stderr: true, since })) as Readable;
    this.#attached.resolve();

    const text = new PassThrough();
    const lines = createInterface({ input: text }).on('line', (line) => this.#read(line));
    const allRead = new Promise((resolve) => lines.once('close', resolve));
    if (details.Config.Tty) raw.pipe(text, { end: false });
    else container.modem.demuxStream(raw, text, text);
    await finished(raw).finally(() => text.end());
    await allRead;
  }

  #read(line: string): void {
    const [, unfinished, code] = (this.#isWrapped && WRAPPER.exitLine.exec(line)) || [];
    if (code === undefined || unfinished) this.#events.output(this.#name, unfinished ?? line);
    if (code !== undefined) this.#events.exit(this.#name, Number(code));
  }
}

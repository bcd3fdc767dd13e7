import { execa } from 'execa';
import { messageOf } from '../../common/index.ts';
import { mapValues } from '../compose/model.ts';
import { type ComposeService, wordsOf } from '../compose/service.ts';
import { tcpPortsOf } from '../compose/service-ports.ts';
import type { ServiceExecOptions } from '../exec-streams.ts';
import { probeHttp } from '../probes.ts';
import type { CreatedService, Examination, ServiceEvents, ServiceInfo, ServiceSignal } from '../runtime.ts';
import type { ExecResult } from '../stack.ts';
import type { Container } from './container-health.ts';
import { ServiceContainer } from './service-container.ts';

/**
 * Compose acts on these keys only when it starts the container itself. Services without them are started through the
 * engine's API, which is quicker.
 */
const KEYS_FOR_COMPOSE = ['configs', 'secrets', 'pre_start', 'post_start'];

export interface DockerServiceOptions {
  name: string;
  service: ComposeService;
  /** Whether another service waits for this one to be healthy. */
  isAwaited: boolean;
  events: ServiceEvents;
  /** Runs a command of Compose on this service. */
  compose(...args: string[]): Promise<unknown>;
}

/** A service with all its replicas. They start, pause and end together, and share one log. */
export class DockerService implements CreatedService {
  readonly containers: ServiceContainer[];
  readonly #options: DockerServiceOptions;
  readonly #running = new Set<ServiceContainer>();
  #isEnding = false;
  #exitCode: number | undefined;

  constructor(replicas: Container[], options: DockerServiceOptions) {
    const { name, events } = options;
    this.#options = options;
    this.containers = replicas.map((replica, index) => {
      const container: ServiceContainer = new ServiceContainer(replica, {
        output: (line) => events.output(name, replicas.length > 1 ? `[${index + 1}] ${line}` : line),
        exit: (code) => this.#exited(container, code),
      });
      return container;
    });
  }

  async start(): Promise<void> {
    const { service, compose } = this.#options;
    this.#isEnding = false;
    this.#exitCode = undefined;
    for (const container of this.containers) this.#running.add(container);
    let launching: Promise<unknown> | undefined;
    const byCompose = (): Promise<unknown> => {
      launching ??= compose('up', '--detach', '--no-deps', '--no-recreate', '--no-build').catch((error) =>
        this.#hookFailed(error),
      );
      return launching;
    };
    const launch = KEYS_FOR_COMPOSE.some((key) => service[key]) ? byCompose : undefined;
    await Promise.all(
      this.containers.map(async (container) => {
        const wasUp = await container.start(launch);
        if (wasUp) await this.#runHooks('post_start', container);
      }),
    );
  }

  info(): ServiceInfo {
    const { name, service } = this.#options;
    const ports = tcpPortsOf(service).map(({ target, declared, published = target }) => ({
      target,
      declared,
      published,
      internal: target,
    }));
    return { ports, internalHost: name, changesNetwork: this.containers.some(({ isWrapped }) => !isWrapped) };
  }

  async probe(signal: AbortSignal): Promise<string | undefined> {
    const { service, isAwaited } = this.#options;
    const problems = this.containers.map(async (container) => {
      const ports = this.info().ports.map(({ target, published }) => ({
        target,
        published: this.containers.length > 1 ? (container.publishedPort(target) ?? published) : published,
      }));
      if (service['x-ready'] && ports[0]) return probeHttp(ports[0].published, service, signal);
      if (await container.isHealthy(ports, isAwaited, signal)) return undefined;
      return `Its health check did not pass, or a port did not open (${ports.map(({ published }) => published).join(', ')})`;
    });
    return (await Promise.all(problems)).find(Boolean);
  }

  examine(limitMs: number): Promise<Examination> {
    return this.#first.examine(limitMs);
  }

  async outsideChange(): Promise<string | undefined> {
    const change = (await Promise.all(this.containers.map((container) => container.outsideChange()))).find(Boolean);
    return change && `a container of ${this.#options.name} ${change}`;
  }

  exec(command: string[], options: ServiceExecOptions): Promise<ExecResult> {
    return this.#first.exec(command, options);
  }

  startedWith(): ReturnType<CreatedService['startedWith']> {
    return this.#first.startedWith();
  }

  async signal(signal: ServiceSignal): Promise<void> {
    this.#isEnding ||= signal === 'SIGTERM' || signal === 'SIGKILL';
    await Promise.all(
      [...this.#running].map(async (container) => {
        if (signal === 'SIGTERM') await this.#runHooks('pre_stop', container);
        await container.signal(signal);
      }),
    );
  }

  /** Compose runs hooks only when it starts or stops the container itself. */
  async #runHooks(kind: 'post_start' | 'pre_stop', container: ServiceContainer): Promise<void> {
    const { name, service } = this.#options;
    for (const { command, user, privileged, working_dir: cwd, environment = {} } of service[kind] ?? []) {
      const env = mapValues(environment, (value) => value ?? '');
      const { exitCode, stderr } = await container.exec(wordsOf(command), { user, privileged, cwd, env });
      if (exitCode !== 0) throw new Error(`The ${kind} hook of ${name} exited with code ${exitCode}. ${stderr}`.trim());
    }
  }

  get #first(): ServiceContainer {
    return this.containers[0] as ServiceContainer;
  }

  /**
   * Compose keeps the container of a failed `pre_start` hook for inspection. Teardown removes that container, so its
   * last lines are copied into the service's log and into the error.
   */
  async #hookFailed(error: unknown): Promise<never> {
    const { name, events } = this.#options;
    const [note, id] = / \(hook container (\w+) retained[^)]*\)/.exec(messageOf(error)) ?? [];
    if (!note || !id) throw error;
    const { all } = await execa('docker', ['logs', '--tail=15', id], { all: true, reject: false });
    const lines = all.split('\n').filter(Boolean);
    for (const line of lines) events.output(name, line);
    throw new Error([messageOf(error).replace(note, ''), ...lines.map((line) => `  ${name} | ${line}`)].join('\n'));
  }

  /** The service has ended once all its replicas have. If one replica crashes, the others are killed. */
  #exited(container: ServiceContainer, code: number): void {
    const { name, service, events } = this.#options;
    if (!this.#running.delete(container)) return;
    if (!this.#isEnding) this.#exitCode ||= code;
    if (this.#running.size === 0) events.exit(name, this.#exitCode ?? code);
    else if (!this.#isEnding && (code !== 0 || (service.ports.length > 0 && !service['x-one-off'])))
      this.signal('SIGKILL').catch((error) =>
        events.output(name, `cannot end the other replicas: ${messageOf(error)}`),
      );
  }
}

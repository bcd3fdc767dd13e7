import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import type { ComposeService } from '../compose/service.ts';
import { tcpPortsOf } from '../compose/service-ports.ts';
import { codeOf } from '../errors.ts';
import { acceptsConnections, answersOk, HOST } from '../probes.ts';
import {
  type CreatedService,
  type ServiceEvents,
  type ServiceInfo,
  STOP_GRACE_SECONDS,
  type StackPlan,
} from '../runtime.ts';
import { deferred, endsWithin } from '../waiting.ts';
import { recordProcess } from './process-record.ts';
import { send } from './process-table.ts';
import { signalTree } from './process-tree.ts';
import { type SpawnOptions, spawnOptionsOf } from './spawn-options.ts';

const COMMAND_NOT_FOUND = 127;

export function stopSignalOf({ stop_signal = 'SIGTERM' }: ComposeService): NodeJS.Signals {
  return String(stop_signal)
    .toUpperCase()
    .replace(/^(SIG)?/, 'SIG') as NodeJS.Signals;
}

/** A service as the leader of a process group, so that signals reach its children too. */
export class ProcessService implements CreatedService {
  readonly name: string;
  readonly #service: ComposeService;
  readonly #block: NonNullable<ComposeService['x-process']>;
  readonly #options: SpawnOptions;
  readonly #stackDir: string;
  readonly #events: ServiceEvents;
  #group: number | undefined;
  #ended: Promise<void> = Promise.resolve();
  #removed = false;

  constructor(name: string, plan: StackPlan, events: ServiceEvents) {
    const service = plan.model.services[name];
    const block = service?.['x-process'];
    if (!block) throw new Error(`${name} has no x-process block.`);
    this.name = name;
    this.#service = service;
    this.#block = block;
    this.#events = events;
    this.#options = spawnOptionsOf(name, service, plan);
    this.#stackDir = plan.dir;
  }

  info(): ServiceInfo {
    const ports = tcpPortsOf(this.#service).map(({ target, published = target, declared }) => ({
      target,
      declared,
      published,
      internal: published,
    }));
    return { ports, internalHost: HOST, changesNetwork: false };
  }

  async start(): Promise<void> {
    if (this.#removed) return;
    const [program, ...args] = this.#block.command;
    const child = spawn(program, args, { ...this.#options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    const ended = deferred();
    this.#group = child.pid;
    this.#ended = ended.promise;
    if (child.pid) recordProcess(this.#stackDir, this.name, child.pid);

    const log = (line: string): void => this.#events.output(this.name, line);
    for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', log);
    child.once('error', (error) => log(`cannot run ${program} in ${this.#options.cwd}: ${codeOf(error)}`));
    child.once('exit', async () => {
      this.#send('SIGKILL');
      this.#group = undefined;
      // A daemon that left the group would keep the pipes open for good.
      if (await endsWithin(1000, ended.promise)) return;
      child.stdout.destroy();
      child.stderr.destroy();
    });
    child.once('close', (code, signal) => {
      const ownCode = signal ? 128 + constants.signals[signal] : (code ?? 0);
      this.#events.exit(this.name, child.pid ? ownCode : COMMAND_NOT_FOUND);
      ended.resolve();
    });
  }

  async checkHealth(signal: AbortSignal): Promise<boolean> {
    const [path, port] = [this.#service['x-ready'], this.info().ports[0]?.published];
    if (path && port) return answersOk(port, path, signal);
    if (!this.#block.healthcheck) {
      return (await Promise.all(this.info().ports.map(({ published }) => acceptsConnections(published)))).every(
        Boolean,
      );
    }
    const [program, ...args] = this.#block.healthcheck;
    return new Promise((done) => {
      spawn(program, args, { ...this.#options, signal, killSignal: 'SIGKILL', stdio: 'ignore' })
        .on('error', () => done(false))
        .on('exit', (code) => done(code === 0));
    });
  }

  async signal(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    this.#send(signal);
  }

  async pause(): Promise<void> {
    this.#send('SIGSTOP');
  }

  async resume(): Promise<void> {
    this.#send('SIGCONT');
  }

  async remove(): Promise<void> {
    this.#removed = true;
    this.#send('SIGTERM');
    this.#send('SIGCONT');
    if (!(await endsWithin(STOP_GRACE_SECONDS * 1000, this.#ended))) this.#send('SIGKILL');
    await this.#ended;
  }

  #send(signal: 'SIGTERM' | 'SIGKILL' | 'SIGSTOP' | 'SIGCONT'): void {
    if (this.#group === undefined) return;
    // A server that is asked to stop ends its own children, in its own order.
    if (signal === 'SIGTERM') send(-this.#group, stopSignalOf(this.#service));
    else signalTree(this.#group, signal);
  }
}

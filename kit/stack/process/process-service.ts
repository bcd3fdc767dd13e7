import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import {
  codeOf,
  deferred,
  endsWithin,
  killTree,
  markedCommand,
  newMark,
  readLines,
  START_FAILURE,
  send,
  signalTree,
  stopTree,
} from '../../common/index.ts';
import type { ComposeService } from '../compose/service.ts';
import { tcpPortsOf } from '../compose/service-ports.ts';
import { acceptsConnections, answersOk, HOST } from '../probes.ts';
import {
  type CreatedService,
  type ServiceEvents,
  type ServiceInfo,
  STOP_GRACE_SECONDS,
  type StackPlan,
} from '../runtime.ts';
import { recordMark, recordProcess } from './process-record.ts';
import { type SpawnOptions, spawnOptionsOf } from './spawn-options.ts';

const COMMAND_NOT_FOUND = 127;
const LAST_LINES_MS = 1000;

export function stopSignalOf({ stop_signal = 'SIGTERM' }: ComposeService): NodeJS.Signals {
  return String(stop_signal)
    .toUpperCase()
    .replace(/^(SIG)?/, 'SIG') as NodeJS.Signals;
}

/**
 * A service as the leader of a process group, so that signals reach its children too. Its command and its health check
 * carry a mark, which gives away the daemons that they start.
 */
export class ProcessService implements CreatedService {
  readonly name: string;
  readonly #service: ComposeService;
  readonly #block: NonNullable<ComposeService['x-process']>;
  readonly #options: SpawnOptions;
  readonly #stackDir: string;
  readonly #events: ServiceEvents;
  readonly #mark = newMark();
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
    const options = spawnOptionsOf(name, service, plan);
    this.#options = { ...options, env: { ...options.env, [this.#mark]: '1' } };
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
    recordMark(this.#stackDir, this.#mark);
    const [program, ...args] = markedCommand(this.#block.command, this.#mark);
    const child = spawn(program, args, { ...this.#options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    const ended = deferred();
    this.#group = child.pid;
    this.#ended = ended.promise;
    if (child.pid) recordProcess(this.#stackDir, this.name, child.pid);

    const cannotRun = `cannot run ${this.#block.command[0]} in ${this.#options.cwd}: `;
    const log = (line: string): void =>
      this.#events.output(
        this.name,
        line.replace(START_FAILURE, () => cannotRun),
      );
    const output = Promise.all([readLines(child.stdout, log), readLines(child.stderr, log)]);
    const end = (code: number): void => {
      this.#events.exit(this.name, code);
      ended.resolve();
    };
    child.once('error', (error) => {
      log(cannotRun + codeOf(error));
      end(COMMAND_NOT_FOUND);
    });
    child.once('exit', async (code, signal) => {
      if (this.#group) signalTree(this.#group, 'SIGKILL');
      this.#group = undefined;
      // A job's purpose may be to start a daemon. Any other service takes its daemons with it, as a container does.
      if (!this.#service['x-one-off'] || code !== 0) await killTree({ mark: this.#mark });
      // A daemon that lives on can keep the pipes open for good.
      await endsWithin(LAST_LINES_MS, output);
      end(signal ? 128 + constants.signals[signal] : (code ?? 0));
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
    if (this.#removed) return false;
    const [program, ...args] = markedCommand(this.#block.healthcheck, this.#mark);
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
    await stopTree({ mark: this.#mark }, STOP_GRACE_SECONDS * 1000);
  }

  #send(signal: 'SIGTERM' | 'SIGKILL' | 'SIGSTOP' | 'SIGCONT'): void {
    if (this.#group === undefined) return;
    // A server that is asked to stop ends its own children, in its own order.
    if (signal === 'SIGTERM') send(-this.#group, stopSignalOf(this.#service));
    else signalTree(this.#group, signal, this.#mark);
  }
}

import type { ListeningSocket } from '../common/index.ts';
import type { Variables } from './compose/interpolate.ts';
import type { ComposeModel, ComposeReader, Services } from './compose/model.ts';
import type { ServiceExecOptions } from './exec-streams.ts';
import type { Shared } from './isolation/shared.ts';
import type { Listener } from './probes.ts';
import type { ExecResult } from './stack.ts';
import type { Folder } from './state/folders/folder.ts';
import type { ServiceState } from './state/service-state.ts';
import type { StackDescription } from './supervisor/protocol.ts';

export type RuntimeName = 'docker' | 'process';

/** How long a service has to end after SIGTERM, before SIGKILL. */
export const STOP_GRACE_SECONDS = 2;

/** A stack that is described in full, with its ports chosen, and not yet started. */
export interface StackPlan extends StackDescription {
  /** The name of the Compose project, which is unique on the machine. */
  id: string;
  /** The workflow's name. Its second and later stacks add a number. */
  name: string;
  /** The stack's own folder, which is removed with it. */
  dir: string;
  /** The services, with the stack's own ports and its relays. */
  model: ComposeModel;
  /** What each service keeps, if it keeps anything. */
  states: Record<string, ServiceState>;
  /** Services that get an image and no container. */
  buildOnly: Services;
  /** The model that the developer's own `docker compose up` would start. */
  declared: ComposeModel;
  /** The variables that the model was resolved with, the shell's included. */
  variables: Variables;
  /** The workflow's variables, as its tests see them. */
  env: Record<string, string>;
}

export interface ServiceEvents {
  output(service: string, line: string): void;
  /** Called after the service's last output. A signal shows as 128 plus its number, as in a shell. */
  exit(service: string, code: number): void;
  /** Tells the user of work that takes long, such as building an image. */
  notice(message: string): void;
}

export interface ServicePort extends Listener {
  /** The container's port in the Compose file. */
  target: number;
  /** The host's port that the Compose file names, where the developer's own stack would listen. */
  declared?: number;
  /** The port at which the host reaches the service. */
  published: number;
  /** For a relayed service, the port at which the host reaches it without the relay. */
  direct?: number;
  /** The port at which the other services of the stack reach it. */
  internal: number;
}

export interface ServiceInfo {
  ports: ServicePort[];
  /** The host name by which tests open the service, if that is not 127.0.0.1. */
  host?: string;
  internalHost: string;
  /** Whether stopping and starting it takes a network interface away and back. */
  changesNetwork: boolean;
  /** What Soundstage serves in its place, if it has `x-mock`. */
  mock?: 'http' | 'smtp';
}

/** SIGSTOP pauses a service, and SIGCONT resumes it. For SIGTERM, it gets its own stop signal if it names one. */
export type ServiceSignal = 'SIGTERM' | 'SIGKILL' | 'SIGSTOP' | 'SIGCONT';

/** What a runtime can find out about a service that is not healthy. */
export interface Examination {
  /** Where it listens, from its own side. This is undefined if the runtime cannot tell. */
  sockets?: ListeningSocket[];
  /** The result of its health check, if it has one. A check that did not end in time has no exit code. */
  check?: { exitCode?: number; output: string };
}

export interface CreatedService {
  /** Starts the service, also after it has exited. Call it before any other method. */
  start(): Promise<void>;
  info(): ServiceInfo;
  /**
   * Probes the service once: by its `x-ready` path, or else its health check, or else its ports. Returns a sentence
   * that says what is wrong, or undefined if the service is healthy.
   */
  probe(signal: AbortSignal): Promise<string | undefined>;
  /** Takes at most about `limitMs`. */
  examine(limitMs: number): Promise<Examination>;
  /** Says what someone else has done to the service, as in "a container of db has been paused". A probe may miss it. */
  outsideChange?(): Promise<string | undefined>;
  signal(signal: ServiceSignal): Promise<void>;
  /** Runs a command with the service's user, folder and variables. The service must be running. */
  exec(command: [string, ...string[]], options: ServiceExecOptions): Promise<ExecResult>;
  /** The variables and the command that the service runs with, including those of its image. */
  startedWith(): { variables: Record<string, string | undefined>; command: string[] };
}

/** A runtime's containers or processes for one plan. The supervisor handles order, health, time-outs and logs. */
export interface Deployment {
  /** Builds and downloads images. This does not count towards the time that a stack has to start. */
  prepare(): Promise<void>;
  /** Makes all services, and starts none. */
  create(): Promise<Record<string, CreatedService>>;
  /** The folders that each service keeps. No file is in two of them. Call it once all services have been started. */
  openFolders(): Promise<Record<string, Folder[]>>;
  /** Removes all that `create` made, also when that failed or has not ended. */
  down(): Promise<void>;
}

export interface Runtime {
  /** Whether services run in containers. Starting and removing those adds and removes network interfaces. */
  inContainers: boolean;
  reader: ComposeReader;
  /** Throws when the runtime cannot honour the model, or cannot keep it apart from the host. */
  check(model: ComposeModel, shared: Shared): void;
  deploy(plan: StackPlan, events: ServiceEvents): Deployment;
  /** The ids of the images that the services need, by their names. With `pulls`, it first pulls as a start would. */
  imageIds?(services: Services, options: { pulls: boolean }): Promise<Record<string, string>>;
}

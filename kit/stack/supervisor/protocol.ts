import type { ComposeFiles } from '../compose/model.ts';
import type { Shared } from '../isolation/shared.ts';
import type { RuntimeName, ServiceInfo } from '../runtime.ts';
import type { TrafficRule } from '../traffic/relay-program.ts';
import type { StackTimings } from './timings.ts';

/** This variable tells workers where the supervisor listens. */
export const ADDRESS_VARIABLE = 'SOUNDSTAGE_SUPERVISOR';

/** A workflow without its hooks, which stay in the workers. */
export interface StackDescription {
  workflow: string;
  composeFiles: ComposeFiles;
  envFile?: string;
  baseUrlService?: string;
  /** If this is not set, the profiles come from `COMPOSE_PROFILES`. */
  profiles?: string[];
  env: Record<string, string>;
  /** How many stacks of the workflow may be up at once. */
  stacks: number;
  relayed: string[];
  relayImage: string;
  shared: Shared;
  outsideAddresses: string[];
}

export interface RunDescription {
  /** The project's folder. */
  root: string;
  runtime: RuntimeName;
  startupTimeout: number;
  logDir: string;
  stacks: StackDescription[];
}

export interface StackInfo {
  workflow: string;
  dir: string;
  env: Record<string, string>;
  services: Record<string, ServiceInfo>;
  seeded: boolean;
}

export interface KeptStack {
  name: string;
  project: string;
  info: StackInfo;
  supervisorPid: number;
}

export interface RunReport {
  /** The crashes and failed removals that no test has reported. */
  problems: string[];
  timings: StackTimings[];
  kept?: KeptStack;
}

export type Fault = 'pause' | 'resume' | 'stop' | 'kill' | 'start' | 'restart';

/** The calls that the test runner makes to the supervisor. */
export interface RunnerCalls {
  /** Checks the description, and returns the address for workers. */
  open(run: RunDescription): Promise<string>;
  /** Removes all stacks, except one that is kept. */
  close(): Promise<RunReport>;
}

export interface RunnerEvents {
  notice(message: string): void;
  /** A stack could not be started or seeded, so the run cannot go on. */
  startFailed(message: string): void;
}

/** The calls that a worker makes to the supervisor. A connection serves one stack. */
export interface WorkerCalls {
  /** Takes a stack of the workflow, and starts it if it is new. `tempDir` is removed with the run, however that ends. */
  acquire(workflow: string): Promise<{ info: StackInfo; tempDir: string }>;
  /** Replaces the stack with a new one, unless no test has run on it. */
  renewIfUsed(): Promise<StackInfo>;
  markSeeded(milliseconds: number): void;
  /** Ends the run, as a stack that cannot start does. */
  seedFailed(message: string): void;
  /** Brings all services back, and returns the crashes since the last call. */
  recover(): Promise<{ crashes: string[]; info: StackInfo }>;
  /** Marks the start of a test in the logs. `logs` returns what comes after the mark. */
  beginTest(title: string): void;
  endTest(milliseconds: { reset: number; test: number }): void;
  /** Asks for the stack to stay after the run. Only the first worker to ask gets true. */
  keep(): boolean;
  logs(service: string): string;
  /** Masks these secrets in the log files from now on. */
  hideInLogs(secrets: string[]): void;
  fault(fault: Fault, service: string): Promise<StackInfo>;
  shapeTraffic(service: string, rule: TrafficRule): Promise<void>;
}

export interface WorkerEvents {
  crashed(message: string): void;
}

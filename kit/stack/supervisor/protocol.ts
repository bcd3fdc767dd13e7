import type { ComposeFiles } from '../compose/model.ts';
import type { Shared } from '../isolation/shared.ts';
import type { RuntimeName, ServiceInfo } from '../runtime.ts';
import type { TrafficRule } from '../traffic/relay-program.ts';
import type { StackTimings } from './timings.ts';

/** Tells workers where the supervisor listens. */
export const ADDRESS_VARIABLE = 'SOUNDSTAGE_SUPERVISOR';

/** A workflow without its hooks, which stay in the workers. */
export interface StackDescription {
  workflow: string;
  composeFiles: ComposeFiles;
  envFile?: string;
  baseUrlService?: string;
  /** Unset, they come from `COMPOSE_PROFILES`. */
  profiles?: string[];
  env: Record<string, string>;
  /** The most that may be up at once. */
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
  /** Those that no test has reported. */
  problems: string[];
  timings: StackTimings[];
  kept?: KeptStack;
}

export type Fault = 'pause' | 'resume' | 'stop' | 'kill' | 'start' | 'restart';

/** What the test runner asks of the supervisor. */
export interface RunnerCalls {
  /** Checks the description, and returns the address for workers. */
  open(run: RunDescription): Promise<string>;
  /** Removes all stacks, except one that is kept. */
  close(): Promise<RunReport>;
}

export interface RunnerEvents {
  notice(message: string): void;
  /** A stack cannot be had, so the run cannot go on. */
  startFailed(message: string): void;
}

/** What a worker asks of the supervisor. A connection serves one stack. */
export interface WorkerCalls {
  /** `tempDir` is removed with the run, however that ends. */
  acquire(workflow: string): Promise<{ info: StackInfo; tempDir: string }>;
  /** Replaces the stack with a new one, unless no test has run on it. */
  renewIfUsed(): Promise<StackInfo>;
  markSeeded(milliseconds: number): void;
  /** Ends the run, as a stack that cannot start does. */
  seedFailed(message: string): void;
  /** Brings all services back, and returns the crashes since the last call. */
  recover(): Promise<{ crashes: string[]; info: StackInfo }>;
  /** Marks the logs: `logs` starts here. */
  beginTest(title: string): void;
  endTest(milliseconds: { reset: number; test: number }): void;
  /** Asks for the stack to stay after the run. Only the first to ask gets true. */
  keep(): boolean;
  logs(service: string): string;
  fault(fault: Fault, service: string): Promise<StackInfo>;
  shapeTraffic(service: string, rule: TrafficRule): Promise<void>;
}

export interface WorkerEvents {
  crashed(message: string): void;
}
